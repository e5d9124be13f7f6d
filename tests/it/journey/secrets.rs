//! What is seen across an overland map. The players are shown only what the party has perceived.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{DAY, HOUR, Trek, journey, line};
use crate::support::{Play, ReadTokens, assert_says};

#[test]
fn unseen_country_changes_no_view_log_card_route_or_forecast() {
    let country = |far: [&str; 3], map| {
        let rows = far.iter().cycle().take(9).map(|far| format!("..f.h..s.....f..{far}")).collect();
        let party = "supplies: true";
        Trek { rows, at: (1, 4), weather: None, encounter_dc: 17, modifier: 0, map, party }.stage()
    };
    let secrets = r#"rivers: [[(17, 0), (20, 8)]], labels: [(text: "Far", at: (19, 3))], sites: [
        (name: "Cache", at: (2, 4), note: "Gold."), (name: "Spire", at: (21, 4), seen_from: 3)]"#;
    let scenes = [
        country(["......"; 3], "sites: []").scene(),
        country(["~~~MAs", "~~hMMA", "~~~~AA"], secrets)
            .token("Ogre", (18, 4), "disposition: Hostile")
            .scene(),
    ];
    let round = [
        "route 21,4",
        "travel for 1",
        "answer continue",
        "journey",
        "show Guide",
        "fog Guide 18,4",
    ];
    for seed in 0..4 {
        let mut games = scenes.each_ref().map(|scene| Game::new(scene, seed));
        for line in round.iter().cycle().take(7 * round.len()).chain(&["forecast 17,4"]) {
            let [plain, other] =
                games.each_mut().map(|game| (game.run_as("red", line), game.view_as("red")));
            assert_eq!(plain.0, other.0, "seed {seed}: {line}");
            assert!(plain.1 == other.1, "seed {seed}: the views differ after {line}");
        }
    }
}

#[test]
fn on_a_featureless_plain_a_lost_party_is_shown_what_one_on_course_is() {
    let [on_course, lost] = [100, -100].map(|modifier| {
        let mut game = Trek { modifier, ..Trek::on_a_plain(8) }.start();
        let lines = [
            "travel 14,8 for 3",
            "show Porter",
            "fog Guide 13,8",
            "fog Guide 6,8",
            "route 14,9",
            "journey",
        ];
        let mut replies = lines.map(|line| game.ok_as("red", line));
        assert_eq!(journey(&mut game, "GM")["lost"], modifier < 0);
        // The other dice differ, as a d6 has fallen between them.
        let tell = |day: &Value| json!([day["navigation"], day["hexes"], day["narration"]]);
        replies[5]["days"] = replies[5]["days"].as_array().unwrap().iter().map(tell).collect();
        let view = game.view_as("red");
        let fog: Vec<_> = (0..17 * 17)
            .map(|at| view.fog(view.grid.hex((at % 17, at / 17).into()).unwrap()))
            .collect();
        (replies, fog, view.tokens, view.log)
    });
    assert_eq!(on_course, lost);
}

#[test]
fn navigation_is_for_the_gm_and_a_card_shows_no_roll_before_its_hour() {
    let mut game = Trek { modifier: -100, ..line() }.start();
    game.ok("travel 9,0 for 0");
    assert_says(game.log("GM"), "Guide loses the way");
    assert!(!game.log("red").contains("loses the way"));
    let today = journey(&mut game, "red")["days"][0].clone();
    assert_eq!([&today["navigation"], &today["encounters"]], [&json!(null), &json!([])]);
    assert_eq!(today["weather"].as_array().unwrap().len(), 1);
    game.ok(&format!("tick {DAY}"));
    assert_eq!(
        journey(&mut game, "red")["days"][0]["narration"],
        "Day 1: 1 hex on foot at a normal pace."
    );
}

#[test]
fn a_player_with_no_token_in_the_party_has_no_say_in_it_and_no_news_of_it() {
    let mut game = line().stage().token("Hermit", (19, 0), r#"owner: "blue""#).start();
    game.ok("travel 5,0 for 1");
    for line in [
        "route 3,0",
        "travel",
        "halt",
        "camp",
        "party pace fast",
        "duty Guide 1 sleep",
        "journey",
        "forecast",
    ] {
        assert!(game.run_as("blue", line).is_err(), "{line}");
        game.run_as("red", if line == "travel" { "travel for 0" } else { line }).unwrap();
    }
    assert_eq!(game.log("blue"), "");
    for line in
        ["party supplies true", "party tell_lost true", "party join Hermit", "party leave Guide"]
    {
        assert!(matches!(game.run_as("red", line), Err(Refusal::Forbidden(_))), "{line}");
    }
}

#[test]
fn the_range_comes_from_the_land_underfoot_and_the_height_of_what_is_seen() {
    for (row, fog) in [
        ("........", "VVV?????"),
        ("f.......", "VV??????"),
        ("h.......", "VVVV????"),
        ("M.......", "VVVVV???"),
        (".f......", "VV??????"),
        ("Mf......", "VVVVV???"),
        (".f.M....", "VV?V????"),
        ("....AA..", "VVV?V???"),
    ] {
        assert_eq!(Trek::over(&[row]).start().fog_row("Guide"), fog, "{row}");
    }
}

#[test]
fn dusk_halves_the_range_and_night_or_heavy_rain_leave_one_hex() {
    let mut game = Trek::over(&["....."]).start();
    game.ok(&format!("tick {}", 12 * HOUR));
    assert_eq!(game.fog_row("Guide"), "VVr??");
    game.ok(&format!("tick {HOUR}"));
    assert_eq!(game.fog_row("Guide"), "Vrr??");

    let weather = Some(r#"(range: (1, 20), name: "heavy", sight_feet: 150)"#);
    let mut game = Trek { weather, ..Trek::over(&["......"]) }.start();
    game.ok("travel 4,0");
    assert_eq!(game.fog_row("Guide"), "rrrrV?");
}

#[test]
fn a_token_beyond_the_horizon_is_unseen_and_interrupts_only_as_it_comes_into_view() {
    let mut game = line().stage().token("Ogre", (6, 0), "disposition: Hostile").start();
    assert_eq!(game.sight("Guide", "Ogre"), "unseen out_of_reach");
    assert_eq!(game.ok("travel 9,0")["at"][0], 4);
    assert_says(game.reasons("Guide"), "sees Ogre, 20 mi away");
    assert_eq!(game.causes("Porter"), "alarm");
}

#[test]
fn a_tall_landmark_shows_from_afar_and_other_sites_only_to_a_search() {
    let bare = line().start().view_as("red");
    let view_with = |map| Trek { map, ..line() }.start().view_as("red");
    assert!(
        view_with(r#"orientation: Pointy, sites: [(name: "Spire", at: (6, 0), seen_from: 6)]"#)
            != bare
    );
    assert!(
        view_with(r#"orientation: Pointy, sites: [(name: "Spire", at: (6, 0), seen_from: 5)]"#)
            == bare
    );

    let map = r#"orientation: Pointy, sites: [(name: "Cache", at: (0, 0))]"#;
    let mut game = Trek { map, ..line() }.start();
    assert!(game.view_as("red") == bare);
    game.ok(&format!("start Porter explore\ntick {}", 4 * HOUR));
    assert_says(&journey(&mut game, "red")["days"][0]["narration"], "Porter finds Cache.");
}
