//! What Foundry's dnd5e system works out, and so leaves out of an export.

use hexwatch::Scene;
use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{assert_figures, import};
use crate::support::{Play, TestDir, assert_says};

/// Its modifiers are Str 2, Dex 3, Con 1, Wis 4 and Cha 5, and its proficiency is 2.
fn actor(attributes: Value, items: Value) -> Value {
    let scores = [("str", 14), ("dex", 16), ("con", 12), ("wis", 18), ("cha", 20)];
    let abilities = Value::from_iter(scores.map(|(name, score)| (name, json!({"value": score}))));
    json!({"name": "Subject", "type": "npc", "items": items, "system": {"abilities": abilities, "attributes": attributes}})
}

fn affected(attributes: Value, changes: Value) -> Value {
    actor(
        attributes,
        json!([{"type": "feat", "effects": [{"name": "Gift", "system": {"changes": changes}}]}]),
    )
}

#[test]
fn armour_comes_of_its_calculation_and_of_attuned_items() {
    let ring = |is_attuned: bool, bonus: &str| {
        let changes = json!([{"key": "system.attributes.ac.bonus", "mode": 2, "value": bonus}]);
        json!({"system": {"attunement": "required", "attuned": is_attuned}, "effects": [{"changes": changes}]})
    };
    for (armour, items, expected) in [
        (json!({"calc": "unarmoredBard"}), json!([]), 18),
        (
            json!({"calc": "custom", "formula": "9 + floor(@abilities.cha.mod / 2) + @attributes.ac.dex"}),
            json!([]),
            14,
        ),
        (
            json!({"calc": "default"}),
            json!([ring(true, "+1"), ring(true, "@abilities.wis.mod"), ring(false, "9")]),
            18,
        ),
    ] {
        assert_figures(actor(json!({"ac": armour}), items), json!({"ac": expected}));
    }
}

#[test]
fn changes_apply_by_priority_and_in_the_actors_units() {
    let walk = |kind: &str, value: i32| json!({"key": "system.attributes.movement.walk", "type": kind, "value": value});
    let late =
        json!({"key": "system.attributes.movement.walk", "mode": 1, "value": "3", "priority": 99});
    for (units, changes, feet) in [
        ("ft", json!([walk("add", 4), walk("multiply", 2)]), 16),
        ("ft", json!([walk("override", 5), walk("add", 10)]), 5),
        ("ft", json!([late, walk("subtract", 1)]), 15),
        ("m", json!([walk("add", 3)]), 30),
    ] {
        let subject = affected(json!({"movement": {"walk": 6, "units": units}}), changes);
        assert_figures(subject, json!({"attributes.movement.walk": feet}));
    }
}

#[test]
fn a_passive_score_takes_advantage_formulas_and_changed_abilities() {
    for (key, value, passive) in [
        ("flags.dnd5e.observantFeat", "true", 19),
        ("system.skills.prc.roll.mode", "-1", 9),
        ("system.skills.prc.bonuses.check", "@abilities.cha.mod", 19),
        ("system.abilities.wis.value", "8", 9),
    ] {
        let subject = affected(json!({}), json!([{"key": key, "mode": 5, "value": value}]));
        assert_figures(subject, json!({"skills.prc.passive": passive}));
    }
}

fn weapon(base: Value, activity: Value) -> Value {
    json!({"_id": "w1", "name": "Gore", "type": "weapon", "system": {
        "type": {"value": "natural"}, "damage": {"base": base}, "activities": {"a": activity},
    }})
}

#[test]
fn a_weapons_damage_is_its_base_and_its_parts_and_a_save_is_no_attack() {
    let dice = |number: i32| json!({"number": number, "denomination": 4});
    let attack = |has_base: bool, parts: Value| json!({"type": "attack", "damage": {"includeBase": has_base, "parts": parts}});
    let custom = json!({"custom": {"enabled": true, "formula": "2d10[cold] + @mod"}});
    let old = |kind: &str, parts: Value| json!({"type": "weapon", "system": {"actionType": kind, "damage": {"parts": parts}}});
    for (item, damage) in [
        (weapon(dice(2), attack(true, json!([dice(1)]))), 9.5),
        (weapon(dice(2), attack(false, json!([dice(4)]))), 10.0),
        (weapon(custom, attack(true, json!([]))), 13.0),
        (old("mwak", json!([["1d8 + @mod", "slashing"], ["1d6", "fire"]])), 10.0),
    ] {
        let breaths = [weapon(dice(20), json!({"type": "save"})), old("save", json!([["20d6"]]))];
        assert_figures(
            actor(json!({}), json!([item, breaths[0], breaths[1]])),
            json!({"damage": damage, "attack.bonus": 4}),
        );
    }
}

#[test]
fn a_multiattack_names_its_weapon_by_id_and_a_natural_weapon_may_shoot() {
    let mut bolt = weapon(
        json!({"number": 2, "denomination": 6}),
        json!({"type": "attack", "attack": {"ability": "spellcasting"}}),
    );
    bolt["system"]["range"] = json!({"value": 18, "units": "m"});
    let text = "<p>The [[lookup @name]]{beast} makes three [[/item .w1]] attacks.</p>";
    let multiattack =
        json!({"name": "Multiattack", "type": "feat", "system": {"description": {"value": text}}});
    let subject = actor(json!({"spellcasting": "cha"}), json!([multiattack, bolt]));
    assert_figures(subject, json!({"damage": 36, "attack.bonus": 7, "attack.range": 60}));
}

fn character() -> Value {
    let gains = json!([{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}]);
    let items = json!([
        {"type": "class", "system": {"levels": 3, "hd": {"denomination": "d8"}, "advancement": gains}},
        {"name": "Rations (1 day)", "type": "consumable", "system": {"quantity": 4}},
        {"name": "Brass Horn", "type": "loot", "system": {"weight": {"value": 2}}},
        {"name": "Lucky", "type": "feat"},
    ]);
    let mut hero =
        actor(json!({"hp": {"value": 5, "max": null, "bonuses": {"level": "1"}}}), items);
    (hero["type"], hero["system"]["currency"]) = ("character".into(), json!({"gp": 12, "sp": 3}));
    hero
}

#[test]
fn a_character_joins_the_party_with_its_wounds_gear_and_gold() {
    let dir = TestDir::new();
    dir.write("hero.json", character().to_string());
    dir.write("map.txt", "0101 grass\n0102 grass\n");
    for (call, members) in [
        ("map.txt -o stock.ron", 0),
        ("hero.json map.txt -o out.ron", 1),
        ("hero.json --into stock.ron -o out.ron --force", 5),
    ] {
        let ran = dir.hexwatch(&format!("import {call}"));
        assert_eq!(ran.code, 0, "{ran:?}");
        if members == 0 {
            continue;
        }
        let mut game = Game::new(&Scene::open(dir.path("out.ron")).unwrap(), 1);
        assert_eq!(game.ok("journey")["members"].as_array().unwrap().len(), members);
        let stats = game.ok("show Subject")["stats"].clone();
        assert_eq!(
            ["hp", "max_hp", "abilities.cha.value"].map(|it| stats[it].clone()),
            [5, 21, 20]
        );
        let text = std::fs::read_to_string(dir.path("out.ron")).unwrap();
        for part in [r#"("ration", 4)"#, r#"("Brass Horn", 1)"#, r#"("silver", 123)"#] {
            assert_says(&text, part);
        }
    }
    assert_says(&import(character().to_string()).report["warnings"], "only in the bestiary");
}
