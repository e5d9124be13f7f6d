//! Maps: what is on them, how they are walked, and how they are generated.

pub(crate) mod background;
pub(crate) mod band;
pub(crate) mod key;
pub(crate) mod landmarks;
pub(crate) mod scenery;
pub(crate) mod search;
pub(crate) mod settlement;
pub(crate) mod stocking;
mod tile;
pub(crate) mod wilderness;

use bevy::reflect::Reflect;
use itertools::Itertools;
pub(crate) use landmarks::{Found, Label, Mark, Pin, Site};
use serde::{Deserialize, Serialize};
pub(crate) use tile::{Colour, Links, Pattern, Terrain, TerrainId, Tile, Way, Zone, ZoneSet};

use super::hex::Chunks;
use super::is_default;
use super::map::background::Background;
use super::prelude::*;
use super::shared::Shared;

/// One of a scene's maps, numbered in the order in which the scene lists them.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub struct MapId(pub u16);

/// A light that stands on the map.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lamp {
    pub(crate) name: Ident,
    pub(crate) hex: Hex,
    pub(crate) radiance: Radiance,
    pub(crate) ends: Option<Turn>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct HexMap {
    pub(crate) id: Ident,
    pub(crate) grid: Grid,
    pub(crate) ambient: Ambient,
    /// Players walk on it by orders, as the clock runs.
    #[serde(default)]
    pub(crate) is_timed: bool,
    #[reflect(ignore)]
    pub(crate) tiles: Chunks<Tile>,
    #[reflect(ignore)]
    pub(crate) lamps: Shared<Vec<Shared<Lamp>>>,
    #[reflect(ignore)]
    pub(crate) sites: Shared<Vec<Site>>,
    pub(crate) labels: Vec<Label>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) background: Option<Background>,
    /// For the GM alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<Label>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) pins: Vec<Pin>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub(crate) rumours: Shared<Vec<settlement::Rumour>>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub(crate) bands: Shared<Vec<band::Band>>,
    /// Which weather chains are for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) climate: String,
    /// It came with a generated wilderness, and goes when that is generated afresh.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_generated: bool,
    /// Its encounter is over. It goes as soon as it is the last map, as no other's id may change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_spent: bool,
    /// The number of its top left hex, if its hexes go by numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) numbered_from: Option<Cell>,
}

impl HexMap {
    /// A map that is all of one terrain. An overland one lies under the sky.
    pub(crate) fn filled(id: Ident, grid: Grid, terrain: TerrainId) -> Self {
        let ambient = if grid.scale.is_overland() { Ambient::Daylight } else { Ambient::Bright };
        let mut map = Self { id, grid, ambient, ..Self::default() };
        grid.hexes().for_each(|hex| map.tiles.set(hex, Tile::of(terrain)));
        map
    }

    pub(crate) fn is_edge(&self, hex: Hex) -> bool {
        !self.grid.holds(self.grid.cell(hex), -1)
    }

    pub(crate) fn is_overland(&self) -> bool {
        self.grid.scale.is_overland()
    }

    pub(crate) fn has_river(&self, hex: Hex) -> bool {
        !self.tiles.get(hex).river.is_empty()
    }

    pub(crate) fn sites_at(&self, hex: Hex) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(move |site| site.hex == hex)
    }

    /// What the GM has written about a hex and its sites.
    pub(crate) fn notes_at(&self, hex: Hex) -> impl Iterator<Item = &str> {
        let own = self.notes.iter().filter(move |note| note.hex == hex).map(|note| &*note.text);
        own.chain(self.sites_at(hex).map(|site| &*site.note)).filter(|text| !text.is_empty())
    }

    /// Whether the weather reaches it.
    pub(crate) fn is_outdoors(&self) -> bool {
        self.ambient == Ambient::Daylight || self.is_overland()
    }

    /// Runs a road or a river between two neighbours, of which one may be off the map.
    pub(crate) fn link(&mut self, way: Way, a: Hex, b: Hex) {
        for (from, to) in [(a, b), (b, a)] {
            if self.grid.contains(from) {
                let mut tile = self.tiles.get(from);
                *tile.links_mut(way) = tile.links(way).with(to - from);
                self.tiles.set(from, tile);
            }
        }
    }

    /// Runs a road or a river in a straight line.
    pub(crate) fn link_line(&mut self, way: Way, from: Hex, to: Hex) {
        from.line_to(to).tuple_windows().for_each(|(a, b)| self.link(way, a, b));
    }

    /// Once a map has grown, a road or a river that ran off its edge goes on into the new hex.
    pub(crate) fn mend_loose_ends(&mut self) {
        for (hex, tile) in self.tiles.clone().iter() {
            for way in [Way::Road, Way::River] {
                tile.links(way).steps().for_each(|step| self.link(way, hex, hex + step));
            }
        }
    }

    pub(crate) fn edit(&mut self, hex: Hex, change: impl FnOnce(&mut Tile)) {
        let before = self.tiles.get(hex);
        let mut tile = before;
        change(&mut tile);
        if tile != before {
            tile.revision = tile.revision.saturating_add(1);
            self.tiles.set(hex, tile);
        }
    }
}
