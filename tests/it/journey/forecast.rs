//! The odds of a route.

use serde_json::{Value, json};

use super::{DAY, Trek, line};
use crate::support::{Play, TestDir, assert_says};

const CHARTED: &str = r#"supplies: false, charted: ["grassland"]"#;

/// The slow, normal and fast forecasts for four hexes of plain, with an encounter on one face in five.
fn four_hexes(modifier: i32) -> Vec<Value> {
    let mut game = Trek { modifier, encounter_dc: 17, ..Trek::on_a_plain(8) }.start();
    let mut forecast = game.ok("forecast 12,8");
    assert_eq!([&forecast["hexes"], &forecast["trips"]], [4, 4000]);
    serde_json::from_value(forecast["paces"].take()).unwrap()
}

/// The share of trips that took each number of days.
fn shares(pace: &Value) -> Vec<f64> {
    pace["trips_by_days"]
        .as_array()
        .unwrap()
        .iter()
        .map(|trips| trips.as_f64().unwrap() / 4000.0)
        .collect()
}

fn mean_days(pace: &Value) -> f64 {
    shares(pace).iter().zip(0..).map(|(share, days)| share * f64::from(days)).sum()
}

#[track_caller]
fn assert_near(measured: f64, exact: f64, within: f64) {
    assert!((measured - exact).abs() < within, "{measured} is not within {within} of {exact}");
}

#[test]
fn with_a_sure_navigator_the_days_follow_from_the_paces_die() {
    let [slow, normal, fast] = &four_hexes(100)[..] else { panic!("there are three paces") };
    assert_eq!(
        [&normal["median_days"], &normal["days_range"], &normal["food"]],
        [&json!(4), &json!([4, 4]), &json!(6)]
    );
    // Two days take two 2s, and four days take three 1s to begin with.
    for (days, share) in [(2, 0.25), (3, 0.625), (4, 0.125)] {
        assert_near(shares(fast)[days], share, 0.025);
    }
    assert_near(mean_days(slow), 8.0, 0.15);
    for pace in [slow, normal, fast] {
        assert_eq!(pace["lost_chance"], 0.0);
        assert_near(pace["encounters"].as_f64().unwrap(), mean_days(pace) * 3.0 * 0.2, 0.1);
    }
}

#[test]
fn the_chance_of_getting_lost_is_that_of_failing_any_days_check() {
    let paces = four_hexes(3);
    // The chances of making DC 5, 10 and 15 at +3.
    let (slow, normal, fast) = (0.95_f64, 0.7_f64, 0.45_f64);
    let never_lost = [
        (slow / (2.0 - slow)).powi(4),
        normal.powi(4),
        0.25 * fast.powi(2) + 0.625 * fast.powi(3) + 0.125 * fast.powi(4),
    ];
    for (pace, never_lost) in paces.iter().zip(never_lost) {
        assert_near(pace["lost_chance"].as_f64().unwrap(), 1.0 - never_lost, 0.025);
        assert_near(pace["endless"].as_f64().unwrap(), 0.0, 0.002);
    }
}

#[test]
fn a_party_that_strays_just_where_it_meant_to_go_arrives() {
    let mut game = Trek { modifier: -100, ..Trek::over(&[".."]) }.start();
    assert_eq!(game.ok("forecast 1,0")["paces"][1]["days_range"], json!([1, 1]));
    let trip = game.ok("travel 1,0");
    assert!(trip["arrived"] == true && trip["turn"].as_i64() < Some(DAY), "{trip}");
}

#[test]
fn a_forecast_leaves_the_game_alone_and_is_the_same_each_time() {
    let mut game = Trek { modifier: 0, ..line() }.start();
    game.ok("travel 3,0 for 0");
    let before = game.digest();
    assert_eq!(game.ok("forecast"), game.ok("forecast 3,0"));
    assert_eq!(game.digest(), before);
}

#[test]
fn the_gm_has_the_true_map_and_a_player_the_partys() {
    let mut game = Trek { party: CHARTED, ..Trek::over(&[".....MM"]) }.start();
    for (viewer, days) in [("GM", 8), ("red", 6)] {
        let reply = game.run_as(viewer, "forecast 6,0").unwrap();
        assert_eq!(reply.get("paces").unwrap()[1]["median_days"], days, "{viewer}");
    }
}

#[test]
fn exhaustion_wears_off_in_a_forecast_as_it_does_on_the_road() {
    for (level, days) in [(0, 4), (2, 5), (4, 6), (5, 7)] {
        let mut game = line().start();
        let normal = &game.ok(&format!("stat Porter exhaustion {level}\nforecast 4,0"))["paces"][1];
        assert_eq!(normal["days_range"], json!([days, days]), "at level {level}");
        assert_eq!(game.ok("travel 4,0")["turn"].as_i64().unwrap() / DAY + 1, days);
    }
}

#[test]
fn an_exhausted_navigator_has_disadvantage_on_the_first_day_alone() {
    let mut game = Trek { modifier: 3, ..Trek::on_a_plain(8) }.start();
    let normal = &game.ok("stat Guide exhaustion 1\nforecast 10,8")["paces"][1];
    // Two checks that succeed on 14 faces, of which the first is rolled twice.
    assert_near(normal["lost_chance"].as_f64().unwrap(), 1.0 - 0.7_f64.powi(3), 0.025);
}

#[test]
fn a_party_that_cannot_move_never_arrives() {
    let mut game = line().start();
    assert_eq!(game.ok("stat Porter speed_percent -100\nforecast 1,0")["paces"][1]["endless"], 1.0);
}

#[test]
fn the_subcommand_prints_json_or_the_reason_why_not() {
    let dir = TestDir::new();
    let ran = dir.hexwatch("forecast overland 7,1 --as party --navigator Delver --json");
    let forecast: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(forecast["paces"][2]["pace"], "fast");
    for (args, code, reason) in [
        ("overland 0,0", 1, "0,0 is sea"),
        ("overland", 1, "say where to"),
        ("overland 7,1 --speed camel", 1, "camel"),
        ("ruin 1,1", 1, "no party"),
        ("overland north", 2, "north"),
    ] {
        let ran = dir.hexwatch(&format!("forecast {args}"));
        assert_eq!((ran.code, ran.out.as_str()), (code, ""), "{args}");
        assert_says(ran.err, reason);
    }
}

#[test]
fn the_gms_forecast_counts_the_dead_end_that_a_blank_map_leads_into() {
    let rows = ["........", ".~~~~~~.", "......~.", ".~~~~~~~"];
    let mut game = Trek { at: (0, 2), ..Trek::over(&rows) }.start();
    let days = game.ok("forecast 7,2")["paces"][1]["median_days"].take();
    assert_eq!(days, game.ok("travel 7,2")["turn"].as_i64().unwrap() / DAY + 1);
    assert!(days.as_i64() > Some(12), "the open way is shorter than {days}");
}
