//! The travel day under each built-in ruleset, and under a house rule.

use hexwatch::Scene;
use hexwatch::format::read_ruleset;
use hexwatch::prelude::*;
use hexwatch::rules::dice::Seeded;
use hexwatch::rules::montage::{Stretch, Travel};
use serde_json::Value;

use super::{CLEAR, DAY, journey, truth};
use crate::support::{Play, ReadTokens, Stage, TestDir, assert_says, file_command, now, pass};

/// A long row of one terrain in six-mile hexes, with red's Guide at this speed. It never rains.
pub fn land(ruleset: &str, terrain: &str, feet: u32, travel: &str) -> Stage {
    let stats = format!(
        r#""hp": 20, "max_hp": 20, "skills.sur.mod": 100, "attributes.movement.walk": {feet}"#
    );
    Stage::default()
        .with(&format!("ruleset: {ruleset:?}, travel: (weather: [{CLEAR}], {travel})"))
        .map(&format!(
            "scale: Miles(6), orientation: Pointy, light: Daylight, legend: {{'.': {terrain:?}}}"
        ))
        .map(&format!("rows: [{:?}]", ".".repeat(60)))
        .token(
            "Guide",
            (0, 0),
            &format!(r#"owner: "red", disposition: Friendly, stats: {{{stats}}}"#),
        )
        .with("party: (supplies: false)")
}

/// Nobody gets lost, and nothing is met or found.
pub const QUIET: &str = r#"checks: [(id: "navigation", when: Never), (id: "encounter", when: Never), (id: "forage", when: Never)]"#;

pub fn hexes_in(game: &mut Game, days: i64) -> i64 {
    let from = truth(game).0;
    super::march(game, "59,0", days);
    truth(game).0 - from
}

#[test]
fn a_days_distance_goes_by_the_ruleset_the_ground_and_the_speed() {
    for (ruleset, terrain, feet, setup, in_six_days) in [
        ("dnd5e", "grassland", 5, "", 10),
        ("dnd5e-srd", "grassland", 30, "", 24),
        ("dnd5e-srd", "grassland", 30, "party pace slow", 18),
        ("dnd5e-srd", "hills", 30, "party pace fast", 30),
        ("dnd5e-srd", "forest", 30, "", 12),
        ("dnd5e-srd", "forest", 30, "road 0,0 59,0", 24),
        ("classic", "grassland", 40, "", 24),
        ("classic", "grassland", 25, "", 15),
        ("classic", "hills", 40, "", 16),
        ("classic", "swamp", 40, "", 12),
        ("classic", "swamp", 40, "river 0,0 59,0", 12),
        ("classic", "grassland", 40, "road 0,0 59,0", 36),
        ("classic", "forest", 40, "road 0,0 59,0", 24),
        (
            "classic",
            "grassland",
            40,
            "add Tortoise 0,0\nstat Tortoise attributes.movement.walk 20\nparty join Tortoise",
            12,
        ),
        ("pf2e", "grassland", 10, "", 3),
        ("pf2e", "grassland", 25, "", 6),
        ("pf2e", "grassland", 30, "", 12),
        ("pf2e", "grassland", 55, "", 18),
        ("pf2e", "grassland", 80, "", 24),
        ("pf2e", "forest", 30, "", 6),
        ("pf2e", "swamp", 30, "", 4),
        ("pf2e", "swamp", 30, "road 0,0 59,0", 6),
        ("pf2e", "grassland", 30, "road 0,0 59,0", 12),
    ] {
        let mut game = land(ruleset, terrain, feet, QUIET).start();
        game.ok(setup);
        assert_eq!(hexes_in(&mut game, 6), in_six_days, "{ruleset} {terrain} {feet} {setup}");
    }
}

#[test]
fn ten_thousand_days_agree_with_each_rulesets_odds() {
    // The chances of being lost on a day, and the encounters in one.
    for (ruleset, terrain, lost, met) in [
        ("dnd5e", "forest", 14.0 / 20.0, 3.0 * 3.0 / 20.0),
        ("dnd5e-srd", "hills", 9.0 / 20.0, 3.0 * 2.0 / 20.0),
        ("classic", "grassland", 1.0 / 6.0, 1.0 / 6.0),
        ("classic", "coast", 1.0 / 6.0, 2.0 / 6.0),
        ("classic", "mountains", 2.0 / 6.0, 3.0 / 6.0),
        ("classic", "desert", 3.0 / 6.0, 2.0 / 6.0),
        ("pf2e", "grassland", 0.0, 9.0 / 20.0),
        ("pf2e", "jungle", 0.0, 7.0 / 20.0),
        ("pf2e", "hills", 0.0, 5.0 / 20.0),
        ("pf2e", "sea", 0.0, 4.0 / 20.0),
    ] {
        let (rules, mut dice) = (read_ruleset(ruleset).unwrap().0, Seeded::new(7));
        let travel =
            Travel::new(rules.travel()).unwrap().through(rules.travel().land(terrain).unwrap());
        let days = Vec::from_iter((1..=10_000).map(|index| travel.day(index, false, &mut dice)));
        let share = |count: usize| count as f64 / 10_000.0;
        let was_lost = share(days.iter().filter(|day| day.navigation.lost).count());
        let was_met = share(
            days.iter().flat_map(|day| &day.encounters).filter_map(|it| it.encounter).count(),
        );
        assert!(
            (was_lost - lost).abs() < 0.02 && (was_met - met).abs() < 0.02,
            "{ruleset} {terrain}: {was_lost} {was_met}"
        );

        let stretch = Stretch::new(30).unwrap();
        let (whole, totals) =
            (travel.montage(stretch, &mut dice.clone()), travel.totals(stretch, &mut dice));
        assert_eq!(
            (whole.days.len(), whole.distance, whole.lost),
            (totals.days as usize, totals.distance, totals.lost)
        );
    }
}

#[test]
fn a_road_or_a_river_changes_the_checks() {
    let is_lost = |setup: &str| {
        let mut game = land("classic", "swamp", 40, "").start();
        game.ok(&format!("{setup}\nroll navigation 1\ntravel 9,0 for 0"));
        journey(&mut game, "GM")["lost"] == true
    };
    assert_eq!(["", "road 0,0 9,0", "river 0,0 9,0"].map(is_lost), [true, false, false]);
    let meets = |setup: &str| {
        let mut game = land("pf2e", "grassland", 30, "").start();
        game.ok(&format!("{setup}\nroll encounter 10\ntravel 59,0 for 1"))["asking"] == true
    };
    assert_eq!(["", "road 0,0 9,0", "river 0,0 9,0"].map(meets), [false, true, true]);
}

#[test]
fn a_classic_party_forages_on_the_way_and_rests_a_day_in_seven() {
    let mut game =
        land("classic", "grassland", 40, &QUIET.replace(r#", (id: "forage", when: Never)"#, ""))
            .start();
    game.ok("roll forage 2 1 4 6 6 6 6 6 6");
    assert_says(game.ok("travel 59,0"), "marched for 6 days");
    assert_eq!((now(&game), game.carried("Guide", "ration")), (6 * DAY, 4));
    game.ok("answer continue\ntravel");
    assert_eq!(game.stat("Guide", "exhaustion"), 1);
    game.ok("answer stop\ncamp\ntravel for 2");
    assert_eq!((game.stat("Guide", "exhaustion"), game.carried("Guide", "ration")), (0, 4));
}

#[test]
fn the_forecast_follows_the_ruleset() {
    for (ruleset, terrain, days) in
        [("classic", "grassland", 11), ("pf2e", "forest", 40), ("dnd5e-srd", "forest", 20)]
    {
        let mut game = land(ruleset, terrain, 40, QUIET).start();
        let forecast = game.ok("forecast 40,0");
        let normal =
            forecast["paces"].as_array().unwrap().iter().find(|it| it["pace"] == "normal").unwrap();
        assert_eq!(
            (&normal["median_days"], &normal["lost_chance"]),
            (&days.into(), &0.0.into()),
            "{ruleset}"
        );
    }
}

#[test]
fn under_pf2e_a_search_costs_what_entering_does() {
    for (terrain, hours) in [("grassland", 6), ("forest", 12)] {
        let mut game = land("pf2e", terrain, 30, QUIET).start();
        game.ok("start Guide explore");
        assert_eq!(game.work("Guide"), format!("explore {}", hours * 600 * 100));
    }
}

#[test]
fn pf2e_has_three_grades_of_sense() {
    let stage = Stage::corridor("......").with(r#"ruleset: "pf2e""#).map("light: Dark");
    let stage = stage.token("Scout", (0, 0), r#"owner: "red", disposition: Friendly"#);
    let mut game = stage.token("Wolf", (5, 0), "disposition: Hostile").start();
    let grade = |game: &mut Game| game.ok("sight Scout Wolf")["grade"].take();
    game.ok("grant Scout Smell\nstart Scout wait for 9\ntick 1");
    assert_eq!(grade(&mut game), "unnoticed");
    game.ok("place Wolf 2,0");
    assert_eq!((grade(&mut game), game.view_as("red").tokens.len()), ("undetected".into(), 1));
    assert_eq!(game.reasons("Scout"), "Vague smell tells Scout that something is near.");
    for (effect, word) in [("Scent", "hidden"), ("Echolocation", "observed")] {
        game.ok(&format!("grant Scout {effect}"));
        assert_eq!(grade(&mut game), word);
    }
}

const HAZARD: &str = r#"checks: [(id: "navigation", when: Never), (id: "encounter", when: Never),
    (id: "weather", dice: "d20", when: Dawn),
    (id: "hazard", dice: "d6", when: EachWatch, rows: [
        (range: (1, 1), brings: Encounter), (range: (2, 2), brings: Sign("Smoke.")), (range: (3, 3), brings: Weather),
        (range: (4, 4), brings: Fatigue(1)), (range: (5, 5), brings: Lose("ration", "2")), (range: (6, 6), brings: Nothing)])]"#;

#[test]
fn a_hazard_die_takes_no_rust() {
    let first = |face: u32| {
        let mut game = land("dnd5e", "grassland", 30, HAZARD).start();
        game.ok(&format!("item Guide ration 5\nroll hazard {face} 6\nroll weather 1 9\ntravel 59,0 for 0\ntick 3599"));
        game
    };
    let cause = |mut game: Game| {
        journey(&mut game, "red")["question"]
            .pointer("/reasons/0/cause")
            .cloned()
            .unwrap_or_default()
    };
    assert_eq!([1, 2, 6].map(first).map(cause), ["encounter".into(), "signs".into(), Value::Null]);
    assert_eq!(journey(&mut first(3), "GM")["days"][0]["weather"][0]["weatherRoll"]["roll"], 9);
    assert_eq!(first(4).stat("Guide", "exhaustion"), 1);
    assert_eq!(first(5).carried("Guide", "ration"), 3);
    assert!(
        !first(6).log("red").contains("Hazard") && first(6).log("GM").contains("Hazard: nothing.")
    );
}

#[test]
fn a_house_rule_is_written_with_its_scene() {
    let (mut game, dir) = (
        land("classic", "grassland", 30, HAZARD).with("journey: (rest_after: 2)").start(),
        TestDir::new(),
    );
    game.ok("undefine check forage");
    game.ok(&file_command("write", &dir.path("out.ron")));
    let mut other = Game::new(&Scene::open(dir.path("out.ron")).unwrap(), 1);
    assert_eq!(other.digest(), game.digest());
    pass(&mut other, DAY, DAY);
    assert_eq!(journey(&mut other, "GM")["days"][0]["checks"].as_array().unwrap().len(), 3);
}

#[test]
fn a_procedure_that_cannot_work_is_named_with_its_line() {
    for (fields, why) in [
        (r#"checks: [(id: "omen", when: Dawn)]"#, "it has no dice"),
        (r#"checks: [(id: "omen", dice: "3")]"#, "it has no dice"),
        (
            r#"checks: [(id: "omen", dice: "2d6", rows: [(range: (2, 10), brings: Nothing)])]"#,
            "no range holds 11–12 of the 2d6",
        ),
        (
            r#"checks: [(id: "omen", dice: "d2", rows: [(range: (1, 2), brings: Lose("raton", "1"))])]"#,
            "did you mean \"ration\"",
        ),
        (r#"checks: [(id: "encounter", dice: "d6")]"#, "say when something is met"),
        (r#"checks: [(id: "navigation", dice: "2d6", on: AtMost)]"#, "it takes one die"),
        (
            r#"checks: [(id: "navigation", dice: "d6", on: AtMost, when: EachWatch)]"#,
            "at Dawn, or Never",
        ),
        ("checks_per_day: 0", "a day needs one watch"),
    ] {
        let problems =
            land("classic", "grassland", 30, &format!("\n{fields}")).parse().unwrap_err();
        assert_says(&problems, why);
        assert_says(&problems, "stage.ron:3");
    }
}
