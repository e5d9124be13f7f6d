//! A long campaign is kept whole.

use crate::{
    journey::{DAY, Trek},
    support::{Play, assert_says, duel, pass, reloaded, saved},
};

#[test]
fn the_first_day_outlasts_hundreds_and_spent_dice_do_not() {
    let mut game = Trek::over(&["......"]).start();
    for _ in 0..45 {
        game.ok("travel 5,0\ntravel 0,0");
    }
    pass(&mut game, 5 * DAY, DAY);
    let save = saved(&mut game);
    assert!(save.matches(" s: (").count() < 20, "spent streams of dice are stored");
    let mut game = reloaded(&mut game);
    let journals = crate::support::journals(&mut game, "red");
    let journey = game.ok("as red journey");
    assert_eq!(journey["days"][0]["index"], 1);
    assert!(journey["days"].as_array().unwrap().len() > 450);
    assert_eq!(journey["trail"].as_array().unwrap().len(), 451);
    assert_eq!(journals[0].matches("enters grassland at 1,0").count(), 90);
}

#[test]
fn a_name_too_long_to_keep_is_refused_when_it_is_given() {
    assert_says(duel().refused(&format!("set Scout name {}", "x".repeat(99_000))), "at most");
}
