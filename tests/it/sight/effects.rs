//! What effects and stats grant, and the two image swaps.

use hexwatch::prelude::*;
use serde_json::json;

use crate::support::{Play, ReadTokens, Stage, assert_says, duel};

#[test]
fn an_effect_named_after_an_entry_grants_it_at_level_one() {
    let mut game = duel();
    game.ok("effect Wolf \"In-Darkness\"");
    assert_says(game.why("Scout", "Wolf"), "Wolf is In darkness 1");
}

#[test]
fn level_zero_and_none_do_nothing() {
    let mut game = duel();
    game.ok("effect Wolf Invisible ATCV.invisible=0");
    game.ok("effect Wolf Nothing ATCV.none=5 ATCV.conditionType=condition");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn a_level_from_a_stat_is_read_live_whatever_its_prefix() {
    for path in ["skills.ste.passive", "@skills.ste.passive", "data.Skills.ste.passive"] {
        let mut game = duel();
        game.ok(&format!(
            "stat Wolf system.skills.ste.passive 9\neffect Wolf A ATCV.hidden={path}"
        ));
        assert_says(game.why("Scout", "Wolf"), "Wolf is Hidden 9,");
        game.ok("effect Wolf Cloak skills.ste.passive+=5");
        assert_says(game.why("Scout", "Wolf"), "Wolf is Hidden 14,");
    }
}

#[test]
fn a_stat_that_the_token_lacks_reads_zero_with_a_warning() {
    let mut game = duel();
    let reply = game.ok("effect Wolf A ATCV.invisible=guile");
    assert_says(&reply["warnings"], "reads 0");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn a_bonus_to_an_unstated_passive_score_starts_from_ten() {
    let mut game = duel();
    game.ok("effect Scout Busy \"skills.prc.passive += -5\"");
    assert_eq!(game.ok("show Scout")["stats"], json!({"skills.prc.passive": 5}));
}

#[test]
fn the_first_id_and_the_first_value_of_a_key_count() {
    let mut game = duel();
    let reply = game.ok("effect Scout A ATCV.blindsight=1 ATCV.blinded=1 \
        atcv.condition_distance=15 ATCV.conditionDistance=99");
    assert_eq!(reply["warnings"].as_array().unwrap().len(), 2);
    assert_says(game.why("Scout", "Wolf"), "Normal sight reaches. Blindsight ends at 15 ft.");
}

#[test]
fn a_key_without_its_prefix_is_pointed_out_and_a_foreign_key_is_not() {
    let mut game = duel();
    for change in ["hidden=12", "ATVC.hidden=12", "conditionDistance=30"] {
        assert_says(&game.ok(&format!("effect Wolf A {change}"))["warnings"], "start with");
    }
    assert_eq!(game.ok("effect Wolf A flags.core.statusId=prone"), json!({}));
}

#[test]
fn a_key_on_the_effect_replaces_the_catalogs_default() {
    let mut game = Stage::corridor(".#.").pair(2).start();
    game.ok("set Wolf elevation 10\neffect Scout A ATCV.tremorsense=1 ATCV.conditionElevation=no");
    assert_eq!(game.sight("Scout", "Wolf"), "sensed in_view");
}

#[test]
fn two_effects_of_one_id_both_count_and_end_apart() {
    let mut game = duel();
    game.ok("effect Wolf Well ATCV.hidden=20 for 3\neffect Wolf Badly ATCV.hidden=4\ntick 2");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
    game.ok("tick 1");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn path_grants_an_entry_at_the_stats_level_while_it_is_above_zero() {
    let entry = r#"conditions: [(id: "camo", path: "hide.camo", sources: ["truesight"])]"#;
    let mut game = Stage::corridor("..").with(entry).pair(1).start();
    game.ok("stat Wolf hide.camo 4");
    assert_says(game.why("Scout", "Wolf"), "Wolf is camo 4, from its stat hide.camo.");
    game.ok("stat Wolf hide.camo -1");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn range_path_grants_an_unbeatable_sense_with_the_stats_range() {
    let mut game = duel();
    game.ok("effect Wolf A ATCV.invisible=50\nstat Scout attributes.senses.truesight 20");
    assert_says(game.why("Scout", "Wolf"), "Truesight (unbeatable) beats Invisible 50.");
    game.ok("stat Scout attributes.senses.truesight 19");
    assert_says(game.why("Scout", "Wolf"), "Truesight ends at 19 ft.");
    game.ok("stat Scout attributes.senses.truesight 0");
    assert!(!game.why("Scout", "Wolf").contains("Truesight"));
}

#[test]
fn the_deafened_do_not_hear() {
    let mut game = Stage::corridor("....").map("light: Dark").pair(2).start();
    game.ok("grant Scout Hearing");
    assert!(!game.sight("Scout", "Wolf").starts_with("unseen"));
    game.ok("grant Scout Deafened");
    assert!(game.sight("Scout", "Wolf").starts_with("unseen"));
}

#[test]
fn hit_points_never_pass_their_maximum() {
    let mut game =
        Stage::corridor(".").token("Scout", (0, 0), r#"stats: {"hp": 9, "max_hp": 14}"#).start();
    assert_says(&game.ok("stat Scout hp 30")["warnings"], "14");
    assert_eq!(game.stat("Scout", "hp"), 14);
    game.ok("stat Scout max_hp 10");
    assert_eq!(game.stat("Scout", "hp"), 10);
}

fn game() -> Game {
    let stage = Stage::corridor("....").token("Scout", (0, 0), r#"owner: "red""#);
    let stage = stage.token("Seer", (1, 0), r#"owner: "red""#);
    stage.token("Wolf", (3, 0), r#"img: "paw""#).start()
}

#[track_caller]
fn wolf_for(game: &Game, viewer: &str) -> Option<String> {
    let view = game.view_as(viewer);
    let hex = view.grid.hex((3, 0).into());
    view.tokens.into_iter().find(|token| Some(token.hex) == hex).expect("a wolf").image
}

#[test]
fn a_target_image_shows_only_to_the_observer_whose_sense_detected() {
    let mut game = game();
    game.ok("effect Scout A ATCV.seeinvisible=1 ATCV.conditionTargetImage=ghost");
    game.ok("grant Seer \"True seeing\"\ngrant Wolf Invisibility");
    let images = ["Scout", "Seer", "GM"].map(|viewer| wolf_for(&game, viewer).unwrap());
    assert_eq!(images, ["ghost", "paw", "paw"]);
    assert_eq!(game.ok("sight Scout Wolf")["image"], "ghost");
}

#[test]
fn a_target_image_is_used_only_where_plain_sight_is_not_enough() {
    let mut game = game();
    game.ok("effect Scout A ATCV.darkvision=1 ATCV.conditionTargetImage=grey");
    assert_eq!(wolf_for(&game, "Scout").unwrap(), "paw");
    game.ok("ambient dark");
    assert_eq!(wolf_for(&game, "Scout").unwrap(), "grey");
}

#[test]
fn a_source_image_wins_over_a_target_image() {
    let mut game = game();
    game.ok("effect Scout A ATCV.seeinvisible=1 ATCV.conditionTargetImage=ghost");
    game.ok("effect Wolf A ATCV.invisible=1 ATCV.conditionSourceImage=shimmer");
    assert_eq!(wolf_for(&game, "Scout").unwrap(), "shimmer");
    assert_eq!(wolf_for(&game, "Wolf").unwrap(), "paw");
}

#[test]
fn a_player_gets_the_true_image_if_one_of_their_tokens_does() {
    let mut game = game();
    game.ok("effect Scout A ATCV.seeinvisible=1 ATCV.conditionTargetImage=ghost");
    game.ok("grant Wolf Invisibility");
    assert_eq!(wolf_for(&game, "red").unwrap(), "ghost");
    game.ok("grant Seer \"True seeing\"");
    assert_eq!(wolf_for(&game, "red").unwrap(), "paw");
}

#[test]
fn a_marker_takes_the_senses_image_and_never_the_tokens_own() {
    let mut game = game();
    game.ok("ambient dark\ngrant Seer Hearing");
    game.ok("effect Scout A ATCV.tremorsense=1 ATCV.conditionTargetImage=ripple");
    assert_eq!([wolf_for(&game, "Scout"), wolf_for(&game, "Seer")], [Some("ripple".into()), None]);
}

#[test]
fn an_empty_value_switches_the_catalogs_image_off() {
    let mut game = game();
    game.ok(
        "register sense heat Heat ATCV.conditionTargetImage=fire ATCV.conditionTargets=invisible",
    );
    game.ok(
        "effect Scout Heat\neffect Seer Heat ATCV.conditionTargetImage=\ngrant Wolf Invisibility",
    );
    assert_eq!(["Scout", "Seer"].map(|viewer| wolf_for(&game, viewer).unwrap()), ["fire", "paw"]);
}
