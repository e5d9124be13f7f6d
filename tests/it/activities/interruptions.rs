//! What interrupts work, the question that it asks, and the watch that wakes sleepers.

use hexwatch::prelude::*;
use serde_json::json;

use super::{with_job, with_mate, workshop, workshop_with};
use crate::support::{Play, ReadTokens, assert_says};

#[test]
fn a_wound_halts_the_clock_on_the_stop_phrase() {
    let mut game = workshop();
    game.ok("start Scout doze\ntick 2\nhurt Scout 1");
    assert_eq!(
        game.show("Scout")["question"],
        json!({"token": "Scout", "phrase": "Get up?", "reasons": [{"cause": "hurt", "text": "Scout is hurt."}]})
    );
    assert_says(game.refused("tick 1"), "Scout asks \"Get up?\"");
    game.ok("answer continue\ntick 1");
    assert_eq!(game.work("Scout"), "doze 700");
    assert_says(game.refused("answer continue"), "no question is open");
}

#[test]
fn ignore_mutes_only_the_kinds_that_were_asked_and_only_for_this_work() {
    let mut game = workshop();
    game.ok("start Scout fletch\nhurt Scout 1\nanswer continue\nhurt Scout 1\nanswer ignore");
    game.ok("hurt Scout 1\ncancel Scout\nresume Scout\nhurt Scout 1");
    assert_eq!(game.causes("Scout"), "");
    game.ok("place Wolf 9,0");
    assert_eq!(game.causes("Scout"), "foe_noticed");
    game.ok("answer continue\ntick 10\nstart Scout fletch\nhurt Scout 1");
    assert_eq!(game.causes("Scout"), "hurt");
}

#[test]
fn a_foe_asks_when_it_appears_first_comes_near_and_returns() {
    let mut game = workshop();
    game.ok("start Scout fletch");
    for (column, causes) in [
        (10, "foe_noticed"),
        (6, ""),
        (5, "foe_near"),
        (2, ""),
        (9, ""),
        (4, ""),
        (14, ""),
        (3, "foe_noticed foe_near"),
    ] {
        game.ok(&format!("place Wolf {column},0"));
        assert_eq!(game.causes("Scout"), causes, "at {column}");
        game.run("answer continue").ok();
    }
}

#[test]
fn a_foe_that_is_in_view_at_the_start_or_the_resumption_does_not_ask() {
    let mut game = workshop();
    game.ok("start Scout doze\ncancel Scout\nplace Wolf 3,0\nresume Scout");
    assert_eq!(
        game.ok("tick 10\nstart Scout fletch\ntick 10"),
        json!({"turn": 20, "asking": false})
    );
}

#[test]
fn foes_are_pairs_of_which_exactly_one_is_hostile() {
    let sides = ["friendly", "neutral", "hostile"];
    for (own, other) in sides.iter().flat_map(|own| sides.map(|other| (*own, other))) {
        let mut game = workshop();
        game.ok(&format!("set Scout disposition {own}\nset Wolf disposition {other}"));
        game.ok("start Scout fletch\nplace Wolf 9,0");
        let are_foes = (own == "hostile") != (other == "hostile");
        assert_eq!(game.show("Scout")["asking"], are_foes, "{own} and {other}");
    }
}

#[test]
fn only_the_token_that_perceives_is_interrupted_and_it_learns_no_name_by_sensing() {
    let mut game = with_mate("red");
    game.ok("grant Mate Hearing\ngrant Wolf Invisibility\nstart Scout doze\nstart Mate doze");
    game.ok("place Wolf 4,0");
    assert_eq!(game.causes("Scout"), "");
    assert_eq!(game.reasons("Mate"), "Mate senses something, 15 ft away. Something is near.");
    assert!(!game.log("red").contains("Wolf"));
}

#[test]
fn a_long_tick_halts_on_the_turn_that_an_effect_ends_with_all_reasons_in_one_question() {
    let mut game = workshop_with("").map("light: Dark").start();
    game.ok("grant Scout Darkvision\ngrant Scout Torch for 70\ngrant Wolf Invisibility for 70");
    game.ok("place Wolf 9,0\nstart Scout train name archery");
    assert_eq!(game.ok("tick 5000"), json!({"turn": 70, "asking": true}));
    assert_eq!(game.causes("Scout"), "foe_noticed obstacle");
    assert_eq!(game.stat("Scout", "training.archery"), 70);
    assert_says(game.refused("answer continue"), "it is too dark");
    game.ok("use Scout torch\nanswer continue\ntick 5000");
    assert_eq!(game.stat("Scout", "training.archery"), 600);
}

#[test]
fn work_that_finishes_on_the_turn_of_an_interruption_asks_nothing_but_its_follow_up_does() {
    for (work, causes) in [("doze", ""), ("job", "foe_noticed")] {
        let mut game = with_job(r#"moves: 1000, on_finish: [Start("doze")]"#);
        game.ok(&format!(
            "grant Wolf Invisibility for 10\nplace Wolf 9,0\nstart Scout {work}\ntick 15"
        ));
        assert_eq!(game.causes("Scout"), causes);
    }
}

#[test]
fn checks_run_after_every_step_of_a_walk() {
    let mut game = workshop();
    game.ok("place Wolf 10,0\nstart Scout fletch");
    assert_eq!(game.ok("move Wolf 1,0")["arrived"], false);
    assert_eq!(game.show("Wolf")["at"], json!([5, 0]));
    assert_eq!(game.causes("Scout"), "foe_near");
}

#[test]
fn a_token_with_no_owner_sets_its_work_aside_and_the_clock_runs_on() {
    let mut game = workshop();
    game.ok("grant Scout Invisibility for 4\nplace Wolf 9,0\nstart Wolf chant");
    assert_eq!(game.ok("tick 50"), json!({"turn": 50, "asking": false}));
    assert_eq!(game.backlog("Wolf"), ["chant 600"]);
}

#[test]
fn a_question_goes_with_its_work_its_token_or_its_owner() {
    for end in
        ["cancel Scout", "stop Scout", "start Scout doze", "remove Scout", "set Scout owner none"]
    {
        let mut game = workshop();
        game.ok(&format!("start Scout fletch\nhurt Scout 1\n{end}"));
        assert_eq!(game.ok("tick 1")["asking"], false, "{end}");
    }
}

#[test]
fn questions_queue_in_the_order_of_the_tokens() {
    let mut game = with_mate("blue");
    game.ok("start Mate doze\nstart Scout doze\nhurt Mate 1\nhurt Scout 1\nanswer stop");
    assert_eq!([game.work("Scout"), game.causes("Mate")], ["idle", "hurt"]);
    game.refused("tick 1");
    game.ok("resume Scout\nhurt Scout 1\nanswer continue Mate");
    assert_eq!([game.causes("Scout"), game.causes("Mate")], ["hurt", ""]);
    game.ok("place Wolf 9,0\nanswer ignore all\ntick 10");
    assert_eq!([game.stat("Scout", "naps"), game.stat("Mate", "naps")], [1, 1]);
}

/// The Scout keeps watch, and Mate sleeps.
fn camp(words: &str) -> Game {
    let mut game = with_mate("red");
    game.ok(&format!("start Mate sleep\nstart Scout watch {words}"));
    game
}

#[test]
fn the_alarm_wakes_a_sleeper_who_saw_nothing() {
    let mut game = camp("");
    game.ok("place Wolf 9,0");
    assert_eq!(game.causes("Scout"), "foe_noticed");
    assert_eq!(game.reasons("Mate"), "Scout raises the alarm.");
}

#[test]
fn the_alarm_reaches_only_the_sleepers_of_its_side_who_are_in_earshot_and_called() {
    for (words, change) in [
        ("", "place Mate 13,0"),
        ("", "terrain 12,0 floor\nplace Wolf 15,0\nanswer continue all\nplace Mate 13,0"),
        ("", "set Mate disposition neutral"),
        ("", "start Mate doze"),
        ("", "set Scout gm_hidden true"),
        ("strings Somebody", ""),
    ] {
        let mut game = camp(words);
        game.ok(&format!("{change}\nhurt Scout 1"));
        assert_eq!([game.causes("Scout"), game.causes("Mate")], ["hurt", ""], "{words}{change}");
    }
    let mut game = camp("strings Somebody mate");
    game.ok("hurt Scout 1");
    assert_eq!(game.causes("Mate"), "alarm");
}

#[test]
fn what_the_watcher_ignores_wakes_nobody() {
    let mut game = camp("");
    game.ok("hurt Scout 1\nanswer ignore Scout\nanswer continue Mate\nhurt Scout 1");
    assert_eq!(game.causes("Mate"), "");
}

#[test]
fn a_companion_relieves_the_watch_but_another_players_token_does_not() {
    for (owner, column, is_relieved) in [("red", 13, true), ("blue", 1, false), ("", 1, false)] {
        let mut game = with_mate(owner);
        game.ok(&format!("place Mate {column},0\nstart Scout watch\nstart Mate watch"));
        assert_eq!(game.work("Scout") == "idle", is_relieved, "{owner} at {column}");
    }
}
