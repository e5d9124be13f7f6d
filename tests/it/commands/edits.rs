//! Commands that edit and move tokens, work doors, and move the clock.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use crate::support::{Play, Stage, assert_says, duel, terrain_for};

fn effects(game: &mut Game, field: &str) -> Value {
    let shown = game.ok("show Wolf");
    shown["effects"].as_array().unwrap().iter().map(|effect| effect[field].clone()).collect()
}

#[test]
fn an_added_token_sees_and_is_seen_at_once() {
    let mut game = duel();
    game.ok("add \"Old Tom\" 2,0");
    let flags = [game.sight("Old Tom", "Wolf"), game.sight("Wolf", "Old Tom")];
    assert_eq!(flags, ["seen in_view"; 2]);
}

#[test]
fn a_removed_token_leaves_every_view_and_its_id_is_not_used_again() {
    let mut game = duel();
    let id = |game: &Game| game.world().resource::<Roster>().id("Wolf");
    let old = id(&game).unwrap();
    game.ok("remove Wolf");
    assert_eq!((id(&game), game.view_as("Scout").tokens.len()), (None, 1));
    game.ok("add Wolf 1,0");
    assert!(id(&game).unwrap() > old);
}

#[test]
fn a_renamed_token_answers_only_to_its_new_name() {
    let mut game = duel();
    game.ok("set Wolf name WOLF\nset Wolf name Fang");
    assert_eq!(game.sight("Scout", "Fang"), "seen in_view");
    assert_says(game.refused("show Wolf"), "there is no token");
}

#[test]
fn none_takes_away_an_owner_an_image_or_a_stat() {
    let mut game = duel();
    let before = game.digest();
    for field in ["set Wolf owner", "set Wolf img", "stat Wolf arrows"] {
        game.ok(&format!("{field} 7"));
        assert_ne!(game.digest(), before);
        game.ok(&format!("{field} none"));
        assert_eq!(game.digest(), before);
    }
}

#[test]
fn hurt_lowers_hp_to_zero_at_the_least() {
    let mut game = duel();
    assert_eq!(game.ok("stat Wolf hp 7\nhurt Wolf 3\nshow Wolf")["stats"]["hp"], 4);
    assert_eq!(game.ok("hurt Wolf 9223372036854775807\nshow Wolf")["stats"]["hp"], 0);
}

#[test]
fn uneffect_takes_the_oldest_of_a_name_or_the_one_at_a_number() {
    let mut game = duel();
    game.ok("effect Wolf A for 1\neffect Wolf A for 2\neffect Wolf B for 3\neffect Wolf A for 4");
    game.ok("uneffect Wolf a\nuneffect Wolf @3");
    assert_eq!(effects(&mut game, "ends"), json!([2, 3]));
}

#[test]
fn a_disabled_effect_does_nothing_while_its_time_runs() {
    let mut game = duel();
    game.ok("grant Wolf Invisibility for 5\ndisable Wolf Invisibility\ntick 4");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
    game.ok("enable Wolf @1");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
    game.ok("disable Wolf @1\ntick 1");
    assert_eq!(effects(&mut game, "name"), json!([]));
}

#[test]
fn rewrite_replaces_an_effect_in_its_place() {
    let mut game = duel();
    game.ok("grant Wolf Invisibility\neffect Wolf Last\nambient dark");
    game.ok("rewrite Wolf @1 Glow light 0 5 for 9");
    assert_eq!(effects(&mut game, "name"), json!(["Glow", "Last"]));
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn an_effect_for_no_turns_is_over_at_once() {
    let mut game = duel();
    game.ok("effect Wolf Invisible for 0");
    assert_eq!(effects(&mut game, "name"), json!([]));
}

#[test]
fn the_clock_runs_to_its_very_end_and_no_further() {
    let mut game = duel();
    game.ok("ambient daylight\ngrant Wolf Torch");
    assert_eq!(game.ok("tick 0")["turn"], 0);
    assert_eq!(game.ok("tick 9223372036854775807")["turn"], i64::MAX);
    assert_says(game.refused("tick 1"), "past the end of the clock");
}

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
