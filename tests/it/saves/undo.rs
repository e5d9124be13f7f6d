//! Undo, redo and `hexwatch replay`.

use hexwatch::Command;
use hexwatch::prelude::*;
use hexwatch::sim::sight::SightWork;

use super::{evening_at_the_mill, mill};
use crate::support::{Play, Stage, TestDir, assert_says, duel, file_command, saved};

#[test]
fn undo_takes_back_fog_and_log_lines_and_redo_returns_them() {
    let mut game = mill();
    let before = game.view_as("Scout");
    game.ok("move Scout 3,1\nopen Scout 4,1\nmove Scout 6,1");
    let after = game.view_as("Scout");
    assert_eq!(game.ok("undo 3")["steps"][2], "move Scout 3,1");
    assert_eq!(game.view_as("Scout"), before);
    assert_eq!(game.ok("fog Scout 7,2")["fog"], "unexplored");
    game.ok("redo\nredo 2");
    assert_eq!(game.view_as("Scout"), after);
}

#[test]
fn undoing_does_not_reroll() {
    let mut game = mill();
    game.ok("start Thief hide\ntick 2");
    let rolled = game.digest();
    game.ok("undo\ntick 2");
    assert_eq!(game.digest(), rolled);
}

#[test]
fn every_change_is_a_step_and_nothing_else_is() {
    let (dir, mut game) = (TestDir::new(), duel());
    game.ok(&format!("tick 0\nshow Scout\ndigest\n{}", file_command("save", &dir.path("a.ron"))));
    game.refused("place Scout 99,0");
    assert_says(game.refused("undo 2"), "from 1 to 1 steps");
    game.ok("undo");
    assert_says(game.refused("undo"), "nothing to undo");
    game.ok("tick 1");
    assert_says(game.refused("redo"), "nothing to redo");
}

#[test]
fn a_name_that_changed_only_in_letter_case_comes_back() {
    let mut game = duel();
    let before = game.digest();
    game.ok("set Scout name SCOUT\nundo");
    assert_eq!(game.digest(), before);
}

#[test]
fn undo_crosses_a_load_of_the_same_game_but_not_of_another() {
    let (dir, mut game) = (TestDir::new(), evening_at_the_mill());
    let [save, load] = ["save", "load"].map(|verb| file_command(verb, &dir.path("a.ron")));
    game.ok(&format!("{save}\nanswer stop\nhurt Wolf 3"));
    let before = (game.digest(), game.view_as("GM").log);
    game.ok(&format!("{load}\nundo"));
    assert_eq!((game.digest(), game.view_as("GM").log), before);

    let mut other = duel();
    other.ok(&format!("tick 1\n{load}"));
    other.refused("undo");
}

#[test]
fn undo_leaves_alone_the_tokens_that_did_not_change() {
    let row = format!("...{}", "#...".repeat(20));
    let cells = (0..20).fold(Stage::corridor(&row), |stage, cell| {
        stage.token(&format!("T{cell}"), (4 * cell, 0), "")
    });
    let mut game = cells.start();
    let entities = |game: &Game| game.world().resource::<Roster>().iter().collect::<Vec<_>>();
    game.ok("place T7 29,0");
    let (before, work) = (entities(&game), *game.world().resource::<SightWork>());
    game.ok("undo");
    let after = game.world().resource::<SightWork>();
    assert_eq!(after.views_scanned - work.views_scanned, 1);
    assert_eq!(after.pairs_judged - work.pairs_judged, 0, "it is walled in");
    assert_eq!(entities(&game), before);
}

#[test]
fn the_history_is_bounded() {
    // Each step keeps its own copy of the token, with a megabyte of text in it.
    let mut game = Stage::corridor("..").token("Sage", (0, 0), "").start();
    game.apply(&Command::new("set").with("Sage").with("img").with("x".repeat(1 << 20))).unwrap();
    (0..140).for_each(|speed| drop(game.ok(&format!("set Sage speed {speed}"))));
    game.refused("undo 130");
    game.ok("undo 120");
}

#[test]
fn no_step_leads_back_across_a_change_made_without_a_command() {
    let mut game = duel();
    game.ok("tick 1");
    game.app_mut().register_sense(CatalogEntry::new("sonar", "Sonar")).unwrap();
    game.ok("tick 1\nundo");
    game.refused("undo");
    assert!(game.world().resource::<Rules>().catalog().find(&"sonar".into()).is_some());
}

#[test]
fn the_first_command_that_turns_out_differently_is_named() {
    let (dir, text) = (TestDir::new(), saved(&mut evening_at_the_mill()));
    for (old, new, cause) in [
        ("\"tick 5 ", "\"tick 6 ", "command 8 of 11, `tick 6`, leads to the digest"),
        ("\"open Scout", "\"open Nobody", "command 4 of 11, `open Nobody 4,1`, is refused"),
        ("name: \"Thief\"", "name: \"Thug\"", "but the game has"),
        ("\"tick 5 ", "\"save planted.ron ", "a recording cannot save"),
    ] {
        dir.write("mill.ron", text.replacen(old, new, 1));
        let ran = dir.hexwatch("replay mill.ron");
        assert_eq!(ran.code, 1);
        assert_says(ran.err, cause);
    }
    assert!(!dir.path("planted.ron").exists());
}

#[test]
fn the_list_is_a_script_of_the_commands_that_stand() {
    let (dir, mut game) = (TestDir::new(), duel());
    dir.write("start.ron", saved(&mut game));
    game.ok("add \"Wolf #2\" 3,0\ntick 9\nundo\nshow Scout\ntick 2");
    dir.write("end.ron", saved(&mut game));
    let list = dir.hexwatch("replay end.ron --list").out;
    assert!(list.starts_with("add \"Wolf #2\" 3,0  # ") && list.lines().count() == 2, "{list}");

    dir.write("game.txt", &list);
    assert_says(dir.hexwatch("replay start.ron --script game.txt").out, &game.digest()[..16]);
    dir.write("game.txt", list.replace("tick 2", "tick 3"));
    assert_says(dir.hexwatch("replay start.ron --script game.txt").err, "game.txt:2: error:");
    assert_says(dir.hexwatch("replay ruin").err, "this is a scene");
}
