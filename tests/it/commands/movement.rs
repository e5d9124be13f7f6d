//! Walking, placing and doors.

use serde_json::json;

use crate::support::{Play, Stage, assert_says, terrain_for};

#[test]
fn a_walk_replies_with_its_path_and_cost_and_takes_no_time() {
    let mut game = Stage::corridor(".~..").pair(3).start();
    let reply = game.ok("move Scout 2,0");
    assert_eq!(reply, json!({"arrived": true, "path": [[1, 0], [2, 0]], "feet": 15}));
    assert_eq!(game.ok("show Scout")["turn"], 0);
}

#[test]
fn a_walk_goes_round_a_wall_and_through_each_waypoint() {
    let mut game = Stage::rows(&[".#.", "..."]).pair(2).start();
    let path = json!([[0, 1], [1, 1], [2, 1], [2, 0], [2, 1]]);
    assert_eq!(game.ok("move Scout 2,0 2,1")["path"], path);
}

#[test]
fn a_flier_crosses_water_but_no_wall() {
    let mut game = Stage::corridor(".w.#.").pair(4).start();
    assert_says(game.refused("move Scout 2,0"), "Scout has no way to 2,0");
    assert_eq!(game.ok("set Scout elevation 5\nmove Scout 2,0")["feet"], 10);
    assert_says(game.refused("move Scout 4,0"), "no way");
}

#[test]
fn a_foe_stops_a_walk_without_being_named_until_it_is_down() {
    let mut game = Stage::corridor("....").pair(2).start();
    game.ok("set Wolf disposition hostile\ngrant Wolf Invisibility");
    assert_eq!(game.ok("move Scout 3,0"), json!({"arrived": false, "path": [[1, 0]], "feet": 5}));
    assert_eq!(game.view_as("Scout").log[1].text, "Scout is stopped by something at 2,0.");
    assert_eq!(game.ok("stat Wolf hp 0\nmove Scout 3,0")["arrived"], true);
}

#[test]
fn a_later_single_step_into_a_wall_ends_the_walk_there() {
    let mut game = Stage::corridor("..#.").pair(3).start();
    let reply = game.ok("move Scout 1,0 2,0 3,0");
    assert_eq!(reply, json!({"arrived": false, "path": [[1, 0]], "feet": 5}));
}

#[test]
fn place_ignores_what_is_in_the_way_and_keeps_the_elevation() {
    let mut game = Stage::corridor(".##").pair(0).start();
    let shown = game.ok("set Scout elevation 10\nplace Scout 2,0\nshow Scout");
    assert_eq!((&shown["at"], &shown["elevation"]), (&json!([2, 0]), &json!(10)));
}

#[test]
fn a_door_with_someone_in_it_stays_open() {
    let mut game = Stage::corridor(".+.").pair(2).start();
    game.ok("open Scout 1,0\nmove Wolf 1,0");
    assert_says(game.refused("close Scout 1,0"), "something is in the way");
    game.ok("grant Wolf Invisibility\nset Scout owner red");
    assert_eq!(game.ok_as("red", "close Scout 1,0")["done"], false);
    assert_eq!(terrain_for(&game, "GM", (1, 0)).unwrap(), "open door");
    assert_says(&game.view_as("red").log.last().unwrap().text, "something is in the way");
}

#[test]
fn a_token_that_the_gm_has_hidden_does_not_jam_a_door() {
    let mut game = Stage::corridor(".+.").pair(2).start();
    game.ok("open Scout 1,0\nmove Wolf 1,0\nset Wolf gm_hidden true\nclose Scout 1,0");
    assert_eq!(terrain_for(&game, "GM", (1, 0)).unwrap(), "door");
}
