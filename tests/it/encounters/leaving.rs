//! What the party takes back to its journey, and the goals and perils that end the game.

use hexwatch::prelude::*;
use serde_json::json;

use super::{column, in_the_temple, locale, plain};
use crate::support::{Play, ReadTokens, Stage, assert_says};

#[test]
fn wounds_effects_torches_and_unfinished_work_carry_over() {
    let mut game = plain().start();
    game.ok("use Porter torch\nstart Scout train name bows for 100\ntick 40\nencounter Lout 1 100");
    game.ok("control Lout true\nanswer continue\nhurt Scout 7\ngrant Scout Invisibility\ntick 60\ndismiss");
    let [scout, porter] = ["show Scout", "show Porter"].map(|line| game.ok(line));
    assert_eq!((&scout["map"], &scout["turn"]), (&json!("yard"), &json!(100)));
    assert_eq!(scout["stats"]["hp"], 83);
    assert_eq!(scout["effects"], json!([{"name": "Invisibility", "disabled": false, "ends": 640}]));
    assert_eq!(porter["effects"], json!([{"name": "Torch", "disabled": false, "ends": 600}]));
    assert_eq!(scout["backlog"][0]["turns_left"], 60);
    game.ok("resume Scout\ntick 60");
    assert_says(game.log("party"), "Scout finishes training");
    game.refused("show Lout");
}

#[test]
fn the_journey_goes_on_from_where_it_stopped_with_its_map() {
    let arrival = |detour: &str| {
        let mut game = plain().start();
        game.ok("travel 6,0 for 2\ntick 3000");
        game.ok(detour);
        (game.fog_row("Scout"), game.ok("travel")["turn"].as_i64().unwrap())
    };
    let (fog, turn) = arrival("");
    assert_eq!(fog, "rVVV??????");
    assert_eq!(arrival("encounter Lout 1 60\ndismiss"), (fog, turn));
}

#[test]
fn a_party_that_runs_drops_food_and_leaves_its_fallen() {
    let mut game = plain().start();
    game.ok(
        "party navigator Porter\nplace Scout 1,0\nencounter Lout 1 10\nanswer continue\ntick 4",
    );
    game.ok("stat Porter hp 0\nset Lout force_visible true\nstat Lout attributes.movement.walk 60\nleave\ntick 9");
    let journey = game.ok("journey");
    assert_eq!((&journey["members"], &journey["food"]), (&json!(["Scout"]), &json!(8)));
    assert_says(game.log("party"), "runs for it. Porter is left behind. It drops 2 rations.");
    game.ok("travel 3,0");
}

#[test]
fn a_party_that_walks_away_brings_its_fallen_round() {
    let mut game = plain().start();
    game.ok("encounter Lout 1 60\nhurt Porter 99\nhurt Lout 99\nleave");
    assert_eq!((game.stat("Porter", "hp"), &game.ok("journey")["food"]), (1, &json!(20)));
}

#[test]
fn only_the_gm_dismisses_and_no_players_token_is_lost_with_the_map() {
    let mut game = plain().start();
    game.ok("encounter Lout 3 30\nparty leave Porter");
    assert!(game.run_as("party", "dismiss").is_err());
    game.ok("dismiss");
    assert_eq!(game.ok("show Porter")["map"], "yard");
    game.refused("dismiss");
    game.ok("tick 1");
}

#[test]
fn a_site_is_left_by_the_way_in_and_is_remembered() {
    let mut game = in_the_temple(1);
    game.ok("remove Golem\ngo party 22,8\ntick 12");
    assert!(column(&mut game, "Wizard") > 19);
    game.ok("leave\ntick 7");
    assert!(locale(&mut game).is_null());
    assert_eq!(game.ok("fog Ranger on temple 22,8")["fog"], "remembered");
}

#[test]
fn guards_are_back_at_their_posts_after_a_while_and_not_at_once() {
    let mut game = in_the_temple(1);
    game.ok("party pace normal\nplace Ranger 6,8\ntick 1\ndismiss\nenter");
    assert_eq!(game.ok("show Golem")["mind"]["mood"], "chasing");
    game.ok("dismiss\ntick 100\nenter");
    assert_eq!(game.ok("show Golem")["mind"]["mood"], "calm");
    assert_eq!(column(&mut game, "Golem"), 18);
}

#[test]
fn whoever_leaves_the_party_on_a_local_map_stops_keeping_its_pace() {
    let mut game = plain().start();
    game.ok("encounter Lout 1 60\nremove Lout\nparty pace slow\nparty leave Porter");
    assert_eq!([game.effects("Scout"), game.effects("Porter")], ["Slow pace", ""]);
}

#[test]
fn whoever_falls_deep_in_a_site_is_not_fetched_by_leaving() {
    let mut game = in_the_temple(1);
    game.ok("place Ranger 23,7\nhurt Ranger 99");
    assert_eq!(game.ok("as party leave")["left"], false);
    assert_eq!(game.show("Ranger")["map"], "temple");
}

#[test]
fn an_encounter_too_large_for_its_map_is_refused_and_not_cut_down() {
    assert_says(plain().start().refused("encounter Lout 40 60"), "12");
}

#[test]
fn the_fallen_far_across_an_encounter_are_fetched_on_foot() {
    let mut game = plain().start();
    game.ok("encounter Lout 1 100\nhurt Lout 9\nplace Porter 3,3\nhurt Porter 90");
    assert_eq!(game.ok("leave")["left"], false);
    game.ok("tick 30");
    assert_eq!((locale(&mut game).is_null(), game.stat("Porter", "hp") > 0), (true, true));
}

#[test]
fn a_party_that_cannot_walk_to_its_fallen_can_still_slip_away() {
    let mut game = plain().start();
    game.ok("encounter Lout 1 100\nhurt Lout 9\nplace Porter 3,3\nhurt Porter 90");
    assert_eq!(game.ok("stat Scout exhaustion 5\nleave")["left"], true);
}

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
        ("Starving", "item Scout ration 1\nitem Porter ration 2\ncamp", "answer continue\ncamp"),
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
