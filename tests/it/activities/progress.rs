//! What a turn of work does.

use serde_json::json;

use super::{with_job, workshop, workshop_with};
use crate::support::{Play, ReadTokens, assert_says, now};

#[test]
fn speed_sets_the_length_of_some_work_and_not_of_other() {
    for (speed, work, turns) in [
        (100, "fletch", 10),
        (150, "fletch", 7),
        (5000, "fletch", 1),
        (300, "doze", 10),
        (0, "doze", 10),
    ] {
        let mut game = workshop();
        assert_eq!(
            game.ok(&format!("set Scout speed {speed}\nstart Scout {work}"))["turns"],
            turns
        );
        game.ok(&format!("tick {}", turns - 1));
        assert_ne!(game.work("Scout"), "idle", "{work} at {speed}");
        game.ok("tick 1");
        assert_eq!(game.work("Scout"), "idle", "{work} at {speed}");
    }
}

#[test]
fn at_speed_0_work_stands_still_and_says_why() {
    let mut game = workshop();
    assert_says(&game.ok("set Scout speed 0\nstart Scout aim")["warnings"][0], "speed of 0");
    assert_eq!(game.ok("tick 1000000")["turn"], 1_000_000);
    assert_eq!(game.work("Scout"), "aim 1000");
    assert_says(&game.show("Scout")["activity"]["stalled"], "speed of 0");
    game.ok("set Scout speed 100\ntick 10");
    assert_eq!(game.stat("Scout", "hits"), 1);
}

#[test]
fn a_timed_change_of_speed_counts_for_exactly_its_turns() {
    let mut game = workshop();
    game.ok("effect Scout Haste speed+=100 for 2\nstart Scout aim\ntick 5");
    assert_eq!(game.work("Scout"), "aim 300");
}

#[test]
fn work_that_changes_the_workers_speed_does_so_from_the_next_turn() {
    let mut game = with_job(r#"moves: 2000, on_turn: [Add("speed_percent", 100)]"#);
    game.ok("start Scout job\ntick 4");
    assert_eq!(game.work("Scout"), "job 1000");
}

#[test]
fn steps_run_on_each_turn_of_the_work_and_the_finish_once() {
    let mut game = workshop();
    game.ok("start Scout fletch\ntick 500");
    assert_eq!((game.stat("Scout", "glue"), game.stat("Scout", "arrows")), (90, 5));
    assert!(game.backlog("Scout").is_empty());
}

#[test]
fn every_counts_turns_worked_across_a_break() {
    let mut game = with_job(r#"moves: 1000, on_turn: [Every(4, [Add("knots", 1)])]"#);
    game.ok("start Scout job\ntick 3\ncancel Scout\ntick 50\nresume Scout");
    assert_eq!(game.stat("Scout", "knots"), 0);
    game.ok("tick 1");
    assert_eq!(game.stat("Scout", "knots"), 1);
    game.ok("tick 50");
    assert_eq!(game.stat("Scout", "knots"), 2);
}

#[test]
fn a_turn_whose_steps_cannot_all_run_does_nothing_and_can_only_be_set_aside() {
    let mut game = with_job(r#"moves: 1000, on_turn: [Add("knots", 1), Add("glue", -30)]"#);
    assert_eq!(game.ok("start Scout job\ntick 50"), json!({"turn": 4, "asking": true}));
    assert_eq!((game.stat("Scout", "knots"), game.stat("Scout", "glue")), (3, 10));
    for answer in ["answer continue", "answer ignore"] {
        assert_says(game.refused(answer), "can only be set aside: there is not enough glue");
    }
    game.ok("answer stop");
    assert_eq!(game.backlog("Scout"), ["job 700"]);
    assert_says(game.refused("resume Scout"), "not enough glue");
}

#[test]
fn a_finish_that_cannot_run_holds_back_the_last_turn_too() {
    let mut game = with_job(
        r#"moves: 300, on_turn: [Add("glue", -1)], on_finish: [Add("bows", 1), Add("string", -1)]"#,
    );
    game.ok("start Scout job\ntick 50");
    assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "glue")), ("job 100", 98));
    game.refused("answer continue");
    game.ok("stat Scout string 1\nanswer continue\ntick 1");
    assert_eq!((game.stat("Scout", "bows"), game.stat("Scout", "glue")), (1, 97));
}

#[test]
fn work_that_has_ended_itself_but_cannot_finish_can_only_be_set_aside() {
    let mut game = with_job(
        r#"based_on: Neither, ends: Finish(Reaches("knots", 3)),
           on_turn: [Add("knots", 1)], on_finish: [Add("string", -1), Add("nets", 1)]"#,
    );
    game.ok("start Scout job\ntick 50");
    assert_says(game.refused("answer continue"), "not enough string");
    game.ok("stat Scout string 1\nanswer continue\ntick 1");
    assert_eq!((game.stat("Scout", "knots"), game.stat("Scout", "nets")), (3, 1));
}

#[test]
fn work_of_no_moves_ends_as_its_definition_says() {
    for (fields, turns, result) in [
        (r#"ends: Finish(Reaches("knots", 7)), on_turn: [Add("knots", 2)]"#, 4, 1),
        (r#"ends: Stop(RunsOut("rag")), on_turn: [Take("rag", 1)]"#, 5, 0),
        ("on_turn: [Every(6, [Finish])]", 6, 1),
        ("on_turn: [Every(6, [Stop, Finish])]", 6, 0),
    ] {
        let mut game =
            with_job(&format!(r#"based_on: Neither, on_finish: [Add("nets", 1)], {fields}"#));
        game.ok(&format!("start Scout job\ntick {}", turns - 1));
        assert_eq!(game.work("Scout"), "job 0", "{fields}");
        game.ok("tick 1");
        assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "nets")), ("idle", result));
        assert!(game.backlog("Scout").is_empty());
    }
}

#[test]
fn a_step_that_stops_the_last_turn_leaves_no_result() {
    let mut game =
        with_job(r#"moves: 300, on_turn: [Every(3, [Stop])], on_finish: [Add("nets", 1)]"#);
    game.ok("start Scout job\ntick 9");
    assert_eq!((game.work("Scout").as_str(), game.stat("Scout", "nets")), ("idle", 0));
}

#[test]
fn a_follow_up_has_the_same_parameters_and_starts_on_the_next_turn() {
    let mut game = with_job(r#"moves: 200, on_finish: [Add("hp", -3), Start("fletch")]"#);
    assert_eq!(game.ok("start Scout job name yew\ntick 5")["asking"], false);
    assert_eq!(game.work("Scout"), "fletch 700");
    assert_eq!(game.show("Scout")["activity"]["name"], "yew");
}

#[test]
fn a_follow_up_that_cannot_start_says_why() {
    let mut game = with_job(r#"moves: 200, on_finish: [Start("craft")]"#);
    game.ok("item Scout torch 9\nstart Scout job index 1 numbers -2\ntick 500");
    assert_says(game.log("red"), "cannot start crafting: the number of batches is at least 1");
    assert_eq!(game.carried("Scout", "wood"), 3);
}

#[test]
fn of_two_who_end_the_same_job_on_one_turn_only_the_first_has_its_result() {
    let dig = r#"(id: "dig", moves: 300, needs: [HexTo("clear")], on_finish: [Do("clear"), Add("gold", 1)])"#;
    let mut game = workshop_with(dig).token("Mate", (2, 0), "").start();
    game.ok("terrain 1,0 rubble\nstart Mate dig at 1,0\nstart Scout dig at 1,0\ntick 3");
    assert_eq!((game.stat("Scout", "gold"), game.stat("Mate", "gold")), (1, 0));
}

#[test]
fn the_clock_refuses_to_go_back_or_to_overflow() {
    let mut game = workshop();
    game.refused("tick -1");
    game.ok(&format!("start Scout fletch\ntick {}", i64::MAX - 3));
    assert_eq!(game.stat("Scout", "arrows"), 5);
    assert_says(game.refused("tick 4"), "past the end of the clock");
    game.ok("start Scout fletch\ntick 3");
    assert_eq!((now(&game), game.work("Scout").as_str()), (i64::MAX, "fletch 700"));
}

#[test]
fn a_deed_is_logged_as_its_verb_is_spelt() {
    for (deed, told) in
        [("lift", "lifts"), ("smash", "smashes"), ("pry open", "pries open"), ("slay", "slays")]
    {
        let job = format!(r#"(id: "job", needs: [Hex], on_finish: [Do("{deed}")])"#);
        let terrain = format!(r#"terrain: [(id: "crate", becomes: {{"{deed}": "floor"}})]"#);
        let mut game = workshop_with(&job).with(&terrain).start();
        game.ok("terrain 1,0 crate\nstart Scout job at 1,0\ntick 1");
        assert_says(game.log("red"), &format!("Scout {told} the crate at 1,0."));
    }
}
