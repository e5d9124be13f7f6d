//! A Foundry actor's active effects. Those on sight stay effects, and lasting changes to its
//! figures are made to its data.

use serde_json::Value;

use super::{Actor, is_attuned, put, system};
use crate::format::import::Loose;
use crate::format::import::creature::statblock::{Statblock, to_feet};
use crate::format::prelude::*;
use crate::rules::effect::Change;

/// The starts of the paths that a statblock is worked out from.
const READ: [&str; 12] = [
    "abilities.",
    "attributes.ac.",
    "attributes.hp.",
    "attributes.movement.",
    "attributes.senses.",
    "skills.",
    "bonuses.abilities.",
    "bonuses.m",
    "bonuses.r",
    "flags.dnd5e.observantFeat",
    "flags.dnd5e.jackOfAllTrades",
    "traits.senses",
];

/// Foundry's modes, by their numbers.
const MODES: [&str; 6] = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

fn changes(effect: &Value) -> &[Value] {
    effect["system"].get("changes").unwrap_or(&effect["changes"]).list()
}

fn name(effect: &Value) -> String {
    one_line(effect.either(&["name", "label"]).text())
}

pub(super) fn read(
    document: &Value,
    actor: &mut Actor,
    rules: &Ruleset,
    statblock: &mut Statblock,
) {
    let passed_on = actor.items.iter().flat_map(|item| {
        let is_worn = system(item)["equipped"] != false && is_attuned(system(item));
        item["effects"]
            .list()
            .iter()
            .filter(|it| it["transfer"] != false)
            .map(move |it| (it, is_worn))
    });
    let mut effects =
        Vec::from_iter(document["effects"].list().iter().map(|effect| (effect, true)));
    let own = effects.len();
    if let Err(cause) = Limit::EFFECTS.check(own + passed_on.clone().count()) {
        return statblock.warn(format!("its effects were skipped: {cause}"));
    }
    for (effect, is_worn) in passed_on {
        // Older versions keep a copy on the actor.
        match effects[..own]
            .iter_mut()
            .find(|(it, _)| changes(it) == changes(effect) && name(it) == name(effect))
        {
            Some(copy) => copy.1 = is_worn,
            None => effects.push((effect, is_worn)),
        }
    }

    let (mut skipped, mut lasting) = (Vec::new(), Vec::new());
    for (effect, is_worn) in effects {
        let name = Some(Ident::from(name(effect))).filter(|name| !name.is_empty());
        let mut def = EffectDef {
            name: name.unwrap_or_else(|| "Effect".into()),
            disabled: effect["disabled"] == true || !is_worn,
            duration: duration(&effect["duration"]),
            ..EffectDef::default()
        };
        let before = lasting.len();
        for change in changes(effect) {
            if essence(change["key"].text()).starts_with("atcv") {
                match sight_change(change, def.changes.len()) {
                    Ok(change) => def.changes.push(change),
                    Err(cause) => statblock.warn(format!("skipped in \"{}\": {cause}", def.name)),
                }
            } else if !def.disabled && def.duration.is_none() {
                lasting.extend(path_of(change).map(|path| (path, change)));
            }
        }
        let is_in_stats = lasting.len() > before;
        // An effect with no change grants the sense or condition of its own name.
        if !def.changes.is_empty() || !is_in_stats && rules.catalog.find(&def.name).is_some() {
            statblock.effects.push(def);
        } else if !is_in_stats {
            skipped.push(format!("\"{}\"", def.name));
        }
    }
    if !skipped.is_empty() {
        let skipped = some_of(skipped);
        statblock.warn(format!(
            "skipped effects that are off, run out, or change nothing that is read: {skipped}"
        ));
    }
    lasting.sort_by_key(|(_, change)| priority(change));
    for (path, change) in lasting {
        match changed(actor, &path, change) {
            Some(value) => put(&mut actor.data, &path, value),
            None => statblock.warn(format!("an effect's change to {path} could not be worked out")),
        }
    }
}

fn sight_change(change: &Value, earlier: usize) -> Result<Change, String> {
    Limit::CHANGES.check(earlier + 1)?;
    let value = &change["value"];
    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
    one_line(&format!("{} = {value}", change["key"].text())).parse()
}

fn path_of(change: &Value) -> Option<String> {
    let key = change["key"].text();
    let path = key.trim_start_matches("system.").trim_start_matches("data.");
    let path = path.replace(".ranges.", ".").replace(".speeds.", ".");
    (READ.iter().any(|start| path.starts_with(start)) && path.len() < 80).then_some(path)
}

/// A number until Foundry 14, and a word since.
fn mode(change: &Value) -> &str {
    let numbered = change["mode"].whole().and_then(|mode| MODES.get(usize::try_from(mode).ok()?));
    change["type"].as_str().or(numbered.copied()).unwrap_or("add")
}

fn priority(change: &Value) -> i64 {
    let mode = if mode(change) == "subtract" { "add" } else { mode(change) };
    let usual = 10 * MODES.iter().position(|it| *it == mode).unwrap_or(0) as i64;
    change["priority"].whole().unwrap_or(usual)
}

/// The field at `path` after the change.
fn changed(actor: &Actor, path: &str, change: &Value) -> Option<Value> {
    let (old, value, mode) = (actor.at(path), &change["value"], mode(change));
    if path.starts_with("flags.") {
        return Some((*value != "false" && *value != false && value.whole() != Some(0)).into());
    }
    // A formula is kept, as what it refers to may yet change.
    let is_formula =
        path.ends_with(".formula") || path.contains("bonus") && value.number().is_none();
    let Some(mut number) = actor.number(value).filter(|_| !is_formula) else {
        let old = old.number().map_or(old.text().into(), |it| it.to_string());
        return match mode {
            "add"
                if is_formula || path.contains("senses") && !old.starts_with(char::is_numeric) =>
            {
                Some(format!("{old} + {}", value.text()).into())
            }
            "override" if is_formula || !value.text().contains('@') => Some(value.clone()),
            _ => None,
        };
    };
    let group = ["senses", "movement"]
        .into_iter()
        .find(|it| path.starts_with(&format!("attributes.{it}.")));
    // What a formula refers to is in feet already.
    if let Some(group) = group.filter(|_| mode != "multiply" && value.number().is_some()) {
        let units = actor.lengths(group).find_map(|it| it["units"].as_str());
        number = to_feet(number, units.unwrap_or_default()) as f64;
    }
    let old = actor.number(old).unwrap_or(0.0);
    let new = match mode {
        "add" => old + number,
        "subtract" => old - number,
        "multiply" => old * number,
        "downgrade" => old.min(number),
        "upgrade" => old.max(number),
        "override" => number,
        _ => return None,
    };
    Some(new.into())
}

fn duration(duration: &Value) -> Option<Turns> {
    const SECONDS: [(&str, f64); 6] = [
        ("seconds", 1.0),
        ("rounds", 6.0),
        ("minutes", 60.0),
        ("hours", 3_600.0),
        ("days", 86_400.0),
        ("turns", 0.0),
    ];
    let seconds = SECONDS.into_iter().find_map(|(unit, seconds)| {
        let length = if duration["units"] == unit { &duration["value"] } else { &duration[unit] };
        Some(length.number().filter(|length| *length > 0.0)? * seconds)
    })?;
    // Foundry's turns are parts of one round, which is our turn.
    Some(Turns(((seconds / SECONDS[1].1).ceil() as i64).max(1)))
}
