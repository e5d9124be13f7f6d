//! A Foundry actor's attacks, and its multiattack.

use regex::Captures;
use serde_json::Value;

use super::{Actor, is_attuned, system};
use crate::format::import::creature::attack::{Attack, is_limited};
use crate::format::import::creature::formula::Sum;
use crate::format::import::creature::statblock::{Statblock, to_feet};
use crate::format::import::markup::without_markup;
use crate::format::import::{Loose, pattern};
use crate::format::prelude::*;

pub(super) fn read(actor: &Actor, statblock: &mut Statblock) {
    for item in actor.items {
        let (name, data) = (item["name"].text(), system(item));
        let text = data["description"]["value"].text();
        statblock.read_trait(text);
        if essence(name).starts_with("multiattack") {
            statblock.read_action(name, &without_markup(&with_names(text, actor)));
        } else if let Some(activity) = attack_activity(item) {
            match attack(actor, data, activity) {
                Ok(attack) => statblock.attacks.push(Attack { name: name.into(), ..attack }),
                Err(formula) => statblock
                    .warn(format!("\"{name}\" was skipped: \"{formula}\" cannot be worked out")),
            }
        }
    }
}

/// The 2024 monsters name a weapon as `[[/item .id]]`.
fn with_names(text: &str, actor: &Actor) -> String {
    let name = |link: &Captures| {
        let own = actor.items.iter().find(|item| item["_id"] == link[1].trim_start_matches('.'));
        own.map_or(&link[1], |item| item["name"].text()).to_owned()
    };
    pattern!(r"\[\[/item ([^\]]*)\]\](?:\{[^}]*\})?").replacen(text, 100, name).into_owned()
}

/// How an item rolls to hit, if it does so any turn. Before version 4 the item itself says.
fn attack_activity(item: &Value) -> Option<&Value> {
    let data = system(item);
    let is_cantrip = item["type"] == "spell" && data["level"] == 0;
    let is_usable = (item["type"] == "weapon" || item["type"] == "feat" || is_cantrip)
        && !is_limited(item["name"].text())
        && data["recharge"]["value"].whole().is_none_or(|it| it == 0)
        && data["uses"]["recovery"].list().is_empty();
    let is_action =
        |it: &&Value| ["", "action", "attack"].contains(&it["activation"]["type"].text());
    if data["activities"].members().next().is_some() {
        return data["activities"]
            .members()
            .filter(is_action)
            .find(|it| is_usable && it["type"] == "attack");
    }
    let kind = data["actionType"].text();
    let rolls = kind.ends_with("ak") || kind.is_empty() && item["type"] == "weapon";
    Some(data).filter(|it| is_usable && rolls && is_action(it))
}

/// Gives a formula that cannot be worked out, if there is one.
fn attack(actor: &Actor, weapon: &Value, activity: &Value) -> Result<Attack, String> {
    let roll = &activity["attack"];
    let has = |name: &str| {
        weapon["properties"][name] == true
            || weapon["properties"].list().iter().any(|it| it == name)
    };
    let kind = weapon["actionType"].text();
    let is_spell = kind.ends_with("sak")
        || roll["type"]["classification"] == "spell"
        || !weapon["level"].is_null();
    let is_ranged = kind.starts_with('r')
        || roll["type"]["value"] == "ranged"
        || weapon["type"]["value"].text().ends_with('R');
    let is_natural = weapon["type"]["value"] == "natural";
    let lengths =
        if activity["range"]["override"] == true { &activity["range"] } else { &weapon["range"] };
    let length = |key: &str| Some(to_feet(lengths[key].number()?, lengths["units"].text()));
    // An older melee weapon has its reach where a newer natural one has its range.
    let shoots = is_ranged
        || has("thr")
        || is_natural && kind.is_empty() && roll["type"]["value"] != "melee";
    let range = length("value").filter(|feet| shoots && *feet > length("reach").unwrap_or(5));

    let casting = actor.modifier(actor.at("attributes.spellcasting").text());
    let modifier = match roll["ability"].as_str().unwrap_or(weapon["ability"].text()) {
        "spellcasting" => casting,
        "none" => 0,
        "" if is_spell => casting,
        "" if has("fin") => actor.modifier("str").max(actor.modifier("dex")),
        "" => actor.modifier(if is_ranged { "dex" } else { "str" }),
        ability => actor.modifier(ability),
    };
    let lookup =
        |path: &str| if path == "mod" { Some(modifier as f64) } else { actor.reference(path) };
    let general = format!(
        "bonuses.{}{}ak",
        if is_ranged { 'r' } else { 'm' },
        if is_spell { 's' } else { 'w' }
    );
    let magic = weapon["magicalBonus"].whole().filter(|_| is_attuned(weapon)).unwrap_or(0);
    let mut damage = Sum::default();
    for formula in formulas(weapon, activity) {
        damage.add(&Sum::evaluate(&formula, &lookup).ok_or(formula)?, 1);
    }
    if damage.twice_the_mean() > 0 {
        damage.plus += (magic + actor.bonus(&format!("{general}.damage"))) as f64;
    }

    let is_trained = weapon["proficient"] != false && weapon["proficient"] != 0;
    let extra =
        actor.number(&roll["bonus"]).or(actor.number(&weapon["attackBonus"])).unwrap_or(0.0) as i64;
    let usual = modifier
        + magic
        + actor.bonus(&format!("{general}.attack"))
        + actor.trained(f64::from(is_trained));
    let bonus = if roll["flat"] == true { extra } else { usual + extra };
    let is_rider = |it: &Value| it["type"] == "save" && !it["damage"]["parts"].list().is_empty();
    let has_rider = weapon["activities"].members().any(is_rider);
    Ok(Attack { name: String::new(), bonus, damage, range, has_reach: !is_ranged, has_rider })
}

/// The weapon's own damage, and whatever the attack adds to it.
fn formulas(weapon: &Value, activity: &Value) -> Vec<String> {
    let written = |part: &Value| {
        let dice = part["denomination"]
            .whole()
            .map(|sides| format!("{}d{sides}", part["number"].whole().unwrap_or(1)));
        let bonus = part["bonus"].whole().map_or(part["bonus"].text().into(), |it| it.to_string());
        match part {
            Value::Array(_) => part[0].text().to_owned(),
            _ if part["custom"]["enabled"] == true => part["custom"]["formula"].text().to_owned(),
            _ => dice.into_iter().chain([bonus]).filter(|it| !it.is_empty()).join(" + "),
        }
    };
    let mut base = written(&weapon["damage"]["base"]);
    // Flat damage takes no modifier.
    if !base.contains("@mod") && pattern!("d[0-9]").is_match(&base) {
        base += " + @mod";
    }
    let base = (activity["damage"]["includeBase"] != false).then_some(base);
    let parts = activity["damage"]["parts"].list().iter().take(9).map(written);
    base.into_iter().chain(parts).filter(|it| !it.is_empty()).collect()
}
