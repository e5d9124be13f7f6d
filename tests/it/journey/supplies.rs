//! Food, water, sleep and exhaustion.

use hexwatch::prelude::*;

use super::{HOUR, Trek, card, journey, line, march, truth};
use crate::support::{Play, ReadTokens, assert_says};

fn stocked(trek: Trek, food: u32, water: u32) -> Game {
    let mut game = Trek { party: "supplies: true", ..trek }.start();
    game.ok(&format!("item Porter ration {food}\nitem Porter water {water}"));
    game
}

#[test]
fn each_member_has_a_ration_and_a_gallon_a_day_from_the_common_stock() {
    let mut game = stocked(line(), 19, 17);
    game.ok("travel 9,0 for 3");
    let known = journey(&mut game, "red");
    assert_eq!([&known["food"], &known["water"]], [13, 11]);
    game.ok("party supplies false\ntravel for 2");
    assert_eq!(journey(&mut game, "red")["food"], 13);
}

#[test]
fn lacking_either_costs_one_level_and_a_nights_sleep_with_both_removes_one() {
    for (food, water, lack) in
        [(0, 9, "no ration."), (9, 0, "no water."), (0, 0, "no ration or water.")]
    {
        let mut game = stocked(line(), food, water);
        assert_says(&game.ok("travel 9,0")["reasons"][0]["text"], lack);
        assert_eq!(game.stat("Guide", "exhaustion"), 1);
        game.ok("item Guide ration 9\nitem Guide water 9\nduty Porter 1 wait for 2400");
        march(&mut game, "", 1);
        assert_eq!(["Guide", "Porter"].map(|member| game.stat(member, "exhaustion")), [0, 1]);
    }
}

#[test]
fn a_night_by_a_river_fills_the_waterskins() {
    let map = "orientation: Pointy, rivers: [[(1, 0), (2, 0)]]";
    let mut game = stocked(Trek { map, ..line() }, 9, 0);
    assert_eq!(game.ok("travel 9,0 for 1")["asking"], false);
    assert_eq!(game.carried("Guide", "water"), 5);
}

#[test]
fn the_levels_of_exhaustion_add_up() {
    let at_level = |level: i32| {
        let mut game = line().start();
        game.ok(&format!("stat Guide exhaustion {level}\ntravel 9,0 for 0\ntick {}", 12 * HOUR));
        game
    };
    let mut game = at_level(1);
    assert_eq!(card(&mut game, 1)["navigation"]["rolls"][0]["options"]["disadvantage"], true);
    assert_eq!(truth(&mut game), (1, 0));

    let mut game = at_level(2);
    assert_eq!(truth(&mut game), (0, 0));
    assert_eq!(game.ok("route 1,0\ntravel")["turn"], 30 * HOUR);

    assert_eq!(at_level(3).stat("Guide", "disadvantage.saves"), 1);
    assert_eq!([3, 4].map(|level| at_level(level).stat("Guide", "hp")), [20, 10]);

    let mut game = at_level(5);
    assert_eq!(
        game.effects("Guide"),
        "Exhaustion 1 Exhaustion 2 Exhaustion 3 Exhaustion 4 Exhaustion 5"
    );
    assert_eq!(game.ok("route 1,0\ntravel")["turn"], 60 * HOUR);

    let mut game = at_level(6);
    assert_says(game.log("red"), "Guide dies of exhaustion.");
    assert_eq!((game.stat("Guide", "hp"), truth(&mut game)), (0, (1, 0)));
    assert_eq!(journey(&mut game, "GM")["navigator"], "Porter");
}

#[test]
fn foraging_is_a_check_against_the_lands_dc() {
    for (modifier, haul) in [(14, 15..=20), (-6, 0..=0)] {
        let mut game = line().start();
        game.ok(&format!(
            "stat Porter skills.sur.mod {modifier}\nstart Porter forage\ntick {}",
            4 * HOUR
        ));
        assert_says(game.figures("red"), "against DC 15");
        assert!(
            ["ration", "water"].iter().all(|item| haul.contains(&game.carried("Porter", item)))
        );
    }
}

#[test]
fn those_who_lack_the_same_are_named_together_before_they_are_tired() {
    for (food, told) in [
        (0, "Guide and Porter have had no ration.\nGuide is at"),
        (1, "Porter has had no ration.\nPorter is at"),
    ] {
        let mut game = stocked(line(), food, 9);
        game.ok("travel 9,0");
        assert_says(game.log("red"), told);
    }
}

#[test]
fn the_party_is_asked_when_a_store_gets_low_and_again_at_the_last_of_it() {
    let mut game = stocked(line(), 40, 9);
    for (dawn, text) in
        [(2, "There is water for 2 more days."), (4, "There is not enough water for another day.")]
    {
        let reply = game.ok("travel 19,0");
        assert_eq!(
            (&reply["turn"], &reply["reasons"][0]["text"]),
            (&(dawn * super::DAY).into(), &text.into())
        );
        assert_eq!(game.stat("Guide", "exhaustion"), 0);
        game.ok("answer continue");
    }
}

#[test]
fn rain_fills_waterskins_as_far_as_they_hold() {
    let mut game = stocked(
        Trek { weather: Some(r#"(range: (1, 20), name: "drizzle", water: 1)"#), ..line() },
        40,
        9,
    );
    game.ok("travel 19,0 for 0\ntick 7300");
    assert_eq!(["Guide", "Porter"].map(|it| game.carried(it, "water")), [3, 9]);
    assert_says(game.log("red"), "Rain fills the waterskins.");
    game.ok("travel for 3");
    assert_eq!(game.carried("Guide", "water"), 6);
}
