//! Walks over joined hexes, and the cheapest way across a local map. The order of each is fixed, as
//! seeded games depend on it.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::iter;

use bevy::platform::collections::HashMap;

use crate::rules::hex::Chunks;
use crate::rules::prelude::*;

/// Each hex that `belongs`, and is joined to one of `starts` by others that do.
pub(crate) fn flood(
    starts: impl IntoIterator<Item = Hex>,
    belongs: impl Fn(Hex) -> bool,
) -> impl Iterator<Item = Hex> {
    let (mut frontier, mut met) = (Vec::from_iter(starts), HexSet::default());
    iter::from_fn(move || {
        let hex =
            iter::from_fn(|| frontier.pop()).find(|hex| !met.contains(*hex) && belongs(*hex))?;
        met.insert(hex);
        frontier.extend(hex.all_neighbors());
        Some(hex)
    })
}

/// A hex that [`nearest_first`] has come to.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub(crate) hex: Hex,
    /// The hex before it on a shortest way from the start. The start has none.
    pub(crate) from: Option<Hex>,
    pub(crate) steps: u32,
}

/// The start, and then each hex that open ones lead to, by the number of steps to it.
pub(crate) fn nearest_first(
    start: Hex,
    is_open: impl Fn(Hex) -> bool,
) -> impl Iterator<Item = Reached> {
    let mut frontier = VecDeque::from([Reached { hex: start, from: None, steps: 0 }]);
    let mut met = HexSet::from_iter([start]);
    iter::from_fn(move || {
        let here = frontier.pop_front()?;
        for hex in here.hex.all_neighbors() {
            if !met.contains(hex) && is_open(hex) {
                met.insert(hex);
                frontier.push_back(Reached { hex, from: Some(here.hex), steps: here.steps + 1 });
            }
        }
        Some(here)
    })
}

/// [`way_to_best`] stops after this many hexes, and makes for the best of them.
const MAX_SEARCHED: usize = 4_000;

/// The steps to the hex of the lowest `score` that one `may_stop` on, and of those the cheapest to
/// reach. A score of 0 cannot be bettered. `cost` is that of entering a hex, if it can be entered.
pub(crate) fn way_to_best(
    start: Hex,
    cost: impl Fn(Hex) -> Option<u32>,
    may_stop: impl Fn(Hex) -> bool,
    score: impl Fn(Hex) -> u32,
) -> Vec<Hex> {
    let mut came_from = HashMap::from([(start, start)]);
    let mut frontier = BinaryHeap::from([Reverse((0, score(start), start.x, start.y))]);
    let (mut best, mut best_score) = (start, u32::MAX);
    while best_score > 0
        && came_from.len() < MAX_SEARCHED
        && let Some(Reverse((so_far, own_score, x, y))) = frontier.pop()
    {
        let hex = Hex::new(x, y);
        if own_score < best_score && may_stop(hex) {
            (best, best_score) = (hex, own_score);
        }
        // What a step costs depends only on the hex entered, so the first way to it is the cheapest.
        for next in hex.all_neighbors() {
            if !came_from.contains_key(&next)
                && let Some(cost) = cost(next)
            {
                came_from.insert(next, hex);
                frontier.push(Reverse((so_far + cost, score(next), next.x, next.y)));
            }
        }
    }
    let back = iter::successors(Some(best), |hex| came_from.get(hex).copied());
    let mut way: Vec<Hex> = back.take_while(|hex| *hex != start).collect();
    way.reverse();
    way
}

/// How many more steps one command may try in looking for ways, so that it is answered promptly.
pub(crate) struct SearchBudget(Cell<u32>);

impl Default for SearchBudget {
    fn default() -> Self {
        Self(Cell::new(Self::STEPS))
    }
}

impl SearchBudget {
    const STEPS: u32 = 1_200_000;

    pub(crate) fn of(steps: u32) -> Self {
        Self(Cell::new(steps.min(Self::STEPS)))
    }

    pub(crate) fn spent(&self) -> u64 {
        (Self::STEPS - self.0.get()).into()
    }

    /// Says whether there was a step left to try.
    pub(crate) fn spend(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) > 0
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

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
        let steps = Vec::from_iter(hexx::algorithms::a_star(from, to, cost)?.into_iter().skip(1));
        let cost = steps.iter().filter_map(|hex| self.step_cost(*hex)).sum();
        Some(Path { steps, cost })
    }
}
