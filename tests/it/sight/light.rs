//! Light sources, daylight and zones.

use hexwatch::prelude::*;

use crate::support::{Play, Stage, assert_says, duel};

/// The light along row 0, found by standing Wolf on each hex: `B`right, `d`im, `-` or `M`agical.
fn light_row(game: &mut Game) -> String {
    let (before, width) = (game.snapshot(), game.view_as("GM").grid.width);
    let levels = [("bright light", 'B'), ("dim light", 'd'), ("darkness", '-'), ("magical", 'M')];
    let level = |col| {
        game.ok(&format!("place Wolf {col},0"));
        let why = game.why("Scout", "Wolf");
        levels.iter().find(|(words, _)| why.contains(&format!("away, in {words}"))).unwrap().1
    };
    let row = (0..width).map(level).collect();
    game.restore(before);
    row
}

fn night(row: &str) -> Stage {
    Stage::corridor(row).map("light: Dark").pair(0)
}

#[test]
fn a_carried_torch_moves_with_its_bearer_and_burns_out_in_an_hour() {
    let mut game = night("............").start();
    game.ok("grant Scout Torch");
    assert_eq!(light_row(&mut game), "BBBBBdddd---");
    game.ok("move Scout 11,0\ntick 599");
    assert_eq!(light_row(&mut game), "---ddddBBBBB");
    game.ok("tick 1");
    assert_eq!(light_row(&mut game), "------------");
}

#[test]
fn a_torch_shows_its_bearer_to_those_whom_it_does_not_light() {
    let mut game = duel();
    game.ok("ambient dark\nplace Wolf 15,0\ngrant Scout Torch");
    assert_eq!(game.sight("Wolf", "Scout"), "seen in_view");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    game.ok("disable Scout Torch");
    assert_eq!(game.sight("Wolf", "Scout"), "unseen out_of_reach");
}

#[test]
fn a_placed_light_stops_at_a_door_and_burns_out_on_its_turn() {
    let lights = r#"lights: [(name: "Lamp", at: (1, 0), bright: 5, dim: 20, duration: 10)]"#;
    let mut game = night("...+...").map(lights).start();
    assert_eq!(light_row(&mut game), "BBBd---");
    game.ok("place Scout 2,0\nopen Scout 3,0\ntick 9");
    assert_eq!(light_row(&mut game), "BBBddd-");
    game.ok("tick 1");
    assert_eq!(light_row(&mut game), "-------");
    assert_eq!(game.view_as("GM").log.last().unwrap().text, "Lamp burns out.");
}

#[test]
fn the_commands_place_move_and_remove_a_light() {
    let mut game = night(".....").start();
    game.ok("light Candle 0,0 0 5");
    assert_eq!(light_row(&mut game), "dd---");
    game.ok("light candle 4,0 5 10");
    assert_eq!(light_row(&mut game), "--dBB");
    game.ok("unlight Candle");
    assert_eq!(light_row(&mut game), "-----");
}

#[test]
fn daylight_follows_the_clock_and_stays_out_from_under_a_roof() {
    let stage = Stage::corridor("._").map("light: Daylight").with(r#"starts_at: "17:00""#);
    let mut game = stage.pair(0).start();
    for (turns, expected) in [(599, "B-"), (1, "d-"), (600, "--"), (6000, "d-"), (600, "B-")] {
        game.ok(&format!("tick {turns}"));
        assert_eq!(light_row(&mut game), expected);
    }
}

#[test]
fn magical_darkness_overrides_daylight_and_torches() {
    let zones = r#"zones: [(kind: "magical darkness", at: (3, 0), radius: 5)]"#;
    let mut game = Stage::corridor("......").map(zones).pair(3).start();
    game.ok("grant Scout Torch");
    assert_eq!(light_row(&mut game), "BBMMMB");
}

#[test]
fn magical_darkness_stops_darkvision_but_not_devils_sight() {
    let mut game = duel();
    game.ok("zone 2,0 \"magical darkness\" true\ngrant Scout Darkvision");
    assert_says(game.why("Scout", "Wolf"), "Darkvision is cut off by magical darkness.");
    assert_eq!(game.fog_row("Scout"), "VVrrrrrrrrrrrrrr");
    game.ok("grant Scout \"Devil's sight\"");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
    game.ok("place Wolf 2,0");
    assert_eq!(game.sight("Scout", "Wolf"), "seen conditions_beaten");
}

#[test]
fn fog_obscures_whoever_is_in_it_and_cuts_the_line_beyond() {
    let zones = r#"zones: [(kind: "fog", hexes: [(2, 0)])]"#;
    let mut game = Stage::corridor(".....").map(zones).pair(2).start();
    assert_says(game.why("Scout", "Wolf"), "Obscured 1, from the fog that it stands in");
    assert_eq!(game.sight("Wolf", "Scout"), "seen in_view");
    game.ok("place Wolf 4,0");
    assert_eq!(game.sight("Scout", "Wolf"), "unseen out_of_reach");
    game.ok("grant Scout Hearing");
    assert_eq!(game.sight("Scout", "Wolf"), "sensed in_view");
    game.ok("zone 2,0 fog false");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}

#[test]
fn a_thicket_obscures_whoever_is_in_it_and_cuts_no_line() {
    let mut game = Stage::corridor(".*.").pair(1).start();
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
    game.ok("move Wolf 2,0");
    assert_eq!(game.sight("Scout", "Wolf"), "seen in_view");
}
