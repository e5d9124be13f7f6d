//! Bands: how they move, what a party makes out of them, and meeting them.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{DAY, Trek, journey, line, march, truth};
use crate::support::{Play, ReadTokens, assert_says, journals, pass, reloaded};

/// With three bandits, who are called Reavers and have these fields too.
fn with_band(trek: Trek, at: &str, fields: &[&str]) -> Game {
    let mut game = trek.start();
    game.ok(&format!("band Reavers at {at}\nband Reavers creature Bandit\nband Reavers number 3"));
    fields.iter().for_each(|field| drop(game.ok(&format!("band Reavers {field}"))));
    game
}

fn band(game: &mut Game) -> Value {
    game.ok("bands")["bands"][0].take()
}

/// Its column at each of the next dawns.
fn columns(game: &mut Game, days: usize) -> Vec<i64> {
    let next = |_| {
        pass(game, DAY, DAY);
        band(game)["at"][0].as_i64().unwrap()
    };
    (0..days).map(next).collect()
}

#[test]
fn a_band_goes_round_its_route_at_a_partys_speed_and_rests_at_each_stop() {
    let mut game = with_band(line(), "10,0", &["route 13,0 10,0"]);
    assert_eq!(columns(&mut game, 7), [11, 12, 13, 12, 11, 10, 11]);
    let mut game = with_band(line(), "10,0", &["route 12,0 10,0", "rests 2"]);
    assert_eq!(columns(&mut game, 5), [11, 12, 12, 12, 11]);
}

#[test]
fn it_keeps_to_its_range_and_to_ground_that_it_can_cross() {
    let mut game = with_band(Trek::over(&["...........~........"]), "10,0", &["range 2"]);
    let mut seen = columns(&mut game, 20);
    seen.sort();
    seen.dedup();
    assert_eq!(seen, [8, 9, 10]);
}

#[test]
fn it_chases_or_flees_only_a_party_that_it_perceives() {
    let mut game = with_band(line(), "3,0", &["on_sight chase"]);
    assert_eq!(columns(&mut game, 3), [3, 3, 3]);
    game.ok("party fire true");
    game.ok("camp");
    assert!(columns(&mut game, 3).contains(&0), "the fire draws them");
    assert_says(game.log("red"), "They seem hostile.");

    let mut game = with_band(Trek { at: (5, 0), ..line() }, "6,0", &["on_sight flee"]);
    assert_eq!(columns(&mut game, 3).last(), Some(&8));
}

#[test]
fn figures_show_by_day_and_a_fire_by_night_but_never_a_name() {
    let mut game = with_band(line(), "3,0", &["fire true", "note Secretly monks."]);
    march(&mut game, "2,0", 3);
    let log = game.log("red");
    assert_says(&log, "a camp fire, 20 mi to the E");
    assert_says(&log, "figures, 10 mi to the E");
    let known = format!("{log}{}{:?}", game.ok_as("red", "view"), journals(&mut game, "red"));
    assert!(["Reavers", "Bandit", "monks"].iter().all(|secret| !known.contains(secret)));
    assert!(game.run_as("red", "bands").is_err());
}

#[test]
fn tracks_are_found_and_followed_to_those_who_made_them() {
    let mut game = with_band(line(), "3,0", &["route 6,0 3,0", "rests 30", "stance wary"]);
    pass(&mut game, DAY, DAY);
    assert_says(game.refused("follow"), "no tracks");
    march(&mut game, "3,0", 3);
    assert_says(game.log("red"), "the tracks of 3 creatures, 3 days old, leading E");
    game.ok_as("red", "follow");
    while !journey(&mut game, "red")["question"].to_string().contains("Bandit") {
        game.run("answer continue").ok();
        game.ok("travel");
    }
    assert_eq!(truth(&mut game), (6, 0));
}

#[test]
fn tracks_age_wash_out_and_take_skill() {
    let tracks = |trek, days| {
        let mut game = with_band(trek, "10,0", &["route 12,0 10,0", "rests 30"]);
        pass(&mut game, days * DAY, DAY);
        band(&mut game)["tracks"].take()
    };
    assert_eq!(tracks(line(), 2), json!([[10, 0], [11, 0]]));
    assert_eq!(tracks(line(), 7), json!([]));
    let rainy = Trek { weather: Some(r#"(range: (1, 20), name: "rain", water: 3)"#), ..line() };
    let mut game = with_band(rainy, "10,0", &["route 12,0 10,0", "rests 30"]);
    game.ok("camp\ncamp\ncamp");
    assert_eq!(band(&mut game)["tracks"], json!([]));

    let mut game = with_band(line(), "3,0", &["route 9,0 3,0"]);
    game.ok("stat Guide skills.sur.mod -1");
    pass(&mut game, 2 * DAY, DAY);
    game.ok("party at 3,0\ntick 3000");
    game.refused("follow");
}

#[test]
fn its_losses_last() {
    let trek = Trek { party: "supplies: false, play_encounters: true", ..line() };
    let mut game = with_band(trek, "1,0", &["stance hostile"]);
    game.ok("travel 1,0");
    while journey(&mut game, "GM")["locale"].is_null() {
        game.ok("answer continue\ntravel");
    }
    game.ok("hurt Bandit 99\nhurt \"Bandit 2\" 99\ndismiss");
    assert_eq!(band(&mut reloaded(&mut game))["number"], 1);
}

#[test]
fn a_save_goes_on_the_same_and_the_size_of_a_tick_changes_nothing() {
    let start = || with_band(Trek::on_a_plain(6), "2,2", &["range 4", "by_night true"]);
    let (mut whole, mut pieces) = (start(), start());
    pass(&mut whole, 9 * DAY, 9 * DAY);
    pass(&mut pieces, 4 * DAY + 77, 1_001);
    let mut pieces = reloaded(&mut pieces);
    pass(&mut pieces, 5 * DAY - 77, 2_999);
    assert_eq!(band(&mut whole), band(&mut pieces));
    assert_ne!(band(&mut whole)["tracks"], json!([]));
}

#[test]
fn a_slip_in_a_band_is_named_with_its_line() {
    let bands =
        "\nbands: [(name: \"A\", at: (1, 0), creature: \"Wolf\", number: 2,\nroute: [(99, 0)])]";
    let problems = line().stage().map(bands).parse().unwrap_err().to_string();
    assert_says(&problems, "99,0");
    assert_says(&problems, "stage.ron:9");
}
