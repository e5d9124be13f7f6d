//! `view`, `as` and `run --as`.

use serde_json::json;

use super::{alone, with_blue};
use crate::support::{Desk, Play, Sheet, assert_says, reloaded};

#[test]
fn a_view_holds_the_known_hexes_the_perceived_tokens_and_the_own_sheets() {
    let mut game = with_blue("..#..", 4).token("Wolf", (1, 0), "").start();
    let view = game.ok("as red view")["view"].take();
    let map = &view["maps"][0];
    assert_eq!(map["runs"], json!([{"from": [0, 0], "looks": [0, 0, 1]}]));
    assert_eq!([&map["looks"][0]["terrain"], &map["looks"][1]["terrain"]], ["floor", "wall"]);
    let names = |list: &serde_json::Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|it| it["name"].clone()))
    };
    assert_eq!(names(&map["tokens"]), ["Scout", "Wolf"]);
    assert_eq!(names(&view["sheets"]), ["Scout"]);
    assert_eq!(game.ok("as red view"), reloaded(&mut game).ok("as red view"));
}

#[test]
fn as_has_the_players_rights_and_no_player_has_as() {
    let mut game = with_blue(".....", 4).start();
    game.ok("as red move Scout 1,0");
    for line in ["as red place Scout 3,0", "as red move Mate 3,0", "as red as GM place Scout 3,0"] {
        game.refused(line);
    }
    assert_eq!(game.show("Scout")["at"], json!([1, 0]));
}

#[test]
fn a_script_run_as_a_player_is_recorded_as_theirs_and_replays() {
    let desk = Desk::new();
    desk.write("yard.ron", alone("...#.").text());
    desk.write("red.txt", "move Scout 1,0\ndigest\n");
    let replies = desk.hexwatch("run yard.ron --as red --script red.txt").replies();
    assert_eq!([&replies[0]["ok"], &replies[1]["ok"]], [true, false]);
    desk.write("gm.txt", "as red move Scout 4,0\nsave game.ron\n");
    desk.hexwatch("run yard.ron --script gm.txt");
    assert_says(desk.hexwatch("replay game.ron").out, ": ok, ");
}

#[test]
fn a_creature_named_like_a_player_does_not_take_the_seat() {
    let mut game = alone("..#..").token("red", (4, 0), "").start();
    assert_eq!(game.ok("as red view")["view"]["sheets"][0]["name"], "Scout");
}

#[test]
fn a_new_owner_reads_the_log_from_then_on_and_the_old_one_keeps_theirs() {
    let mut game = with_blue(".+.#.", 4).start();
    game.ok("open Scout 1,0\nset Scout owner blue\nclose Scout 1,0");
    let [red, blue] = ["red", "blue"].map(|player| game.log(player));
    assert!(red.contains("opens") && !red.contains("closes"), "{red}");
    assert!(blue.contains("closes") && !blue.contains("opens"), "{blue}");
}
