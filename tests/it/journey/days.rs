//! A day's dice: the montage's own, played out by the hour and never rerolled.

use hexwatch::{
    prelude::*,
    rules::{
        dice::Seeded,
        montage::{Stretch, Travel},
    },
};
use serde_json::{Value, json};

use super::{DAY, HOUR, Trek, card, journey, line, march, truth};
use crate::support::{Play, Sheet, assert_says, now, pass};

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
