//! Which spellings are one name, and how names are written to files.

use std::fs;

use hexwatch::Scene;
use hexwatch::prelude::*;
use hexwatch::rules::names::{Ident, matches};

use crate::editing::{reopened, written};
use crate::support::{Play, Stage, TestDir, assert_says, reloaded, saved};

/// The spellings in a row are one name, and no two rows are.
const NAMES: &[&[&str]] = &[
    &["See Invisible", "see-invisible", "seeinvisible"],
    &["Goblin 2", "goblin2", "Goblin-2", "Goblin #2", "Goblin - 2", "goblin_2", "Goblin (2)"],
    &["Sword +1", "sword+1", "Sword + 1", "Sword (+1)", "Sword ＋1"],
    &["Sword -1", "Sword (-1)", "Sword –1", "sword−1"],
    &["Sword 1", "sword-1"],
    &["Potion+"],
    &["Potion"],
    &["Orc 1-1", "orc 1 1", "orc_1_1", "Orc 1–1"],
    &["Orc 11"],
    &["Orc 1 -1"],
    &["1.5"],
    &["15"],
    &["1/2"],
    &["1.2"],
    &["12"],
    &["Zoë", "ZOE\u{308}"],
    &["Zoe"],
    &["İzmir", "izmir"],
    &["ΟΔΟΣ", "οδος"],
    &["Heart ❤\u{fe0f}", "heart"],
    &["ไม้"],
    &["ไม่"],
    &["कर्म"],
    &["करम"],
    &["Ẹ́ja"],
    &["Ẹja"],
];

#[test]
fn signs_and_marks_tell_names_apart_and_spacing_does_not() {
    let all = || (0..).zip(NAMES).flat_map(|(row, names)| names.iter().map(move |it| (row, it)));
    for (row, name) in all() {
        for (other_row, other) in all() {
            assert_eq!(matches(name, other), row == other_row, "{name} and {other}");
        }
    }
    assert!(Ident::from("+ \u{301}").is_empty());
}

#[test]
fn tokens_of_such_names_are_told_apart_in_play_in_a_save_and_in_a_scene() {
    let mut game = Stage::corridor(&".".repeat(NAMES.len())).start();
    for (at, names) in NAMES.iter().enumerate() {
        game.ok(&format!("add \"{}\" {at},0", names[0]));
    }
    for mut game in [reloaded(&mut game), reopened(&written(&mut game)), game] {
        for (at, names) in NAMES.iter().enumerate() {
            assert_eq!(game.ok(&format!("show \"{}\"", names[names.len() - 1]))["at"][0], at);
        }
    }
}

#[test]
fn a_near_miss_in_a_command_is_refused_with_the_name() {
    let mut game = Stage::corridor("..").token("Orc 1-1", (0, 0), "").start();
    assert_says(game.refused("show orc11"), "did you mean \"Orc 1-1\"?");
}

#[test]
fn a_stat_may_have_marks_in_its_name() {
    let mut game = Stage::corridor("..").token("A", (0, 0), "").start();
    game.ok("stat A ไม้ 1\nstat A ไม่ 2\nstat A épée 3\nstat A e\u{301}pe\u{301}e 4");
    assert_eq!(game.ok("show A")["stats"], serde_json::json!({"ไม้": 1, "ไม่": 2, "épée": 4}));
}

#[test]
fn a_file_that_refers_to_a_name_without_its_sign_still_opens() {
    let dir = TestDir::new();
    dir.write(
        "arms.ron",
        r#"(extends: "dnd5e", effects: [(name: "Aid +2")], items: [(id: "Axe +2", grants: "aid2")])"#,
    );
    let scene = r#"(ruleset: "arms.ron", maps: [(id: "Level 3-1", rows: [".."])],
        tokens: [(name: "Orc", at: (0, 0), map: "level31", inventory: [("axe 2", 1)])])"#;
    let scene = Scene::open(dir.write("hall.ron", scene)).unwrap_or_else(|why| panic!("{why}"));
    assert_eq!(scene.warnings().iter().count(), 3, "{}", scene.warnings());
    assert_says(scene.warnings(), "\"axe 2\" is read as \"Axe +2\"");
    assert_eq!(Game::new(&scene, 1).ok("show Orc")["inventory"]["Axe +2"], 1);
}

#[test]
fn names_are_written_as_letters() {
    let mut game = Stage::corridor(".....").start();
    let names = ["ผู้กล้า", "योद्धा", "می\u{200c}رود"];
    for (at, name) in names.iter().enumerate() {
        game.ok(&format!("add {name} {at},0"));
    }
    // This one only looks like an escape.
    game.ok(r"add a\u{e49} 4,0");
    for text in [written(&mut game), saved(&mut game)] {
        names.iter().for_each(|name| assert_says(&text, name));
        reopened(&text).ok(r"show a\u{e49}");
    }
    let dir = TestDir::new();
    dir.hexwatch("new ป่าใหญ่");
    assert_says(fs::read_to_string(dir.path("ป่าใหญ่.ron")).unwrap(), "name: \"ป่าใหญ่\"");
}
