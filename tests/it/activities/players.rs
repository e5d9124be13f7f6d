//! What a player may do with work, and is shown of it.

use hexwatch::prelude::*;

use super::with_mate;
use crate::support::{Play, ReadTokens, assert_says};

#[track_caller]
fn assert_forbidden(game: &mut Game, player: &str, line: &str) {
    assert!(matches!(game.run_as(player, line), Err(Refusal::Forbidden(_))), "{player}: {line}");
}

#[test]
fn a_player_commands_the_work_and_the_items_of_their_own_tokens_only() {
    let mut game = with_mate("blue");
    for line in [
        "start Scout fletch",
        "cancel Scout",
        "resume Scout",
        "start Scout doze",
        "stop Scout",
        "forget Scout",
        "hand Scout wood 1 Mate",
        "use Scout torch",
    ] {
        assert_forbidden(&mut game, "blue", line);
        game.run_as("red", line).unwrap();
    }
    assert_forbidden(&mut game, "red", "item Scout wood 99");
}

#[test]
fn a_player_cannot_get_out_of_work_that_is_not_abortable_by_stopping_it() {
    let mut game = with_mate("blue");
    game.ok("start Scout chant");
    assert_forbidden(&mut game, "red", "stop Scout");
}

#[test]
fn each_player_answers_their_own_questions() {
    let mut game = with_mate("blue");
    game.ok("start Scout doze\nstart Mate doze\nplace Wolf 9,0");
    assert!(game.run_as("blue", "answer stop Scout").is_err());
    game.run_as("blue", "answer stop all").unwrap();
    game.run_as("red", "answer continue").unwrap();
    assert_eq!([game.work("Scout"), game.work("Mate")], ["doze 1000", "idle"]);
}

#[test]
fn a_halted_clock_does_not_tell_a_player_whose_question_it_waits_for() {
    let mut game = with_mate("blue");
    game.ok("set Wolf owner green\nstart Wolf doze\nhurt Wolf 1");
    let refusal = game.run_as("red", "tick 1").unwrap_err();
    assert_eq!(refusal.to_string(), "the clock waits for a question to be answered");
}

#[test]
fn the_work_of_others_is_not_in_a_players_log_or_view() {
    let mut game = with_mate("blue");
    let before = game.view_as("blue");
    game.ok("start Wolf doze\nstart Scout fletch\nhurt Scout 1");
    assert_eq!(game.view_as("blue"), before);
    assert_says(game.log("red"), "Scout starts fletching.");
    assert_says(game.log("red"), "Scout is interrupted: Scout is hurt.");
    assert!(!game.log("red").contains("Wolf"));
    assert_says(game.log("GM"), "Wolf starts dozing.");
}

#[test]
fn trying_names_does_not_tell_whether_an_unseen_token_exists() {
    let mut game = with_mate("blue");
    game.ok("grant Wolf Invisibility\nplace Wolf 1,0\nstart Wolf doze");
    for line in ["hand Scout wood 1 NAME", "start NAME doze", "cancel NAME", "answer stop NAME"] {
        let [real, unreal] = ["Wolf", "Wolg"].map(|name| {
            game.run_as("red", &line.replace("NAME", name))
                .unwrap_err()
                .to_string()
                .replace(name, "")
        });
        assert_eq!(real, unreal);
    }
}
