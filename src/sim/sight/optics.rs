//! Keeps each map's optics in step with its tiles, its lights and the time.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use bevy::prelude::*;

use crate::rules::sight::{Disturbance, LightSource, Optics};
use crate::rules::token::SightSwitches;
use crate::sim::prelude::*;
use crate::sim::tokens::changes::Changes;

/// How far the weather lets one see, on maps that lie under the sky.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Haze {
    pub(crate) sight: Option<Feet>,
    /// Cloud hides the moon.
    pub(crate) is_overcast: bool,
}

/// For each map, its optics and where the latest update disturbed them.
#[derive(Resource, Default)]
pub(crate) struct MapOptics {
    /// A [deferred](crate::rules::deferred) view keeps those that it was taken with.
    maps: Vec<Arc<Optics>>,
    disturbed: Vec<(MapId, Disturbance)>,
    carried: BTreeMap<Entity, (MapId, Vec<LightSource>)>,
}

type Bearers<'w, 's> =
    Query<'w, 's, (&'static Position, &'static ActiveEffects, &'static SightSwitches), With<Token>>;

impl MapOptics {
    pub(crate) fn get(&self, map: MapId) -> &Optics {
        self.shared(map)
    }

    pub(super) fn shared(&self, map: MapId) -> &Arc<Optics> {
        static NOWHERE: LazyLock<Arc<Optics>> = LazyLock::new(default);
        self.maps.get(usize::from(map.0)).unwrap_or(&NOWHERE)
    }

    /// A copy to judge by.
    pub(super) fn as_of_now(&self) -> Self {
        Self { maps: self.maps.clone(), ..default() }
    }

    pub(super) fn disturbed(&self) -> impl Iterator<Item = (MapId, &Optics, &Disturbance)> {
        self.disturbed.iter().map(|(map, disturbance)| (*map, self.get(*map), disturbance))
    }

    /// Notes the lights that an entity carries, and says whether they are others than before.
    fn note_carried(&mut self, bearer: Entity, bearers: &Bearers) -> bool {
        let now = bearers.get(bearer).ok().and_then(|(position, effects, switches)| {
            let lights =
                effects.enabled().filter_map(|effect| effect.light).filter(|_| !switches.gm_hidden);
            let sources = lights.map(|radiance| LightSource { hex: position.hex, radiance });
            Some((position.map, Vec::from_iter(sources))).filter(|(_, all)| !all.is_empty())
        });
        let has_changed = self.carried.get(&bearer) != now.as_ref();
        match now {
            Some(now) => self.carried.insert(bearer, now),
            None => self.carried.remove(&bearer),
        };
        has_changed
    }

    /// Every light, by its map.
    fn sources(&self, maps: &Maps) -> Vec<Vec<LightSource>> {
        let mut sources = vec![Vec::new(); self.maps.len()];
        for (sources, map) in sources.iter_mut().zip(&maps.0) {
            let lamps = map.lamps.iter();
            sources.extend(lamps.map(|it| LightSource { hex: it.hex, radiance: it.radiance }));
        }
        for (map, carried) in self.carried.values() {
            sources.get_mut(usize::from(map.0)).into_iter().for_each(|all| all.extend(carried));
        }
        sources
    }
}

pub(super) fn update(
    mut optics: ResMut<MapOptics>,
    (maps, rules, clock, roster): (Res<Maps>, Res<Rules>, Res<Clock>, Res<Roster>),
    haze: Res<Haze>,
    bearers: Bearers,
    changes: Res<Changes>,
) {
    let optics = &mut *optics;
    optics.disturbed.clear();
    let mut touched = [&changes.position[..], &changes.effects, &changes.switches].concat();
    if roster.is_changed() {
        touched.extend(optics.carried.keys().filter(|bearer| !bearers.contains(**bearer)));
    }
    let mut has_other_lights = maps.is_changed() || rules.is_changed();
    for bearer in touched {
        has_other_lights |= optics.note_carried(bearer, &bearers);
    }
    if !(has_other_lights || clock.is_changed() || haze.is_changed()) {
        return;
    }
    if rules.is_changed() {
        optics.maps.clear();
    }
    // A map that has gone is kept as one with no hexes, so that whoever is still on it is told.
    optics.maps.resize_with(maps.0.len().max(optics.maps.len()), default);
    let sources = has_other_lights.then(|| optics.sources(&maps));
    for (id, own) in (0..=u16::MAX).map(MapId).zip(&mut optics.maps) {
        let map = maps.get(id);
        let ambient = clock.light(&rules, map.ambient, !haze.is_overcast);
        let haze = haze.sight.filter(|_| map.is_outdoors());
        let sources = sources.as_ref().map(|sources| &sources[usize::from(id.0)][..]);
        let disturbance = Arc::make_mut(own).update(map, &rules, (ambient, haze), sources);
        optics.disturbed.extend(disturbance.is_any().then_some((id, disturbance)));
    }
}
