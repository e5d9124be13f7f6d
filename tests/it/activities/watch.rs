//! Sleepers, and the watch that wakes them.

use hexwatch::prelude::*;

use super::with_mate;
use crate::support::{Play, Sheet};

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
