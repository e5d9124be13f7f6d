//! The ground of a view: what its tokens have in view or remember, and where that differs from the
//! last view.

use bevy::platform::collections::HashMap;
use bevy::prelude::default;

use super::View;
use crate::rules::hex::Chunks;
use crate::rules::journey::Footprint;
use crate::rules::light::Glow;
use crate::rules::sight::Optics;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::tokens::viewer::pool_memory;

/// For each hex that a lost party has drawn in the wrong place, where it truly is, if that can be told.
pub(super) type Misplaced = HashMap<Hex, Option<Hex>>;

/// Hexes from the least coordinates to the greatest.
pub(crate) type HexBlock = (Hex, Hex);

/// A lost party draws over what its map had this near to it.
const REDRAWN_WITHIN: u32 = 3;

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

    /// The tiles so far are those of `memory`. On its overland map, a member of the party has the
    /// party's map, right or wrong.
    pub(super) fn pool_fog<'w>(
        &mut self,
        own: &[TokenRef<'w>],
        parties: &[PartyRef],
        memory: &mut Chunks<Tile>,
    ) {
        let (map, mut in_view) = (self.map, HexSet::default());
        let others = Vec::from_iter(
            own.iter().copied().filter(|token| parties.iter().all(|party| !party.has(token.id))),
        );
        let seen_by = |token: &TokenRef<'w>| {
            Some(&*token.get::<Fog>().in_view).filter(|_| token.map_id() == map)
        };
        others.iter().filter_map(seen_by).for_each(|seen| in_view.add_all(seen));
        let mut latest = pool_memory(others.iter().copied(), map);
        for party in parties.iter().copied().rev() {
            let seen = own
                .iter()
                .filter(|token| party.has(token.id))
                .filter_map(seen_by)
                .flat_map(HexSet::iter);
            seen.filter(|_| !party.is_told_lost())
                .for_each(|hex| in_view.insert(hex + party.error()));
            let earlier = std::mem::replace(&mut self.marks, party.marks());
            self.marks.extend(Vec::from_iter(
                earlier.into_iter().filter(|mark| !self.marks.contains(mark)),
            ));
            self.find_misplaced(party);
            let apart = std::mem::replace(&mut latest, party.known_tiles());
            for (hex, tile) in apart.iter() {
                if latest.get(hex).revision < tile.revision || !latest.get(hex).is_known() {
                    latest.set(hex, tile);
                }
            }
        }
        for mark in others.iter().flat_map(|token| token.get::<Chart>().on(map)) {
            self.marks.extend((!self.marks.contains(mark)).then(|| mark.clone()));
        }
        self.marks.sort_by_key(|mark| (mark.hex.y, mark.hex.x, mark.name.clone()));
        for hex in latest.changed_since(memory).into_iter().flat_map(|chunk| chunk.hexes()) {
            self.tiles.set(hex, Tile { revision: 0, ..latest.get(hex) });
        }
        (self.in_view, *memory) = (Some(in_view), latest);
    }

    pub(super) fn find_murk(&mut self, rules: &Ruleset, optics: &Optics) {
        let darkens =
            optics.zones().of(&rules.zones).any(|it| it.light == Some(Light::MagicalDark));
        let is_local = !self.grid.scale.is_overland();
        let Some(in_view) = self.in_view.as_ref().filter(|_| darkens && is_local) else { return };
        for hex in in_view.iter() {
            let tile = self.tiles.get(hex);
            let hides_beyond = rules.terrain_of(tile).is_none_or(|terrain| terrain.blocks_sight)
                || rules.zones_of(tile).of(&rules.zones).any(|zone| zone.cuts_line);
            for beside in hex.all_neighbors().into_iter().filter(|_| !hides_beyond) {
                if optics.light(beside) == Light::MagicalDark && !self.tiles.get(beside).is_known()
                {
                    self.murk.insert(beside);
                }
            }
        }
    }

    fn find_misplaced(&mut self, party: PartyRef) {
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

fn around(hexes: impl Iterator<Item = Hex>) -> Option<HexBlock> {
    hexes.map(|hex| (hex, hex)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
