//! Finish, cancel, stop and resume, and the backlog.

use super::{with_job, workshop};
use crate::support::{Play, ReadTokens, assert_says};

#[test]
fn cancel_keeps_the_progress_and_gives_no_result() {
    let mut game = workshop();
    game.ok("start Scout fletch\ntick 3\ncancel Scout\ntick 50");
    assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "arrows")), ("idle", 0));
    assert_eq!(game.backlog("Scout"), ["fletch 700"]);
    assert_eq!(game.ok("resume Scout")["turns"], 7);
    assert!(game.backlog("Scout").is_empty());
}

#[test]
fn stop_leaves_nothing_and_neither_does_cancelling_what_is_not_suspendable() {
    for script in
        ["start Scout fletch\ntick 9\nstop Scout", "start Scout aim\ntick 9\ncancel Scout"]
    {
        let mut game = workshop();
        game.ok(&format!("{script}\ntick 50"));
        assert_eq!(game.stat("Scout", "arrows") + game.stat("Scout", "hits"), 0);
        assert_says(game.refused("resume Scout"), "has set nothing aside");
        assert_says(game.refused("cancel Scout"), "is not working");
    }
}

#[test]
fn work_that_is_not_abortable_gives_way_only_to_stop_or_an_answer() {
    let mut game = workshop();
    game.ok("start Scout doze\nstart Scout chant\ntick 2");
    for line in ["cancel Scout", "start Scout fletch", "resume Scout", "move Scout 1,0"] {
        assert_says(game.refused(line), "chanting, which cannot be cancelled");
    }
    game.ok("hurt Scout 1\nanswer stop");
    assert_eq!(game.backlog("Scout"), ["doze 1000", "chant 800"]);
    game.ok("resume Scout\nstop Scout");
    assert_eq!(game.backlog("Scout"), ["doze 1000"]);
}

#[test]
fn resume_takes_the_newest_entry_unless_told() {
    let mut game = workshop();
    game.ok("start Scout fletch\ntick 1\nstart Scout doze\ntick 2\nmove Scout 1,0");
    for (line, work) in [
        ("resume Scout", "doze 800"),
        ("resume Scout fletch", "fletch 900"),
        ("resume Scout @1", "doze 800"),
    ] {
        game.ok(line);
        assert_eq!(game.work("Scout"), work, "{line}");
    }
    assert_says(game.refused("resume Scout @2"), "backlog has no \"@2\"");
    game.ok("forget Scout fletch");
    assert!(game.backlog("Scout").is_empty());
}

#[test]
fn starting_the_same_work_resumes_it_and_any_other_parameter_makes_new_work() {
    let mut game = workshop();
    let kinds = ["", "index 2", "slot 2", "name yew", "numbers 1 2", "strings a b", "at 1,0"];
    for words in kinds {
        assert_eq!(game.ok(&format!("start Scout fletch {words}"))["turns"], 10, "{words}");
        game.ok("tick 1");
    }
    for words in kinds {
        assert_eq!(game.ok(&format!("start Scout fletch {words}"))["turns"], 9, "{words}");
    }
    assert_eq!(game.backlog("Scout").len(), kinds.len() - 1);
}

#[test]
fn starting_what_is_under_way_changes_nothing() {
    let mut game = workshop();
    game.ok("start Scout aim\ntick 4");
    let before = game.digest();
    assert_eq!(game.ok("start Scout aim")["turns"], 6);
    assert_eq!(game.digest(), before);
}

#[test]
fn held_effects_last_exactly_as_long_as_the_work_however_it_ends() {
    for end in [
        "tick 10",
        "cancel Scout",
        "stop Scout",
        "start Scout doze",
        "hurt Scout 20",
        "hurt Scout 1\nanswer stop",
    ] {
        let mut game =
            with_job(r#"moves: 1000, holds: [(name: "Hooded", changes: ["ATCV.blinded = 1"])]"#);
        game.ok("place Wolf 9,0\nstart Scout job");
        assert_eq!(game.sight("Scout", "Wolf"), "unseen blinded");
        assert_says(game.refused("uneffect Scout Hooded"), "as long as Scout's work");
        game.ok(end);
        assert_eq!(game.effects("Scout"), "", "{end}");
        game.ok("stat Scout hp 5");
        assert_eq!(game.sight("Scout", "Wolf"), "seen in_view", "{end}");
    }
}

#[test]
fn a_token_at_0_hp_stops_without_asking_and_starts_nothing() {
    let mut game = workshop();
    game.ok("start Scout doze\nstart Scout fletch\ntick 2\nhurt Scout 20");
    assert_eq!((game.work("Scout").as_str(), game.causes("Scout").as_str()), ("idle", ""));
    assert_eq!(game.backlog("Scout"), ["doze 1000"]);
    for line in ["start Scout fletch", "resume Scout"] {
        assert_says(game.refused(line), "at 0 hp");
    }
}

#[test]
fn work_that_costs_hp_is_no_wound_but_ends_at_0() {
    let mut game = with_job(r#"moves: 100000, on_turn: [Add("hp", -1), Add("runes", 1)]"#);
    assert_eq!(game.ok("start Scout job\ntick 500")["asking"], false);
    assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "runes")), ("idle", 20));
}

#[test]
fn a_start_that_makes_no_sense_is_refused_with_its_cause() {
    let mut game = with_job(r#"moves: 500, on_finish: [Learn("lore")]"#);
    for (line, cause) in [
        ("start Scout flech", "did you mean \"fletch\"?"),
        ("start Scout fletch for 5", "takes as long as it takes"),
        ("start Scout fletch quickly", "\"quickly\" is not expected here"),
        ("start Scout wait for -1", "cannot be negative"),
        ("start Scout wait for 9223372036854775807", "past the end of the clock"),
        ("start Scout wait until noon", "not one of dawn"),
        ("start Scout pick", "it needs a hex"),
        ("start Scout pick at 1,0", "nothing to unlock at 1,0"),
        ("start Scout search at 9,0", "9,0 is out of reach"),
        ("start Scout search at 99,0", "off the map"),
        ("start Scout craft", "it needs a recipe"),
        ("start Scout craft index 3", "there is no recipe 3"),
        ("start Scout craft recipe torches slot 3", "it takes wood or bone"),
        ("start Scout craft recipe torches numbers 0", "at least 1"),
        ("start Scout craft recipe torches numbers 4", "not enough wood"),
        ("start Scout job", "it needs a subject"),
        ("start Scout butcher", "nothing to butcher nearby"),
    ] {
        assert_says(game.refused(line), cause);
    }
}
