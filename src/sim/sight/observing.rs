//! The visibility system: renews the lines, the fog and the flags of each stale observer.
//!
//! One thread does all three for an observer, while its lines are still in the processor's cache.

use std::mem::take;

use bevy::prelude::*;
use itertools::Itertools;

use super::cache::{CacheIndex, CachedPlace, Observer, SightCache};
use super::deferred_flags::{FlagSource, judge_later};
use super::deferred_views::{look_later, may_wait};
use super::fog::{self, Looking};
use super::judging::{Judge, Scratch};
use super::stale::{MANY, Stale};
use super::{Facts, MapOptics, SightFlags, SightWork};
use crate::rules::hex::PageId;
use crate::rules::sight::{Optics, Reach, Settings, Sightlines, Subject};
use crate::sim::ecs::batches_in_parallel;
use crate::sim::prelude::*;

/// For fewer observers than this, deferring costs more than it saves.
const CROWD: usize = 128;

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
    /// Whether its lines can be left until something reads them.
    may_wait: bool,
    /// Its new flags and how many pairs they took, if it is to judge everyone.
    survey: Option<(SightFlags, u64)>,
    /// The tokens that have come into its lines or left them.
    crossed: Vec<CacheIndex>,
}

pub(super) fn update(
    (mut cache, mut stale, mut work): (ResMut<SightCache>, ResMut<Stale>, ResMut<SightWork>),
    (tokens, mut written): (Query<Facts>, Query<(&mut Fog, &mut Chart, &mut SightFlags)>),
    (optics, maps, rules, settings): (Res<MapOptics>, Res<Maps>, Res<Rules>, Res<Settings>),
    mut source: ResMut<FlagSource>,
) {
    let (cache, stale) = (&mut *cache, &mut *stale);
    let has = |list: &[CacheIndex], rank| list.binary_search(&rank).is_ok();
    let ranks = stale.fog.iter().map(|(rank, _)| rank).merge(&stale.lines).merge(&stale.flags);
    let mut ranks = Vec::from_iter(ranks.dedup().copied());
    // Neighbours read the same walls and targets.
    ranks.sort_by_cached_key(|rank| cache.members[*rank].spot.map(CachedPlace::bucket));
    let mut jobs = Vec::with_capacity(ranks.len());
    jobs.extend(ranks.into_iter().filter_map(|rank| {
        let member = &cache.members[rank];
        let stale_fog = &stale.fog[stale.fog.partition_point(|it| it.0 < rank)..];
        let (spot, subject) = (member.spot?, tokens.get(member.entity).ok()?.subject());
        let fog = take(written.get_mut(member.entity).ok()?.0.bypass_change_detection());
        let observer = take(&mut cache.observers[rank]);
        let stale_fog = &stale_fog[..stale_fog.iter().take_while(|it| it.0 == rank).count()];
        let (is_scanned, has_new_outlook) = (has(&stale.lines, rank), has(&stale.outlooks, rank));
        let may_wait = match has_new_outlook {
            true => may_wait(&fog, spot, optics.get(spot.position.map)),
            false => observer.lines.at_hand().is_none() && !is_scanned && stale_fog.is_empty(),
        };
        Some(Job {
            rank,
            spot,
            subject,
            fog,
            observer,
            is_scanned,
            has_new_outlook,
            may_wait,
            stale_fog,
            has_fog_changed: None,
            survey: has(&stale.flags, rank).then(default),
            crossed: Vec::new(),
        })
    }));

    let kinds = if stale.flags.len() > MANY { cache.kinds() } else { default() };
    let subject = &|rank: CacheIndex| Some(tokens.get(cache.members[rank].entity).ok()?.subject());
    let judge = Judge { cache, subject, optics: &optics, rules: &rules, settings: &settings };
    let is_crowd = jobs.iter().filter(|job| job.may_wait).count() >= CROWD;
    let copy = is_crowd.then(|| source.share(&judge, &tokens));
    batches_in_parallel(&mut jobs, |jobs| {
        let mut scratch = None;
        for job in jobs {
            let map = job.spot.position.map;
            if let Some(copy) = copy.as_ref().filter(|_| job.may_wait) {
                if job.has_new_outlook {
                    let later = look_later(job.subject, maps.get(map), optics.shared(map));
                    (job.observer, job.fog) = later;
                    (job.is_scanned, job.has_fog_changed) = (false, Some(true));
                }
                job.survey = Some((judge_later(copy, job.subject.id), 0));
                continue;
            }
            let changed = job.scan(optics.get(map));
            job.crossed.extend(judge.cache.index.among(map, &changed));
            if let Some(survey) = &mut job.survey {
                let scratch = scratch.get_or_insert_with(|| Scratch::new(judge.cache, &kinds));
                *survey = judge.survey(job.rank, job.subject, &job.observer, scratch);
            }
            job.look(&changed, maps.get(map), optics.get(map), &rules);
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
            if flags.are_unread() || new.are_unread() || *flags != new {
                *flags = new;
            }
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

    fn look(&mut self, changed: &HexSet, map: &HexMap, optics: &Optics, rules: &Ruleset) {
        if self.stale_fog.is_empty() && changed.is_empty() {
            return;
        }
        let (position, senses, lines) =
            (self.spot.position, self.subject.senses, &*self.observer.lines);
        let stale = self.stale_fog.iter().map(|(_, page)| *page);
        let pages = stale.chain(changed.pages().map(|(id, _)| Some(id))).collect();
        let looking = Looking { position, senses, lines, map, optics, rules };
        self.has_fog_changed = Some(looking.renew(&mut self.fog, pages));
    }
}
