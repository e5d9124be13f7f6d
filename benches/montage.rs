//! Days a second on one core: totals only, beside the bare generator and the full records.
//!
//! `cargo bench --no-default-features --bench montage`

use std::hint::black_box;
use std::time::{Duration, Instant};

use hexwatch::rules::dice::{Die, FaceSource, Seeded};
use hexwatch::rules::montage::{Stretch, Travel, TravelRules};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

const RUNS: usize = 9;
const DAYS: u64 = 2_000_000;
/// Full records are much slower, so they get fewer days.
const RECORDED_DAYS: u64 = 50_000;

fn main() {
    let rules = TravelRules::standard();
    let mut jungle = Travel::default().through(rules.land("jungle").expect("a standard terrain"));
    jungle.pace = rules.pace("fast").expect("a standard pace");
    jungle.navigator.advantage = true;
    let mut quiet = Travel::default();
    quiet.encounter_dc = 21;

    println!("Million days a second, best of {RUNS} runs.");
    println!(
        "{:<26}{:>9}{:>11}{:>8}{:>9}{:>18}{:>16}",
        "", "dice/day", "generator", "totals", "records", "totals/generator", "totals/records"
    );
    compare("defaults", Travel::default());
    compare("jungle, fast, advantage", jungle);
    compare("no encounters", quiet);
}

fn compare(name: &str, travel: Travel) {
    let (days, draws) = count_draws(travel);
    let generator = best_rate(|| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
        black_box((0..black_box(draws)).fold(0, |sum, _| sum ^ rng.next_u64()));
        days
    });
    let totals = best_rate(|| roll_totals(travel, &mut Seeded::new(1)));
    let records = best_rate(|| {
        let mut dice = Seeded::new(1);
        until(RECORDED_DAYS, || {
            let montage = black_box(&travel).montage(Stretch::default(), &mut dice);
            black_box(montage).days.len() as u64
        })
    });
    println!(
        "{name:<26}{:>9.1}{generator:>11.1}{totals:>8.1}{records:>9.2}{:>18.2}{:>16.0}",
        draws as f64 / days as f64,
        totals / generator,
        totals / records,
    );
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

/// The days of one totals run, and the numbers that it draws from the generator.
fn count_draws(travel: Travel) -> (u64, u64) {
    struct Counting(Seeded, u64);

    impl FaceSource for Counting {
        fn face(&mut self, die: Die) -> u32 {
            self.1 += 1;
            self.0.face(die)
        }
    }

    let mut dice = Counting(Seeded::new(1), 0);
    (roll_totals(travel, &mut dice), dice.1)
}

/// Million days a second in the fastest run, where a run gives the days that it rolled.
fn best_rate(mut run: impl FnMut() -> u64) -> f64 {
    let (mut days, mut best) = (0, Duration::MAX);
    for _ in 0..RUNS {
        let start = Instant::now();
        days = run();
        best = best.min(start.elapsed());
    }
    days as f64 / best.as_secs_f64() / 1e6
}
