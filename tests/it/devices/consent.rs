//! What belongs to everyone happens only when everyone, or the GM, has agreed.

use super::*;

fn proposals(device: &mut Device) -> Vec<Value> {
    device.shown()["table"]["proposals"].as_array().unwrap().clone()
}

/// Red has the Ranger, and blue the Wizard.
fn expedition() -> (Served, [Device; 2]) {
    let mut served = built_in("expedition");
    served.ok("set Ranger owner red\nset Wizard owner blue");
    let devices = ["red", "blue"].map(|player| served.join(player));
    (served, devices)
}

#[test]
fn the_clock_moves_once_all_who_are_connected_agree() {
    let mut served = served();
    let mut red = served.join("red");
    assert_eq!(red.ok("tick 1")["turn"], 1);

    let (mut blue, _tv) = (served.join("blue"), served.watch());
    let number = red.ok("tick 600")["proposal"].take();
    let open = &proposals(&mut blue)[0];
    assert_eq!((&open["text"], &open["waiting_for"]), (&json!("let 1 h pass"), &json!(["blue"])));
    red.ok("accept");
    assert_eq!(served.turn(), 1);
    blue.ok(&format!("accept {number}"));
    assert_eq!((served.turn(), proposals(&mut red).len()), (601, 0));
    assert_eq!(served.ok("undo")["steps"], json!(["as red tick 600"]));

    red.ok("tick 2");
    blue.ok("TICK 2");
    assert_eq!(served.turn(), 3, "asking for the same is agreeing");
}

#[test]
fn the_gms_word_is_enough_and_anyone_can_say_no() {
    let mut served = served();
    let [mut red, mut blue] = ["red", "blue"].map(|player| served.join(player));
    red.ok("tick 5");
    blue.ok("decline");
    assert_eq!(red.until(|message| message.get("notice").is_some())["notice"], "blue says no.");
    assert_eq!(served.gm("accept")["ok"], false);
    red.ok("tick 7");
    served.ok("accept");
    assert_eq!(served.turn(), 7);
    assert_eq!(served.ok("as red tick 1")["turn"], 8, "`as` asks nobody");
}

#[test]
fn nobody_agrees_to_a_proposal_that_has_been_replaced_or_overtaken() {
    let mut served = served();
    let [mut red, mut blue] = ["red", "blue"].map(|player| served.join(player));
    let first = red.ok("tick 1")["proposal"].take();
    red.ok("tick 9000");
    assert_eq!(blue.give(&format!("accept {first}"))["ok"], false);
    served.ok("tick 1");
    assert_eq!((proposals(&mut blue).len(), served.turn()), (0, 1));
}

#[test]
fn no_command_of_one_player_moves_the_party_or_the_clock() {
    let (mut served, [mut red, _blue]) = expedition();
    let mut only_proposes = |served: &mut Served, lines: &[&str]| {
        for line in lines {
            let before = served.ok("digest");
            assert!(red.ok(line)["proposal"].is_u64() && served.ok("digest") == before, "{line}");
        }
    };
    only_proposes(
        &mut served,
        &["route 9,3", "travel 9,3", "setout 9,3 pace slow", "camp", "play", "party pace fast"],
    );
    served.ok("route 9,3");
    only_proposes(
        &mut served,
        &["start Ranger travel", "route", "party navigator Wizard", "party fire true"],
    );
    served.ok("travel");
    only_proposes(
        &mut served,
        &["answer stop", "answer ignore all", "halt", "cancel Ranger", "start Ranger rest"],
    );
    served.ok("answer stop");
    only_proposes(&mut served, &["resume Ranger", "resume Ranger @1", "resume Ranger travel"]);
    served.ok("place Ranger 9,4");
    only_proposes(&mut served, &["enter"]);
    served.ok("enter");
    only_proposes(&mut served, &["leave", "play leave"]);
    for own in [
        "go Ranger 5,8",
        "hold party",
        "start Ranger wait",
        "duty Ranger 1 sleep",
        "pin party 3,7 In",
    ] {
        assert!(red.ok(own).get("proposal").is_none(), "{own}");
    }
}

#[test]
fn a_journey_that_is_agreed_plays_until_the_party_must_decide() {
    let (mut served, [mut red, mut blue]) = expedition();
    served.ok("add Hermit 1,1\nset Hermit owner green");
    let mut green = served.join("green");
    red.ok("setout 9,3 speed boat pace slow");
    let (told, apart) = (&proposals(&mut blue)[0], &proposals(&mut green)[0]);
    assert_says(&told["text"], "travel to The Last Rapids by boat");
    assert_eq!(told["route"].as_array().unwrap().last(), Some(&json!([9, 3])));
    assert_eq!(
        (&apart["text"], &apart["route"]),
        (&json!("go on with their party's plans"), &json!([]))
    );

    served.ok("accept");
    red.wait_until(|shown| shown["view"]["questions"][0].is_object());
    assert_eq!(served.ok("journey")["pace"], "slow");
    let stopped = served.turn();
    served.ok("answer continue all");
    red.wait_until(|shown| shown["view"]["turn"] != stopped);
    blue.ok("wait");
    assert_eq!(blue.shown()["table"]["running"], false);
}

#[test]
fn the_clock_stops_when_the_first_player_has_finished() {
    let mut served = served();
    let [mut red, mut blue] = ["red", "blue"].map(|player| served.join(player));
    red.ok("start Scout wait for 3");
    blue.ok("start Porter sleep");
    red.ok("play");
    blue.ok("play");
    let shown = blue.wait_until(|shown| shown["table"]["running"] == false);
    assert_eq!(
        (&shown["view"]["turn"], &shown["view"]["sheets"][0]["work"]["text"]),
        (&json!(3), &json!("sleeping"))
    );
}

#[test]
fn the_clock_runs_no_further_than_was_agreed_whatever_work_is_taken_up() {
    let mut served = served();
    let [mut red, mut blue] = ["red", "blue"].map(|player| served.join(player));
    red.ok("start Scout wait for 20");
    red.ok("play");
    assert_eq!(proposals(&mut blue)[0]["text"], "let the clock run for up to 2 min");
    red.ok("start Scout wait for 1000000000");
    blue.ok("accept");
    assert_eq!(blue.wait_until(|shown| shown["table"]["running"] == false)["view"]["turn"], 20);
    assert_says(&red.give("play")["error"], "at most");
}

#[test]
fn one_players_order_leaves_anothers_proposal_to_slip_away() {
    let (mut served, [mut red, mut blue]) = expedition();
    served.ok("encounter Zombie 1 60");
    blue.ok("play leave");
    red.ok("go Ranger 3,3");
    assert_eq!(proposals(&mut red).len(), 1);
    served.ok("tick 1");
    assert_says(&blue.until(|it| it.get("notice").is_some())["notice"], "Things have moved on");
}

#[test]
fn the_gm_can_pause_every_seat() {
    let mut served = served();
    let mut red = served.join("red");
    served.ok("pause");
    assert_eq!(red.shown()["table"]["paused"], true);
    assert_says(&red.give("move Scout 1,0")["error"], "the GM has paused the game");
    red.ok("view");
    served.ok("move Scout 2,0\npause false");
    red.ok("move Scout 1,0");
}
