//! The montage on the game's clock.

use hexwatch::{
    prelude::*,
    rules::{
        dice::Seeded,
        montage::{Stretch, Travel},
    },
};
use serde_json::json;

use super::DAY;
use crate::support::{Play, Sheet, assert_says, duel, now};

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
