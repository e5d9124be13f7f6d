//! Each token's own fog: what it has in view, and what it remembers.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{MapOptics, crowd::Crowd, stale::Stale};
use crate::{
    rules::{
        hex::{Atlas, Chunks, Hex, HexSet},
        journey::{
            Chart,
            horizon::{self, Visibility},
        },
        map::{MapId, Mark, Site, Tile},
        sight::Senses,
        token::Position,
    },
    sim::{maps::Maps, parallel, ruleset::Rules, tokens::TokenRef},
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
pub(crate) type Memory = BTreeMap<MapId, Atlas<Tile>>;

/// A token's fog.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Fog {
    /// The map that `in_view` is on.
    map: MapId,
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
        } else if self.memory.get(&map).is_some_and(|tiles| tiles.knows(hex)) {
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
        latest.merge(memory, |own, theirs| theirs.revision >= own.revision);
    }
    latest.to_chunks()
}

pub(super) fn update(
    mut fogs: Query<(&mut Fog, &mut Chart)>,
    observers: Query<(&Position, &Senses)>,
    (crowd, stale, optics): (Res<Crowd>, Res<Stale>, Res<MapOptics>),
    (maps, rules): (Res<Maps>, Res<Rules>),
) {
    let renewed = parallel::map(&stale.fog, |rank| {
        let (entity, lines) = (crowd.members[*rank].entity, &crowd.lookouts[*rank].lines);
        let ((fog, _), (position, senses)) = (fogs.get(entity).ok()?, observers.get(entity).ok()?);
        let (map, optics) = (maps.get(position.map), optics.get(position.map));
        let visibility = Visibility {
            sky: optics.ambient(),
            haze: optics.haze(),
            is_blinded: senses.is_blinded(),
        };
        let (in_view, marks) = horizon::view_from(map, &rules, position.hex, visibility)
            .unwrap_or_else(|| {
                let in_view = lines.in_view(optics, senses);
                let shows = |site: &&Site| site.seen_from.is_some() && in_view.contains(site.hex);
                let marks = map.sites.iter().filter(shows).map(Site::mark).collect();
                (in_view, marks)
            });
        let mut memory = fog.memory.get(&position.map).cloned().unwrap_or_default();
        let has_learnt = memory.copy_from(optics.atlas(), &in_view);
        let is_same =
            (fog.map, &fog.in_view, &fog.marks_in_view) == (position.map, &in_view, &marks);
        (has_learnt || !is_same).then_some((entity, position.map, in_view, marks, memory))
    });
    for (entity, map, in_view, marks, memory) in renewed.into_iter().flatten() {
        let Ok((mut fog, mut chart)) = fogs.get_mut(entity) else { continue };
        for mark in &marks {
            if !chart.has(map, mark) {
                chart.add(map, mark);
            }
        }
        (fog.map, fog.in_view, fog.marks_in_view) = (map, in_view, marks);
        fog.memory.insert(map, memory);
    }
}
