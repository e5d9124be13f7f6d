//! Writing saves, and opening them elsewhere.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{self, Stdio};
use std::time::Instant;
use std::{fs, thread};

use hexwatch::Scene;
use hexwatch::prelude::*;

use super::{evening_at_the_mill, mill, sample};
use crate::support::{Play, Stage, TestDir, assert_says, duel, file_command, saved, utf16};

const BARE_RULES: &str = r#"(senses: [(id: "eyes")], terrain: [(id: "floor"), (id: "wall")],
    sight: (innate: "eyes", passive_perception: "a", passive_stealth: "b", passive_default: 10,
    poor_light_penalty: 5))"#;

fn names_in(dir: &TestDir) -> Vec<String> {
    let entries = fs::read_dir(dir.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_save_alone_holds_the_game_its_log_its_rules_and_its_pictures() {
    let mut game = evening_at_the_mill();
    let (text, elsewhere) = (saved(&mut game), TestDir::new());
    let save = Scene::open(elsewhere.write("mill.ron", &text)).unwrap();
    assert!(save.is_save() && save.warnings().is_empty());
    assert_eq!(names_in(&elsewhere), ["mill.ron"]);

    let mut resumed = Game::new(&save, 99);
    assert!(resumed.snapshot() == game.snapshot());
    assert_eq!(resumed.view_as("red"), game.view_as("red"));
    assert_says(&text, "\"scout.png\": Base64(\"iVBOR");
    assert_eq!(saved(&mut resumed), text);
    for game in [&mut game, &mut resumed] {
        game.ok("answer continue\ngrant Wolf Goggles\nstart Thief hide\ntick 60");
    }
    assert_eq!(resumed.digest(), game.digest());
}

#[test]
fn check_sight_and_run_take_a_save() {
    let dir = TestDir::new();
    dir.write("mill.ron", saved(&mut evening_at_the_mill()));
    assert_eq!(dir.hexwatch("check mill.ron").out, "mill.ron: ok\n");
    assert_says(dir.hexwatch("sight mill.ron --from Scout --to Wolf").out, "unseen");
    assert_eq!(
        dir.hexwatch_reading("run mill.ron --script -", "show Scout").replies()[0]["turn"],
        11
    );
}

#[test]
fn a_save_reads_the_same_however_an_editor_wrote_it_back() {
    let mut game = evening_at_the_mill();
    let (text, dir) = (saved(&mut game), TestDir::new());
    let shouted = text.replace("owner:", "Owner:").replace("Friendly", "FRIENDLY");
    let pasted = text.replace("\n  ", "\n\u{a0}\u{a0}");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in
        [shouted.replace(" game:", " GAME:").into(), windows.into(), utf16(&text), pasted.into()]
    {
        let save = Scene::open(dir.write("mill.ron", bytes)).unwrap();
        assert_eq!(Game::new(&save, 0).digest(), game.digest());
    }
}

#[test]
fn saving_keeps_the_previous_file_and_nothing_else() {
    let (dir, mut game) = (TestDir::new(), duel());
    let save = file_command("save", &dir.path("a game.ron"));
    game.ok(&format!("{save}\ntick 1\n{save}"));
    let previous = game.digest();
    game.ok(&format!("tick 1\n{save}"));
    assert_eq!(names_in(&dir), ["a game.ron", "a game.ron.bak"]);
    game.ok(&file_command("load", &dir.path("a game.ron.bak")));
    assert_eq!(game.digest(), previous);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_with_the_cause() {
    let (dir, mut game) = (TestDir::new(), duel());
    let file = dir.write("kept.ron", "precious");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert_says(game.refused(&(file_command("save", &file) + " --force")), "read-only");
    assert_says(game.refused(&file_command("save", &dir.path(""))), "not an ordinary file");
    assert_says(game.refused(&file_command("save", &dir.path("no/such.ron"))), "cannot be saved");
    assert_says(game.refused(&file_command("load", &sample("formats/v1/scene.ron"))), "a scene");
    assert_eq!(fs::read_to_string(file).unwrap(), "precious");
    assert_eq!(names_in(&dir), ["kept.ron"]);
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_last_save_whole() {
    let (dir, text) = (TestDir::new(), saved(&mut mill()));
    dir.write("mill.ron", &text);
    dir.write("script", "tick 5\nsave mill.ron");
    let ran = process::Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" run mill.ron --script script"])
        .arg(env!("CARGO_BIN_EXE_hexwatch"))
        .current_dir(dir.path(""))
        .output()
        .unwrap();
    assert_says(String::from_utf8_lossy(&ran.stderr), "the file that was there is unchanged");
    assert_eq!(fs::read_to_string(dir.path("mill.ron")).unwrap(), text);
    assert_eq!(names_in(&dir), ["mill.ron", "script"]);
}

/// Writes `yard.ron`, whose ruleset has nothing that it can do without.
fn write_bare_yard(dir: &TestDir) -> PathBuf {
    dir.write("bare.ron", BARE_RULES);
    let yard =
        r#"(ruleset: "bare.ron", maps: [(rows: ["..."])], tokens: [(name: "A", at: (0, 0))])"#;
    dir.write("yard.ron", yard)
}

#[test]
fn a_game_whose_rules_leave_out_every_section_is_saved_and_loaded() {
    let mut game = Game::new(&Scene::open(write_bare_yard(&TestDir::new())).unwrap(), 1);
    let save = Scene::parse("save.ron", &saved(&mut game)).unwrap();
    assert_eq!(Game::new(&save, 0).digest(), game.digest());
}

#[test]
fn a_whole_save_opens_after_each_of_200_kills() {
    const KILLS: u32 = 200;
    let dir = TestDir::new();
    // With few rules to write out, much of a save's time goes to the disk.
    write_bare_yard(&dir);
    let ran = dir.hexwatch_reading("run yard.ron --script -", "save game.ron\nsave game.ron");
    assert_eq!(ran.code, 0, "{}", ran.err);
    let mut turn = 0;
    for kill in 0..KILLS {
        let mut saver = dir
            .program("run game.ron --script -")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let script = "tick 1\nsave game.ron\n".repeat(500);
        saver.stdin.as_mut().unwrap().write_all(script.as_bytes()).unwrap();
        // The first save is timed, and the kills are spread over the length of the next.
        let mut replies = BufReader::new(saver.stdout.take().unwrap()).lines();
        replies.next();
        let start = Instant::now();
        assert_eq!(replies.next().unwrap().unwrap(), r#"{"ok":true}"#);
        thread::sleep(start.elapsed() * kill / KILLS);
        saver.kill().unwrap();
        saver.wait().unwrap();

        let [save, backup] =
            ["game.ron", "game.ron.bak"].map(|name| Scene::open(dir.path(name)).unwrap());
        assert!(save.warnings().is_empty() && backup.warnings().is_empty());
        let reached = Game::new(&save, 0).ok("show A")["turn"].as_i64().unwrap();
        assert!(reached > turn, "a save that was confirmed is lost");
        turn = reached;
    }
}

#[test]
fn what_rust_has_registered_outlasts_a_load() {
    let (dir, mut game) = (TestDir::new(), duel());
    game.ok(&file_command("save", &dir.path("old.ron")));
    game.app_mut().register_sense(CatalogEntry::new("sonar", "Sonar")).unwrap();
    game.ok(&file_command("load", &dir.path("old.ron")));
    assert!(game.world().resource::<Rules>().catalog().find(&"sonar".into()).is_some());
}

#[test]
fn a_picture_outside_the_folder_is_neither_read_nor_saved() {
    let dir = TestDir::new();
    dir.write("secret.png", "private");
    let stage = Stage::corridor("...").token("Spy", (0, 0), r#"img: "../secret.png""#);
    let mut game = Game::new(&Scene::open(dir.write("shared/scene.ron", stage.text())).unwrap(), 1);
    let text = saved(&mut game);
    assert_says(&text, "pictures: {}");

    let forged =
        text.replace("pictures: {}", r#"pictures: {"../secret.png": File("../secret.png")}"#);
    let save = Scene::open(dir.write("shared/save.ron", forged)).unwrap();
    assert_says(save.warnings(), "outside the scene's folder");
    assert_says(saved(&mut Game::new(&save, 1)), "pictures: {}");
}

#[test]
fn only_the_gm_reaches_files_and_the_history() {
    let mut game = evening_at_the_mill();
    for line in ["save x.ron", "load x.ron", "undo", "redo"] {
        assert!(matches!(game.run_as("red", line), Err(Refusal::Forbidden(_))), "{line}");
    }
}

#[test]
fn a_scene_written_after_a_load_keeps_its_comments() {
    let dir = TestDir::new();
    dir.write("yard.ron", "// Behind the mill.\n(maps: [(rows: [\"...\"])])");
    let script = "save game.ron\nadd Wolf 1,0\nload game.ron\nadd Owl 2,0\nwrite yard.ron";
    assert_eq!(dir.hexwatch_reading("run yard.ron --script -", script).code, 0);
    let written = fs::read_to_string(dir.path("yard.ron")).unwrap();
    assert!(written.contains("// Behind the mill.") && written.contains("Owl"), "{written}");
}
