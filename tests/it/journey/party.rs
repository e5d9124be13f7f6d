//! The party: how a scene writes it, its travel, its pace and its nights.

use serde_json::json;

use super::{DAY, HOUR, Trek, card, journey, line, truth};
use crate::support::{Play, ReadTokens, Stage, assert_says, built_in};

#[test]
fn travel_is_set_aside_and_resumed_like_any_other_work() {
    for stop in ["halt", "cancel Porter", "start Porter forage", "hurt Porter 1\nanswer stop"] {
        let mut game = line().start();
        game.ok(&format!("travel 9,0 for 0\ntick {HOUR}\n{stop}\ntick {HOUR}"));
        assert_eq!(journey(&mut game, "red")["mode"], "halted", "{stop}");
        assert_eq!(game.backlog("Guide"), ["travel 0"], "{stop}");
        game.ok(&format!("resume Guide\ntick {}", DAY - HOUR));
        assert_eq!(
            (game.work("Porter").as_str(), truth(&mut game)),
            ("travel 0", (1, 0)),
            "{stop}"
        );
    }
}

#[test]
fn setting_out_keeps_other_work_and_arriving_leaves_no_travel_to_resume() {
    let mut game = line().start();
    game.ok("item Porter spellbook 1\nstart Porter ritual\nstart Guide camp\ntick 50");
    assert_says(game.refused("travel 1,0"), "chanting, which cannot be cancelled");
    game.ok("tick 50\ntravel 1,0 for 0\nhalt\ntravel");
    assert_eq!(game.backlog("Guide"), ["camp 50000"]);
    assert_eq!(game.work("Guide"), "idle");
}

#[test]
fn the_navigator_is_a_token_with_its_own_modifier() {
    let mut game = line().start();
    game.ok("stat Porter skills.sur.mod 50\neffect Porter Map advantage.navigation+=1");
    game.ok("party navigator Porter\ntravel 9,0 for 0");
    let options = &card(&mut game, 1)["navigation"]["rolls"][0]["options"];
    assert_eq!([&options["modifier"], &options["advantage"]], [&json!(50), &json!(true)]);
    assert_says(game.refused("party navigator Nobody"), "the party has no \"Nobody\"");
    assert_says(game.refused("party pace gallop"), "gallop");
}

#[test]
fn a_fast_pace_dulls_perception_and_a_slow_one_is_stealthy_only_on_the_road() {
    let mut game = line().stage().token("Deer", (0, 0), "").start();
    game.ok("stat Guide skills.prc.passive 14\nparty pace fast\ntravel 9,0 for 0");
    assert_eq!(
        (game.stat("Guide", "skills.prc.passive"), game.sight("Deer", "Guide")),
        (9, "seen in_view".into())
    );
    game.ok("party pace slow");
    assert_eq!(
        (game.stat("Guide", "skills.prc.passive"), game.sight("Deer", "Guide")),
        (14, "unseen concealed".into())
    );
    game.ok("halt");
    assert_eq!(game.sight("Deer", "Guide"), "seen in_view");
}

#[test]
fn at_night_the_members_keep_the_rota_or_their_own_duties_and_go_on_at_dawn() {
    let mut game = line().start();
    game.ok("hurt Guide 9\nhurt Porter 9\nitem Porter lampoil 300\nduty Porter 3 read name maps for 2400");
    game.ok(&format!("travel 9,0 for 0\ntick {}", 9 * HOUR));
    for works in [["watch", "sleep"], ["sleep", "watch"], ["sleep", "read"], ["travel", "travel"]] {
        game.ok(&format!("tick {}", 4 * HOUR));
        assert_eq!(
            ["Guide", "Porter"].map(|member| game.show(member)["activity"]["id"].clone()),
            works
        );
    }
    assert_eq!(["Guide", "Porter"].map(|member| game.stat(member, "hp")), [20, 11]);
    assert_eq!(game.stat("Porter", "lore.maps"), 2400);
    assert!(game.backlog("Porter").is_empty());
    assert_says(game.refused("duty Porter 4 sleep"), "3 shifts");
    assert_says(game.refused("duty Porter 1 travel"), "cannot be done in camp");
}

#[test]
fn camp_passes_the_night_on_the_spot_and_keeps_the_route() {
    let mut game = line().start();
    let reply = game.ok("hurt Guide 9\nroute 2,0\ncamp");
    assert_eq!(
        reply,
        json!({"turn": DAY, "at": [0, 0], "arrived": false, "asking": false, "reasons": []})
    );
    assert_eq!(game.stat("Guide", "hp"), 20);
    assert_eq!(card(&mut game, 1)["narration"], "Day 1: in camp.");
    assert_eq!(game.ok("travel")["at"], json!([2, 0]));
}

#[test]
fn members_move_only_with_the_party_which_waits_for_those_on_another_map() {
    let mut game = line().stage().token("Mule", (5, 0), "").start();
    assert_says(game.refused("move Guide 1,0"), "moves by travel");
    game.ok("party join Mule\nparty leave Porter\ntravel 2,0");
    assert_eq!(["Mule", "Porter"].map(|token| game.show(token)["at"][0].clone()), [2, 0]);
    game.ok("place Guide on cave 0,0\nmove Guide 1,0");
    assert_says(game.refused("travel 3,0"), "Guide is not on the overland map");
    game.ok("remove Guide\ntravel 3,0\nremove Mule");
    assert_says(game.refused("travel 4,0"), "there is no party");
}

#[test]
fn a_party_is_not_made_safe_by_a_member_on_another_map() {
    let mut game = Trek { encounter_dc: 1, ..line() }.start();
    assert_eq!(game.ok(&format!("place Guide on cave 0,0\ntick {DAY}"))["asking"], true);
}

#[test]
fn a_slip_in_the_party_or_the_maps_features_is_reported() {
    let with_party = |party| Trek { party, ..line() }.stage();
    let with_map = |map| Trek { map, ..line() }.stage();
    for (stage, cause) in [
        (with_party(r#"members: ["Guide", "Portr"]"#), "did you mean \"Porter\"?"),
        (with_party(r#"members: ["Porter"]"#), "Guide is not in the party"),
        (
            with_party(r#"members: ["Guide", "Mule"]"#).token("Mule", (3, 0), ""),
            "the rest of the party is at 0,0",
        ),
        (with_party(r#"pace: "gallop""#), "gallop"),
        (with_party(r#"charted: ["see"]"#), "did you mean \"sea\"?"),
        (with_map("roads: [[(0, 0)]]"), "two positions at least"),
        (with_map("rivers: [[(0, 0), (40, 0)]]"), "off the map"),
        (
            with_map(r#"sites: [(name: "A", at: (0, 0)), (name: "a", at: (1, 0))]"#),
            "duplicate name",
        ),
        (
            Stage::corridor("..").with("party: ()").token("Scout", (0, 0), r#"owner: "red""#),
            "scale is in Miles",
        ),
    ] {
        assert_says(stage.parse().expect_err(cause), cause);
    }
}

#[test]
fn owned_tokens_on_an_overland_map_are_a_party_that_is_left_in_peace_until_it_sets_out() {
    let map = r#"scale: Miles(10), legend: {'f': "forest"}, rows: ["fff"]"#;
    let mut game = Stage::default().map(map).token("Scout", (0, 0), r#"owner: "red""#).start();
    assert_eq!(game.ok("tick 5256000")["asking"], false);
    assert_eq!(journey(&mut game, "red")["days"], json!([]));
    game.ok("travel 2,0 for 0");
    assert_eq!(journey(&mut game, "red")["days"][0]["index"], 366);
}

#[test]
fn the_players_cross_the_shipped_map_get_lost_and_are_found() {
    let mut game = built_in("overland", 1);
    game.ok("party supplies false");
    for _ in 0..200 {
        if truth(&mut game) == (18, 4) {
            break;
        }
        game.run_as("party", "answer continue all").ok();
        // A party that wrongly thinks it has arrived must try somewhere else to learn better.
        game.run_as("party", "travel 18,4")
            .or_else(|_| game.run_as("party", "travel 4,5 for 1"))
            .unwrap();
    }
    assert_eq!(truth(&mut game), (18, 4));
    assert_says(game.log("party"), "The party is at");
}
