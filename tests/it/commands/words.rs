//! Lines, words, help and the digest.

use hexwatch::{Command, prelude::*};
use serde_json::json;

use crate::support::{Play, Stage, duel};

#[test]
fn a_blank_line_or_a_comment_has_no_command() {
    assert_eq!(Command::parse(" \t"), Ok(None));
    assert_eq!(Command::parse("  # tick 1"), Ok(None));
}

#[test]
fn quotes_hold_words_and_hashes_together_even_when_curly() {
    let expected = Command::new("add").with_all(["Wolf #2", "Old Tom", "say \"hi\"", ""]);
    let line = r#"add "Wolf #2"  “Old Tom” "say ""hi""" "" # a comment"#;
    assert_eq!(Command::parse(line), Ok(Some(expected)));
}

#[test]
fn verbs_and_names_match_loosely_and_a_position_may_be_written_as_in_a_scene() {
    let mut game = duel();
    game.ok("PLACE s-c-o-u-t (3, 0)");
    assert_eq!(game.ok("show Scout")["at"], json!([3, 0]));
}

#[test]
fn help_describes_one_command() {
    assert_eq!(duel().ok("help hurt")["help"][0], "hurt TOKEN N");
}

#[test]
fn the_manual_has_every_command_that_help_lists() {
    let manual = include_str!("../../../docs/commands.md").replace("\\|", "|");
    let listed = duel().ok("help");
    let usages = listed["help"].as_array().unwrap().iter().map(|usage| usage.as_str().unwrap());
    let missing: Vec<_> = usages.filter(|usage| !manual.contains(&format!("`{usage}`"))).collect();
    assert!(missing.is_empty(), "docs/commands.md lacks {missing:?}");
}

#[test]
fn the_same_seed_and_commands_give_the_same_digest() {
    let scene = Stage::corridor("..+..").pair(4).scene();
    let digest = |seed, last: &str| {
        let mut game = Game::new(&scene, seed);
        game.ok("move Scout 1,0\nopen Scout 2,0\ngrant Wolf Torch");
        game.ok(last);
        game.ok("digest")["digest"].clone()
    };
    assert_eq!(digest(7, "tick 5"), digest(7, "tick 2\nshow Wolf\ntick 3"));
    assert_ne!(digest(7, "tick 5"), digest(8, "tick 5"));
    assert_ne!(digest(7, "tick 5"), digest(7, "tick 6"));
}

#[test]
fn the_digest_covers_fog_but_not_the_log() {
    let mut game = Stage::corridor(".#.").pair(2).start();
    let before = game.digest();
    game.ok("grant Scout Hearing\nuneffect Scout Hearing");
    assert_eq!(game.digest(), before);
    game.ok("place Scout 2,0\nplace Scout 0,0");
    assert_ne!(game.digest(), before);
}

#[test]
fn checking_a_command_changes_nothing() {
    let (game, command) = (duel(), Command::new("remove").with("Wolf"));
    let before = game.digest();
    assert_eq!(hexwatch::game::check(game.world(), &command, &Viewer::Gm), Ok(()));
    assert_eq!(game.digest(), before);
}
