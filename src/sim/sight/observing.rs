//! The visibility system: renews the lines, the fog and the flags of each stale observer.
//!
//! One thread does all three for an observer, while its lines are still in the processor's cache.

use std::mem::take;
use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use itertools::Itertools;

use super::cache::{CacheIndex, CachedPlace, Observer, SightCache};
use super::fog::{self, Looking};
use super::judging::{Judge, Scratch};
use super::stale::{MANY, Stale};
use super::{Facts, MapOptics, SightFlags, SightWork};
use crate::rules::deferred::Deferred;
use crate::rules::hex::PageId;
use crate::rules::sight::{Optics, Reach, Senses, Settings, Sightlines, Subject};
use crate::sim::ecs::batches_in_parallel;
use crate::sim::prelude::*;

/// So many tokens that arrive at once are a crowd.
const CROWD: usize = 128;
/// A view on more pages than this is wide.
const WIDE: usize = 16;

/// One observer, taken out of the world so that any thread can work on it.
struct Job<'a> {
    rank: CacheIndex,
    spot: CachedPlace,
    subject: Subject<'a>,
    observer: Observer,
    /// Whether its lines have been scanned, and until then whether the map has outdated them.
    is_scanned: bool,
    has_new_outlook: bool,
    /// Its entries in [`Stale::fog`].
    stale_fog: &'a [(CacheIndex, Option<PageId>)],
    fog: Fog,
    /// None if its fog was not looked at.
    has_fog_changed: Option<bool>,
    /// Its new flags and how many pairs they took, if it is to judge everyone.
    survey: Option<(SightFlags, u64)>,
    /// The tokens that have come into its lines or left them.
    crossed: Vec<CacheIndex>,
}

pub(super) fn update(
    (mut cache, mut stale, mut work): (ResMut<SightCache>, ResMut<Stale>, ResMut<SightWork>),
    (tokens, mut written): (Query<Facts>, Query<(&mut Fog, &mut Chart, &mut SightFlags)>),
    (optics, maps, rules, settings): (Res<MapOptics>, Res<Maps>, Res<Rules>, Res<Settings>),
) {
    let (cache, stale) = (&mut *cache, &mut *stale);
    let has = |list: &[CacheIndex], rank| list.binary_search(&rank).is_ok();
    let ranks = stale.fog.iter().map(|(rank, _)| rank).merge(&stale.lines).merge(&stale.flags);
    let mut ranks = Vec::from_iter(ranks.dedup().copied());
    // Neighbours read the same walls and targets.
    ranks.sort_by_cached_key(|rank| cache.members[*rank].spot.map(CachedPlace::bucket));
    let is_new = |rank: &&CacheIndex| cache.observers[**rank].is_new();
    let is_crowd = stale.outlooks.iter().filter(is_new).count() >= CROWD;
    let mut jobs = Vec::with_capacity(ranks.len());
    jobs.extend(ranks.into_iter().filter_map(|rank| {
        let member = &cache.members[rank];
        let stale_fog = &stale.fog[stale.fog.partition_point(|it| it.0 < rank)..];
        Some(Job {
            rank,
            spot: member.spot?,
            subject: tokens.get(member.entity).ok()?.subject(),
            fog: take(written.get_mut(member.entity).ok()?.0.bypass_change_detection()),
            observer: take(&mut cache.observers[rank]),
            is_scanned: has(&stale.lines, rank),
            has_new_outlook: has(&stale.outlooks, rank),
            stale_fog: &stale_fog[..stale_fog.iter().take_while(|it| it.0 == rank).count()],
            has_fog_changed: None,
            survey: has(&stale.flags, rank).then(default),
            crossed: Vec::new(),
        })
    }));

    let kinds = if stale.flags.len() > MANY { cache.kinds() } else { default() };
    let judge =
        Judge { cache, tokens: &tokens, optics: &optics, rules: &rules, settings: &settings };
    batches_in_parallel(&mut jobs, |jobs| {
        let (mut scratch, mut whole) = (None, None::<Fog>);
        for job in jobs {
            let is_first_look = is_crowd && job.observer.is_new();
            let (map, optics) = (job.spot.position.map, &optics);
            let changed = job.scan(optics.get(map));
            job.crossed.extend(judge.cache.index.among(map, &changed));
            if let Some(survey) = &mut job.survey {
                let scratch = scratch.get_or_insert_with(|| Scratch::new(judge.cache, &kinds));
                *survey = judge.survey(job.rank, job.subject, &job.observer, scratch);
            }
            // Newcomers who see all of a map have the same fog.
            let sees_all = is_first_look && job.sees_all(maps.get(map), optics.get(map));
            if let Some(fog) = whole.as_ref().filter(|fog| sees_all && fog.map == map) {
                (job.fog, job.has_fog_changed) = (fog.clone(), Some(true));
                continue;
            }
            job.look(&changed, is_first_look, maps.get(map), optics.shared(map), &rules);
            whole = sees_all.then(|| job.fog.clone()).or(whole);
        }
    });

    for job in jobs {
        let entity = cache.members[job.rank].entity;
        stale.pairs.extend(job.crossed.iter().map(|it| (job.rank, cache.members[*it].id)));
        work.views_scanned += u64::from(job.is_scanned);
        cache.set_observer(job.rank, job.observer);
        let Ok((mut fog, chart, mut flags)) = written.get_mut(entity) else { continue };
        *fog.bypass_change_detection() = job.fog;
        if let Some(has_changed) = job.has_fog_changed {
            fog::chart(fog, chart, has_changed, job.spot.position.hex, &maps);
        }
        if let Some((new, pairs)) = job.survey {
            // Written only when different, so that `Changed<SightFlags>` means something.
            flags.set_if_neq(new);
            work.pairs_judged += pairs;
        }
    }
}

impl Job<'_> {
    /// Gives the hexes at which its lines have changed, unless all that it knows is stale anyway.
    fn scan(&mut self, optics: &Optics) -> HexSet {
        let (observer, senses) = (&mut self.observer, self.subject.senses);
        let (Position { map, hex, .. }, mut changed) = (self.spot.position, HexSet::default());
        if !(self.is_scanned || self.has_new_outlook) {
            return changed;
        }
        self.is_scanned = self.is_scanned
            || observer.map != map
            || !observer.lines.at_hand().is_some_and(|lines| lines.serve(optics, hex, senses));
        if self.is_scanned {
            let lines = Sightlines::scan(optics, hex, senses);
            if !self.has_new_outlook {
                changed = lines.changes_since(&observer.lines);
            }
            (observer.map, observer.lines) = (map, lines.into());
        }
        observer.reach = Reach::of(&observer.lines, optics, senses, self.spot.is_stray);
        changed
    }

    /// Whether it remembers nothing yet, and has the whole of a local map in view.
    fn sees_all(&self, map: &HexMap, optics: &Optics) -> bool {
        self.fog.memory.is_empty()
            && !map.is_overland()
            && self.observer.lines.show_everything(optics, self.subject.senses)
    }

    fn look(
        &mut self,
        changed: &HexSet,
        is_first_look: bool,
        map: &HexMap,
        optics: &Arc<Optics>,
        rules: &Ruleset,
    ) {
        if self.stale_fog.is_empty() && changed.is_empty() {
            return;
        }
        let (position, senses, lines) =
            (self.spot.position, self.subject.senses, &*self.observer.lines);
        let is_wide = lines.open().pages().len() > WIDE && !map.is_overland();
        let (later_lines, later) =
            (is_first_look && is_wide).then(|| look_later(optics, position.hex, senses)).unzip();
        let stale = self.stale_fog.iter().map(|(_, page)| *page);
        let pages = stale.chain(changed.pages().map(|(id, _)| Some(id))).collect();
        let looking = Looking { position, senses, lines, map, optics, rules };
        self.has_fog_changed = Some(looking.renew(&mut self.fog, pages, later));
        if let Some(lines) = later_lines {
            self.observer.lines = lines;
        }
    }
}

/// A token's lines and view as they are now, to be scanned again if anything reads them.
///
/// Among sparse walls a view takes 100 KB, and most of a crowd's are never read.
fn look_later(
    optics: &Arc<Optics>,
    origin: Hex,
    senses: &Senses,
) -> (Deferred<Sightlines>, Deferred<HexSet>) {
    let (optics, senses) = (optics.clone(), senses.clone());
    let both = Arc::new(LazyLock::new(move || {
        let lines = Sightlines::scan(&optics, origin, &senses);
        (lines.in_view(&optics, &senses), lines)
    }));
    let same = both.clone();
    (Deferred::new(move || both.1.clone()), Deferred::new(move || same.0.clone()))
}
