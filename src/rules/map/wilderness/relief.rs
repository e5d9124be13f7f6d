//! How high and how wet each hex is, and which way its water runs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{TABLES, Wilderness, pick};
use crate::rules::dice::Seeded;
use crate::rules::hex::{Grid, Hex, HexSet};
use crate::rules::map::search::flood;

/// Noise runs from 0 to this.
const FULL: i64 = 1 << 12;

/// Both are ranks among the land's hexes, from 0 to 99.
#[derive(Clone, Copy, Default)]
pub(super) struct Ranks {
    pub(super) height: u8,
    pub(super) wetness: u8,
}

pub(super) struct Relief {
    grid: Grid,
    /// None for water.
    land: Vec<Option<Ranks>>,
    /// The water that reaches an edge of the map.
    sea: HexSet,
    downstream: Vec<Option<Hex>>,
}

impl Relief {
    pub(super) fn new(grid: Grid, wanted: Wilderness, dice: &mut Seeded) -> Self {
        let hexes: Vec<Hex> = grid.hexes().collect();
        let inland = pick(&Hex::NEIGHBORS_COORDS, dice).copied().unwrap_or_default();
        let heights: Vec<i64> =
            hexes.iter().map(|hex| height(*hex, grid, inland, wanted.seed)).collect();
        let mut order: Vec<usize> = (0..hexes.len()).collect();
        order.sort_by_key(|at| heights[*at]);
        let mut dry = order.split_off(hexes.len() * usize::from(wanted.sea) / 100);
        let mut land = vec![None::<Ranks>; hexes.len()];
        let count = dry.len();
        let percent = |rank: usize| (rank * 100 / count) as u8;
        for (rank, at) in dry.iter().enumerate() {
            land[*at].get_or_insert_default().height = percent(rank);
        }
        dry.sort_by_cached_key(|at| layered(hexes[*at], TABLES.grain * 3 / 4, !wanted.seed));
        for (rank, at) in dry.iter().enumerate() {
            land[*at].get_or_insert_default().wetness = percent(rank);
        }
        let downstream = vec![None; hexes.len()];
        let mut relief = Self { grid, land, sea: HexSet::default(), downstream };
        relief.find_sea(&hexes);
        relief.drain(&hexes, &heights);
        relief
    }

    pub(super) fn land(&self, hex: Hex) -> Option<Ranks> {
        self.land[self.grid.index(hex)?]
    }

    pub(super) fn is_sea(&self, hex: Hex) -> bool {
        self.sea.contains(hex)
    }

    /// It may be just off the map.
    pub(super) fn downstream(&self, hex: Hex) -> Option<Hex> {
        self.downstream[self.grid.index(hex)?]
    }

    fn beyond_edge(&self, hex: Hex) -> Option<Hex> {
        hex.all_neighbors().into_iter().find(|next| !self.grid.contains(*next))
    }

    fn find_sea(&mut self, hexes: &[Hex]) {
        let edge = hexes.iter().copied().filter(|hex| self.beyond_edge(*hex).is_some());
        self.sea = flood(edge, |hex| self.grid.contains(hex) && self.land(hex).is_none()).collect();
    }

    /// Floods the land from the water upwards, so that every hex drains and no river loops.
    /// With no water, the flood starts at the lowest hex of the edge.
    fn drain(&mut self, hexes: &[Hex], heights: &[i64]) {
        let mut is_met: Vec<bool> = self.land.iter().map(Option::is_none).collect();
        let edge = (0..hexes.len()).filter(|at| self.beyond_edge(hexes[*at]).is_some());
        let lowest = edge.min_by_key(|at| heights[*at]);
        if let Some(mouth) = lowest.filter(|_| !is_met.contains(&true)) {
            (is_met[mouth], self.downstream[mouth]) = (true, self.beyond_edge(hexes[mouth]));
        }
        let outlets = (0..hexes.len()).filter(|at| is_met[*at]);
        let mut frontier: BinaryHeap<_> = outlets.map(|at| Reverse((heights[at], at))).collect();
        while let Some(Reverse((_, lower))) = frontier.pop() {
            for at in hexes[lower].all_neighbors().into_iter().filter_map(|it| self.grid.index(it))
            {
                if !std::mem::replace(&mut is_met[at], true) {
                    self.downstream[at] = Some(hexes[lower]);
                    frontier.push(Reverse((heights[at], at)));
                }
            }
        }
    }
}

/// Rolling land with ridges on it, which rises towards one side so that the sea is at the other.
fn height(hex: Hex, grid: Grid, inland: Hex, seed: u64) -> i64 {
    let along = hex.x * inland.x + hex.y * inland.y + hex.z() * inland.z();
    let slope = i64::from(along) * FULL / i64::from(grid.span());
    let ridge = FULL / 2 - (noise(hex, TABLES.grain * 3 / 2, seed ^ 1) - FULL / 2).abs();
    layered(hex, TABLES.grain, seed) + ridge * 2 / 3 + slope * 2 / 3
}

fn layered(hex: Hex, grain: i32, seed: u64) -> i64 {
    let layers = [(grain, 4), (grain / 2, 2), (grain / 4, 1)].into_iter();
    layers.map(|(grain, weight)| weight * noise(hex, grain.max(1), seed)).sum::<i64>() / 7
}

/// Random values at every `grain`th hex, blended across the triangles between them.
fn noise(hex: Hex, grain: i32, seed: u64) -> i64 {
    let (x, y) = (hex.x.div_euclid(grain), hex.y.div_euclid(grain));
    let (across, down) = (hex.x.rem_euclid(grain), hex.y.rem_euclid(grain));
    let corners = if across + down <= grain {
        [(x, y, grain - across - down), (x + 1, y, across), (x, y + 1, down)]
    } else {
        let (left, up) = (grain - across, grain - down);
        [(x + 1, y + 1, grain - left - up), (x + 1, y, up), (x, y + 1, left)]
    };
    let weighted = corners.map(|(x, y, weight)| {
        let key = [x, y, grain].map(i32::to_le_bytes);
        (xxh3_64_with_seed(key.as_flattened(), seed) % FULL as u64) as i64 * i64::from(weight)
    });
    weighted.iter().sum::<i64>() / i64::from(grain)
}
