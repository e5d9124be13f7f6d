//! Lines, words, help and the digest. A refused command says why, and changes nothing.

use hexwatch::Command;
use hexwatch::prelude::*;
use serde_json::json;

use crate::support::{Play, Stage, assert_says, duel};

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

#[track_caller]
fn assert_refused(kind: fn(String) -> Refusal, cases: &[(&str, &str)]) {
    let mut game = Stage::corridor("L..+.")
        .map(r#"lights: [(name: "Lamp", at: (1, 0), dim: 5)]"#)
        .token("Scout", (1, 0), r#"ready: ["Torch"], stats: {"hp": 5}"#)
        .token("Wolf", (4, 0), "")
        .token("Corpse", (2, 0), r#"stats: {"hp": 0}"#)
        .start();
    for (line, cause) in cases {
        let refusal = game.refused(line);
        assert_says(&refusal, cause);
        assert_eq!(refusal, kind(refusal.to_string()), "{line}");
    }
}

#[test]
fn a_line_of_the_wrong_form_gets_the_usage_or_the_nearest_command() {
    assert_refused(
        Refusal::Malformed,
        &[
            ("plcae Scout 1,0", "did you mean \"place\"?"),
            ("xyzzy", "\"help\" lists the commands"),
            ("help xyzzy", "unknown command \"xyzzy\""),
            ("show \"Scout", "never closed"),
            ("place Scout", "the position is missing; usage: place TOKEN"),
            ("effect Scout Haste for", "the number of turns is missing"),
            ("hurt Scout 1 2", "\"2\" is not expected here; usage: hurt TOKEN N"),
            ("remove Wolf now", "\"now\" is not expected here"),
            ("digest all", "usage: digest"),
        ],
    );
}

#[test]
fn an_unknown_name_gets_the_nearest_one() {
    assert_refused(
        Refusal::Invalid,
        &[
            ("show Scuot", "did you mean \"Scout\"?"),
            ("sight Scout Wolff", "did you mean \"Wolf\"?"),
            ("remove Dragon", "there is no token \"Dragon\""),
            ("place Scout on yrad 1,0", "did you mean \"yard\"?"),
            ("grant Scout Invisible", "did you mean \"Invisibility\"?"),
            ("uneffect Scout Trch", "did you mean \"Torch\"?"),
            ("disable Scout @0", "Scout has no effect \"@0\""),
            ("enable Scout @2", "Scout has no effect \"@2\""),
            ("terrain 1,0 wal", "did you mean \"wall\"?"),
            ("zone 1,0 fogg true", "did you mean \"fog\"?"),
            ("unlight Lamb", "did you mean \"Lamp\"?"),
            ("ambient dusk", "not one of bright, dim, dark, daylight"),
            ("set Scout elevaton 5", "did you mean \"elevation\"?"),
            ("set Scout disposition angry", "not one of friendly, neutral, hostile"),
            ("setting auto_passive true", "did you mean \"auto_passive_perception\"?"),
            ("unregister sonar", "the catalog has no \"sonar\""),
        ],
    );
}

#[test]
fn a_bad_value_is_named() {
    assert_refused(
        Refusal::Invalid,
        &[
            ("place Scout 5,0", "5,0 is off the map, which runs from 0,0 to 4,0"),
            ("move Scout 2,0 -1,0", "-1,0 is off the map"),
            ("fog Scout 1;0", "\"1;0\" is not a position"),
            ("add wolf 1,0", "there is already a token"),
            ("add ... 1,0", "needs a letter or a digit"),
            ("set Scout name Wolf", "there is already a token"),
            ("set Scout speed 4294967296", "too large"),
            ("set Scout vision maybe", "\"maybe\" is neither true nor false"),
            ("hurt Scout -1", "cannot be negative"),
            ("stat Scout hp 1.5", "whole number, not \"1.5\""),
            ("stat Scout \"hit points\" 1", "is not a stat path"),
            ("tick -1", "cannot be negative"),
            ("tick 99999999999999999999", "too large"),
            ("light Lamp 1,0 -5 10", "cannot be negative"),
            ("effect Scout A ATCV.hidden=1d20+4", "\"1d20+4\" is neither a whole number"),
            ("effect Scout A ATCV.conditionDistance=far", "\"far\" is not a number of feet"),
            ("rewrite Scout Torch A ATCV.conditionType=curse", "neither sense nor condition"),
            ("register sense sonar Hidden", "already a name of the condition"),
            ("register sense sonar Sonar hp+=1", "not a default"),
        ],
    );
}

#[test]
fn the_rules_refuse_what_cannot_be_done_now() {
    assert_refused(
        Refusal::NotNow,
        &[
            ("move Scout 4,0", "Scout has no way to 4,0"),
            ("move Corpse 1,0", "Corpse is at 0 hp"),
            ("open Corpse 3,0", "Corpse is at 0 hp"),
            ("open Scout 3,0", "Scout is not beside 3,0"),
            ("open Scout 0,0", "the locked door at 0,0 does not open"),
            ("close Wolf 3,0", "the door at 3,0 does not close"),
            ("hurt Wolf 1", "Wolf has no hp"),
            ("unregister normal", "every token has Normal sight"),
        ],
    );
}
