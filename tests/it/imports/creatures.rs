//! The 5e-database and Foundry's actors.

use serde_json::{Value, json};

use super::{Imported, import};
use crate::support::assert_says;

pub fn monsters() -> Value {
    json!([{
        "name": "Mire Hound", "type": "beast", "hit_points": 19, "armor_class": [{"value": 13}],
        "dexterity": 15, "wisdom": 9, "speed": {"walk": "40 ft.", "swim": "20 ft."},
        "senses": {"darkvision": "60 ft.", "passive_perception": 13},
        "proficiencies": [{"value": 6, "proficiency": {"index": "skill-stealth"}}],
        "actions": [{"name": "Howl"}, {"attack_bonus": 4, "damage": [{"damage_dice": "2d4-1"}]}],
    }, {
        "name": "Cave Eel", "hit_points": 5, "armor_class": 11, "dexterity": 7,
        "speed": {"swim": "30 ft."},
        "senses": {"blindsight": "30 ft. or 10 ft. while deafened (blind beyond this radius)"},
    }])
}

pub fn scout() -> Value {
    let veil = json!({"label": "Veil", "duration": {"seconds": 60}, "changes": [
        {"key": "ATCV.invisible", "value": "2"}, {"key": "ATCV.conditionDistance", "value": 10},
    ]});
    json!({"actor": {
        "name": "Scout", "type": "character", "effects": [veil],
        "system": {
            "abilities": {"dex": {"value": 16}, "wis": {"value": 13}},
            "skills": {"prc": {"value": 0.5}, "ste": {"value": 2}},
            "attributes": {
                "hp": {"value": 31, "max": null}, "movement": {"walk": null},
                "senses": {"ranges": {"darkvision": null, "blindsight": 3}, "units": "m"},
            },
        },
        "items": [
            {"type": "class", "system": {"levels": 5}},
            {"type": "race", "system": {"senses": {"darkvision": 60}, "movement": {"walk": 25}}},
            {"type": "equipment", "effects": [veil],
             "system": {"equipped": true, "type": {"value": "medium"}, "armor": {"value": 14, "dex": 2}}},
            {"type": "weapon", "system": {
                "type": {"value": "simpleR"}, "range": {"value": 80},
                "damage": {"base": {"number": 1, "denomination": 6}},
            }},
            {"type": "loot", "effects": [
                {"name": "Lens", "transfer": true, "disabled": true,
                 "changes": [{"key": "ATCV.truesight", "value": "1"}]},
                {"name": "Dust", "transfer": false, "changes": [{"key": "ATCV.blinded", "value": "1"}]},
                {"name": "Wings", "transfer": true,
                 "changes": [{"key": "system.attributes.movement.fly", "mode": 4, "value": "15"}]},
            ]},
        ],
    }})
}

#[track_caller]
fn assert_stats(imported: &Imported, stats: Value) {
    let text = imported.text.replace('}', ",");
    for (path, value) in stats.as_object().unwrap() {
        assert_says(&text, &format!("\"{path}\": {value},"));
    }
}

#[test]
fn a_monster_list_gives_senses_scores_and_attacks() {
    let both = import(monsters().to_string());
    assert_eq!(both.report["creatures"], 2);
    assert_eq!(both.report["senses"], json!({"blindsight": 1, "darkvision": 1}));
    assert_stats(
        &import(monsters()[0].to_string()),
        json!({
            "max_hp": 19, "ac": 13, "attributes.movement.walk": 40, "attributes.movement.swim": 20,
            "attributes.senses.darkvision": 60, "skills.prc.passive": 13, "skills.ste.passive": 16,
            "attack.bonus": 4, "attack.dice": 2, "attack.sides": 4, "attack.damage": -1,
        }),
    );
    let eel = import(monsters()[1].to_string());
    assert_stats(&eel, json!({"attributes.senses.blindsight": 30, "skills.ste.passive": 8}));
    assert_says(&eel.text, "ATCV.blinded = 1");
    assert!(!eel.text.contains("walk") && !eel.text.contains("speed"));
}

#[test]
fn an_actors_missing_figures_are_worked_out() {
    assert_stats(
        &import(scout().to_string()),
        json!({
            "hp": 31, "ac": 16, "attributes.movement.walk": 25, "attributes.movement.fly": 15,
            "attributes.senses.darkvision": 60, "attributes.senses.blindsight": 10,
            "skills.prc.passive": 12, "skills.ste.passive": 19,
            "attack.bonus": 6, "attack.damage": 3, "attack.range": 80,
        }),
    );
}

#[test]
fn effects_come_across_once() {
    let text = import(scout().to_string()).text;
    let veil = r#"changes: ["ATCV.invisible = 2", "ATCV.conditionDistance = 10"],"#;
    assert_says(&text, "duration: 10,");
    assert_eq!(text.matches(veil).count(), 1, "{text}");
    assert_says(&text, r#"(name: "Lens", changes: ["ATCV.truesight = 1"], disabled: true)"#);
    assert!(!text.contains("Dust"));
}

#[test]
fn an_old_pack_with_a_repeated_name_is_read() {
    let actor = json!({"name": "Imp", "data": {
        "attributes": {"speed": {"value": "20 ft.", "special": "Fly 40 ft."}},
        "traits": {"senses": "Darkvision 120 ft., Tremorsense 9 m"},
    }});
    let imported = import(format!("{actor}\n{actor}\n"));
    assert_says(&imported.text, "id: \"Imp 2\"");
    assert_stats(
        &imported,
        json!({
            "attributes.senses.darkvision": 120, "attributes.senses.tremorsense": 30,
            "attributes.movement.walk": 20, "attributes.movement.fly": 40,
        }),
    );
}

#[test]
fn a_humanoid_behaves_by_its_alignment_and_its_challenge() {
    for (alignment, challenge, behaviour) in [
        ("chaotic evil", 0.5, "hunter"),
        ("any non-good alignment", 0.0, "hunter"),
        ("any alignment", 3.0, "wary"),
        ("any alignment", 0.0, "shy"),
    ] {
        let listed = json!({"name": "Local", "type": "humanoid", "hit_points": 9,
            "alignment": alignment, "challenge_rating": challenge});
        let details =
            json!({"type": {"value": "humanoid"}, "alignment": alignment, "cr": challenge});
        let actor = json!({"name": "Local", "system": {"attributes": {}, "details": details}});
        for record in [listed, actor] {
            assert_says(import(record.to_string()).text, &format!("behaviour: \"{behaviour}\""));
        }
    }
}
