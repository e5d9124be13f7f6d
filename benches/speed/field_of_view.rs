//! Fields of view beside those of `hexx`, which reads the same walls.

use std::hint::black_box;

use hexwatch::rules::hex::{Cell, Grid, Hex, Walls};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::table::{Goal, row};
use crate::timing::mean_of_best;

const RADIUS: u32 = 30;
const SIDE: u16 = 1_000;
/// How far one gets to see depends much on the nearest walls, so each figure covers many origins.
const ORIGINS: usize = 500;

pub fn run() {
    let grid = Grid { width: SIDE, height: SIDE, ..Grid::default() };
    for percent in [0, 5, 15] {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let walls = Walls::new(grid, grid.hexes().filter(|_| rng.next_u64() % 100 < percent));
        let mut inland = || (RADIUS + rng.next_u32() % (u32::from(SIDE) - 2 * RADIUS)) as i32;
        let cells = std::iter::repeat_with(|| Cell { col: inland(), row: inland() });
        let hexes = cells.filter_map(|cell| grid.hex(cell)).filter(|hex| !walls.contains(*hex));
        let origins: Vec<Hex> = hexes.take(ORIGINS).collect();
        let ours = mean_of_best(9, ORIGINS, |_, at| {
            drop(black_box(walls.field_of_view(origins[at], black_box(RADIUS))))
        });
        let theirs = mean_of_best(9, ORIGINS, |_, at| {
            let blocks = |hex| walls.contains(hex);
            drop(black_box(hexx::algorithms::range_fov(origins[at], black_box(RADIUS), blocks)));
        });
        let work = format!("a field of view of radius {RADIUS}, {percent}% walls");
        row(&work, ours, ("`hexx`'s `range_fov`", theirs), Goal::times(30.0));
    }
}
