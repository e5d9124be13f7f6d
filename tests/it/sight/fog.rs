//! What each token has in view and remembers.

use hexwatch::prelude::*;

use crate::support::{Play, Stage, assert_says, terrain_for};

#[test]
fn a_wall_is_in_view_and_what_lies_behind_it_is_not() {
    assert_eq!(Stage::corridor("..#..").pair(4).start().fog_row("Scout"), "VVV??");
}

#[test]
fn a_token_with_only_imprecise_senses_has_only_its_own_hex_in_view() {
    let mut game = Stage::corridor("...").map("light: Dark").pair(2).start();
    game.ok("grant Scout Tremorsense");
    assert_eq!(game.fog_row("Scout"), "V??");
}

#[test]
fn a_walk_explores_on_the_way_where_placing_does_not_and_for_the_walker_alone() {
    let stage = Stage::corridor(".........").map("light: Dark").pair(0);
    let mut game =
        stage.token("Bat", (0, 0), r#"stats: {"attributes.senses.blindsight": 5}"#).start();
    game.ok("stat Scout attributes.senses.darkvision 5\nmove Scout 6,0\nplace Bat 6,0");
    assert_eq!(game.fog_row("Scout"), "rrrrrVVV?");
    assert_eq!(game.fog_row("Bat"), "rr???VVV?");
    assert_eq!(game.fog_row("Wolf"), "V????????");
}

#[test]
fn a_door_opens_and_closes_the_line() {
    let mut game = Stage::corridor(".+..").pair(3).start();
    game.ok("open Scout 1,0");
    assert_eq!(game.sight("Wolf", "Scout"), "seen in_view");
    game.ok("close Scout 1,0");
    assert_eq!(game.sight("Wolf", "Scout"), "unseen out_of_reach");
    assert_eq!(game.fog_row("Scout"), "VVrr");
}

#[test]
fn a_door_is_remembered_as_last_seen() {
    let mut game = Stage::corridor("..+.").pair(3).start();
    game.ok("grant Scout Blindness\nopen Wolf 2,0");
    assert_eq!(terrain_for(&game, "Scout", (2, 0)).unwrap(), "door");
    assert_eq!(terrain_for(&game, "Scout", (3, 0)), None);
    game.ok("uneffect Scout Blindness");
    assert_eq!(terrain_for(&game, "Scout", (2, 0)).unwrap(), "open door");
}

#[test]
fn of_a_players_two_memories_of_a_door_the_later_counts() {
    for (first, second) in [("Scout", "Wolf"), ("Wolf", "Scout")] {
        let mut game = Stage::corridor(".+.").pair(2).start();
        game.ok("set Scout owner red\nset Wolf owner red");
        game.ok(&format!("grant {first} Blindness\nopen {second} 1,0\ngrant {second} Blindness"));
        assert_eq!(terrain_for(&game, "red", (1, 0)).unwrap(), "open door");
    }
}

#[test]
fn a_players_fog_is_the_union_of_their_tokens() {
    let mut game = Stage::corridor(".#.#.").pair(2).token("Owl", (4, 0), "").start();
    game.ok("set Scout owner red\nset Owl owner red\ngrant Owl Blindness");
    let view = game.view_as("red");
    let row: Vec<_> = view.grid.hexes().map(|hex| view.fog(hex)).collect();
    use FogState::{InView, Remembered, Unexplored};
    assert_eq!(row, [InView, InView, Unexplored, Remembered, InView]);
}

#[test]
fn a_secret_door_passes_for_a_wall_with_everyone_but_the_gm() {
    let mut game = Stage::corridor(".S.").pair(2).start();
    assert_eq!(terrain_for(&game, "Scout", (1, 0)).unwrap(), "wall");
    assert_eq!(terrain_for(&game, "GM", (1, 0)).unwrap(), "secret door");
    assert_says(game.refused("open Scout 1,0"), "the wall at 1,0 does not open");
    assert_eq!(game.view_as("Scout"), Stage::corridor(".#.").pair(2).start().view_as("Scout"));
}

#[test]
fn each_map_is_remembered_apart() {
    let stage = Stage::corridor("..").other_map(r#"id: "cellar", light: Dark, rows: [".."]"#);
    let mut game = stage.pair(1).start();
    game.ok("place Scout on cellar 0,0");
    assert_eq!(game.fog_row("Scout"), "V?");
    assert_eq!(game.ok("fog Scout on yard 0,0")["fog"], "remembered");
}
