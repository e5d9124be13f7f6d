//! Stopwatches. Other programs can only slow a run down, so the quickest of several counts.

use std::hint::black_box;
use std::time::Instant;

use crate::table::Figure;

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The least that `timed` reports in so many runs.
pub fn best_of(runs: usize, mut timed: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| timed()).fold(f64::INFINITY, f64::min)
}

/// The mean over some cases of each one's best time. The cases take turns, so that none is
/// repeated while the processor still remembers it. `work` is given the round and the case.
pub fn mean_of_best<T>(
    rounds: usize,
    cases: usize,
    mut work: impl FnMut(usize, usize) -> T,
) -> Figure {
    let mut best = vec![f64::INFINITY; cases];
    for round in 0..rounds {
        for (case, best) in best.iter_mut().enumerate() {
            *best = best.min(seconds(|| work(round, case)));
        }
    }
    Figure::Seconds(best.iter().sum::<f64>() / cases as f64)
}
