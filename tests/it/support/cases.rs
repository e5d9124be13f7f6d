//! Runs a property on seeded cases, and counts how many of its inputs the game took.

use std::cell::Cell;
use std::env;
use std::fmt::Debug;
use std::ops::Range;

use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

/// A number from the environment.
pub fn asked_for(variable: &str) -> Option<u64> {
    env::var(variable).ok().map(|value| value.parse().expect(variable))
}

/// The seed of every property and fuzzer.
pub fn seed() -> u64 {
    asked_for("HEXWATCH_FUZZ_SEED").unwrap_or(1)
}

/// Has a property test try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    let cases = asked_for("HEXWATCH_CASES").map_or(cases, |cases| cases as u32);
    let rng_seed = RngSeed::Fixed(seed());
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

/// A refused input tests next to nothing, so a test must notice when most are.
#[derive(Default)]
pub struct Tally {
    tried: Cell<usize>,
    accepted: Cell<usize>,
}

impl Tally {
    pub fn count(&self, is_accepted: bool) -> bool {
        self.tried.update(|tried| tried + 1);
        self.accepted.update(|accepted| accepted + usize::from(is_accepted));
        is_accepted
    }

    pub fn run(&self, game: &mut Game, line: &str) -> Result<Reply, Refusal> {
        let outcome = game.run(line);
        self.count(outcome.is_ok());
        outcome
    }

    /// Gives how many lines were accepted.
    pub fn run_all(&self, game: &mut Game, script: &[String]) -> usize {
        script.iter().filter(|line| self.run(game, line).is_ok()).count()
    }

    /// Prints the counts, and says whether at least this percentage was accepted.
    pub fn reaches(&self, percent: usize, what: &str) -> bool {
        let (tried, accepted) = (self.tried.get(), self.accepted.get());
        println!("{what}: {tried} tried, {accepted} accepted");
        accepted > 0 && accepted * 100 >= tried * percent
    }

    #[track_caller]
    pub fn assert_fair(&self) {
        assert!(self.reaches(33, "inputs"), "under a third of the inputs were accepted");
    }
}

/// Checks a property, which must accept a fair share of what it counts.
#[track_caller]
pub fn for_all<T: Debug>(
    cases: u32,
    inputs: impl Strategy<Value = T>,
    property: impl Fn(T, &Tally) -> TestCaseResult,
) {
    let tally = Tally::default();
    if let Err(failure) = TestRunner::new(seeded(cases)).run(&inputs, |it| property(it, &tally)) {
        panic!("{failure}");
    }
    tally.assert_fair();
}

/// One script in four is `long`, to reach deep. The rest are a quarter of that, to try more starts.
pub fn scripts<T: Debug>(
    step: impl Strategy<Value = T> + Clone,
    long: Range<usize>,
) -> impl Strategy<Value = Vec<T>> {
    prop_oneof![3 => vec(step.clone(), long.start / 4..long.end / 4 + 1), 1 => vec(step, long)]
}

/// Whether a case also takes the steps that start the program, which cost more than all the rest.
pub fn now_and_then() -> impl Strategy<Value = bool> {
    proptest::bool::weighted(0.25)
}
