//! Leaves the lines, fog and flags of a crowd in the open until something reads them.
//!
//! Among sparse walls one view takes 100 KB and a long scan, and most of a crowd's are never read.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;

use super::cache::{CacheIndex, CachedPlace, Kinds, Observer, SightCache};
use super::judging::{Judge, Scratch};
use super::{Facts, MapOptics, SightFlags};
use crate::rules::deferred::Deferred;
use crate::rules::hex::PageId;
use crate::rules::map::ZoneSet;
use crate::rules::sight::{
    Conditions, Memory, Optics, Reach, Senses, Settings, Sightlines, Subject,
};
use crate::rules::token::SightSwitches;
use crate::sim::ecs::map_in_parallel;
use crate::sim::prelude::*;

/// Where at most one hex in this many is a wall, views are wide.
const SPARSE: usize = 16;

/// Whether a token has yet to look around, and would see far.
pub(super) fn may_wait(fog: &Fog, spot: CachedPlace, optics: &Optics) -> bool {
    let (walls, page) = (optics.walls(ZoneSet::NONE), PageId::of(spot.position.hex));
    let is_sparse = |ground: &Arc<_>| walls.on(page).and(ground).count() * SPARSE <= ground.count();
    fog.memory.is_implied()
        && fog.memory.is_empty()
        && !spot.is_stray
        && !optics.grid().scale.is_overland()
        && walls.ground(page).is_some_and(is_sparse)
}

/// A token's lines and fog as they are now, to be worked out if anything reads them.
pub(super) fn look_later(subject: Subject, map: &HexMap, optics: &Arc<Optics>) -> (Observer, Fog) {
    let (position, senses) = (*subject.position, subject.senses);
    let reach = Reach::at_most(position.hex, optics, senses);
    let (then, senses) = (optics.clone(), senses.clone());
    let look = move || {
        let lines = Sightlines::scan(&then, position.hex, &senses);
        (lines.in_view(&then, &senses), lines)
    };
    // Landmarks go on its chart, which cannot wait.
    let has_landmarks = map.sites.iter().any(|site| site.range().is_some());
    let marks_in_view = has_landmarks.then(|| super::fog::landmarks(map, &look().0));

    let both = Arc::new(LazyLock::new(look));
    let same = both.clone();
    let in_view = Deferred::new(move || both.0.clone());
    let lines = Deferred::new(move || same.1.clone());
    let memory = Memory::implied_by(position.map, optics.atlas().part_later(in_view.clone()));
    let marks_in_view = marks_in_view.unwrap_or_default();
    let fog = Fog { map: position.map, in_view, marks_in_view, memory };
    (Observer { map: position.map, lines, reach }, fog)
}

/// All that flags follow from, as it was at one moment.
pub(super) struct Still {
    /// Has no observers.
    cache: SightCache,
    kinds: Kinds,
    /// One for each member of the cache.
    tokens: Vec<Option<StillToken>>,
    optics: MapOptics,
    rules: Rules,
    settings: Settings,
}

type StillToken = (Token, Position, Side, SightSwitches, Senses, Conditions);

impl Still {
    pub(super) fn of(judge: &Judge, tokens: &Query<Facts>, kinds: &Kinds) -> Arc<Self> {
        let tokens = map_in_parallel(&judge.cache.members, |member| {
            let it = tokens.get(member.entity).ok()?;
            let (token, side) = (it.token.clone(), it.side.clone());
            Some((
                token,
                *it.position,
                side,
                *it.switches,
                it.senses.clone(),
                it.conditions.clone(),
            ))
        });
        Arc::new(Self {
            cache: judge.cache.without_observers(),
            kinds: kinds.clone(),
            tokens,
            optics: judge.optics.as_of_now(),
            rules: judge.rules.clone(),
            settings: *judge.settings,
        })
    }

    /// An observer's flags as they are now, to be worked out if anything reads them.
    pub(super) fn judge_later(self: &Arc<Self>, rank: CacheIndex) -> SightFlags {
        let still = self.clone();
        SightFlags::deferred(move || still.flags(rank).unwrap_or_default())
    }

    fn subject(&self, rank: CacheIndex) -> Option<Subject<'_>> {
        let (token, position, side, switches, senses, conditions) = self.tokens[rank].as_ref()?;
        let (id, name) = (token.id, &token.name);
        Some(Subject { id, name, position, side, switches, senses, conditions })
    }

    /// The lines are scanned for this alone, as they take ten times the room of the flags.
    fn flags(&self, rank: CacheIndex) -> Option<SightFlags> {
        let Self { cache, kinds, optics, rules, settings, .. } = self;
        let Subject { position: &Position { map, hex, .. }, senses, .. } = self.subject(rank)?;
        let lines = Sightlines::scan(optics.get(map), hex, senses);
        let reach = Reach::of(&lines, optics.get(map), senses, false);
        let judge = Judge { cache, subject: &|rank| self.subject(rank), optics, rules, settings };
        let observer = Observer { map, lines: lines.into(), reach };
        let scratch = &mut Scratch::new(cache, kinds);
        Some(judge.survey(rank, self.subject(rank)?, &observer, scratch).0)
    }
}
