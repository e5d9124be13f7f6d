//! Field of view beside `hexx`'s, and what a command and an idle frame cost in the ruin.
//!
//! `cargo bench --no-default-features --bench sight`

use std::hint::black_box;
use std::time::{Duration, Instant};

use hexwatch::rules::hex::field_of_view;
use hexwatch::sim::sight::SightWork;
use hexwatch::{Command, Scene, prelude::*};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

const RUNS: usize = 9;
const RADIUS: u32 = 30;
/// How far one gets to see depends much on the nearest walls, so each figure covers many maps.
const MAPS: usize = 50;
const COMMANDS: usize = 1_000;

fn main() {
    println!("Field of view at radius {RADIUS}: microseconds, best of {RUNS} runs.");
    println!(
        "{:<8}{:>9}{:>15}{:>11}{:>8}",
        "walls", "in view", "field_of_view", "range_fov", "ratio"
    );
    for percent in [0, 5, 15] {
        compare(percent);
    }
    println!("\nThe ruin: microseconds, best of {RUNS} runs.");
    println!("{:<28}{:>8}{:>14}{:>15}", "", "time", "pairs judged", "views scanned");
    play_demo();
}

/// Random walls around the origin, in a flat array as the game keeps them.
struct Walls(Vec<bool>);

impl Walls {
    const SIDE: i32 = 2 * RADIUS as i32 + 1;

    fn scatter(percent: u64, rng: &mut impl Rng) -> Self {
        let area = Self::SIDE * Self::SIDE;
        Self((0..area).map(|at| rng.next_u64() % 100 < percent && at != area / 2).collect())
    }

    fn blocks(&self, hex: Hex) -> bool {
        let corner = hex + Hex::splat(RADIUS as i32);
        self.0.get((corner.y * Self::SIDE + corner.x) as usize).is_some_and(|wall| *wall)
    }

    /// Collects the hexes, since `range_fov` does.
    fn scan(&self) -> Vec<Hex> {
        let mut in_view = Vec::new();
        field_of_view(
            Hex::ZERO,
            black_box(RADIUS),
            |hex| self.blocks(hex),
            |hex| in_view.push(hex),
        );
        in_view
    }
}

fn compare(percent: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let maps: Vec<Walls> = (0..MAPS).map(|_| Walls::scatter(percent, &mut rng)).collect();
    let in_view = maps.iter().map(|walls| walls.scan().len()).sum::<usize>() / MAPS;
    let ours = best_micros(MAPS, |at| drop(black_box(maps[at].scan())));
    let theirs = best_micros(MAPS, |at| {
        let blocks = |hex| maps[at].blocks(hex);
        black_box(hexx::algorithms::range_fov(Hex::ZERO, black_box(RADIUS), blocks));
    });
    let (walls, ratio) = (format!("{percent}%"), theirs / ours);
    println!("{walls:<8}{in_view:>9}{ours:>15.1}{theirs:>11.1}{ratio:>8.1}");
}

fn play_demo() {
    let mut game = Game::new(&Scene::open("ruin").unwrap(), 1);
    let (bearer, cells) = torch_bearer(&mut game);
    for verb in ["place", "move"] {
        let commands = cells.map(|cell| Command::new(verb).with(&bearer).with(cell));
        report(&format!("{verb} the torch bearer"), &mut game, |game, at| {
            black_box(game.apply(&commands[at % 2])).expect("both hexes are open");
        });
    }
    report("an idle frame", &mut game, |game, _| game.app_mut().update());
}

/// The first token that carries a light, a hex that it can step to, and its own.
fn torch_bearer(game: &mut Game) -> (String, [Cell; 2]) {
    let world = game.app_mut().world_mut();
    let (name, position) = world
        .query::<(&Token, &Position, &ActiveEffects)>()
        .iter(world)
        .find(|(.., effects)| effects.0.iter().any(|effect| effect.light.is_some()))
        .map(|(token, position, _)| (token.name.to_string(), *position))
        .expect("someone in the demo carries a light");
    let (grid, start) = (game.view(&Viewer::Gm, position.map).grid, game.snapshot());
    let beside = position.hex.all_neighbors().map(|hex| grid.cell(hex)).into_iter().find(|cell| {
        let reply = game.apply(&Command::new("move").with(&name).with(cell));
        game.restore(start.clone());
        reply.is_ok_and(|reply| reply.get("arrived") == Some(&true.into()))
    });
    (name, [beside.expect("the bearer is not walled in"), grid.cell(position.hex)])
}

fn report(name: &str, game: &mut Game, mut step: impl FnMut(&mut Game, usize)) {
    let before = *game.world().resource::<SightWork>();
    let micros = best_micros(COMMANDS, |at| step(game, at));
    let after = game.world().resource::<SightWork>();
    let each = |count: u64| count as f64 / (RUNS * COMMANDS) as f64;
    println!(
        "{name:<28}{micros:>8.1}{:>14.1}{:>15.1}",
        each(after.pairs_judged - before.pairs_judged),
        each(after.views_scanned - before.views_scanned),
    );
}

/// Microseconds a step, in the fastest run of so many steps.
fn best_micros(steps: usize, mut step: impl FnMut(usize)) -> f64 {
    let mut best = Duration::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        (0..steps).for_each(&mut step);
        best = best.min(start.elapsed());
    }
    best.as_secs_f64() * 1e6 / steps as f64
}
