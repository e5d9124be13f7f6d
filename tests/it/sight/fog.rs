//! What each token has in view and remembers, which is worked out only where something changed.

use hexwatch::prelude::*;
use hexwatch::sim::sight::SightWork;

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

fn game() -> Game {
    let stage = Stage::corridor("........").pair(2).token("Owl", (4, 0), r#"stats: {"hp": 5}"#);
    stage.token("Rat", (6, 0), "").start()
}

/// The pairs judged and the views scanned.
fn work_of(game: &mut Game, deed: impl FnOnce(&mut Game)) -> (u64, u64) {
    let before = *game.world().resource::<SightWork>();
    deed(game);
    let after = game.world().resource::<SightWork>();
    (after.pairs_judged - before.pairs_judged, after.views_scanned - before.views_scanned)
}

#[test]
fn an_idle_frame_does_no_sight_work() {
    let mut game = game();
    game.ok("grant Scout Torch\nmove Scout 1,0\nterrain 3,0 wall");
    assert_eq!(work_of(&mut game, |game| (0..3).for_each(|_| game.app_mut().update())), (0, 0));
}

#[test]
fn a_wound_and_a_quiet_turn_do_no_sight_work() {
    assert_eq!(work_of(&mut game(), |game| drop(game.ok("hurt Owl 1\ntick 1"))), (0, 0));
}

#[test]
fn a_step_rescans_one_view_and_judges_only_the_walkers_pairs() {
    // The other three have it in line at both ends, and no sense with a range.
    assert_eq!(work_of(&mut game(), |game| drop(game.ok("move Scout 1,0"))), (3, 1));
}

#[test]
fn a_door_has_only_the_pairs_across_it_judged_again() {
    let mut game = game();
    game.ok("terrain 5,0 door");
    // The rat, behind it, and each of the other three, both ways.
    assert_eq!(work_of(&mut game, |game| drop(game.ok("terrain 5,0 \"open door\""))), (6, 4));
}

#[test]
fn a_component_written_by_another_system_is_picked_up_in_the_next_frame() {
    let mut game = game();
    let roster = game.world().resource::<Roster>();
    let wolf = roster.entity(roster.id("Wolf").unwrap()).unwrap();
    let mut effects = game.app_mut().world_mut().get_mut::<ActiveEffects>(wolf).unwrap();
    effects.0.push(ActiveEffect::new("Invisible", Vec::new()));
    game.app_mut().update();
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
}
