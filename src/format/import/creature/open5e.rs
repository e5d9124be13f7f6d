//! Creatures of Open5e. Both versions grew out of the 5e-database's fields.

use serde_json::Value;

use super::database;
use super::statblock::{ABILITIES, MOVEMENTS, SENSES, SKILLS, Statblock, fraction_in, to_feet};
use crate::format::import::Loose;

pub(super) fn recognises(record: &Value) -> bool {
    let own = [
        "slug",
        "skills",
        "constitution_save",
        "ability_scores",
        "skill_bonuses",
        "darkvision_range",
    ];
    database::recognises(record) && own.iter().any(|key| record.get(key).is_some())
}

pub(super) fn read(monster: &Value) -> Statblock {
    let either = |old: &Value, new: &Value| old.figure().or(new.figure());
    let challenge = monster.either(&["challenge_rating_decimal", "challenge_rating", "cr"]);
    let mut statblock = Statblock {
        kind: monster["type"].as_str().unwrap_or(monster["type"]["name"].text()).into(),
        alignment: monster["alignment"].text().into(),
        challenge: challenge.number().or_else(|| fraction_in(challenge.text())),
        scores: ABILITIES.map(|it| either(&monster[it], &monster["ability_scores"][it])),
        ..Statblock::default()
    };
    statblock.set_hit_points(monster["hit_points"].figure());
    statblock.set("ac", monster["armor_class"].figure());
    let speed = &monster["speed"];
    statblock.read_speeds(speed.text());
    for movement in MOVEMENTS {
        let length = speed[movement].figure();
        statblock.set_movement(movement, length.map(|it| to_feet(it as f64, speed["unit"].text())));
    }
    statblock.read_senses(monster["senses"].text());
    for sense in SENSES {
        statblock.set_sense(sense, monster[format!("{sense}_range")].whole());
    }
    statblock.set_passive_perception(monster["passive_perception"].whole());
    let skills = monster.either(&["skills", "skill_bonuses"]);
    statblock.read_bonuses(skills.text());
    for (_, skill, _) in SKILLS {
        statblock.set_skill(skill, either(&skills[skill], &monster[skill]));
    }
    let save = either(&monster["constitution_save"], &monster["saving_throws"]["constitution"]);
    statblock.set_save("con", save);
    for it in monster.either(&["special_abilities", "traits"]).list() {
        statblock.read_trait(it["desc"].text());
    }
    // Version 2 lists reactions and legendary actions among the others.
    let is_action = |it: &&Value| ["", "ACTION"].contains(&it["action_type"].text());
    for action in monster["actions"].list().iter().filter(is_action) {
        database::read_action(action, &mut statblock);
    }
    statblock
}
