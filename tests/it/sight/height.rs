//! What being off the ground changes.

use crate::support::{Play, Sheet, Stage};

const HALE: &str = r#"stats: {"hp": 200, "max_hp": 200}"#;

#[test]
fn tremorsense_needs_both_on_the_ground() {
    for (aloft, sight) in [(None, false), (Some("Scout"), true), (Some("Wolf"), true)] {
        let mut game = Stage::corridor("....").map("light: Dark").pair(2).start();
        game.ok("grant Scout Tremorsense");
        aloft.inspect(|token| drop(game.ok(&format!("set {token} elevation 10"))));
        assert_eq!(game.sight("Scout", "Wolf").starts_with("unseen"), sight, "{aloft:?}");
    }
}

#[test]
fn a_sword_does_not_reach_a_flier() {
    for (feet, is_hit) in [(5, true), (500, false)] {
        let mut game = Stage::corridor("....")
            .token("Scout", (0, 0), &format!("disposition: Friendly, {HALE}"))
            .token("Hawk", (1, 0), &format!("disposition: Hostile, elevation: {feet}, {HALE}"))
            .start();
        game.run("attack Scout Hawk").ok();
        game.ok("tick 20");
        assert_eq!(game.stat("Hawk", "hp") < 200, is_hit, "at {feet} feet");
    }
}

#[test]
fn a_flier_neither_blocks_the_way_nor_works_a_door() {
    let mut game = Stage::corridor("...+")
        .token("Scout", (0, 0), "disposition: Friendly")
        .token("Hawk", (1, 0), "disposition: Hostile, elevation: 50")
        .start();
    assert_eq!(game.ok("move Scout 2,0")["arrived"], true);
    game.ok("place Scout 0,0\nplace Hawk 2,0");
    game.refused("open Hawk 3,0");
}
