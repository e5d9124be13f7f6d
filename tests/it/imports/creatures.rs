//! The 5e-database and Foundry's actors.

use serde_json::{Value, json};

use super::{Imported, assert_figures, import};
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
    assert_stats(&eel, json!({"attributes.movement.walk": 30, "attributes.movement.swim": 30}));
    assert_says(&eel.report["warnings"], "Cave Eel: no walking speed");
    assert!(!eel.text.contains("speed"));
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

#[test]
fn worn_armour_counts_and_a_spell_does_not() {
    for (second, expected) in [("armor", 17), ("spell", 14), ("condition", 14)] {
        let armour = json!([{"type": "natural", "value": 14}, {"type": second, "value": 17}]);
        assert_figures(json!({"name": "Warder", "armor_class": armour}), json!({"ac": expected}));
    }
}

#[test]
fn a_creature_that_cannot_walk_goes_at_its_fastest_other_speed() {
    for (speed, feet) in [
        (json!({"walk": "0 ft.", "fly": "45 ft.", "swim": "10 ft."}), 45),
        (json!({"walk": "5 ft.", "fly": "45 ft."}), 5),
        (json!({"walk": "0 ft."}), 0),
    ] {
        let creature = json!({"name": "Mote", "hit_points": 2, "speed": speed});
        assert_figures(creature, json!({"attributes.movement.walk": feet}));
    }
}

/// Its bite does 10 with the acid, a claw 5, its tail 7 and a spine 6.
fn fighter(multiattack: &str) -> Value {
    let action = |name: &str, desc: &str| json!({"name": name, "desc": desc});
    json!({"name": "Claw Fiend", "hit_points": 50, "special_abilities": [action("Heads", "It has four heads.")], "actions": [
        action("Multiattack", multiattack),
        action("Bite", "Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 6 (1d6 + 3) piercing damage plus 3 (1d6) acid damage."),
        action("Claw", "Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 5 (2d4) slashing damage, or 9 (2d8) slashing damage if it leapt."),
        action("Barbed Tail", "Melee Attack Roll: +6, reach 10 ft. Hit: 7 (2d6) piercing damage, and a DC 12 save or take 14 (4d6) poison damage."),
        action("Spine", "Ranged Weapon Attack: +6 to hit, range 40/80 ft. Hit: 6 (2d4 + 1) piercing damage."),
        action("Spew (Recharge 6)", "Ranged Spell Attack: +6 to hit, range 90 ft. Hit: 70 (20d6) acid damage."),
    ]})
}

#[test]
fn a_turns_damage_is_that_of_the_whole_multiattack() {
    for (multiattack, damage) in [
        ("The claw fiend makes three attacks: one with its bite and two with its claws.", 20),
        ("It can roar. It then makes two Claw attacks and one tail attack.", 17),
        ("It makes two attacks: one with its bite and one with its claws or tail.", 17),
        ("It makes one bite attack and one claw attack, or three with its spines.", 18),
        ("It makes three melee attacks or four ranged attacks.", 30),
        ("It makes three attacks, using Claw and Spine in any combination.", 18),
        ("It makes two claw attacks or uses its Spine twice.", 12),
        ("It makes three claw attacks. It can replace one with a bite attack.", 15),
        ("It makes two claw attacks. If both hit, it can also make a tail attack.", 17),
        ("It makes two attacks, only one of which can be a bite.", 17),
        ("As a beast it makes three claw attacks. As a man it makes two axe attacks.", 15),
        ("It attacks twice with its tail.", 14),
        ("It makes as many bite attacks as it has heads.", 40),
    ] {
        let expected = json!({"damage": damage, "attack.bonus": 6, "attack.range": 40});
        assert_figures(fighter(multiattack), expected);
    }
}

#[test]
fn a_multiattack_that_cannot_be_counted_is_reported() {
    let imported = import(fighter("Es greift dreimal an.").to_string());
    assert_says(&imported.report["warnings"], "Claw Fiend: the multiattack could not be counted");
    assert_says(&imported.report["warnings"], "such as a poison's, is left out");
}
