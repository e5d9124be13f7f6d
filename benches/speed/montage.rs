//! A montage's day on one core, beside the bare generator and the full records.

use std::hint::black_box;

use hexwatch::rules::dice::{Die, FaceSource, Seeded};
use hexwatch::rules::montage::{Stretch, Travel, TravelRules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::table::{Figure, Goal, row};
use crate::timing::{best_of, seconds};

const DAYS: u64 = 50_000;

pub fn run() {
    let rules = TravelRules::standard();
    let mut jungle = Travel::default().through(rules.land("jungle").expect("a standard terrain"));
    jungle.pace = rules.pace("fast").expect("a standard pace");
    jungle.navigator.advantage = true;
    let aim = Goal::NONE.or_under(Figure::Seconds(1.0 / 30e6));
    for (name, travel) in [
        ("a montage day, totals only", Travel::default()),
        ("the same in jungle, fast, with advantage", jungle),
    ] {
        let mut counted = Counting(Seeded::new(1), 0);
        let days = roll_totals(travel, &mut counted);
        let generator = each_day(|| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
            black_box((0..black_box(counted.1)).fold(0, |sum, _| sum ^ rng.next_u64()));
            days
        });
        let totals = each_day(|| roll_totals(travel, &mut Seeded::new(1)));
        row(name, totals, ("the bare generator, for as many dice", generator), aim);
    }
    let travel = Travel::default();
    let records = each_day(|| {
        let mut dice = Seeded::new(1);
        until(DAYS / 10, || {
            black_box(travel.montage(Stretch::default(), &mut dice)).days.len() as u64
        })
    });
    let totals = each_day(|| roll_totals(travel, &mut Seeded::new(1)));
    row("a montage day with every roll on record", records, ("totals only", totals), Goal::NONE);
}

struct Counting(Seeded, u64);

impl FaceSource for Counting {
    fn face(&mut self, die: Die) -> u32 {
        self.1 += 1;
        self.0.face(die)
    }
}

fn roll_totals(travel: Travel, dice: &mut impl FaceSource) -> u64 {
    until(DAYS, || black_box(black_box(&travel).totals(Stretch::default(), dice)).days.into())
}

/// Rolls montages until they add up to `wanted` days, and gives the days rolled.
fn until(wanted: u64, mut montage: impl FnMut() -> u64) -> u64 {
    let mut days = 0;
    while days < wanted {
        days += montage();
    }
    days
}

/// The time of a day, where a run gives the days that it rolled.
fn each_day(mut run: impl FnMut() -> u64) -> Figure {
    Figure::Seconds(best_of(60, || {
        let mut days = 0;
        seconds(|| days = run()) / days as f64
    }))
}
