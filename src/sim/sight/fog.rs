//! Each token's own fog: what it has in view, and what it remembers.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{MapOptics, SightWork};
use crate::{
    rules::{
        hex::{Chunks, Hex, HexSet},
        journey::{
            Chart,
            horizon::{self, Visibility},
        },
        landmarks::{Mark, Site},
        map::{MapId, Tile},
        sight::Senses,
        token::Position,
    },
    sim::{maps::Maps, ruleset::Rules, tokens::TokenRef},
};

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
        } else if self.memory.get(&map).is_some_and(|tiles| tiles.get(hex).is_known()) {
            FogState::Remembered
        } else {
            FogState::Unexplored
        }
    }
}

/// What several tokens remember of a map between them. Of two memories of a hex, the later counts.
pub(crate) fn pool_memory<'w>(
    tokens: impl Iterator<Item = TokenRef<'w>>,
    map: MapId,
) -> Chunks<Tile> {
    let mut memories = tokens.filter_map(|token| token.get::<Fog>().memory.get(&map));
    let mut latest = memories.next().cloned().unwrap_or_default();
    for memory in memories {
        for hex in memory.changed_since(&latest).into_iter().flat_map(|chunk| chunk.hexes()) {
            let tile = memory.get(hex);
            if tile.is_known() && tile.revision >= latest.get(hex).revision {
                latest.set(hex, tile);
            }
        }
    }
    latest
}

pub(super) fn update(
    mut tokens: Query<(Ref<Position>, Ref<Senses>, &mut Fog, &mut Chart)>,
    optics: Res<MapOptics>,
    (maps, rules): (Res<Maps>, Res<Rules>),
    mut work: ResMut<SightWork>,
) {
    for (position, senses, mut fog, mut chart) in &mut tokens {
        let Position { map, hex, .. } = *position;
        if position.is_changed()
            || senses.is_changed()
            || optics.disturbance(map).is_near(hex, fog.horizon)
        {
            let optics = optics.get(map);
            let visibility = Visibility {
                sky: optics.ambient(),
                haze: optics.haze(),
                is_blinded: senses.is_blinded(),
            };
            let ((in_view, horizon), marks) =
                match horizon::view_from(maps.get(map), &rules, hex, visibility) {
                    Some((in_view, marks)) => ((in_view, u32::MAX), marks),
                    None => {
                        let view = optics.view_from(hex, &senses);
                        let sites = maps
                            .get(map)
                            .sites
                            .iter()
                            .filter(|it| it.seen_from.is_some() && view.0.contains(it.hex));
                        let marks = sites.map(Site::mark).collect();
                        (view, marks)
                    }
                };
            for mark in &marks {
                if !chart.has(map, mark) {
                    chart.add(map, mark);
                }
            }
            fog.marks_in_view = marks;
            fog.memory.entry(map).or_default().copy_from(&maps.get(map).tiles, &in_view);
            (fog.map, fog.horizon, fog.in_view) = (map, horizon, in_view);
            work.views_scanned += 1;
        }
    }
}
