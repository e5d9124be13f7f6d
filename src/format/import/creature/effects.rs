//! The active effects of a Foundry actor, and those that its items pass on to it.

use serde_json::Value;

use super::foundry::system;
use super::statblock::MOVEMENTS;
use super::statblock::SENSES;
use super::statblock::Statblock;
use super::statblock::movement_stat;
use super::statblock::sense_stat;
use crate::{
    format::{
        import::json::Loose,
        wording::{one_line, some_of},
    },
    rules::{
        Ruleset,
        effect::{Change, EffectDef},
        limits::Limit,
        names::{Ident, essence},
        stats::StatPath,
        time::Turns,
    },
};

const SECONDS_A_TURN: f64 = 6.0;

pub(super) fn read(actor: &Value, rules: &Ruleset, statblock: &mut Statblock) {
    let own = actor["effects"].list();
    let name = |effect: &Value| one_line(effect.either(&["name", "label"]).text());
    let mut effects: Vec<_> = own.iter().map(|effect| (effect, true)).collect();
    for item in actor["items"].list() {
        let is_worn = system(item)["equipped"] != false;
        let passed_on = item["effects"].list().iter().filter(|effect| effect["transfer"] != false);
        // Older versions keep a copy on the actor.
        let is_new = |effect: &&Value| {
            !own.iter().any(|it| it["changes"] == effect["changes"] && name(it) == name(effect))
        };
        effects.extend(passed_on.filter(is_new).map(|effect| (effect, is_worn)));
    }
    if let Err(cause) = Limit::EFFECTS.check(effects.len()) {
        return statblock.warnings.push(format!("its effects were skipped: {cause}"));
    }

    let mut skipped = Vec::new();
    for (effect, is_worn) in effects {
        let name = Some(Ident::from(name(effect))).filter(|name| !name.is_empty());
        let mut def = EffectDef {
            name: name.unwrap_or_else(|| "Effect".into()),
            disabled: effect["disabled"] == true || !is_worn,
            duration: duration(&effect["duration"]),
            ..EffectDef::default()
        };
        let mut is_in_stats = false;
        for change in effect["changes"].list() {
            if essence(change["key"].text()).starts_with("atcv") {
                match sight_change(change, def.changes.len()) {
                    Ok(change) => def.changes.push(change),
                    Err(cause) => {
                        statblock.warnings.push(format!("skipped in \"{}\": {cause}", def.name))
                    }
                }
            } else if !def.disabled && def.duration.is_none() {
                is_in_stats |= change_length(change, statblock).is_some();
            }
        }
        // An effect with no change grants the sense or condition of its own name.
        if !def.changes.is_empty() || !is_in_stats && rules.catalog.find(&def.name).is_some() {
            statblock.effects.push(def);
        } else if !is_in_stats {
            skipped.push(format!("\"{}\"", def.name));
        }
    }
    if !skipped.is_empty() {
        statblock.warnings.push(format!("skipped effects with no ATCV change: {}", some_of(skipped)));
    }
}

fn sight_change(change: &Value, earlier: usize) -> Result<Change, String> {
    Limit::CHANGES.check(earlier + 1)?;
    let value = &change["value"];
    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
    one_line(&format!("{} = {value}", change["key"].text())).parse()
}

/// Works a lasting change to a sense or a speed into the stats, if that is what this is.
fn change_length(change: &Value, statblock: &mut Statblock) -> Option<()> {
    let path: StatPath = change["key"].text().replace(".ranges.", ".").parse().ok()?;
    let mut lengths = SENSES.map(sense_stat).into_iter().chain(MOVEMENTS.map(movement_stat));
    lengths.find(|length| length == path.as_str())?;
    let (old, value) = (statblock.stats.get(&path).unwrap_or(0), change["value"].whole()?);
    // Foundry's modes: add, downgrade, upgrade and override.
    let new = match change["mode"].whole()? {
        2 => old + value,
        3 => old.min(value),
        4 => old.max(value),
        5 => value,
        _ => return None,
    };
    if new > 0 {
        statblock.stats.set(path, new);
    } else {
        statblock.stats.remove(&path);
    }
    Some(())
}

fn duration(duration: &Value) -> Option<Turns> {
    let positive = |key: &str| duration[key].number().filter(|length| *length > 0.0);
    let turns = positive("seconds").map(|seconds| seconds / SECONDS_A_TURN).or(positive("rounds"));
    // Foundry's turns are parts of one round.
    turns.or(positive("turns").map(|_| 1.0)).map(|turns| Turns(turns.ceil() as i64))
}
