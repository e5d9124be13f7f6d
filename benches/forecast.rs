//! What a forecast costs, beside rolling as many days as it simulates with no map.
//!
//! `cargo bench --no-default-features --bench forecast`

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use hexwatch::{
    Scene,
    prelude::*,
    rules::{
        dice::Seeded,
        journey::{Forecast, Outlook},
        montage::{Stretch, Travel},
    },
};

const RUNS: usize = 9;

fn main() {
    let game = Game::new(&Scene::open("overland").expect("it is built in"), 1);
    println!("Routes across the overland scene: milliseconds, best of {RUNS} runs.");
    println!(
        "{:<8}{:>7}{:>10}{:>10}{:>10}{:>8}",
        "to", "hexes", "days", "forecast", "montage", "ratio"
    );
    for goal in [(7, 1), (18, 4), (21, 14)].map(Cell::from) {
        let forecast =
            || Outlook::new(game.world(), &Viewer::Gm, &[goal]).expect("there is a way").forecast();
        let (hexes, days) = (forecast().hexes, days_simulated(&forecast()));
        let ours = best_millis(|| drop(black_box(forecast())));
        let bare = best_millis(|| roll_days(days));
        let goal = goal.to_string();
        println!("{goal:<8}{hexes:>7}{days:>10}{ours:>10.1}{bare:>10.1}{:>8.1}", ours / bare);
    }
}

fn days_simulated(forecast: &Forecast) -> u32 {
    let counts = forecast.paces.iter().flat_map(|pace| pace.trips_by_days.iter().zip(0..));
    counts.map(|(trips, days)| trips * days).sum()
}

fn roll_days(days: u32) {
    let (travel, mut dice, mut rolled) = (Travel::default(), Seeded::new(1), 0);
    while rolled < days {
        rolled += black_box(travel.totals(Stretch::default(), &mut dice)).days;
    }
}

fn best_millis(run: impl Fn()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    (0..RUNS).map(timed).min().unwrap_or(Duration::ZERO).as_secs_f64() * 1e3
}
