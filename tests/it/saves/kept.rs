//! Files of every format version open for ever, and recorded games play out as they did.
//!
//! When a change to the rules is meant to alter the recorded games, write their digests anew with
//!
//!     cargo test --test it -- --ignored record_games
//!
//! `--ignored record_sample_saves` first remakes the sample saves of the newest format too, which is
//! right only while that format is unreleased.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hexwatch::{Command, Scene, format::read_ruleset, prelude::*};

use super::{evening_at_the_mill, lost_on_the_coast, sample};
use crate::support::{Desk, Play, assert_says, saved};

const SAVE: &str = "formats/v1/save.ron";
const JOURNEY: &str = "formats/v1/journey.ron";
const NEWEST: [&str; 2] = ["formats/v2/save.ron", "formats/v2/journey.ron"];

/// The save that a recorded game's first line names. A save carries its rules, so the game
/// outlasts changes to `assets`.
fn start_of(script: &Path) -> PathBuf {
    let text = fs::read_to_string(script).unwrap();
    let (name, _) = text.strip_prefix("# From ").unwrap().split_once(':').unwrap();
    sample("formats/v1").join(name)
}

fn recorded_games() -> Vec<PathBuf> {
    fs::read_dir(sample("games")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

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
    let desk = Desk::new();
    desk.write("save.ron", fs::read(sample(SAVE)).unwrap());
    assert_says(desk.hexwatch("replay save.ron").err, "Some rules have been corrected since");
}

#[test]
fn the_newest_records_and_the_recorded_games_replay() {
    let desk = Desk::new();
    for save in NEWEST {
        desk.write("save.ron", fs::read(sample(save)).unwrap());
        let ran = desk.hexwatch("replay save.ron");
        assert_says(ran.out + &ran.err, ": ok, ");
    }
    assert!(recorded_games().len() >= 3);
    for script in recorded_games() {
        desk.write("save.ron", fs::read(start_of(&script)).unwrap());
        desk.write("game.txt", fs::read(&script).unwrap());
        let ran = desk.hexwatch("replay save.ron --script game.txt");
        assert_eq!(ran.code, 0, "{}: {}", script.display(), ran.err);
    }
}

#[test]
#[ignore = "rewrites files in tests/"]
fn record_sample_saves() {
    fs::write(sample(NEWEST[0]), saved(&mut evening_at_the_mill())).unwrap();
    fs::write(sample(NEWEST[1]), saved(&mut lost_on_the_coast())).unwrap();
    record_games();
}

#[test]
#[ignore = "rewrites files in tests/"]
fn record_games() {
    for script in recorded_games() {
        let mut game = Game::new(&Scene::open(start_of(&script)).unwrap(), 0);
        // A command that has come to be refused stays in the script, as a comment.
        let record = |line: &str| match Command::parse(line).unwrap() {
            Some(command) if game.apply(&command).is_err() => format!("# Refused: {command}\n"),
            Some(command) => {
                format!("{command}  # {}\n", &game.digest()[..16])
            }
            None => format!("{line}\n"),
        };
        let recorded: String = fs::read_to_string(&script).unwrap().lines().map(record).collect();
        fs::write(script, recorded).unwrap();
    }
}
