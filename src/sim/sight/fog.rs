//! Each token's own fog: what it has in view, and what it remembers.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{MapOptics, SightWork};
use crate::{
    rules::{
        hex::{Chunks, Hex, HexSet},
        map::{MapId, Tile},
        sight::Senses,
        token::Position,
    },
    sim::maps::Maps,
};

/// What a token knows of a hex. A greater value is more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FogState {
    /// It has never been in view.
    Unexplored,
    /// It once was in view.
    Remembered,
    /// One of the token's precise senses reaches it.
    InView,
}

/// The tiles of each map as they were last seen.
pub(crate) type Memory = BTreeMap<MapId, Chunks<Tile>>;

/// A token's fog.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Fog {
    /// The map that `in_view` is on.
    map: MapId,
    /// Nothing further away than this can change what is in view.
    horizon: u32,
    #[reflect(ignore)]
    pub(crate) in_view: HexSet,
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
        } else if self.memory.get(&map).is_some_and(|tiles| tiles.get(hex).is_known()) {
            FogState::Remembered
        } else {
            FogState::Unexplored
        }
    }
}

pub(super) fn update(
    mut tokens: Query<(Ref<Position>, Ref<Senses>, &mut Fog)>,
    optics: Res<MapOptics>,
    maps: Res<Maps>,
    mut work: ResMut<SightWork>,
) {
    for (position, senses, mut fog) in &mut tokens {
        let Position { map, hex, .. } = *position;
        if position.is_changed()
            || senses.is_changed()
            || optics.disturbance(map).is_near(hex, fog.horizon)
        {
            let (in_view, horizon) = optics.get(map).view_from(hex, &senses);
            fog.memory.entry(map).or_default().copy_from(&maps.get(map).tiles, &in_view);
            (fog.map, fog.horizon, fog.in_view) = (map, horizon, in_view);
            work.views_scanned += 1;
        }
    }
}
