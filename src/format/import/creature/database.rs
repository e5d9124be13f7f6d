//! Monsters of the 5e-database, which the dnd5eapi service gives too.

use serde_json::Value;

use super::{Damage, MOVEMENTS, SENSES, SKILLS, Statblock, StatblockAttack, feet_in, modifier};
use crate::format::import::Loose;
use crate::rules::names::essence;

pub(super) fn recognises(record: &Value) -> bool {
    ["hit_points", "armor_class", "challenge_rating"].iter().any(|key| !record[key].is_null())
        || record["senses"].get("passive_perception").is_some()
}

pub(super) fn read(monster: &Value) -> Statblock {
    let mut statblock = Statblock {
        kind: monster["type"].text().into(),
        alignment: monster["alignment"].text().into(),
        challenge: monster["challenge_rating"].number(),
        ..Statblock::default()
    };
    statblock.set_hit_points(monster["hit_points"].whole());
    let armour = &monster["armor_class"];
    statblock.set("ac", armour.whole().or_else(|| armour[0]["value"].whole()));
    for movement in MOVEMENTS {
        let speed = &monster["speed"][movement];
        statblock.set_movement(movement, speed.whole().or_else(|| feet_in(speed.text())));
    }

    let senses = &monster["senses"];
    statblock.read_senses(senses.text());
    for sense in SENSES.into_iter().filter(|sense| !senses[sense].is_null()) {
        statblock.read_senses(&format!("{sense} {}", senses[sense]));
    }

    let bonus = |proficiency: &str, ability: &str| {
        let is_wanted = |it: &&Value| {
            let named = if it["proficiency"].is_object() { &it["proficiency"] } else { *it };
            essence(named.either(&["index", "name"]).text()) == essence(proficiency)
        };
        let listed = monster["proficiencies"].list().iter().find(is_wanted);
        let score =
            ["dexterity", "constitution", "wisdom"].iter().find(|it| it.starts_with(ability));
        let plain = modifier(score.and_then(|score| monster[score].whole()));
        listed.and_then(|it| it["value"].whole()).unwrap_or(plain)
    };
    for (skill, name, ability) in SKILLS {
        let passive = senses[format!("passive_{name}")].whole();
        statblock.set_skill(skill, bonus(&format!("skill-{name}"), ability), passive);
    }
    statblock.set("abilities.con.save", bonus("saving-throw-con", "con"));
    statblock.arm(&monster["actions"].list().iter().filter_map(attack).collect::<Vec<_>>());
    statblock
}

fn attack(action: &Value) -> Option<StatblockAttack> {
    let damage = &action["damage"][0];
    // A versatile weapon's damage is a choice.
    let choice = &damage["from"];
    let formulas = [damage, &choice["options"][0], &choice[0], action];
    let mut dealt = formulas.iter().find_map(|it| Damage::parse(it["damage_dice"].text(), 0))?;
    dealt.bonus += damage["damage_bonus"].whole().unwrap_or(0);
    let range = action["desc"].text().split_once("range ").and_then(|(_, after)| feet_in(after));
    Some(StatblockAttack { bonus: action["attack_bonus"].whole()?, damage: dealt, range })
}
