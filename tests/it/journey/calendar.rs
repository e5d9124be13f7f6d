//! Dates, seasons, moons, events, and weather that remembers.

use hexwatch::prelude::*;
use serde_json::Value;

use super::{DAY, Trek, journey, line, march};
use crate::support::{Play, ReadTokens, Stage, assert_says, journals, now, pass};

const MONTHS: &str =
    r#"months: [("Thaw", 3), ("Frost", 2)], weekdays: ["Oneday", "Twoday"], starts: "2 Thaw 7""#;

fn dated(trek: Trek, more: &str) -> Stage {
    trek.stage().with(&format!("calendar: ({MONTHS},\n{more})"))
}

fn view(game: &mut Game) -> Value {
    game.ok_as("red", "view")["view"].take()
}

#[test]
fn days_run_through_the_months_into_the_next_year() {
    let mut game = dated(line(), "").start();
    let mut next = |_| {
        let date = view(&mut game)["date"].as_str().unwrap().to_owned();
        pass(&mut game, DAY, DAY);
        date
    };
    let dates = Vec::from_iter((0..5).map(&mut next)).join("; ");
    assert_eq!(
        dates,
        "Oneday, 2 Thaw 7; Twoday, 3 Thaw 7; Oneday, 1 Frost 7; Twoday, 2 Frost 7; Oneday, 1 Thaw 8"
    );
    march(&mut game, "2,0", 1);
    assert_says(&journals(&mut game, "red")[0], "Twoday, 2 Thaw 8");
}

/// Whether Guide sees a wolf in its own hex, so many hours after each of the first four dawns.
fn sees_at(stage: Stage, hours: i64) -> Vec<bool> {
    let field = r#"id: "field", light: Daylight, legend: {',': "grass"}, rows: [",,,,,,"]"#;
    let stage = stage.other_map(field).token("Owl", (0, 0), r#"map: "field""#);
    let mut game = stage.token("Vole", (4, 0), r#"map: "field""#).start();
    pass(&mut game, hours * 600, DAY);
    let look = |_| {
        let is_seen = game.sight("Owl", "Vole").starts_with("seen");
        pass(&mut game, DAY, DAY);
        is_seen
    };
    (0..4).map(look).collect()
}

#[test]
fn the_season_sets_the_hours_of_daylight() {
    let seasons = r#"seasons: [(name: "Spring", from: "1 Thaw"), (name: "Winter", from: "1 Frost",
        daylight: (first_light: "07:00", dawn: "08:00", dusk: "14:00", nightfall: "15:00"))]"#;
    assert_eq!(sees_at(dated(line(), seasons), 10), [true, true, false, false]);
}

#[test]
fn the_moon_lights_the_nights_around_its_full() {
    let moons = r#"moons: [(name: "Pearl", period: 8, full_on: 2, bright: 1)]"#;
    assert_eq!(sees_at(dated(line(), moons), 17), [false, true, false, false]);

    let rainy = Trek { weather: Some(r#"(range: (1, 20), name: "rain", water: 1)"#), ..line() };
    assert_eq!(sees_at(dated(rainy, moons), 17), [false; 4]);
}

const EVENTS: &str = r#"events: [(name: "Fair", on: "1 Frost", text: "Bells ring.", note: "A thief."),
    (name: "Coup", on: "Day 5", note: "The duke dies.")]"#;

#[test]
fn an_event_stops_the_clock_every_year_and_its_note_stays_the_gms() {
    let mut game = dated(line(), EVENTS).start();
    let mut stops = Vec::new();
    while now(&game) < 7 * DAY {
        game.run("answer continue").ok();
        game.ok("travel 19,0");
        stops.push(now(&game) / DAY + 1);
    }
    assert_eq!(stops, [3, 5, 8]);
    assert_says(&journey(&mut game, "red")["question"], "Bells ring.");
    assert_says(game.log("GM"), "The duke dies.");
    let known = format!("{}{:?}", view(&mut game), journals(&mut game, "red"));
    assert!(["thief", "duke", "Coup"].iter().all(|secret| !known.contains(secret)));
}

#[test]
fn an_impossible_date_is_named_with_its_line() {
    for (event, why) in [
        ("4 Thaw", "there is no 4 Thaw: Thaw has 3 days"),
        ("1 Frots", "did you mean \"Frost\""),
        ("soon", "is not a date"),
    ] {
        let stage = dated(line(), &format!(r#"events: [(name: "Fair", on: "{event}")]"#));
        let line = stage.text().lines().position(|it| it.contains("Fair")).unwrap() + 1;
        let problems = stage.parse().unwrap_err();
        assert_says(&problems, why);
        assert_says(&problems, &format!("stage.ron:{line}"));
    }
}

#[test]
fn a_chain_has_each_watch_follow_from_the_last_by_climate() {
    let weather = Some(r#"(range: (1, 10), name: "sun"), (range: (11, 20), name: "fog")"#);
    let chains = r#"weather_chains: [
        (id: "fickle", after: {"sun": {"fog": 1}, "fog": {"sun": 1}}),
        (id: "steady", climate: "arid", after: {"sun": {"sun": 1}, "fog": {"sun": 1}})]"#;
    let watches = |setup: &str| {
        let mut game = Trek { weather, ..line() }.stage().with(chains).start();
        game.ok(setup);
        march(&mut game, "9,0", 4);
        let days = journey(&mut game, "GM")["days"].take();
        let checks =
            days.as_array().unwrap().iter().flat_map(|day| day["weather"].as_array().unwrap());
        Vec::from_iter(checks.map(|it| it["name"].clone()))
    };
    let fickle = watches("");
    assert!(fickle.len() >= 8 && fickle.windows(2).all(|pair| pair[0] != pair[1]), "{fickle:?}");
    assert!(watches("map yard climate arid")[1..].iter().all(|it| it == "sun"));
}
