//! The cheapest way across a local map.

use super::Tile;
use crate::rules::{
    Ruleset,
    hex::{Chunks, Grid, Hex},
};

/// The ground as one walker knows it.
pub(crate) struct Ground<'a> {
    pub(crate) grid: Grid,
    pub(crate) tiles: &'a Chunks<Tile>,
    pub(crate) rules: &'a Ruleset,
    pub(crate) is_flying: bool,
}

/// The hexes of a walk, without the one it starts on, and their cost in hexes of movement.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path {
    pub(crate) steps: Vec<Hex>,
    pub(crate) cost: u32,
}

impl Ground<'_> {
    /// What a step into a hex costs, if it can be taken. Unknown ground is taken to be open.
    pub(crate) fn step_cost(&self, hex: Hex) -> Option<u32> {
        match self.rules.terrain_of(self.tiles.get(hex)) {
            None => self.grid.contains(hex).then_some(1),
            Some(terrain) if self.is_flying => {
                (!(terrain.solid && terrain.blocks_sight)).then_some(1)
            }
            Some(terrain) => (!terrain.solid).then_some(terrain.cost.max(1).into()),
        }
    }

    /// Like [`Self::step_cost`], for a walker who opens doors.
    pub(crate) fn step_cost_through_doors(&self, hex: Hex) -> Option<u32> {
        let through_door = 1 + u32::from(self.rules.conflict.tuning.door_cost);
        self.step_cost(hex).or_else(|| self.rules.opened(self.tiles.get(hex)).map(|_| through_door))
    }

    /// The cheapest path that keeps off the hexes that are `taken`.
    pub(crate) fn path(&self, from: Hex, to: Hex, taken: impl Fn(Hex) -> bool) -> Option<Path> {
        let cost = |_, hex| match hex {
            hex if hex == from => Some(0),
            hex if taken(hex) => None,
            hex => self.step_cost(hex),
        };
        let steps: Vec<Hex> =
            hexx::algorithms::a_star(from, to, cost)?.into_iter().skip(1).collect();
        let cost = steps.iter().filter_map(|hex| self.step_cost(*hex)).sum();
        Some(Path { steps, cost })
    }
}
