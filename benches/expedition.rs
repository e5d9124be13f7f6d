//! What the expedition's steps cost, beside a frame at 60 a second and a turn in which nothing happens.
//!
//! `cargo bench --no-default-features --bench expedition`

use std::time::Instant;

use hexwatch::{Scene, prelude::*};

const SEEDS: u64 = 41;
const RUNS: usize = 3;
const FRAME_MILLIS: f64 = 16.0;

/// A name, the commands that prepare it, and the one that is timed. The first is the baseline.
const STEPS: [(&str, &str, &str); 7] = [
    ("an empty turn", "", "tick 1"),
    ("a day of travel, with any encounter's opening", "", "travel 9,3 for 1"),
    ("an opening: 12 goblins at 100 ft", "place Ranger 6,2", "encounter Goblin 12 100"),
    (
        "an opening: 4 apes at 160 ft, by night",
        "place Ranger 6,2\ntick 9000",
        "encounter Ape 4 160",
    ),
    ("a turn: 12 zombies and the party close", "encounter Zombie 12 100\nattack party", "tick 1"),
    ("a turn: the temple's patrols", "place Ranger 9,4\nparty pace slow\nenter", "tick 1"),
    (
        "a turn: the party storms the temple",
        "place Ranger 9,4\nenter\ngo party 23,7\ntick 1",
        "tick 1",
    ),
];

fn main() {
    let scene = Scene::open("expedition").expect("the demo is a sound scene");
    println!("Milliseconds over {SEEDS} seeds, each the best of {RUNS} runs.");
    println!("{:<48}{:>8}{:>8}{:>14}{:>14}", "", "median", "worst", "median/empty", "worst/frame");
    let mut baseline = None;
    for (name, script, step) in STEPS {
        let best = |seed| {
            let runs = (0..RUNS).map(|_| millis(&scene, seed, script, step));
            runs.flatten().min_by(f64::total_cmp)
        };
        let mut times: Vec<f64> = (0..SEEDS).filter_map(best).collect();
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        let (ratio, share) = (median / *baseline.get_or_insert(median), worst / FRAME_MILLIS);
        println!("{name:<48}{median:>8.2}{worst:>8.2}{ratio:>14.1}{share:>14.2}");
    }
}

/// None if this seed's own dice get in the way of the script.
fn millis(scene: &Scene, seed: u64, script: &str, step: &str) -> Option<f64> {
    let mut game = Game::new(scene, seed);
    // A first turn builds the schedule, which is no part of the step.
    for line in ["tick 1"].into_iter().chain(script.lines()) {
        game.run(line).ok()?;
    }
    let start = Instant::now();
    game.run(step).ok()?;
    Some(start.elapsed().as_secs_f64() * 1e3)
}
