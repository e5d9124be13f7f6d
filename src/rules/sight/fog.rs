//! A token's own fog: what it has in view, and what it remembers.

use bevy::prelude::*;
use serde::Serialize;

use super::Memory;
use crate::rules::deferred::Deferred;
use crate::rules::hex::{Hex, HexSet};
use crate::rules::map::{MapId, Mark};

/// What a token knows of a hex. A greater value is more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FogState {
    /// It has never been in view.
    Unexplored,
    /// It once was in view.
    Remembered,
    /// One of the token's precise senses reaches it.
    InView,
}

/// A token's fog.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Fog {
    /// The map that `in_view` is on.
    pub(crate) map: MapId,
    #[reflect(ignore)]
    pub(crate) in_view: Deferred<HexSet>,
    pub(crate) marks_in_view: Vec<Mark>,
    #[reflect(ignore)]
    pub(crate) memory: Memory,
}

impl Fog {
    pub(crate) fn remembering(memory: Memory) -> Self {
        Self { memory, ..default() }
    }

    /// What the token knows of a hex.
    pub fn state(&self, map: MapId, hex: Hex) -> FogState {
        if map == self.map && self.in_view.contains(hex) {
            FogState::InView
        } else if self.memory.get(&map).is_some_and(|tiles| tiles.knows(hex)) {
            FogState::Remembered
        } else {
            FogState::Unexplored
        }
    }
}
