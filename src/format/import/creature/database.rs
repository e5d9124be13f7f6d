//! Monsters of the 5e-database, which the dnd5eapi service gives too.

use serde_json::Value;

use super::attack::Attack;
use super::formula::Sum;
use super::statblock::{ABILITIES, MOVEMENTS, SENSES, Statblock, feet_in, fraction_in};
use crate::format::import::Loose;
use crate::format::prelude::*;

pub(super) fn recognises(record: &Value) -> bool {
    ["hit_points", "armor_class", "challenge_rating"].iter().any(|key| !record[key].is_null())
        || record["senses"].get("passive_perception").is_some()
}

pub(super) fn read(monster: &Value) -> Statblock {
    let challenge = &monster["challenge_rating"];
    let mut statblock = Statblock {
        kind: monster["type"].text().into(),
        alignment: monster["alignment"].text().into(),
        challenge: challenge.number().or_else(|| fraction_in(challenge.text())),
        scores: ABILITIES.map(|ability| monster[ability].whole()),
        ..Statblock::default()
    };
    statblock.set_hit_points(monster["hit_points"].figure());
    statblock.set("ac", armour(&monster["armor_class"]));
    statblock.read_speeds(monster["speed"].text());
    for movement in MOVEMENTS {
        let speed = &monster["speed"][movement];
        statblock.set_movement(movement, speed.whole().or_else(|| feet_in(speed.text())));
    }

    let senses = &monster["senses"];
    statblock.read_senses(senses.text());
    for sense in SENSES.into_iter().filter(|sense| !senses[sense].is_null()) {
        statblock.read_senses(&format!("{sense} {}", senses[sense]));
    }
    statblock.set_passive_perception(senses["passive_perception"].whole());
    for listed in monster["proficiencies"].list() {
        let named = if listed["proficiency"].is_object() { &listed["proficiency"] } else { listed };
        let (name, value) =
            (essence(named.either(&["index", "name"]).text()), listed["value"].whole());
        statblock.set_skill(name.strip_prefix("skill").unwrap_or_default(), value);
        statblock.set_save(name.strip_prefix("savingthrow").unwrap_or_default(), value);
    }
    monster["special_abilities"]
        .list()
        .iter()
        .for_each(|it| statblock.read_trait(it["desc"].text()));
    monster["actions"].list().iter().for_each(|action| read_action(action, &mut statblock));
    statblock
}

/// Armour that is worn counts, and that which takes a spell or a posture does not.
fn armour(armour: &Value) -> Option<i64> {
    let worn = armour.list().iter().filter(|it| it["type"] == "armor");
    armour.figure().or(worn.chain([&armour[0]]).filter_map(|it| it["value"].whole()).max())
}

/// The prose comes first, since the fields beside it often lack some of the damage.
pub(super) fn read_action(action: &Value, statblock: &mut Statblock) {
    let (name, text) = (action["name"].text(), action["desc"].text());
    if action.either(&["usage", "usage_limits"]).is_object() {
        return;
    }
    let before = statblock.attacks.len();
    statblock
        .read_action(name, &if text.is_empty() { listed_attacks(action) } else { text.into() });
    let is_read = statblock.attacks[before..].iter().any(|it| it.damage.twice_the_mean() > 0);
    if let Some(attack) = (!is_read).then(|| attack_in_fields(action)).flatten() {
        statblock.attacks.truncate(before);
        statblock.attacks.push(attack);
    }
}

/// A multiattack's list of attacks, or its choice of lists, in words.
fn listed_attacks(action: &Value) -> String {
    let one =
        |it: &Value| format!("{} {}", it["count"].whole().unwrap_or(1), it["action_name"].text());
    let all = |list: &Value| list.list().iter().map(one).join(" and ");
    let options = action["action_options"]["from"]["options"].list().iter();
    let options =
        options.map(|it| if it["items"].is_array() { all(&it["items"]) } else { one(it) });
    options.chain([all(&action["actions"])]).join(" or ")
}

fn attack_in_fields(action: &Value) -> Option<Attack> {
    let text = action["desc"].text();
    // Open5e gives a breath an `attack_bonus` of 0.
    let bonus = action["attack_bonus"].whole().filter(|_| !text.contains("saving throw"))?;
    let (parts, mut damage) = (action["damage"].list(), Sum::default());
    for part in parts.iter().filter(|it| it["dc"].is_null()).chain([action]).take(9) {
        // A versatile weapon's damage is a choice.
        let formulas = [part, &part["from"]["options"][0], &part["from"][0]];
        if let Some(dice) = formulas.iter().find_map(|it| Sum::parse(it["damage_dice"].text())) {
            damage.add(&dice, 1);
            damage.plus += part["damage_bonus"].number().unwrap_or(0.0);
        }
    }
    let range = text.split_once("range ").and_then(|(_, after)| feet_in(after));
    let name = action["name"].text().into();
    Some(Attack { name, bonus, damage, range, has_reach: range.is_none(), has_rider: false })
}
