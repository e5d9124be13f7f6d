//! A day's dice and miles: the montage's own, played out by the hour or on a paper map.

use hexwatch::prelude::*;
use hexwatch::rules::dice::Seeded;
use hexwatch::rules::montage::{Stretch, Travel};
use serde_json::{Value, json};

use super::{DAY, HOUR, Trek, card, journey, line, march, truth};
use crate::support::{Play, ReadTokens, assert_says, duel, now, pass};

const NO_TORRENT: &str =
    r#"(range: (1, 15), name: "fair"), (range: (16, 20), name: "heavy", sight_feet: 150)"#;

/// Wide enough that nothing comes near the edge, with encounters and a fallible Guide.
fn wilds() -> Trek {
    Trek { weather: Some(NO_TORRENT), encounter_dc: 18, modifier: 2, ..Trek::on_a_plain(16) }
}

/// The first days' cards, with only the keys that a montage has.
fn dice(game: &mut Game, days: usize) -> Vec<Value> {
    let of_day = |day| {
        let mut card = card(game, day);
        for check in card["encounters"].as_array_mut().unwrap() {
            check.as_object_mut().unwrap().remove("meeting");
        }
        card.as_object_mut().unwrap().retain(|key, _| key != "hexes" && key != "narration");
        card
    };
    (1..=days).map(of_day).collect()
}

#[test]
fn on_uniform_ground_the_dice_and_the_totals_are_the_montages() {
    let scene = Trek { map: "orientation: Flat", ..wilds() }.stage().scene();
    let mut days_lost = 0;
    for (seed, pace) in (0..9).zip(["slow", "normal", "fast"].into_iter().cycle()) {
        let mut game = Game::new(&scene, seed);
        game.ok(&format!("party pace {pace}"));
        march(&mut game, "32,16", 6);

        let rules = game.world().resource::<Rules>().travel().clone();
        let mut travel = Travel::new(&rules).unwrap().through(rules.land("grassland").unwrap());
        (travel.pace, travel.navigator.modifier) = (rules.pace(pace).unwrap(), 2);
        let (mut source, mut days, mut distance, mut lost) =
            (Seeded::new(seed), Vec::new(), 0, false);
        while days.len() < 6 {
            let done = days.len() as u32;
            let stretch = Stretch::new(6 - done).unwrap().after(done).unwrap().lost(lost);
            let montage = travel.montage(stretch, &mut source);
            (distance, lost) = (distance + montage.distance, montage.lost);
            days_lost += montage.days.iter().filter(|day| day.navigation.lost).count();
            days.extend(montage.days.iter().map(|day| serde_json::to_value(day).unwrap()));
        }
        assert_eq!(dice(&mut game, 6), days, "seed {seed}");
        let steps = journey(&mut game, "GM")["true_trail"].as_array().unwrap().len() - 1;
        assert_eq!(steps as u64, distance, "seed {seed}");
    }
    assert!(days_lost > 5);
}

#[test]
fn stopping_and_going_on_at_any_hour_changes_no_roll_and_charges_one_ration() {
    let scene = Trek { party: "supplies: true, pace: \"fast\"", ..wilds() }.stage().scene();
    let play = |stops: &[(i64, &str, i64)]| {
        let mut game = Game::new(&scene, 4);
        game.ok("item Porter ration 20\nitem Porter water 20\ntravel 32,16 for 0");
        for &(hour, how, pause) in stops {
            let wait = hour * HOUR - now(&game);
            pass(&mut game, wait, DAY);
            game.run("answer continue all").ok();
            game.ok(how);
            pass(&mut game, pause, DAY);
            game.run("answer continue all").ok();
            game.ok("travel for 0");
        }
        let rest = 3 * DAY - now(&game);
        pass(&mut game, rest, DAY);
        (dice(&mut game, 3), ["ration", "water"].map(|item| game.carried("Porter", item)))
    };
    let unbroken = play(&[]);
    assert_eq!(unbroken.1, [14, 14]);
    assert_eq!(play(&(0..72).map(|hour| (hour, "halt", 0)).collect::<Vec<_>>()), unbroken);
    assert_eq!(
        play(&[(3, "cancel Porter", HOUR), (23, "halt", 3 * HOUR), (40, "halt", 15 * HOUR)]),
        unbroken
    );
}

#[test]
fn play_stops_at_the_hour_of_each_encounter_with_a_creature_a_number_and_a_distance() {
    let mut game = Trek { encounter_dc: 1, ..line() }.start();
    game.ok("route 9,0");
    for (check, watch) in [0..6 * HOUR, 6 * HOUR..12 * HOUR, 12 * HOUR..DAY].into_iter().enumerate()
    {
        let reply = game.ok("travel");
        assert!(watch.contains(&now(&game)) && now(&game) > watch.start + 2, "{reply}");
        assert_eq!(reply["reasons"][0]["cause"], "encounter");
        assert_says(&reply["reasons"][0]["text"], " feet");
        let checks = card(&mut game, 1)["encounters"].clone();
        assert_eq!(checks.as_array().unwrap().len(), check + 1);
        assert_says(
            &reply["reasons"][0]["text"],
            checks[check]["meeting"]["creature"].as_str().unwrap(),
        );
        game.refused("travel");
        game.ok("answer continue");
    }
}

#[test]
fn ignoring_encounters_lasts_until_the_party_arrives() {
    let mut game = Trek { encounter_dc: 1, ..line() }.start();
    assert_eq!(game.ok("travel 2,0\nanswer ignore\ntravel")["arrived"], true);
    assert_eq!(game.ok("travel 4,0")["asking"], true);
}

#[test]
fn distance_accrues_by_daylight_and_is_kept_over_a_halt() {
    let mut game = line().start();
    game.ok(&format!("travel 9,0 for 0\ntick {}\nhalt\ntick {}", 9 * HOUR, DAY - 9 * HOUR));
    game.ok(&format!("travel for 0\ntick {}", 3 * HOUR - 1));
    assert_eq!(truth(&mut game), (0, 0));
    game.ok("tick 1");
    assert_eq!(truth(&mut game), (1, 0));
    game.ok(&format!("tick {}", 21 * HOUR));
    assert_eq!(truth(&mut game), (1, 0));
    assert_eq!(
        game.ok("travel"),
        json!({"turn": 9 * DAY + 3 * HOUR, "at": [9, 0], "arrived": true, "asking": false, "reasons": []})
    );
}

#[test]
fn a_change_of_pace_keeps_the_d20_and_rolls_each_paces_die_once() {
    let mut game = Trek { weather: Some(NO_TORRENT), ..line() }.start();
    game.ok("travel 9,0 for 0\ntick 100");
    let mut at_pace = |pace: &str| {
        game.ok(&format!("party pace {pace}"));
        card(&mut game, 1)
    };
    let cards = ["normal", "fast", "slow", "fast", "slow", "normal"].map(&mut at_pace);
    assert_eq!([&cards[3], &cards[4], &cards[5]], [&cards[1], &cards[2], &cards[0]]);
    let rolls = |at: usize| &cards[at]["navigation"]["rolls"];
    assert_eq!(rolls(1)[0]["rolls"], rolls(0)[0]["rolls"]);
    assert_eq!(
        [0, 1, 2].map(|at| rolls(at)[0]["options"]["versus"].as_i64().unwrap()),
        [10, 15, 5]
    );
    assert_eq!(rolls(1)[1]["sides"], 4);
}

#[test]
fn going_on_or_changing_pace_on_harder_ground_keeps_the_mornings_dc() {
    let roads = "orientation: Pointy, roads: [[(0, 0), (1, 0)]]";
    let mut game = Trek { map: roads, ..Trek::over(&["......"]) }.start();
    game.ok(&format!("travel 5,0 for 0\ntick {}", 10 * HOUR));
    assert_eq!(truth(&mut game), (1, 0));
    for (line, dc) in
        [("halt\ntravel for 0", -5), ("route 4,0", -5), ("party pace fast", 0), ("route 0,0", 0)]
    {
        game.ok(line);
        assert_eq!(card(&mut game, 1)["navigation"]["rolls"][0]["options"]["versus"], dc, "{line}");
    }
}

#[test]
fn torches_and_spells_run_out_on_the_road() {
    let mut game = line().start();
    game.ok("grant Guide Torch\ngrant Porter Invisibility for 20000\ntravel 9,0 for 1");
    assert_eq!([game.effects("Guide"), game.effects("Porter")], ["", "Invisibility"]);
    game.ok("travel for 1");
    assert_eq!(game.effects("Porter"), "");
}

#[test]
fn a_day_on_foot_is_ten_miles_whatever_the_scale() {
    for (miles, hexes) in [(5, 12), (6, 10), (10, 6), (20, 3)] {
        let mut game = line().start();
        game.ok(&format!("map yard miles {miles}"));
        march(&mut game, "19,0", 6);
        assert_eq!(truth(&mut game), (hexes, 0), "with hexes of {miles} miles");
    }
}

#[test]
fn a_speed_in_hexes_ignores_the_scale() {
    let mut game = line().start();
    game.ok(r#"define "(travel: (speeds: [(id: ""walk"", hexes: 1)]))""#);
    game.ok("map yard miles 5");
    march(&mut game, "19,0", 3);
    assert_eq!(truth(&mut game), (3, 0));
}

#[test]
fn the_clock_and_the_cards_agree_on_the_day_after_midnight() {
    let mut game = line().start();
    game.ok(&format!("travel 19,0 for 1\ntick {}", 20 * HOUR));
    let view = game.ok("as red view")["view"].take();
    assert_eq!((&view["day"], &view["time"]), (&2.into(), &"02:00".into()));
    assert_eq!(journey(&mut game, "red")["days"][1]["index"], 2);
}

#[test]
fn a_member_who_leaves_still_eats_and_takes_hours_over_a_hex() {
    let mut game = Trek { party: "supplies: true", ..line() }.start();
    game.ok("item Guide ration 9\nitem Guide water 9\nitem Porter ration 9\nitem Porter water 9");
    game.ok("party leave Porter\nas red move Porter 1,0");
    assert_eq!(now(&game), DAY / 2);
    game.ok(&format!("tick {}", 2 * DAY - now(&game)));
    assert_eq!(
        (game.show("Porter")["at"][0].take(), game.carried("Porter", "ration")),
        (1.into(), 7)
    );
}

#[test]
fn a_lone_step_that_is_cut_short_goes_on_from_there() {
    let mut game = Trek { encounter_dc: 1, ..line() }.start();
    game.ok("party leave Porter");
    let mut tries = 1;
    while game.ok("as red move Porter 1,0")["arrived"] == false {
        game.ok("answer continue");
        tries += 1;
    }
    assert!(tries > 1);
    assert_eq!(now(&game), DAY / 2);
}

#[test]
fn its_days_are_the_montages_and_each_carries_on_from_the_last() {
    let (mut game, mut dice) = (duel(), Seeded::new(1));
    let mut travel = Travel::default();
    (travel.encounter_dc, travel.navigator.modifier) = (20, -2);
    let (mut done, mut lost) = (0, false);
    for _ in 0..8 {
        let stretch = Stretch::new(5).unwrap().after(done).unwrap().lost(lost);
        let montage = travel.montage(stretch, &mut dice);
        (done, lost) = (done + montage.days.len() as u32, montage.lost);
        assert_eq!(
            game.ok("montage 5 encounter 20 modifier -2"),
            json!({"lost": lost, "reasons": montage.reasons_for_stopping, "days": montage.days})
        );
        assert_eq!(now(&game), i64::from(done) * DAY);
    }
}

#[test]
fn lights_and_work_run_on_the_same_clock() {
    let mut game = duel();
    game.ok("grant Scout Torch\nstart Scout train name archery\nmontage 1");
    assert_eq!((game.effects("Scout").as_str(), game.stat("Scout", "training.archery")), ("", 600));
}

#[test]
fn a_montage_that_makes_no_sense_is_refused() {
    let mut game = duel();
    for (line, cause) in [
        ("montage 3 pace gallop", "gallop"),
        ("montage 3 terrain moon", "moon"),
        ("montage 3 advantge", "did you mean \"advantage\"?"),
        ("montage 99999999999", "days"),
    ] {
        assert_says(game.refused(line), cause);
    }
    assert!(matches!(game.run_as("Scout", "montage 1"), Err(Refusal::Forbidden(_))));
}
