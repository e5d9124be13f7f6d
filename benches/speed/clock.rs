//! What time costs: a night's sleep beside the same night turn by turn, and a year beside an hour.

use hexwatch::prelude::*;
use hexwatch::sim::clock::advance_to;
use hexwatch::{Command, Scene};

use crate::table::{Figure, Goal, row};
use crate::timing::{best_of, seconds};

const PARTY: usize = 6;
const OTHERS: usize = 194;
const NIGHT: i64 = 8 * Turns::HOUR.0;

pub fn run() {
    // A first turn builds the schedule, which is no part of the night.
    let sleepers = (0..PARTY).map(|at| format!("\nstart Hero{at} sleep"));
    let bedtime = sleepers.fold("tick 1".to_owned(), |script, line| script + &line);
    // Outdoors, the night takes in nightfall as well as the torch's end and everyone's waking.
    for (sky, scene) in [("indoors", camp("Dim")), ("from dusk, outdoors", camp("Daylight"))] {
        let night = best(45, &scene, &bedtime, |game| tick(game, NIGHT));
        let by_turns = best(3, &scene, &bedtime, |game| {
            (1..=NIGHT).for_each(|turn| advance_to(game.app_mut().world_mut(), Turn(1 + turn)));
        });
        let goal = Goal::times(200.0).or_under(Figure::Seconds(1e-3));
        row(
            &format!("an 8-hour rest among 200 tokens, {sky}"),
            night,
            ("turn by turn", by_turns),
            goal,
        );
        let [year, hour] = [365 * Turns::DAY.0, Turns::HOUR.0]
            .map(|turns| best(9, &scene, "tick 14400", |game| tick(game, turns)));
        row(&format!("an empty year, {sky}"), year, ("an hour", hour), Goal::NONE);
    }
}

/// A field with some trees. The party camps in a corner, out of earshot of the rest.
fn camp(light: &str) -> Scene {
    let symbol = |col: usize, row: usize| if (col * 7 + row * 11) % 23 == 5 { '#' } else { '.' };
    let rows: Vec<String> =
        (0..66).map(|row| (0..60).map(|col| symbol(col, row)).collect()).collect();
    let hero = |at| {
        let light = if at == 0 { "Torch" } else { "Darkvision" };
        let fields = r#"owner: "party", disposition: Friendly, stats: {"hp": 5, "max_hp": 20}"#;
        format!(r#"(name: "Hero{at}", at: ({at}, 0), {fields}, ready: ["Hearing", "{light}"]),"#)
    };
    let other = |at: usize| {
        let (col, row, side) = (at % 15 * 4, 12 + at / 15 * 4, ["Hostile", "Neutral"][at % 2]);
        format!(r#"(name: "Other{at}", at: ({col}, {row}), disposition: {side}),"#)
    };
    let tokens: String = (0..PARTY).map(hero).chain((0..OTHERS).map(other)).collect();
    let text = format!(
        r#"(starts_at: "18:30", maps: [(light: {light}, rows: {rows:?})], tokens: [{tokens}])"#
    );
    Scene::parse("camp", &text).expect("the camp is a sound scene")
}

fn tick(game: &mut Game, turns: i64) {
    let reply = game.apply(&Command::new("tick").with(turns)).expect("the clock is free");
    assert_eq!(reply.get("asking"), Some(&false.into()), "nothing interrupts");
}

/// The quickest of several runs, each in a new game that `script` has prepared.
fn best(runs: usize, scene: &Scene, script: &str, run: impl Fn(&mut Game)) -> Figure {
    Figure::Seconds(best_of(runs, || {
        let mut game = Game::new(scene, 1);
        for line in script.lines() {
            game.run(line).expect("the script is sound");
        }
        seconds(|| run(&mut game))
    }))
}
