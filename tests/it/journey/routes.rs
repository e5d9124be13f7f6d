//! Terrain, roads, rivers and boats, and the routes across them.

use serde_json::json;

use super::{DAY, HOUR, Trek, card, journey, line, march, truth};
use crate::support::{Play, ReadTokens, assert_says, pass};

const ALL_CHARTED: &str =
    r#"supplies: false, charted: ["grassland", "swamp", "mountains", "peaks", "sea", "forest"]"#;

#[test]
fn terrain_roads_and_rivers_set_the_cost_and_the_dc() {
    for (row, map, speed, hours, dc) in [
        ("..", "", "walk", 12, 10),
        (".s", "", "walk", 30, 10),
        (".M", "", "walk", 36, 10),
        ("f.", "", "walk", 12, 15),
        ("fM", "roads: [[(0, 0), (1, 0)]]", "walk", 9, 0),
        (".A", "roads: [[(0, 0), (1, 0)]]", "walk", 9, -5),
        ("fs", "rivers: [[(0, 0), (1, 0)]]", "walk", 12, 10),
        ("ff", "rivers: [[(0, 0), (1, 0)]]", "boat", 6, 10),
        (".~", "", "boat", 6, 10),
    ] {
        let map = if map.is_empty() { "orientation: Flat" } else { map };
        let mut game = Trek { map, ..Trek::over(&[row]) }.start();
        let mut reply = game.ok(&format!("party speed {speed}\ntravel 1,0"));
        while reply["asking"] == true {
            reply = game.ok("answer continue\ntravel");
        }
        assert_eq!(reply["turn"], hours * HOUR, "{row} {map}");
        assert_eq!(
            card(&mut game, 1)["navigation"]["rolls"][0]["options"]["versus"],
            dc,
            "{row} {map}"
        );
    }
}

#[test]
fn a_route_is_the_cheapest_through_each_waypoint() {
    let mut game = Trek { party: ALL_CHARTED, ..Trek::over(&[".MM.", "...."]) }.start();
    assert_eq!(game.ok("route 3,0")["route"], json!([[0, 1], [1, 1], [2, 1], [3, 0]]));
    assert_eq!(game.ok("route 0,0 1,0 1,1")["route"], json!([[1, 0], [1, 1]]));
    game.ok("route");
    assert_says(game.refused("travel"), "no route");
}

#[test]
fn an_unreachable_hex_is_refused_at_once_with_the_reason() {
    let mut game = Trek { party: ALL_CHARTED, ..Trek::over(&["..~.A."]) }.start();
    for (line, reason) in [
        ("travel 2,0", "2,0 is sea, which cannot be entered on foot"),
        ("route 3,0", "3,0 is cut off by ground that cannot be crossed on foot"),
        ("forecast 4,0", "4,0 is peaks"),
        ("travel 6,0", "off the map"),
        ("travel 0,0", "there already"),
        ("travel 1,0 for -1", "cannot be negative"),
        ("travel 1,0 for 99999999999", "at most"),
        (&format!("route {}", "1,0 ".repeat(51)), "50 waypoints"),
    ] {
        assert_says(game.refused(line), reason);
        assert_says(game.run_as("red", line).unwrap_err(), reason);
    }
}

#[test]
fn players_find_out_by_walking_what_their_map_does_not_show() {
    let mut game = Trek::over(&["......~.."]).start();
    assert_says(game.refused("travel 8,0"), "cut off");
    let reply = game.ok_as("red", "travel 8,0");
    assert_eq!([&reply["arrived"], &reply["at"]], [&json!(false), &json!([4, 0])]);
    assert_says(&reply["reasons"][0]["text"], "can go no further: 8,0 is cut off");
}

#[test]
fn the_party_goes_round_what_it_comes_upon_even_in_blinding_rain() {
    let weather = Some(r#"(range: (1, 20), name: "heavy", sight_feet: 150)"#);
    let mut game = Trek { weather, ..Trek::over(&["...~...", "......."]) }.start();
    assert_eq!(game.ok("travel 6,0")["turn"], 6 * DAY + 12 * HOUR);
    assert_eq!(truth(&mut game), (6, 0));
}

#[test]
fn a_waypoint_that_the_party_is_put_on_is_behind_it() {
    let mut game = line().start();
    game.ok("route 3,0 9,0\nplace Guide 3,0");
    march(&mut game, "", 2);
    game.ok("place Guide 7,0");
    assert_eq!(journey(&mut game, "GM")["route"], json!([[8, 0], [9, 0]]));
}

#[test]
fn going_afloat_takes_a_boat_every_morning() {
    let mut game = Trek::over(&["~~~~~~~~~"]).start();
    game.ok("party speed boat");
    march(&mut game, "8,0", 1);
    game.ok("item Porter canoe 0");
    assert_says(game.refused("party speed boat"), "nobody has a canoe");
    pass(&mut game, DAY, DAY);
    assert_says(game.log("red"), "cannot go on: nobody has a canoe");
    assert_eq!(journey(&mut game, "GM")["mode"], "halted");
}
