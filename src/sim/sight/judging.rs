//! The visibility system: writes each observer's sight flags.
//!
//! An observer judges only the tokens that it has a line to or could feel through walls, and runs
//! the ladder once for all of them that are alike.

use std::mem::take;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Facts, MapOptics, SightFlags, SightWork,
    crowd::{Crowd, Member, Rank, Spot},
    flags::{FlagsBuilder, Look, UNSEEN},
    stale::{Change, Stale},
};
use crate::{
    rules::{
        hex::{Bounds, ones},
        map::MapId,
        sight::{Pair, Settings, Subject, Verdict, Viewpoint},
    },
    sim::{parallel, ruleset::Rules},
};

/// Once one token in this many has changed, it is cheaper for everyone to judge everyone.
const MANY: usize = 16;

/// All that the ladder reads.
#[derive(SystemParam)]
pub(super) struct Court<'w, 's> {
    crowd: Res<'w, Crowd>,
    tokens: Query<'w, 's, Facts>,
    optics: Res<'w, MapOptics>,
    rules: Res<'w, Rules>,
    settings: Res<'w, Settings>,
}

/// Room for one observer after another to work in.
struct Docket<'a> {
    /// A bit for each rank: the tokens that it has a line to, those that it may need none for, and
    /// those whose distance may matter.
    found: Vec<[u64; 3]>,
    /// See [`Crowd::twins`]. It is empty when there are too few observers to pay for it.
    twins: &'a [u64],
    /// The latest look for each of some cases.
    precedents: [(u64, Look); 256],
}

pub(super) fn update(
    court: Court,
    stale: Res<Stale>,
    mut flags: Query<&mut SightFlags>,
    mut work: ResMut<SightWork>,
) {
    let members = &court.crowd.members;
    let everyone = (stale.targets.len() > MANY.max(members.len() / MANY))
        .then(|| Vec::from_iter(0..members.len()));
    let afresh = everyone.as_ref().unwrap_or(&stale.flags);
    let twins = if afresh.len() > MANY { court.crowd.twins() } else { Vec::new() };
    let docket = || Docket {
        twins: &twins,
        found: vec![[0; 3]; members.len().div_ceil(64)],
        precedents: [(0, UNSEEN); 256],
    };
    let surveys = parallel::map_with(afresh, docket, |docket, rank| court.survey(*rank, docket));
    for (rank, (new, pairs)) in afresh.iter().zip(surveys) {
        // Written only when different, so that `Changed<SightFlags>` means something.
        flags.get_mut(members[*rank].entity).map(|mut flags| flags.set_if_neq(new)).ok();
        work.pairs_judged += pairs;
    }
    if everyone.is_some() {
        return;
    }
    for (observer, change) in court.affected_pairs(&stale) {
        let Ok(mut flags) = flags.get_mut(members[observer].entity) else { continue };
        let verdict = change.rank.and_then(|target| {
            court.judge(observer, court.subject(&members[observer])?, &members[target])
        });
        if !flags.agrees(change.id, verdict.as_ref()) {
            flags.set(change.id, verdict);
        }
        work.pairs_judged += 1;
    }
}

impl Court<'_, '_> {
    fn subject(&self, member: &Member) -> Option<Subject<'_>> {
        self.tokens.get(member.entity).ok().map(|facts| facts.subject())
    }

    #[inline(never)]
    fn judge(&self, rank: Rank, observer: Subject, target: &Member) -> Option<Verdict> {
        let is_on_map = |member: &Member| member.spot.is_some_and(|spot| !spot.is_stray);
        let is_scanned = is_on_map(&self.crowd.members[rank]) && is_on_map(target);
        let pair = Pair {
            observer,
            target: self.subject(target)?,
            lines: is_scanned.then(|| &self.crowd.lookouts[rank].lines),
            optics: self.optics.get(observer.position.map),
            rules: &self.rules.sight,
            settings: &self.settings,
        };
        Some(pair.judge())
    }

    /// One observer's flags from nothing, and how many tokens it had to consider.
    fn survey(&self, rank: Rank, docket: &mut Docket) -> (SightFlags, u64) {
        let (members, lookout) = (&self.crowd.members[..], &self.crowd.lookouts[rank]);
        let (Some(observer), Some(spot)) = (self.subject(&members[rank]), members[rank].spot)
        else {
            return default();
        };
        let viewpoint = Viewpoint::of(observer, &lookout.lines, self.optics.get(spot.position.map));
        let near = viewpoint.near().filter(|_| !docket.twins.is_empty());
        self.find_targets(rank, spot.position.map, near, &mut docket.found);
        docket.precedents.fill((0, UNSEEN));
        let (mut flags, mut pairs) = (FlagsBuilder::default(), 0);
        for (word, found) in docket.found.iter_mut().enumerate() {
            let [in_line, unlined, nearby] = take(found);
            let far = if near.is_some() { in_line & !unlined & !nearby } else { 0 };
            let mut waiting = in_line | unlined;
            while let Some(bit) = ones(waiting).next() {
                let first = word * 64 + bit as usize;
                let batch = if far >> bit & 1 == 1 { docket.twins[first] & far } else { 1 << bit };
                waiting &= !batch;
                let target = &members[first];
                let Some(Spot { position, is_stray }) = &target.spot else { continue };
                let case = viewpoint.case(&target.guise, position, in_line >> bit & 1 == 1);
                let precedent = &mut docket.precedents[(case >> 56) as usize];
                if precedent.0 != case || *is_stray || spot.is_stray {
                    let look =
                        self.judge(rank, observer, target).map_or(UNSEEN, |it| flags.look(it));
                    // A stray's case says nothing of its line.
                    *precedent = (if *is_stray { !case } else { case }, look);
                }
                flags.push(target.id, batch >> bit, precedent.1);
            }
            pairs += u64::from((in_line | unlined).count_ones());
        }
        (flags.finish(), pairs)
    }

    fn find_targets(&self, rank: Rank, map: MapId, near: Option<Bounds>, found: &mut [[u64; 3]]) {
        let (crowd, lookout) = (&*self.crowd, &self.crowd.lookouts[rank]);
        let mut mark = |target: Rank, list: usize, is_found: bool| {
            found[target / 64][list] |= u64::from(is_found) << (target % 64);
        };
        for (id, in_line) in lookout.lines.open().pages() {
            let in_line = &**in_line;
            crowd.on(map, Some(id)).for_each(|(hex, target)| mark(target, 0, in_line.has(hex)));
        }
        let near = near.unwrap_or_default().within(lookout.lines.reached());
        for (list, area) in [(1, lookout.unlined), (2, near)] {
            if area.meets(area) {
                let pages = area.within(self.optics.get(map).grid().bounds()).pages();
                for (hex, target) in pages.flat_map(|id| crowd.on(map, Some(id))) {
                    mark(target, list, area.contains(hex));
                }
            }
        }
        crowd.on(map, None).for_each(|(_, stray)| mark(stray, 1, true));
        found[rank / 64].iter_mut().for_each(|list| *list &= !(1 << (rank % 64)));
    }

    /// Each changed token with each observer that could perceive it before or now, unless that
    /// observer has just judged everyone.
    fn affected_pairs<'a>(&self, stale: &'a Stale) -> Vec<(Rank, &'a Change)> {
        let crowd = &*self.crowd;
        let spots = |change: &Change| {
            change.before.into_iter().chain(change.rank.and_then(|rank| crowd.members[rank].spot))
        };
        let mut areas: Vec<(MapId, Bounds)> = Vec::new();
        for spot in stale.targets.iter().flat_map(spots) {
            match areas.iter_mut().find(|(map, _)| *map == spot.position.map) {
                Some((_, area)) => *area = area.with(spot.bounds()),
                None => areas.push((spot.position.map, spot.bounds())),
            }
        }
        let mut pairs = Vec::new();
        for observer in areas.into_iter().flat_map(|(map, area)| crowd.concerned(map, area)) {
            if stale.flags.binary_search(&observer).is_err() {
                let changes = stale.targets.iter().filter(|change| change.rank != Some(observer));
                let near =
                    changes.filter(|it| spots(it).any(|at| crowd.could_perceive(observer, at)));
                pairs.extend(near.map(|change| (observer, change)));
            }
        }
        pairs
    }
}
