//! The built-in `pf2e`, and rulesets that users write.

use hexwatch::{Scene, format::Problems, prelude::*};

use crate::support::{Desk, Play, Stage, assert_says};

fn pf2e() -> Game {
    let mut game = Stage::corridor("...").with(r#"ruleset: "pf2e""#).pair(2).start();
    game.ok("effect Wolf Hide ATCV.hidden=10");
    game
}

/// Opens a scene whose ruleset is the file `house.ron`.
fn with_house_rules(rules: &str) -> Result<Scene, Problems> {
    let desk = Desk::new();
    desk.write("house.ron", rules);
    let stage = Stage::corridor("...").with(r#"ruleset: "house.ron""#).pair(2);
    Scene::open(desk.write("yard.ron", stage.text()))
}

#[test]
fn pf2e_low_light_vision_is_clear_in_dim_light_and_darkvision_in_the_dark() {
    for (light, sense) in [("dim", "Low-light vision"), ("dark", "Darkvision")] {
        let mut game = pf2e();
        game.ok(&format!("ambient {light}"));
        assert!(game.sight("Scout", "Wolf").starts_with("unseen"));
        game.ok(&format!("grant Scout {sense:?}"));
        assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
    }
}

#[test]
fn pf2e_needs_greater_darkvision_for_magical_darkness() {
    let mut game = pf2e();
    game.ok("zone 2,0 magicaldarkness true\ngrant Scout Darkvision");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    game.ok("grant Scout \"Greater darkvision\"");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn a_ruleset_file_replaces_entries_and_numbers_of_the_one_that_it_extends() {
    let rules = r#"(
        extends: "dnd5e",
        sight: (innate: "normal", passive_perception: "wits", passive_stealth: "guile",
                passive_default: 8, poor_light_penalty: 2),
        conditions: [(id: "hidden", sources: ["perception"], passive_perception: BearerWins)],
    )"#;
    let mut game = Game::new(&with_house_rules(rules).unwrap(), 1);
    game.ok("ambient dim\neffect Wolf Hide ATCV.hidden=6");
    assert_says(game.why("Scout", "Wolf"), "Perception 8 − 2 for dim light (a tie is not enough)");
    game.ok("stat Scout wits 9");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn a_scene_adds_terrain_zones_and_ready_effects_of_its_own() {
    let stage = Stage::corridor("...")
        .with(r#"zones: [(id: "smoke", lends: "obscured", cuts_line: true)]"#)
        .with(r#"terrain: [(id: "embers", zone: "smoke")]"#)
        .with(r#"effects: [(name: "Goggles", changes: ["ATCV.ir = 1", "ATCV.conditionTargets = obscured"])]"#);
    let mut game = stage.pair(2).start();
    game.ok("terrain 1,0 embers");
    assert_says(game.why("Scout", "Wolf"), "cut off by smoke");
    game.ok("grant Scout Goggles");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn a_fault_in_a_ruleset_is_reported_in_that_file() {
    let rules = "(extends: \"dnd5e\",\nzones: [(id: \"smoke\", lends: \"obscure\")])";
    let problems = with_house_rules(rules).unwrap_err();
    assert_eq!(problems.iter().count(), 1, "{problems}");
    assert_says(&problems, "house.ron:2:");
    assert_says(
        &problems,
        r#"zone "smoke": unknown condition "obscure"; did you mean "obscured"?"#,
    );
}

#[test]
fn a_ruleset_that_extends_itself_is_refused() {
    assert_says(with_house_rules(r#"(extends: "house.ron")"#).unwrap_err(), "extends itself");
}

#[test]
fn a_scene_names_no_file_outside_its_folder() {
    let desk = Desk::new();
    let rules = desk.write("house.ron", r#"(extends: "dnd5e")"#);
    for name in ["../house.ron", "..\\house.ron", rules.to_str().unwrap()] {
        let text = Stage::corridor(".").with(&format!("ruleset: {name:?}")).text();
        let problems = Scene::open(desk.write("shared/yard.ron", text)).unwrap_err();
        assert_says(problems, "is outside the scene's folder");
    }
}
