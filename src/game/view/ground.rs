//! The part of a view that terrain is drawn from, and where that differs from one view to the next.

use bevy::{platform::collections::HashMap, prelude::default};

use super::View;
use crate::{
    rules::{
        Ruleset,
        hex::{Hex, HexSet},
        light::{Glow, Light},
        map::Tile,
    },
    sim::sight::FogState,
};

/// For each hex that a lost party has drawn in the wrong place, where it truly is, if that can be told.
pub(super) type Misplaced = HashMap<Hex, Option<Hex>>;

/// Hexes from the least coordinates to the greatest.
pub(crate) type HexBlock = (Hex, Hex);

/// A hex as one viewer knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KnownHex {
    pub(crate) fog: FogState,
    pub(crate) tile: Tile,
    pub(crate) glow: Glow,
}

impl View {
    /// The light on a hex that is in view.
    pub(crate) fn light(&self, hex: Hex, rules: &Ruleset) -> Light {
        let tile = self.tiles.get(hex);
        let is_roofed = rules.terrain_of(tile).is_some_and(|terrain| terrain.roofed);
        rules.forced_light(tile).unwrap_or_else(|| self.glow.get(hex).under(self.sky, is_roofed))
    }

    pub(crate) fn look(&self, hex: Hex) -> KnownHex {
        let tile = self.tiles.get(hex);
        KnownHex { fog: self.fog_over(hex, tile), tile, glow: self.glow.get(hex) }
    }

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
    pub(crate) fn changes_since(&self, earlier: &Self) -> Option<Vec<HexBlock>> {
        let whole = |view: &Self| (view.grid, view.sky, view.in_view.is_some());
        if whole(self) != whole(earlier) || self.misplaced != earlier.misplaced {
            return None;
        }
        let mut chunks = self.tiles.changed_since(&earlier.tiles);
        chunks.extend(self.glow.changed_since(&earlier.glow));
        let mut blocks: Vec<HexBlock> = chunks.iter().filter_map(|it| around(it.hexes())).collect();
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
}

fn only_in<'a>(one: &'a HexSet, other: &'a HexSet) -> impl Iterator<Item = Hex> {
    one.iter().filter(|hex| !other.contains(*hex))
}

fn around(hexes: impl Iterator<Item = Hex>) -> Option<HexBlock> {
    hexes.map(|hex| (hex, hex)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
