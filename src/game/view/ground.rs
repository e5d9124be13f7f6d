//! The part of a view that terrain is drawn from, and where that differs from one view to the next.

use bevy::{platform::collections::HashMap, prelude::default};

use super::View;
use crate::{
    rules::{
        hex::{Hex, HexSet},
        journey::Footprint,
    },
    sim::{sight::pool_memory, travel::PartyRef},
};

/// For each hex that a lost party has drawn in the wrong place, where it truly is, if that can be told.
pub(super) type Misplaced = HashMap<Hex, Option<Hex>>;

/// A lost party draws over what its map had this near to it.
const REDRAWN_WITHIN: u32 = 3;

/// Hexes from the least coordinates to the greatest.
pub(crate) type Block = (Hex, Hex);

impl View {
    /// A copy with only what [`Self::changes_since`] compares.
    pub(crate) fn ground(&self) -> Self {
        Self {
            grid: self.grid,
            sky: self.sky,
            tiles: self.tiles.clone(),
            in_view: self.in_view.clone(),
            glow: self.glow.clone(),
            murk: self.murk.clone(),
            misplaced: self.misplaced.clone(),
            ..default()
        }
    }

    /// Blocks outside of which every hex looks as it did. None if any hex may look different.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Option<Vec<Block>> {
        let whole = |view: &Self| (view.grid, view.sky, view.in_view.is_some());
        if whole(self) != whole(earlier) || self.misplaced != earlier.misplaced {
            return None;
        }
        let mut chunks = self.tiles.changed_since(&earlier.tiles);
        chunks.extend(self.glow.changed_since(&earlier.glow));
        let mut blocks: Vec<Block> = chunks.iter().filter_map(|it| around(it.hexes())).collect();
        let in_view = self.in_view.as_ref().zip(earlier.in_view.as_ref());
        let sets = in_view.into_iter().chain([(&self.murk, &earlier.murk)]);
        for (now, then) in sets.filter(|(now, then)| now != then) {
            blocks.extend(around(only_in(now, then).chain(only_in(then, now))));
        }
        Some(blocks)
    }

    /// The hex of the background that shows on this one. A lost party has seen other ground than
    /// that on which it takes itself to be, and is shown what it saw.
    pub(crate) fn pictured_on(&self, hex: Hex) -> Option<Hex> {
        self.misplaced.get(&hex).copied().unwrap_or(Some(hex))
    }

    pub(super) fn find_misplaced(&mut self, party: PartyRef) {
        let Some(astray) = party.astray.as_ref().filter(|_| self.background.is_some()) else {
            return;
        };
        let seen = pool_memory(party.members(), party.map);
        let here = Footprint { hex: party.hex, believed: party.believed(), is_corrected: false };
        let trail = party.trail.iter().rev().take_while(|print| !print.is_corrected);
        let prints: Vec<&Footprint> = [&here].into_iter().chain(trail).collect();
        for (hex, tile) in astray.tiles.iter() {
            let guesses = prints.iter().map(|print| {
                (print.believed.unsigned_distance_to(hex), hex + print.hex - print.believed)
            });
            let guesses = guesses.chain([(REDRAWN_WITHIN, hex)]);
            let fitting = guesses.filter(|(_, truth)| seen.get(*truth).terrain == tile.terrain);
            let truth = fitting.min_by_key(|(distance, _)| *distance).map(|(_, truth)| truth);
            if truth != Some(hex) {
                self.misplaced.insert(hex, truth);
            }
        }
    }
}

fn only_in<'a>(one: &'a HexSet, other: &'a HexSet) -> impl Iterator<Item = Hex> {
    one.iter().filter(|hex| !other.contains(*hex))
}

fn around(hexes: impl Iterator<Item = Hex>) -> Option<Block> {
    hexes.map(|hex| (hex, hex)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
