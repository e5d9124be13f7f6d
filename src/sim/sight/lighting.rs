//! Keeps each map's optics in step with its tiles, its lights and the time of day.

use std::sync::LazyLock;

use bevy::prelude::*;

use crate::{
    rules::{
        effect::ActiveEffects,
        hex::Feet,
        map::MapId,
        sight::{Disturbance, LightSource, Optics},
        token::Position,
    },
    sim::{clock::Clock, maps::Maps, ruleset::Rules, tokens::Roster},
};

/// How far the weather lets one see, on maps that lie under the sky.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Haze(pub(crate) Option<Feet>);

/// For each map, its optics and where the latest update disturbed them.
#[derive(Resource, Default)]
pub(crate) struct MapOptics(Vec<(Optics, Disturbance)>);

impl MapOptics {
    fn entry(&self, map: MapId) -> &(Optics, Disturbance) {
        static NOWHERE: LazyLock<(Optics, Disturbance)> = LazyLock::new(default);
        self.0.get(usize::from(map.0)).unwrap_or(&NOWHERE)
    }

    pub(crate) fn get(&self, map: MapId) -> &Optics {
        &self.entry(map).0
    }

    pub(super) fn disturbance(&self, map: MapId) -> &Disturbance {
        &self.entry(map).1
    }
}

type MayCarryOtherLight = Or<(Changed<Position>, Changed<ActiveEffects>)>;

pub(super) fn update(
    mut optics: ResMut<MapOptics>,
    (maps, rules, clock, roster): (Res<Maps>, Res<Rules>, Res<Clock>, Res<Roster>),
    haze: Res<Haze>,
    bearers: Query<(&Position, &ActiveEffects)>,
    changed: Query<(), MayCarryOtherLight>,
) {
    let has_sky_changed = clock.is_changed() || haze.is_changed();
    if !(has_sky_changed || maps.is_changed() || rules.is_changed() || roster.is_changed())
        && changed.is_empty()
    {
        optics.0.iter_mut().for_each(|(_, disturbance)| *disturbance = default());
        return;
    }
    if rules.is_changed() {
        optics.0.clear();
    }
    optics.0.resize_with(maps.0.len(), default);
    for ((id, map), (optics, disturbance)) in maps.iter().zip(&mut optics.0) {
        let placed =
            map.lamps.iter().map(|lamp| LightSource { hex: lamp.hex, radiance: lamp.radiance });
        let carried = bearers.iter().filter(|(position, _)| position.map == id).flat_map(
            |(position, effects)| {
                effects.enabled().filter_map(|effect| {
                    Some(LightSource { hex: position.hex, radiance: effect.light? })
                })
            },
        );
        let ambient = rules.daylight.light(map.ambient, clock.time_of_day());
        let haze = haze.0.filter(|_| map.is_outdoors());
        *disturbance = optics.update(map, &rules, (ambient, haze), placed.chain(carried).collect());
    }
}
