//! Goals, perils and the end of the game.

use hexwatch::prelude::*;

use super::{in_the_temple, plain};
use crate::support::{Play, Stage, assert_says};

fn errand(peril: &str) -> Stage {
    plain().map(r#"sites: [(name: "Home", at: (0, 0), known: true), (name: "Well", at: (3, 0), seen_from: 1)]"#).with(&format!(
        r#"quest: (
            goals: [(text: "Find the well", when: Finds("Well")), (text: "Go home", when: At("Home"))],
            perils: [(text: "Undone.", when: {peril})], victory: "Home again.",
        )"#
    ))
}

#[test]
fn goals_are_met_in_order_and_the_last_stops_the_clock_until_the_epilogue() {
    let mut game = errand("AllFallen").start();
    game.refused("epilogue");
    assert_eq!(game.ok("journey")["goals_met"], 0);
    assert_eq!(game.ok("travel 2,0\ncamp\njourney")["goals_met"], 1);
    assert_eq!(game.ok("travel 0,0\njourney")["ending"]["won"], true);
    assert_says(game.refused("tick 1"), "the game is over");
    game.ok("epilogue\ntick 1");
}

#[test]
fn each_peril_loses_the_game() {
    for (peril, safe, fatal) in [
        ("AllFallen", "hurt Scout 99", "hurt Porter 99"),
        ("Starving", "item Scout ration 1\nitem Porter ration 2\ncamp", "camp"),
        ("Day(3)", "camp", "camp"),
    ] {
        let mut game = errand(peril).start();
        game.ok(safe);
        assert!(game.ok("journey")["ending"].is_null(), "{peril}");
        game.ok(fatal);
        assert_eq!(game.ok("journey")["ending"]["text"], "Undone.", "{peril}");
    }
}

#[test]
fn loot_is_taken_by_standing_on_it_and_can_be_lost() {
    let mut game = in_the_temple(1);
    assert_eq!(game.ok("place Ranger 23,7\nshow Ranger")["inventory"]["relic"], 1);
    assert_eq!(game.ok("journey")["goals_met"], 2);
    assert_eq!(game.ok("item Ranger relic 0\njourney")["ending"]["won"], false);
}

#[test]
fn a_deadline_falls_at_its_dawn_however_the_clock_is_run() {
    let ends = [100_000, 7].map(|step| {
        let mut game = errand("Day(2)").start();
        while game.run(&format!("tick {step}")).is_ok() {}
        *game.world().resource::<Clock>()
    });
    assert_eq!(ends[0], ends[1]);
    assert_eq!((ends[0].day(), ends[0].time_of_day().to_string().as_str()), (2, "06:00"));
}
