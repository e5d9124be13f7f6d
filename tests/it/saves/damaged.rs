//! A save is someone else's file.

use std::fs;
use std::sync::LazyLock;

use hexwatch::Scene;
use hexwatch::prelude::*;

use super::{evening_at_the_mill, lost_on_the_coast};
use crate::support::{Play, TestDir, assert_says, duel, file_command, saved};

static SAVE: LazyLock<String> = LazyLock::new(|| saved(&mut evening_at_the_mill()));

/// The save, in which the first `old` that follows `after` has become `new`.
fn edited(after: &str, old: &str, new: &str) -> String {
    let (head, tail) = SAVE.split_at(SAVE.find(after).expect(after));
    assert!(tail.contains(old), "{old}");
    format!("{head}{}", tail.replacen(old, new, 1))
}

#[test]
fn a_save_that_contradicts_itself_is_refused_with_the_line_and_the_cause() {
    let (maps, tokens) = ("\n    maps: [", "\n    tokens: [");
    let dice = SAVE.split_once(" s: (").unwrap().1.split(')').next().unwrap();
    for (after, old, new, cause) in [
        (maps, "(terrain: ", "(terrain: 20", "a terrain that the rules lack"),
        (maps, "zones: 0", "zones: 128", "a zone that the rules lack"),
        (maps, "width: 16", "width: 17", "its rows hold 64 hexes"),
        (maps, "width: 16", "width: 15", "is off the map"),
        (maps, "height: 4", "height: 65535", "4000 hexes along a map's side at most"),
        (maps, "Feet(5)", "Feet(0)", "the scale cannot be 0"),
        (maps, "(0, 0, \"", "(0, 0, \"?", "'?' at (0, 0) is not in the legend"),
        (maps, "(0, 0, \"", "(2147483647, 0, \"", "beyond the largest map"),
        (tokens, "x: 6", "x: -2147483648", "\"Scout\": the hex (x: -2147483648"),
        (tokens, "map: 0", "map: 7", "there is no map 7"),
        (tokens, "id: 1", "id: 0", "duplicate id 0"),
        (tokens, "id: 1", "id: 4294967295", "too large"),
        (tokens, "\"Thief\"", "\"SCOUT\"", "duplicate name"),
        (tokens, "\"Thief\"", "\"\"", "needs a letter"),
        (tokens, "moves_left: 2600", "moves_left: -5", "is negative"),
        (tokens, "owner:", "onwer:", "did you mean \"owner\"?"),
        ("memory: {", "(terrain: ", "(terrain: 20", "in its memory"),
        ("clock: (", "now: 11", "now: -11", "before 0"),
        ("dice: (", dice, "0, 0, 0, 0", "all zeros"),
        ("activities: [", "Every(10,", "Every(0,", "a period is under 1 turn"),
        ("opening: (\n", "map: 0", "map: 9", "there is no map 9"),
    ] {
        let problems = Scene::parse("save.ron", &edited(after, old, new)).expect_err(cause);
        assert_says(&problems, cause);
        assert!(problems.iter().all(|problem| problem.position.is_some()), "{problems}");
    }
}

#[test]
fn a_journey_that_could_not_go_on_is_refused() {
    let save = saved(&mut lost_on_the_coast());
    for (after, field, cause) in [
        ("today: (", "  hexes: ", "too large"),
        ("astray: (", "  direction: ", "a direction that a hex does not have"),
    ] {
        let (head, tail) = save.split_at(save.find(after).unwrap());
        let text = head.to_owned() + &tail.replacen(field, &format!("{field}400000000"), 1);
        assert_says(Scene::parse("save.ron", &text).unwrap_err(), cause);
    }
}

#[test]
fn a_sound_edit_opens_with_a_warning() {
    let save =
        Scene::parse("save.ron", &edited("\n    tokens: [", "\"hp\": 9", "\"hp\": 90")).unwrap();
    assert_says(save.warnings(), "was edited, or is damaged");
    assert_eq!(Game::new(&save, 0).ok("show Thief")["stats"]["hp"], 90);
}

#[test]
fn work_that_the_rules_lack_does_not_block_a_load() {
    for (after, id) in [("backlog: [", "\"search\""), ("activity: (", "\"fletch\"")] {
        let text = edited(&format!("\n        {after}"), id, "\"juggle\"");
        let mut game = Game::new(&Scene::parse("save.ron", &text).unwrap(), 0);
        game.run("answer continue").ok();
        assert_eq!(game.ok("tick 100")["turn"], 111);
        game.refused("resume Scout juggle");
        game.ok("start Scout wait");
    }
}

#[test]
fn a_save_that_is_cut_short_is_refused_and_its_backup_offered() {
    let (dir, mut game) = (TestDir::new(), duel());
    game.ok("tick 3");
    dir.write("mill.ron.bak", &*SAVE);
    for length in [0, 1, 40, 300, SAVE.len() / 2, SAVE.len() - 3] {
        let file = dir.write("mill.ron", &SAVE.as_bytes()[..length]);
        let refusal = game.refused(&file_command("load", &file));
        assert_says(&refusal, "error:");
        assert_says(&refusal, "mill.ron.bak");
    }
    assert_eq!(game.ok("undo")["steps"][0], "tick 3");
}

#[test]
fn a_save_of_a_newer_release_is_refused_by_name_and_left_alone() {
    let newer = edited("", "version: 2", "version: 3").replacen("Hexwatch ", "Hexwatch 9", 1);
    let dir = TestDir::new();
    for text in [newer.clone(), newer.replace("tokens:", "actors:")] {
        let file = dir.write("new.ron", &text);
        let refusal = duel().refused(&file_command("load", &file));
        assert_says(&refusal, "format version 3 needs a newer Hexwatch");
        assert_says(&refusal, "saved by Hexwatch 9");
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}
