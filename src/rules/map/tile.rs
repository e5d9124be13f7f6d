//! What one hex of a map holds.

use serde::{Deserialize, Serialize};

use super::ZoneSet;
use crate::rules::hex::Hex;

/// What is on one hex, or what a token remembers there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Tile {
    pub(crate) terrain: TerrainId,
    /// Zones laid over the hex, besides the terrain's own.
    pub(crate) zones: ZoneSet,
    pub(crate) road: Links,
    pub(crate) river: Links,
    /// Counts changes, so that of two memories of a door the later one is known.
    pub(crate) revision: u16,
}

impl Tile {
    /// Bare ground.
    pub(crate) fn of(terrain: TerrainId) -> Self {
        Self { terrain, ..Self::default() }
    }

    pub(crate) fn links(mut self, way: Way) -> Links {
        *self.links_mut(way)
    }

    pub(crate) fn links_mut(&mut self, way: Way) -> &mut Links {
        if way == Way::Road { &mut self.road } else { &mut self.river }
    }

    pub(crate) fn is_known(self) -> bool {
        self.terrain != TerrainId::default()
    }
}

/// A kind of terrain, by its place in the ruleset counted from 1. The default is "not known".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct TerrainId(u8);

impl TerrainId {
    pub(crate) const CAPACITY: usize = u8::MAX as usize;

    pub(crate) fn from_position(position: usize) -> Option<Self> {
        u8::try_from(position + 1).ok().map(Self)
    }

    pub(crate) fn position(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

/// A road or a river.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Road,
    River,
}

/// The neighbours that a road or a river runs on to, a bit for each of [`Hex::NEIGHBORS_COORDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Links(u8);

impl Links {
    fn bit(step: Hex) -> u8 {
        Hex::NEIGHBORS_COORDS.iter().position(|own| *own == step).map_or(0, |at| 1 << at)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn runs(self, step: Hex) -> bool {
        self.0 & Self::bit(step) != 0
    }

    pub(crate) fn with(self, step: Hex) -> Self {
        Self(self.0 | Self::bit(step))
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = Hex> + Clone {
        Hex::NEIGHBORS_COORDS.into_iter().filter(move |step| self.runs(*step))
    }
}
