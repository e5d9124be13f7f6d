//! What effects and stats grant.

use serde_json::json;

use crate::support::{Play, Sheet, Stage, assert_says, duel};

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
