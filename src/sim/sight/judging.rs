//! Works out sight flags: all of one observer's, or those of single pairs.
//!
//! An observer judges only the tokens that it has a line to or could feel through walls, and runs
//! the ladder once for all of them that are alike.

use std::mem::take;

use bevy::prelude::*;

use super::cache::{CacheIndex, CachedPlace, Kinds, Observer, SightCache};
use super::stale::Stale;
use super::{Facts, MapOptics, SightFlags, SightWork};
use crate::rules::hex::{Bounds, ones};
use crate::rules::sight::flags::{FlagsBuilder, Look, UNSEEN};
use crate::rules::sight::{Pair, Settings, Sightlines, Subject, Verdict, Viewpoint};
use crate::sim::prelude::*;

/// All that the ladder reads.
pub(super) struct Judge<'a> {
    pub(super) cache: &'a SightCache,
    pub(super) subject: &'a (dyn Fn(CacheIndex) -> Option<Subject<'a>> + Sync),
    pub(super) optics: &'a MapOptics,
    pub(super) rules: &'a Rules,
    pub(super) settings: &'a Settings,
}

/// Room for one observer after another to work in.
pub(super) struct Scratch<'a> {
    /// One for each group of the cache.
    found: Vec<Found>,
    /// Empty when there are too few observers to pay for it.
    kinds: &'a Kinds,
    /// What unbroken lines found on one map, before anything was judged, and how many tokens.
    everyone: Option<(MapId, Vec<Found>, usize)>,
    /// The latest look for each of some cases.
    looks: [(u64, Look); 256],
}

impl<'a> Scratch<'a> {
    pub(super) fn new(cache: &SightCache, kinds: &'a Kinds) -> Self {
        let found = vec![Found::default(); cache.groups.len()];
        Self { found, kinds, everyone: None, looks: [(0, UNSEEN); 256] }
    }
}

/// An observer's targets in one group, with a bit for each.
#[derive(Clone, Copy, Default)]
struct Found {
    in_line: u64,
    /// Those that it may need no line for.
    felt: u64,
    /// Those whose distance may matter.
    nearby: u64,
    /// Those that have been judged with their kind, for each of the plain looks.
    judged: [u64; 3],
}

/// Judges the stale pairs whose observer has not just judged everyone.
pub(super) fn judge_pairs(
    (cache, mut stale, mut work): (Res<SightCache>, ResMut<Stale>, ResMut<SightWork>),
    (tokens, mut flags): (Query<Facts>, Query<&mut SightFlags>),
    (optics, rules, settings): (Res<MapOptics>, Res<Rules>, Res<Settings>),
) {
    let (cache, members) = (&*cache, &cache.members);
    let subject = &|rank: CacheIndex| Some(tokens.get(members[rank].entity).ok()?.subject());
    let judge = Judge { cache, subject, optics: &optics, rules: &rules, settings: &settings };
    for (observer, target) in stale.take_pairs(cache) {
        let Ok(mut flags) = flags.get_mut(members[observer].entity) else { continue };
        if flags.are_unread() {
            continue;
        }
        let verdict = cache.rank(target).and_then(|target| {
            // A line is clear both ways or neither, so either's lines will do.
            let lines = [observer, target].map(|it| cache.observers[it].lines.at_hand());
            judge.verdict(observer, subject(observer)?, lines[0].or(lines[1]), target)
        });
        if !flags.agrees(target, verdict.as_ref()) {
            flags.set(target, verdict);
        }
        work.pairs_judged += 1;
    }
}

impl Judge<'_> {
    #[inline(never)]
    fn verdict(
        &self,
        rank: CacheIndex,
        observer: Subject,
        lines: Option<&Sightlines>,
        target: CacheIndex,
    ) -> Option<Verdict> {
        let is_on_map = |it: CacheIndex| self.cache.members[it].spot.is_some_and(|it| !it.is_stray);
        let pair = Pair {
            observer,
            target: (self.subject)(target)?,
            lines: lines.filter(|_| is_on_map(rank) && is_on_map(target)),
            optics: self.optics.get(observer.position.map),
            rules: &self.rules.sight,
            settings: self.settings,
        };
        Some(pair.judge())
    }

    /// One observer's flags from nothing, and how many tokens it had to consider.
    pub(super) fn survey(
        &self,
        rank: CacheIndex,
        observer: Subject,
        own: &Observer,
        scratch: &mut Scratch,
    ) -> (SightFlags, u64) {
        let (SightCache { members, groups, .. }, lines) = (self.cache, &*own.lines);
        let Some(spot) = members[rank].spot else { return default() };
        let viewpoint = Viewpoint::of(observer, lines, self.optics.get(spot.position.map));
        let goes_by_kind = self.find_targets(rank, spot, own, scratch);
        let (mut flags, mut pairs) = (FlagsBuilder::default(), 0);
        let look_at = |target: CacheIndex, flags: &mut FlagsBuilder| {
            self.verdict(rank, observer, Some(lines), target).map_or(UNSEEN, |it| flags.look(it))
        };
        for kind in scratch.kinds.iter().filter(|_| goes_by_kind) {
            let mut known = None;
            for &(group, alike) in kind {
                let found = &mut scratch.found[group];
                let far = alike & found.in_line & !found.felt & !found.nearby;
                let Some(bit) = ones(far).next() else { continue };
                let look =
                    *known.get_or_insert_with(|| look_at(groups[group].rank(bit), &mut flags));
                match found.judged.get_mut(look as usize) {
                    Some(judged) => *judged |= far,
                    None => flags.add(groups[group].number, far, look),
                }
                found.in_line &= !far;
            }
        }
        for (group, found) in groups.iter().zip(&mut scratch.found) {
            let Found { in_line, felt, mut judged, .. } = take(found);
            let all = judged.iter().fold(in_line | felt, |all, judged| all | judged);
            if all == 0 {
                continue;
            }
            for bit in ones(in_line | felt) {
                let target = &members[group.rank(bit)];
                let Some(CachedPlace { position, is_stray }) = &target.spot else { continue };
                let case = viewpoint.case(&target.appearance, position, in_line >> bit & 1 == 1);
                let known = &mut scratch.looks[(case >> 56) as usize];
                if known.0 != case || *is_stray || spot.is_stray {
                    // A stray's case says nothing of its line.
                    let look = look_at(group.rank(bit), &mut flags);
                    *known = (if *is_stray { !case } else { case }, look);
                }
                match judged.get_mut(known.1 as usize) {
                    Some(judged) => *judged |= 1 << bit,
                    None => flags.add(group.number, 1 << bit, known.1),
                }
            }
            (0..).zip(judged).for_each(|(look, tokens)| flags.add(group.number, tokens, look));
            pairs += u64::from(all.count_ones());
        }
        (flags.finish(), pairs)
    }

    /// Fills in [`Scratch::found`], and says whether it pays to judge the distant ones by kind.
    fn find_targets(
        &self,
        rank: CacheIndex,
        spot: CachedPlace,
        own: &Observer,
        Scratch { found, kinds, everyone, .. }: &mut Scratch,
    ) -> bool {
        let (index, Position { map, hex, .. }) = (&self.cache.index, spot.position);
        let is_unbroken = own.lines.are_unbroken(self.optics.get(map));
        let in_line = match everyone.as_ref().filter(|it| is_unbroken && it.0 == map) {
            Some((_, all, count)) => {
                found.copy_from_slice(all);
                *count
            }
            None => {
                let count = self.find_in_line(map, own.lines.open(), found);
                if is_unbroken {
                    *everyone = Some((map, found.clone(), count));
                }
                count
            }
        };
        let within = |area: Bounds| {
            let pages = area.within(self.optics.get(map).grid().bounds()).pages();
            pages.flat_map(|id| index.on(map, id)).filter(move |it| area.contains(it.hex))
        };
        let felt = Some(own.reach.through_walls).filter(|area| !area.is_empty());
        for target in felt.into_iter().flat_map(within).chain(index.on_none(map)) {
            found[target.flag.group()].felt |= target.flag.bit();
        }
        let goes_by_kind = !kinds.is_empty() && in_line > 2 * found.len().max(kinds.len());
        for target in goes_by_kind.then(|| within(own.reach.near(hex))).into_iter().flatten() {
            found[target.flag.group()].nearby |= target.flag.bit();
        }
        let flag = self.cache.members[rank].flag;
        let own = &mut found[flag.group()];
        (own.in_line, own.felt) = (own.in_line & !flag.bit(), own.felt & !flag.bit());
        goes_by_kind
    }

    fn find_in_line(&self, map: MapId, lines: &HexSet, found: &mut [Found]) -> usize {
        let mut count = 0;
        for (id, lines) in lines.pages() {
            let lines = &**lines;
            for target in self.cache.index.on(map, id) {
                let has_line = lines.has(target.hex);
                found[target.flag.group()].in_line |= target.flag.bit() * u64::from(has_line);
                count += usize::from(has_line);
            }
        }
        count
    }
}
