//! What time costs: a night's sleep beside the same night turn by turn, and a year beside an hour.
//!
//! `cargo bench --no-default-features --bench activities`

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use hexwatch::{Command, Scene, prelude::*, sim::clock::advance_to};

const RUNS: usize = 9;
const PARTY: usize = 6;
const OTHERS: usize = 50;
const NIGHT: i64 = 8 * Turns::HOUR.0;

fn main() {
    println!("A party of {PARTY} among {OTHERS} other tokens: milliseconds, best of {RUNS} runs.");
    println!("{:<46}{:>10}{:>10}{:>9}", "", "time", "baseline", "ratio");
    // The night takes in nightfall, the torch's end and everyone's waking.
    let outdoors = camp("Daylight");
    // A first turn builds the schedule, which is no part of the night.
    let sleepers = (0..PARTY).map(|at| format!("\nstart Hero{at} sleep"));
    let bedtime = sleepers.fold("tick 1".to_owned(), |script, line| script + &line);
    let night = best_millis(&outdoors, &bedtime, |game| tick(game, NIGHT));
    let by_turns = best_millis(&outdoors, &bedtime, |game| {
        (1..=NIGHT).for_each(|turn| advance_to(game.app_mut().world_mut(), Turn(1 + turn)));
    });
    report("a night's sleep, against turn by turn", night, by_turns);
    for (light, scene) in [("fixed light", camp("Dim")), ("daylight", outdoors)] {
        let [year, hour] = [365 * Turns::DAY.0, Turns::HOUR.0]
            .map(|turns| best_millis(&scene, "tick 14400", |game| tick(game, turns)));
        report(&format!("an empty year in {light}, against an hour"), year, hour);
    }
}

/// A field with some trees. The party camps in a corner, out of earshot of the rest.
fn camp(light: &str) -> Scene {
    let symbol = |col: usize, row: usize| if (col * 7 + row * 11) % 23 == 5 { '#' } else { '.' };
    let rows: Vec<String> =
        (0..30).map(|row| (0..40).map(|col| symbol(col, row)).collect()).collect();
    let mut tokens = String::new();
    for at in 0..PARTY {
        let light = if at == 0 { "Torch" } else { "Darkvision" };
        let fields = r#"owner: "party", disposition: Friendly, stats: {"hp": 5, "max_hp": 20}"#;
        write!(
            tokens,
            r#"(name: "Hero{at}", at: ({at}, 0), {fields}, ready: ["Hearing", "{light}"]),"#
        )
        .unwrap();
    }
    for at in 0..OTHERS {
        let (col, row, side) = (at % 10 * 4, 10 + at / 10 * 4, ["Hostile", "Neutral"][at % 2]);
        write!(tokens, r#"(name: "Other{at}", at: ({col}, {row}), disposition: {side}),"#).unwrap();
    }
    let text = format!(
        r#"(starts_at: "18:30", maps: [(light: {light}, rows: {rows:?})], tokens: [{tokens}])"#
    );
    Scene::parse("camp", &text).expect("the camp is a sound scene")
}

fn tick(game: &mut Game, turns: i64) {
    let reply = game.apply(&Command::new("tick").with(turns)).expect("the clock is free");
    assert_eq!(reply.get("asking"), Some(&false.into()), "nothing interrupts");
}

/// The fastest of several runs, each in a new game that `script` has prepared.
fn best_millis(scene: &Scene, script: &str, run: impl Fn(&mut Game)) -> f64 {
    let timed = |_| {
        let mut game = Game::new(scene, 1);
        for line in script.lines() {
            game.run(line).expect("the script is sound");
        }
        let start = Instant::now();
        run(&mut game);
        start.elapsed()
    };
    (0..RUNS).map(timed).min().unwrap_or(Duration::ZERO).as_secs_f64() * 1e3
}

fn report(name: &str, time: f64, baseline: f64) {
    println!("{name:<46}{time:>10.3}{baseline:>10.3}{:>9.3}", time / baseline);
}
