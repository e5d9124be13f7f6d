//! Runs a fuzzer's rounds, and keeps the files of those that fail.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::mutate::{Rng, mutated};
use crate::support::{Tally, TestDir, asked_for, seed};

const MIN_PERCENT: usize = 10;
const HANG: Duration = Duration::from_secs(120);

/// A kind of input, and one round of it.
pub type Kind<'a> = (&'a str, &'a dyn Fn(&mut Round));

pub struct Round<'a> {
    pub rng: Rng,
    /// Every input is written here before it is tried, so that it outlasts a hang or an abort.
    pub dir: TestDir,
    pub tally: &'a Tally,
}

impl Round<'_> {
    pub fn pick<'t, T>(&mut self, among: &'t [T]) -> &'t T {
        among.choose(&mut self.rng).unwrap()
    }

    /// One of the sound texts, changed.
    pub fn mutation_of(&mut self, sound: &[impl AsRef<str>]) -> String {
        let [text, donor] = [(); 2].map(|()| self.pick(sound).as_ref());
        mutated(text, donor, &mut self.rng)
    }
}

/// The kinds take turns. A round depends on the seed and its number alone.
pub fn fuzz(name: &str, rounds: u64, kinds: &[Kind]) {
    let length = asked_for("HEXWATCH_FUZZ_SECONDS").map(Duration::from_secs);
    let only = asked_for("HEXWATCH_FUZZ_ROUND");
    let usual = 0..if length.is_some() { u64::MAX } else { rounds };
    let (start, watchdog) = (Instant::now(), length.map(|_| watchdog()));
    let tallies = Vec::from_iter(kinds.iter().map(|_| Tally::default()));
    let (mut causes, mut failures) = (BTreeSet::new(), Vec::new());
    let (mut done, mut slowest) = (0, (Duration::ZERO, 0));
    for number in only.map_or(usual, |only| only..only + 1) {
        if length.is_some_and(|length| start.elapsed() >= length) {
            break;
        }
        let at = number as usize % kinds.len();
        let dir = TestDir::in_target(&format!("fuzz-{name}-{}-{number}-", seed()));
        let place = format!(
            "{}: HEXWATCH_FUZZ_SEED={} HEXWATCH_FUZZ_ROUND={number}, with its files in {}",
            kinds[at].0,
            seed(),
            dir.path("").display()
        );
        watchdog.iter().for_each(|watchdog| watchdog.send(place.clone()).unwrap());
        let (rng, began) = (Rng::seed_from_u64(seed().rotate_left(32) ^ number), Instant::now());
        let mut round = Round { rng, dir: dir.with_small_rules(), tally: &tallies[at] };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| kinds[at].1(&mut round))) {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            let cause = String::from_iter(text.chars().take(300));
            println!("that was {place}");
            // A common fault would otherwise fill the disk.
            if causes.insert(cause.replace(|c: char| c.is_ascii_hexdigit(), "")) {
                failures.push(format!("{place}\n{cause}"));
                round.dir.keep();
            }
        }
        (done, slowest) = (done + 1, slowest.max((began.elapsed(), number)));
    }
    let (time, (longest, number)) = (start.elapsed(), slowest);
    println!("{name}: {done} rounds in {time:.0?}; round {number} took longest, {longest:.1?}");
    let is_starved = |(kind, tally): &(&Kind, &Tally)| !tally.reaches(MIN_PERCENT, kind.0);
    let starved = Vec::from_iter(kinds.iter().zip(&tallies).filter(is_starved).map(|it| it.0.0));
    assert!(failures.is_empty(), "these fail:\n\n{}", failures.join("\n\n"));
    assert!(only.is_some() || starved.is_empty(), "too few are accepted of {starved:?}");
}

/// Is told of each round as it starts, and ends the process if one does not end.
fn watchdog() -> mpsc::Sender<String> {
    let (tell, rounds) = mpsc::channel();
    thread::spawn(move || {
        let mut place = String::new();
        loop {
            match rounds.recv_timeout(HANG) {
                Ok(next) => place = next,
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    // What `eprintln` writes is held back until the test ends.
                    writeln!(io::stderr(), "this hangs: {place}").ok();
                    process::exit(1);
                }
            }
        }
    });
    tell
}
