//! Scans the lines of sight that are stale, and follows up what has changed in them.

use std::mem::take;

use bevy::prelude::*;

use super::MapOptics;
use super::SightWork;
use super::cache::SightCache;
use super::cache::Observer;
use super::cache::CacheIndex;
use super::cache::CachedPlace;
use super::stale::Stale;
use crate::{
    rules::{
        hex::{Bounds, HexSet},
        sight::{Reach, Senses, Sightlines},
    },
    sim::ecs::each_in_parallel,
};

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
