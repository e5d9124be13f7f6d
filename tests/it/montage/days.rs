//! Checks, days and montages, and the words for them.

use hexwatch::rules::dice::{Die, Scripted, Seeded};
use hexwatch::rules::montage::{
    self, Montage, Navigator, StopReason, Stretch, Travel, TravelRules,
};
use proptest::prelude::*;
use serde_json::json;

use crate::support::seeded;

fn dice(scripts: &[(Die, &[u32])]) -> Scripted {
    scripts.iter().fold(Scripted::new(Seeded::new(0)), |dice, (die, faces)| {
        dice.with(*die, faces.to_vec()).unwrap()
    })
}

fn travel(pace: &str, speed: &str) -> Travel<'static> {
    let rules = TravelRules::standard();
    Travel::at(rules, rules.pace(pace).unwrap(), rules.speed(speed).unwrap())
}

/// The d20s of a day on which nothing happens at the default DCs.
const QUIET: [u32; 7] = [15, 1, 2, 3, 4, 5, 6];

#[test]
fn the_pace_changes_the_dc_and_the_distance() {
    for (pace, speed, d4, success, distance) in [
        ("slow", "walk", 2, true, 0),
        ("slow", "boat", 3, true, 2),
        ("normal", "boat", 1, false, 2),
        ("fast", "walk", 2, false, 1),
        ("fast", "boat", 3, false, 3),
    ] {
        let mut dice = dice(&[(Die::D20, &[5]), (Die::D4, &[d4])]);
        let check = travel(pace, speed).navigation_check(false, &mut dice);
        assert_eq!((check.success, check.distance), (success, distance), "{pace} {speed}");
    }
}

#[test]
fn a_lost_party_has_a_direction_even_when_it_does_not_move() {
    let mut dice = dice(&[(Die::D20, &[4]), (Die::D4, &[1]), (Die::D6, &[5])]);
    let check = travel("slow", "walk").navigation_check(false, &mut dice);
    assert_eq!(check.direction_index(), Some(4));
    assert_eq!(
        json!(check),
        json!({
            "rolls": [
                {"options": {"name": "Navigation Check", "versus": 5},
                 "sides": 20, "rolls": [4], "roll": 4, "success": false},
                {"options": {"name": "Pace"}, "sides": 4, "rolls": [1], "roll": 1},
                {"options": {"name": "Direction"}, "sides": 6, "rolls": [5], "roll": 5},
            ],
            "startedLost": false, "pace": "slow", "speed": "walk", "paceMod": -5,
            "success": false, "lost": true, "distance": 0, "direction": "SW", "becameLost": true,
        })
    );
}

#[test]
fn at_most_one_change_of_bearings_is_written() {
    for (started_lost, face, expected) in [
        (false, 10, None),
        (false, 9, Some("becameLost")),
        (true, 9, Some("stillLost")),
        (true, 10, Some("becameFound")),
    ] {
        let mut dice = dice(&[(Die::D20, &[face])]);
        let check = json!(Travel::default().navigation_check(started_lost, &mut dice));
        for key in ["becameLost", "stillLost", "becameFound"] {
            assert_eq!(check.get(key), (expected == Some(key)).then_some(&json!(true)));
        }
    }
}

#[test]
fn an_encounter_is_its_d100_or_false() {
    let mut dice = dice(&[(Die::D20, &[9, 10]), (Die::D100, &[42])]);
    let miss = json!(montage::encounter_check(&mut dice));
    assert_eq!((&miss["encounter"], miss.get("tableRoll")), (&json!(false), None));
    let hit = json!(montage::encounter_check(&mut dice));
    assert_eq!((&hit["encounter"], &hit["tableRoll"]["roll"]), (&json!(42), &json!(42)));
}

#[test]
fn the_weather_follows_its_table() {
    let check = |face| montage::weather_check(&mut dice(&[(Die::D20, &[face])]));
    let names = [5, 6, 15, 16, 20].map(|face| check(face).name);
    assert_eq!(names, ["none", "light", "medium", "heavy", "torrent"]);
    assert_eq!(
        json!(check(19).effect),
        json!({"min": 16, "max": 19, "name": "heavy", "effects": "Sight is limited to 150 feet."})
    );
}

#[test]
fn quiet_days_complete_the_montage() {
    let montage = montage::montage(&mut dice(&[(Die::D20, &QUIET)]));
    assert_eq!((montage.completed, montage.distance), (true, 21));
    assert_eq!(montage.days[0], montage::day(&mut dice(&[(Die::D20, &QUIET)])));
    assert_eq!(montage.readout().narrate(None, None), "Days 1–21: 21 hexes.");
}

#[test]
fn a_stop_on_the_last_day_gives_every_reason_and_is_not_completed() {
    let mut dice = dice(&[(Die::D20, &[15, 12, 1, 12, 1, 20, 1]), (Die::D100, &[7, 70])]);
    let montage = Travel::default().montage(Stretch::new(1).unwrap().lost(true), &mut dice);
    assert!(!montage.completed);
    assert_eq!(
        json!(montage.reasons_for_stopping),
        json!(["Became Found", "Encounter(s)", "Weather"])
    );
    assert_eq!(
        montage.days[0].narrate(TravelRules::standard()),
        "Day 1: 1 hex on foot at a normal pace. \
         Stopped by encounters (7, 70) and the weather. Found the way again."
    );
}

#[test]
fn the_readout_and_narration_give_the_totals_and_the_last_day() {
    let quiet = [2, 15, 1, 2, 3, 4, 5, 6];
    let d20 = [quiet, quiet, [3, 1, 1, 18, 2, 7, 8, 9]].concat();
    let mut dice = dice(&[(Die::D20, &d20), (Die::D4, &[4]), (Die::D6, &[2]), (Die::D100, &[85])]);
    let mut travel = travel("slow", "walk");
    travel.navigator.advantage = true;
    let readout = travel.montage(Stretch::default().after(30).unwrap(), &mut dice).readout();
    let written = json!({
        "completed": false, "lost": true, "days": 3, "dayNum": 33, "distance": "3 Hexes",
        "reason for stopping": ["Encounter(s)"],
        "nav rolls": ["3+ Navigation Check", "4 Pace", "2 Direction"],
        "encounter rolls": [1, 18, 2], "encounters": [85], "weather rolls": [7, 8, 9],
    });
    assert_eq!(json!(readout), written);
    assert_eq!(readout, serde_json::from_value(written).unwrap());
    assert_eq!(
        readout.narrate(Some(travel.pace), Some(travel.speed)),
        "Days 31–33: 3 hexes on foot at a slow pace. Stopped by an encounter (85). Lost."
    );
}

#[test]
fn absurd_stretches_are_refused() {
    assert!(Stretch::new(0).is_err());
    assert!(Stretch::new(Stretch::MAX_DAYS + 1).is_err());
    assert!(Stretch::default().after(u32::MAX).is_err());
}

prop_compose! {
    fn any_travel()(
        pace in prop::sample::select(&["slow", "normal", "fast"][..]),
        speed in prop::sample::select(&["walk", "boat"][..]),
        modifier in prop_oneof![9 => -5..9, 1 => Just(i32::MIN), 1 => Just(i32::MAX)],
        advantage: bool,
        disadvantage: bool,
        navigation_dc in prop_oneof![9 => 0..25, 1 => Just(i32::MIN), 1 => Just(i32::MAX)],
        encounter_dc in 15..23,
    ) -> Travel<'static> {
        let mut travel = travel(pace, speed);
        travel.navigator = Navigator { modifier, advantage, disadvantage };
        travel.navigation_dc = navigation_dc;
        travel.encounter_dc = encounter_dc;
        travel
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn totals_agree_with_the_records(travel in any_travel(), days in 1..30_u32, lost: bool, seed: u64) {
        let stretch = Stretch::new(days).unwrap().lost(lost);
        let (mut for_totals, mut for_records) = (Seeded::new(seed), Seeded::new(seed));
        let totals = travel.totals(stretch, &mut for_totals);
        let readout = travel.montage(stretch, &mut for_records).readout();
        let stopped_by = |reason| readout.reasons_for_stopping.contains(&reason);

        prop_assert_eq!(for_totals, for_records);
        prop_assert_eq!(
            (totals.days, totals.distance, totals.lost, totals.completed()),
            (readout.days, readout.distance, readout.lost, readout.completed)
        );
        prop_assert_eq!(usize::from(totals.encounters), readout.encounters.len());
        prop_assert_eq!(totals.became_found, stopped_by(StopReason::BecameFound));
        prop_assert_eq!(totals.stopped_by_weather, stopped_by(StopReason::Weather));
    }

    #[test]
    fn records_survive_json_and_ron(travel in any_travel(), lost: bool, seed: u64) {
        let (rules, mut dice) = (TravelRules::standard(), Seeded::new(seed));
        let mut montage = travel.montage(Stretch::new(2).unwrap().lost(lost), &mut dice);
        montage.meet_creatures(rules, rules.land("swamp").unwrap(), &mut dice);
        let from_ron: Montage = ron::from_str(&ron::to_string(&montage).unwrap()).unwrap();
        let from_json: Montage = serde_json::from_value(json!(montage)).unwrap();
        prop_assert_eq!(&from_ron, &montage);
        prop_assert_eq!(&from_json, &montage);
    }
}
