//! Dice, through the public API.

use hexwatch::rules::dice::{
    DiceError, DiceExpr, Die, FaceSource, FromRng, RollOptions, Scripted, Seeded, roll,
};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::json;

use crate::support::{for_all, seeded};

fn faces(mut dice: impl FaceSource, die: Die, count: usize) -> Vec<u32> {
    (0..count).map(|_| dice.face(die)).collect()
}

fn script(die: Die, faces: &[u32]) -> Scripted {
    Scripted::new(Seeded::new(0)).with(die, faces.iter().copied()).unwrap()
}

/// Saves and replays depend on these faces: a change here needs a new save version.
#[test]
fn seeded_faces_are_pinned() {
    assert_eq!(faces(Seeded::new(1), Die::D20, 8), [17, 15, 3, 15, 4, 12, 20, 11]);
    let weather = Seeded::stream(1, "weather", 7);
    assert_eq!(faces(weather, Die::D100, 6), [44, 7, 90, 32, 89, 95]);
}

#[test]
fn streams_differ_by_seed_purpose_and_owner() {
    let first = |seed, purpose, owner| faces(Seeded::stream(seed, purpose, owner), Die::D100, 8);
    for other in [first(2, "a", 2), first(1, "b", 2), first(1, "a", 1), first(2, "a", 1)] {
        assert_ne!(first(1, "a", 2), other);
    }
}

#[test]
fn a_saved_source_goes_on_where_it_left_off() {
    let mut dice = Seeded::new(5);
    faces(&mut dice, Die::D6, 3);
    let loaded: Seeded = ron::from_str(&ron::to_string(&dice).unwrap()).unwrap();
    assert_eq!(faces(loaded, Die::D20, 9), faces(dice, Die::D20, 9));
}

#[test]
fn a_stuck_generator_does_not_hang() {
    let stuck: Seeded = ron::from_str("(s: (0, 0, 0, 0))").unwrap();
    assert_eq!(faces(stuck, Die::D20, 2), [1, 1]);
}

#[test]
fn the_callers_generator_can_throw_the_dice() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
    assert_eq!(faces(FromRng(&mut rng), Die::D12, 9), faces(Seeded::new(9), Die::D12, 9));
}

#[test]
fn a_die_that_is_not_due_takes_nothing_from_the_stream() {
    let (mut quick, mut plain) = (Seeded::new(4), FromRng(Xoshiro256PlusPlus::seed_from_u64(4)));
    for face in faces(Seeded::new(5), Die::D6, 500) {
        assert_eq!(quick.face_if(face > 3, Die::D100), plain.face_if(face > 3, Die::D100));
    }
}

#[test]
fn every_face_is_about_as_likely() {
    let mut counts = [0_u32; 20];
    for face in faces(Seeded::new(3), Die::D20, 40_000) {
        counts[face as usize - 1] += 1;
    }
    // Four standard deviations.
    assert!(counts.iter().all(|count| count.abs_diff(2_000) < 175), "{counts:?}");
}

#[test]
fn scripts_loop_and_other_dice_fall_back() {
    let mut dice = script(Die::D4, &[3, 1]).with(Die::D4, [2]).unwrap();
    assert_eq!(faces(&mut dice, Die::D4, 5), [3, 1, 2, 3, 1]);
    assert_eq!(faces(dice, Die::D20, 5), faces(Seeded::new(0), Die::D20, 5));
}

#[test]
fn impossible_dice_and_scripts_are_refused() {
    let refusal = |faces: &[u32]| {
        let dice = Scripted::new(Seeded::new(0));
        dice.with(Die::D6, faces.to_vec()).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[2, 7]), "a d6 has no face 7; its faces are 1 to 6");
    assert_eq!(refusal(&[0]), "a d6 has no face 0; its faces are 1 to 6");
    assert_eq!(refusal(&[]), "the script for the d6 has no faces");
    assert_eq!(Die::new(0), Err(DiceError::NoSides));
    assert!(ron::from_str::<Die>("0").is_err());
}

#[test]
fn advantage_and_disadvantage_choose_a_face_or_cancel() {
    for (advantage, disadvantage, thrown, kept) in [
        (false, false, vec![9], 9),
        (true, false, vec![9, 14], 14),
        (false, true, vec![9, 14], 9),
        (true, true, vec![9], 9),
    ] {
        let options = RollOptions { advantage, disadvantage, ..Default::default() };
        let result = roll(Die::D20, options, &mut script(Die::D20, &[9, 14]));
        assert_eq!((result.rolls, result.roll), (thrown, kept));
    }
}

#[test]
fn success_needs_a_target_and_zero_is_one() {
    let success = |modifier, versus| {
        let options = RollOptions { modifier, versus, ..Default::default() };
        roll(Die::D20, options, &mut script(Die::D20, &[3])).success
    };
    assert_eq!(success(0, None), None);
    assert_eq!(success(-3, Some(0)), Some(true));
    assert_eq!(success(-4, Some(0)), Some(false));
    assert_eq!(success(i32::MAX, Some(i32::MAX)), Some(true));
}

#[test]
fn a_roll_echoes_only_the_options_given() {
    let options = RollOptions { name: Some("Luck".into()), modifier: 2, ..Default::default() };
    let result = roll(Die::D8, options, &mut script(Die::D8, &[5]));
    assert_eq!(result.total(), 7);
    assert_eq!(
        json!(result),
        json!({"options": {"name": "Luck", "modifier": 2}, "sides": 8, "rolls": [5], "roll": 5})
    );
}

#[test]
fn expressions_are_read_and_know_their_range() {
    for (text, shown, min, max) in [
        ("2d8*10", "2d8*10", 20, 160),
        ("2d8×10", "2d8*10", 20, 160),
        ("10 x 2D8", "2d8*10", 20, 160),
        ("1d4+1", "1d4+1", 2, 5),
        ("d%", "1d100", 1, 100),
        (" d12 + d8 ", "1d12+1d8", 2, 20),
        ("3", "3", 3, 3),
        ("-2 - d6*2", "-2-1d6*2", -14, -4),
    ] {
        let expr: DiceExpr = text.parse().unwrap();
        assert_eq!((expr.to_string().as_str(), expr.min(), expr.max()), (shown, min, max));
    }
    let expr: DiceExpr = ron::from_str(r#""2d8*10-1""#).unwrap();
    assert_eq!(expr.roll(&mut script(Die::D8, &[3, 4])), 69);
}

#[test]
fn bad_expressions_say_what_is_wrong() {
    for (text, reason) in [
        ("", "a number is missing"),
        ("2d", "a number is missing"),
        ("1d4+", "a number is missing"),
        ("1d0", "at least one side"),
        ("0d6", "1 to 1000 dice, not 0"),
        ("1001d6", "1 to 1000 dice, not 1001"),
        ("1d6*99999999999999999999", "is more than 1000000"),
        ("1d6*1d6", "\"1d6\" is not a whole number"),
        ("1 2", "is not a whole number"),
        (&["1"; 17].join("+"), "more than 16 terms"),
    ] {
        let message = text.parse::<DiceExpr>().unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn the_largest_expression_does_not_overflow() {
    let expr: DiceExpr = ["1000d1000000*1000000"; 16].join("+").parse().unwrap();
    assert_eq!(expr.max(), 16_000_000_000_000_000);
    assert!(expr.roll(&mut Seeded::new(1)) > expr.min());
}

proptest! {
    #![proptest_config(seeded(2_048))]

    #[test]
    fn any_die_shows_one_of_its_faces(seed: u64, sides in prop_oneof![1..9_u32, 1..=u32::MAX]) {
        let die = Die::new(sides).unwrap();
        prop_assert!(die.has_face(Seeded::new(seed).face(die)));
    }
}

#[test]
fn what_parses_round_trips_and_rolls_in_range() {
    let loose = "([-+−]?[0-9]{0,2}(d[0-9%]{0,2})?([*×é][0-9])?){1,3}";
    let sound = "[1-9]?d([1-9][0-9]?|%)([*×][1-9])?([-+−][1-9](d[1-9])?){0,2}";
    for_all(2_048, (any::<u64>(), prop_oneof![loose, sound]), |(seed, text), tally| {
        let parsed = text.parse::<DiceExpr>();
        tally.count(parsed.is_ok());
        if let Ok(expr) = parsed {
            prop_assert!((expr.min()..=expr.max()).contains(&expr.roll(&mut Seeded::new(seed))));
            prop_assert_eq!(expr.to_string().parse(), Ok(expr));
        }
        Ok(())
    });
}
