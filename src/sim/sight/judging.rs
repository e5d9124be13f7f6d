//! The visibility system: writes each observer's sight flags.
//!
//! An observer judges only the tokens that it has a line to or could feel through walls, and runs
//! the ladder once for all of them that are alike.

use std::mem::take;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::cache::{CacheIndex, CachedPlace, CachedToken, SightCache};
use super::stale::{MANY, Stale};
use super::{Facts, MapOptics, SightFlags, SightWork};
use crate::rules::hex::{Bounds, ones};
use crate::rules::sight::flags::{FlagsBuilder, Look, UNSEEN};
use crate::rules::sight::{Pair, Settings, Subject, Verdict, Viewpoint};
use crate::sim::ecs::batches_in_parallel;
use crate::sim::prelude::*;

/// All that the ladder reads.
#[derive(SystemParam)]
pub(super) struct Judge<'w, 's> {
    cache: Res<'w, SightCache>,
    tokens: Query<'w, 's, Facts>,
    optics: Res<'w, MapOptics>,
    rules: Res<'w, Rules>,
    settings: Res<'w, Settings>,
}

/// Room for one observer after another to work in.
struct Scratch<'a> {
    found: Vec<Found>,
    /// See [`SightCache::twins`]. It is empty when there are too few observers to pay for it.
    twins: &'a [u64],
    /// The latest look for each of some cases.
    looks: [(u64, Look); 256],
}

/// An observer's targets among 64 tokens, with a bit for each rank.
#[derive(Clone, Copy, Default)]
struct Found {
    in_line: u64,
    /// Those that it may need no line for.
    felt: u64,
    /// Those whose distance may matter.
    nearby: u64,
}

pub(super) fn update(
    judge: Judge,
    mut stale: ResMut<Stale>,
    mut flags: Query<&mut SightFlags>,
    mut work: ResMut<SightWork>,
) {
    let (cache, members) = (&*judge.cache, &judge.cache.members);
    let twins = if stale.flags.len() > MANY { cache.twins() } else { Vec::new() };
    let mut surveys = Vec::from_iter(stale.flags.iter().map(|rank| (*rank, default())));
    // Neighbours read the same targets, which then are still in the processor's cache.
    surveys.sort_by_cached_key(|(rank, _)| members[*rank].spot.map(CachedPlace::bucket));
    batches_in_parallel(&mut surveys, |surveys| {
        let found = vec![Found::default(); members.len().div_ceil(64)];
        let mut scratch = Scratch { twins: &twins, found, looks: [(0, UNSEEN); 256] };
        surveys.iter_mut().for_each(|(rank, survey)| *survey = judge.survey(*rank, &mut scratch));
    });
    for (rank, (new, pairs)) in surveys {
        // Written only when different, so that `Changed<SightFlags>` means something.
        flags.get_mut(members[rank].entity).map(|mut flags| flags.set_if_neq(new)).ok();
        work.pairs_judged += pairs;
    }
    for (observer, target) in single_pairs(cache, &mut stale) {
        let Ok(mut flags) = flags.get_mut(members[observer].entity) else { continue };
        let verdict = cache.rank(target).and_then(|target| {
            judge.verdict(observer, judge.subject(&members[observer])?, &members[target])
        });
        if !flags.agrees(target, verdict.as_ref()) {
            flags.set(target, verdict);
        }
        work.pairs_judged += 1;
    }
}

/// The stale pairs whose observer has not just judged everyone.
fn single_pairs(cache: &SightCache, stale: &mut Stale) -> Vec<(CacheIndex, TokenId)> {
    for rank in take(&mut stale.targets) {
        let (CachedToken { id, spot, .. }, lines) =
            (cache.members[rank], &cache.observers[rank].lines);
        spot.into_iter().for_each(|spot| stale.show(cache, id, spot, lines));
    }
    let mut pairs = take(&mut stale.pairs);
    pairs.sort();
    pairs.dedup();
    pairs.retain(|(observer, target)| {
        cache.members[*observer].id != *target && stale.flags.binary_search(observer).is_err()
    });
    pairs
}

impl Judge<'_, '_> {
    fn subject(&self, member: &CachedToken) -> Option<Subject<'_>> {
        self.tokens.get(member.entity).ok().map(|facts| facts.subject())
    }

    #[inline(never)]
    fn verdict(
        &self,
        rank: CacheIndex,
        observer: Subject,
        target: &CachedToken,
    ) -> Option<Verdict> {
        let is_on_map = |member: &CachedToken| member.spot.is_some_and(|spot| !spot.is_stray);
        let is_scanned = is_on_map(&self.cache.members[rank]) && is_on_map(target);
        let pair = Pair {
            observer,
            target: self.subject(target)?,
            lines: is_scanned.then(|| &self.cache.observers[rank].lines),
            optics: self.optics.get(observer.position.map),
            rules: &self.rules.sight,
            settings: &self.settings,
        };
        Some(pair.judge())
    }

    /// One observer's flags from nothing, and how many tokens it had to consider.
    fn survey(&self, rank: CacheIndex, scratch: &mut Scratch) -> (SightFlags, u64) {
        let (members, own) = (&self.cache.members[..], &self.cache.observers[rank]);
        let (Some(observer), Some(spot)) = (self.subject(&members[rank]), members[rank].spot)
        else {
            return default();
        };
        let viewpoint = Viewpoint::of(observer, &own.lines, self.optics.get(spot.position.map));
        let is_batched = self.find_targets(rank, spot.position.map, &viewpoint, scratch);
        let (mut flags, mut pairs) = (FlagsBuilder::default(), 0);
        for (word, found) in scratch.found.iter_mut().enumerate() {
            let Found { in_line, felt, nearby } = take(found);
            let far = if is_batched { in_line & !felt & !nearby } else { 0 };
            let mut waiting = in_line | felt;
            while let Some(bit) = ones(waiting).next() {
                let first = word * 64 + bit as usize;
                let batch = if far >> bit & 1 == 1 { scratch.twins[first] & far } else { 1 << bit };
                waiting &= !batch;
                let target = &members[first];
                let Some(CachedPlace { position, is_stray }) = &target.spot else { continue };
                let case = viewpoint.case(&target.appearance, position, in_line >> bit & 1 == 1);
                let known = &mut scratch.looks[(case >> 56) as usize];
                if known.0 != case || *is_stray || spot.is_stray {
                    let look =
                        self.verdict(rank, observer, target).map_or(UNSEEN, |it| flags.look(it));
                    // A stray's case says nothing of its line.
                    *known = (if *is_stray { !case } else { case }, look);
                }
                flags.push(target.id, batch >> bit, known.1);
            }
            pairs += u64::from((in_line | felt).count_ones());
        }
        (flags.finish(), pairs)
    }

    /// Fills in [`Scratch::found`], and says whether those that are not nearby may go as twins.
    fn find_targets(
        &self,
        rank: CacheIndex,
        map: MapId,
        viewpoint: &Viewpoint,
        Scratch { found, twins, .. }: &mut Scratch,
    ) -> bool {
        let (index, own, mut in_line) = (&self.cache.index, &self.cache.observers[rank], 0);
        let bit = |target: CacheIndex| 1 << (target % 64);
        for (id, lines) in own.lines.open().pages() {
            let lines = &**lines;
            for (_, target) in index.on(map, id).filter(|(hex, _)| lines.has(*hex)) {
                found[target / 64].in_line |= bit(target);
                in_line += 1;
            }
        }
        let within = |area: Bounds| {
            let pages = area.within(self.optics.get(map).grid().bounds()).pages();
            let is_inside = move |(hex, _): &(Hex, CacheIndex)| area.contains(*hex);
            pages.flat_map(|id| index.on(map, id)).filter(is_inside).map(|(_, target)| target)
        };
        let felt = Some(own.reach.through_walls).filter(|area| !area.is_empty());
        let felt = felt.into_iter().flat_map(within).chain(index.strays(map));
        felt.for_each(|target| found[target / 64].felt |= bit(target));
        let near = viewpoint.near().filter(|_| in_line > MANY && !twins.is_empty());
        if let Some(near) = near.filter(|area| !area.is_empty()) {
            within(near).for_each(|target| found[target / 64].nearby |= bit(target));
        }
        let own = &mut found[rank / 64];
        (own.in_line, own.felt) = (own.in_line & !bit(rank), own.felt & !bit(rank));
        near.is_some()
    }
}
