//! Keeps each map's optics in step with its tiles, its lights and the time, and scans the lines of
//! sight that are stale.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::LazyLock;

use bevy::prelude::*;

use super::SightWork;
use super::cache::{CacheIndex, CachedPlace, Observer, SightCache};
use super::stale::Stale;
use crate::rules::hex::Bounds;
use crate::rules::sight::{Disturbance, LightSource, Optics, Reach, Senses, Sightlines};
use crate::rules::token::SightSwitches;
use crate::sim::ecs::each_in_parallel;
use crate::sim::prelude::*;
use crate::sim::tokens::changes::Changes;

/// One observer, taken out of the cache so that any thread can work on it.
struct ScanJob<'a> {
    rank: CacheIndex,
    observer: Observer,
    spot: CachedPlace,
    senses: &'a Senses,
    /// Whether its lines have been scanned, and until then whether the map has outdated them.
    is_scanned: bool,
    /// Where its lines have changed. None if all its fog and flags are stale in any case.
    changed: Option<HexSet>,
}

pub(super) fn scan(
    (mut cache, mut stale): (ResMut<SightCache>, ResMut<Stale>),
    (optics, senses): (Res<MapOptics>, Query<&Senses>),
    mut work: ResMut<SightWork>,
) {
    let has = |list: &[CacheIndex], rank: &CacheIndex| list.binary_search(rank).is_ok();
    let others = stale.lines.iter().filter(|rank| !has(&stale.outlooks, rank));
    let job = |(&rank, changed): (&CacheIndex, Option<HexSet>)| {
        let member = cache.members[rank];
        let (spot, senses) = (member.spot?, senses.get(member.entity).ok()?);
        let (observer, is_scanned) = (take(&mut cache.observers[rank]), has(&stale.lines, &rank));
        Some(ScanJob { rank, observer, spot, senses, is_scanned, changed })
    };
    let whole = stale.outlooks.iter().map(|rank| (rank, None));
    let ranks = whole.chain(others.map(|rank| (rank, Some(HexSet::default()))));
    let mut jobs: Vec<ScanJob> = ranks.filter_map(job).collect();
    each_in_parallel(&mut jobs, |job| job.run(&optics));

    for ScanJob { rank, observer, is_scanned, changed, .. } in jobs {
        if let Some(changed) = changed {
            stale.fog.extend(changed.pages().map(|(id, _)| (rank, Some(id))));
            let targets = cache.index.among(observer.map, &changed);
            stale.pairs.extend(targets.map(|target| (rank, cache.members[target].id)));
        }
        cache.set_observer(rank, observer);
        work.views_scanned += u64::from(is_scanned);
    }
}

impl ScanJob<'_> {
    fn run(&mut self, optics: &MapOptics) {
        let (observer, senses, position) = (&mut self.observer, self.senses, self.spot.position);
        let optics = optics.get(position.map);
        self.is_scanned = self.is_scanned
            || observer.map != position.map
            || !observer.lines.serve(optics, position.hex, senses);
        if self.is_scanned {
            let lines = Sightlines::scan(optics, position.hex, senses);
            if let Some(changed) = &mut self.changed {
                *changed = lines.changes_since(&observer.lines);
            }
            (observer.map, observer.lines) = (position.map, lines);
        }
        observer.reach = Reach::of(&observer.lines, optics, senses);
        if self.spot.is_stray {
            observer.reach.through_walls = Bounds::EVERYWHERE;
        }
    }
}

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
    maps: Vec<Optics>,
    disturbed: Vec<(MapId, Disturbance)>,
    carried: BTreeMap<Entity, (MapId, Vec<LightSource>)>,
}

type Bearers<'w, 's> =
    Query<'w, 's, (&'static Position, &'static ActiveEffects, &'static SightSwitches), With<Token>>;

impl MapOptics {
    pub(crate) fn get(&self, map: MapId) -> &Optics {
        static NOWHERE: LazyLock<Optics> = LazyLock::new(default);
        self.maps.get(usize::from(map.0)).unwrap_or(&NOWHERE)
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
        let disturbance = own.update(map, &rules, (ambient, haze), sources);
        optics.disturbed.extend(disturbance.is_any().then_some((id, disturbance)));
    }
}
