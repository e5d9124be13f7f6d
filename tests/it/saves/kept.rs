//! Files of every format version open for ever, and recorded games play out as they did.
//!
//! `docs/testing.md` says how to record them anew.

use std::fs;

use hexwatch::Scene;
use hexwatch::format::read_ruleset;
use hexwatch::prelude::*;

use super::samples::{recorded_games, sample, start_of};
use crate::support::{Play, TestDir, assert_says};

const SAVE: &str = "formats/v1/save.ron";
const JOURNEY: &str = "formats/v1/journey.ron";
const NEWEST: [&str; 2] = ["formats/v2/save.ron", "formats/v2/journey.ron"];

#[test]
fn the_files_of_version_1_open_without_a_warning() {
    let (_, warnings) = read_ruleset(sample("formats/v1/ruleset.ron").to_str().unwrap()).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    for file in ["formats/v1/scene.ron", SAVE, JOURNEY] {
        let scene = Scene::open(sample(file)).unwrap_or_else(|problems| panic!("{problems}"));
        assert!(scene.warnings().is_empty(), "{}", scene.warnings());
    }
    let mut game = Game::new(&Scene::open(sample(SAVE)).unwrap(), 0);
    let scout = game.ok("show Scout");
    assert_eq!((&scout["turn"], &scout["asking"]), (&11.into(), &true.into()));
    assert_eq!(scout["activity"]["moves_left"], 2600);
    assert_eq!(scout["backlog"][0]["id"], "search");
    assert_eq!(game.ok("fog Scout 0,3")["fog"], "remembered");
}

#[test]
fn the_log_of_version_1_is_whole_and_keeps_its_secrets() {
    let game = Game::new(&Scene::open(sample(JOURNEY)).unwrap(), 0);
    assert_eq!(["GM", "party"].map(|viewer| game.view_as(viewer).log.len()), [22, 19]);
    assert!(game.view_as("party").log.iter().all(|line| !line.text.contains("navigates")));
}

#[test]
fn a_record_of_version_1_that_plays_out_differently_now_says_why() {
    let dir = TestDir::new();
    dir.write("save.ron", fs::read(sample(SAVE)).unwrap());
    assert_says(dir.hexwatch("replay save.ron").err, "Some rules have been corrected since");
}

#[test]
fn the_newest_records_and_the_recorded_games_replay() {
    let dir = TestDir::new();
    for save in NEWEST {
        dir.write("save.ron", fs::read(sample(save)).unwrap());
        let ran = dir.hexwatch("replay save.ron");
        assert_says(ran.out + &ran.err, ": ok, ");
    }
    assert!(recorded_games().len() >= 3);
    for script in recorded_games() {
        dir.write("save.ron", fs::read(start_of(&script)).unwrap());
        dir.write("game.txt", fs::read(&script).unwrap());
        let ran = dir.hexwatch("replay save.ron --script game.txt");
        assert_eq!(ran.code, 0, "{}: {}", script.display(), ran.err);
    }
}
