//! Names, aliases, and adding to the catalog.

use bevy::prelude::App;
use hexwatch::prelude::*;
use hexwatch::rules::names::{matches, matches_prefix};
use hexwatch::rules::sight::{CatalogError, Kind};

use crate::support::{Play, Stage, assert_says, duel};

fn thermal() -> CatalogEntry {
    let mut thermal = CatalogEntry::new("thermal", "Thermal sight");
    thermal.targets = vec!["invisible".into()];
    thermal
}

fn found(game: &Game, text: &str) -> Vec<String> {
    let catalog = game.world().resource::<Rules>().catalog();
    catalog.search(text).map(|(_, entry)| entry.label().to_string()).collect()
}

#[test]
fn names_match_by_their_letters_and_digits_in_any_script() {
    assert!(matches("See Invisible", "see-invisible") && matches("ТЬМА!", "тьма"));
    assert!(matches("ΣΚΟΤΟΣ", "σκοτος"));
    assert!(!matches("тьма", "свет") && !matches("wolf 1", "wolf 2"));
}

#[test]
fn an_accent_counts_the_same_whether_or_not_it_is_a_separate_mark() {
    assert!(matches("Zoë", "ZOE\u{308}"));
    assert!(!matches("Zoe\u{308}", "Zoe"));
}

#[test]
fn a_prefix_matches_either_way_round_and_an_empty_name_only_itself() {
    assert!(matches_prefix("dark", "Dark-vision") && matches_prefix("Dark-vision", "dark"));
    assert!(!matches_prefix("vision", "darkvision"));
    assert!(matches_prefix("", " - ") && !matches_prefix("", "dark"));
}

#[test]
fn search_finds_entries_by_prefix() {
    assert_eq!(found(&duel(), "BLIND"), ["Blindsight", "Blinded"]);
    assert!(found(&duel(), "").is_empty());
}

#[test]
fn an_alias_serves_as_a_key_as_an_effects_name_and_in_a_list() {
    let stage = Stage::corridor("..")
        .with(r#"senses: [(id: "thermal", aliases: ["Wärmesicht"])]"#)
        .with(r#"conditions: [(id: "veil", aliases: ["Завеса"], sources: ["WÄRMESICHT"])]"#);
    let mut game = stage.pair(1).start();
    game.ok("effect Wolf завеса");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
    game.ok("effect Scout Goggles ATCV.wärmesicht=1");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn registering_from_rust_changes_sight_by_the_next_frame() {
    let mut game = duel();
    game.ok("grant Wolf Invisibility\neffect Scout \"Thermal sight\"");
    game.app_mut().register_sense(thermal()).unwrap();
    game.app_mut().update();
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
    assert_eq!(game.app_mut().unregister_sense("Thermal Sight"), Ok(thermal()));
    game.app_mut().update();
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
}

#[test]
fn what_rust_registered_outlasts_the_start_of_a_scene_until_it_is_unregistered() {
    let (mut app, scene) = (App::new(), Stage::corridor(".").scene());
    app.register_condition(CatalogEntry::new("veil", "Veil")).unwrap();
    let mut game = Game::in_app(app, &scene, 1);
    hexwatch::game::start(game.app_mut().world_mut(), &scene, 1).unwrap();
    assert_eq!(found(&game, "veil"), ["Veil"]);
    game.app_mut().unregister_condition("veil").unwrap();
    hexwatch::game::start(game.app_mut().world_mut(), &scene, 1).unwrap();
    assert!(found(&game, "veil").is_empty());
}

#[test]
fn a_scenes_own_entry_wins_over_one_registered_from_rust() {
    let mut app = App::new();
    app.register_sense(thermal()).unwrap();
    let stage = Stage::corridor(".").with(r#"senses: [(id: "thermal", name: "Heat")]"#);
    assert_eq!(found(&Game::in_app(app, &stage.scene(), 1), "thermal"), ["Heat"]);
}

#[test]
fn the_catalog_refuses_a_taken_name_an_empty_id_and_a_backward_index() {
    let mut game = duel();
    let app = game.app_mut();
    assert_eq!(
        app.register_sense(CatalogEntry::new("gloom", "in darkness")),
        Err(CatalogError::Duplicate("in darkness".into(), Kind::Condition, "indarkness".into()))
    );
    assert_eq!(app.register_sense(CatalogEntry::new("?", "Who")), Err(CatalogError::NoId));
    let mut backward = thermal();
    backward.index = Some((3, 1));
    assert_eq!(app.register_sense(backward), Err(CatalogError::BackwardIndex(3, 1)));
    assert_says(app.unregister_sense("hidden").unwrap_err(), "unknown sense \"hidden\"");
}

#[test]
fn the_commands_register_an_entry_with_defaults_and_take_it_out() {
    let mut game = duel();
    game.ok("register condition veil Veiled ATCV.conditionSources=truesight\neffect Wolf Veiled");
    assert_says(game.why("Scout", "Wolf"), "Veiled 1 holds: only truesight could beat it.");
    game.ok("unregister veil");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}
