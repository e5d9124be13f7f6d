//! What the demo's steps cost as whole commands, and what a forecast does.

use hexwatch::Scene;
use hexwatch::prelude::*;
use hexwatch::rules::journey::Outlook;

use crate::table::Figure::Seconds;
use crate::table::{Goal, row};
use crate::timing::{best_of, seconds};

const SEEDS: u64 = 21;

/// A name, the commands that prepare it, and the one that is timed.
const STEPS: [(&str, &str, &str); 4] = [
    ("a day of travel", "", "travel 9,3 for 1"),
    ("an encounter opens with 12 goblins", "place Ranger 6,2", "encounter Goblin 12 100"),
    ("a turn as 12 zombies and the party close", "encounter Zombie 12 100\nattack party", "tick 1"),
    (
        "a turn as the party storms the temple",
        "place Ranger 9,4\nenter\ngo party 23,7\ntick 1",
        "tick 1",
    ),
];

pub fn run() {
    let (scene, frame) = (Scene::demo(), ("a frame", Seconds(0.016)));
    for (name, script, step) in STEPS {
        let best = |seed| (0..3).filter_map(|_| time(&scene, seed, script, step)).reduce(f64::min);
        let worst = (0..SEEDS).filter_map(best).fold(0.0, f64::max);
        row(&format!("{name}, at worst in {SEEDS} seeds"), Seconds(worst), frame, Goal::NONE);
    }
    let game = Game::new(&Scene::open("overland").expect("it is built in"), 1);
    let outlook = || Outlook::new(game.world(), &Viewer::Gm, &[Cell { col: 21, row: 14 }]);
    let forecast = best_of(9, || seconds(|| outlook().expect("there is a way").forecast()));
    row("a forecast across the overland scene", Seconds(forecast), frame, Goal::NONE);
}

/// None if this seed's own dice get in the way of the script.
fn time(scene: &Scene, seed: u64, script: &str, step: &str) -> Option<f64> {
    let mut game = Game::new(scene, seed);
    // A first turn builds the schedule, which is no part of the step.
    for line in ["tick 1"].into_iter().chain(script.lines()) {
        game.run(line).ok()?;
    }
    let mut is_done = false;
    Some(seconds(|| is_done = game.run(step).is_ok())).filter(|_| is_done)
}
