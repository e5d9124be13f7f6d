//! Leaves the flags of a crowd in the open until something reads them.
//!
//! Whoever reads them has only the component, so it holds a copy of all that they follow from.

use std::sync::{Arc, OnceLock, PoisonError, RwLock, Weak};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::cache::{CacheIndex, Kinds, Observer, SightCache};
use super::judging::{Judge, Scratch};
use super::stale::Stale;
use super::{Facts, MapOptics, SightFlags};
use crate::rules::sight::{Conditions, Reach, Senses, Settings, Sightlines, Subject};
use crate::rules::token::SightSwitches;
use crate::sim::ecs::map_in_parallel;
use crate::sim::prelude::*;

/// The copy is kept up to date for as long as any flags hold it.
#[derive(Resource, Default)]
pub(super) struct FlagSource(Weak<RwLock<SightCopy>>);

/// All that flags follow from, as of the latest update.
pub(super) struct SightCopy {
    /// Has no observers.
    cache: SightCache,
    kinds: OnceLock<Kinds>,
    tokens: EntityHashMap<(Token, Position, Side, SightSwitches, Senses, Conditions)>,
    optics: MapOptics,
    rules: Rules,
    settings: Settings,
}

impl FlagSource {
    /// The copy, which is made now if there is none.
    pub(super) fn share(&mut self, judge: &Judge, tokens: &Query<Facts>) -> Arc<RwLock<SightCopy>> {
        let shared = self.0.upgrade().unwrap_or_else(|| {
            let mut copy = SightCopy {
                cache: judge.cache.without_observers(),
                kinds: default(),
                tokens: default(),
                optics: judge.optics.as_of_now(),
                rules: judge.rules.clone(),
                settings: *judge.settings,
            };
            copy.take_in(&Vec::from_iter(0..judge.cache.members.len()), tokens);
            Arc::new(RwLock::new(copy))
        });
        self.0 = Arc::downgrade(&shared);
        shared
    }

    fn edit(&self, edit: impl FnOnce(&mut SightCopy)) {
        if let Some(copy) = self.0.upgrade() {
            edit(&mut copy.write().unwrap_or_else(PoisonError::into_inner));
        }
    }
}

/// A token's flags, to be worked out when they are first read.
pub(super) fn judge_later(copy: &Arc<RwLock<SightCopy>>, id: TokenId) -> SightFlags {
    let copy = copy.clone();
    let flags = move || copy.read().unwrap_or_else(PoisonError::into_inner).flags(id);
    SightFlags::deferred(move || flags().unwrap_or_default())
}

/// Optics that are shared would be copied whole in order to be updated.
pub(super) fn release_optics(source: Res<FlagSource>) {
    source.edit(|copy| copy.optics = default());
}

pub(super) fn follow(
    (source, cache, stale): (Res<FlagSource>, Res<SightCache>, Res<Stale>),
    (optics, rules, settings): (Res<MapOptics>, Res<Rules>, Res<Settings>),
    (tokens, roster): (Query<Facts>, Res<Roster>),
) {
    source.edit(|copy| {
        (copy.optics, copy.rules, copy.settings) = (optics.as_of_now(), rules.clone(), *settings);
        if roster.is_changed() {
            (copy.cache, copy.kinds) = (cache.without_observers(), default());
            copy.tokens.retain(|entity, _| tokens.contains(*entity));
        }
        for &rank in &stale.appearances {
            let member = &cache.members[rank];
            member.spot.into_iter().for_each(|at| copy.cache.place(rank, at, member.appearance));
            copy.kinds.take();
        }
        copy.take_in(&stale.appearances, &tokens);
    });
}

impl SightCopy {
    fn take_in(&mut self, ranks: &[CacheIndex], tokens: &Query<Facts>) {
        let copies = map_in_parallel(ranks, |rank| {
            let entity = self.cache.members[*rank].entity;
            let it = tokens.get(entity).ok()?;
            let (token, side) = (it.token.clone(), it.side.clone());
            let (senses, conditions) = (it.senses.clone(), it.conditions.clone());
            Some((entity, (token, *it.position, side, *it.switches, senses, conditions)))
        });
        self.tokens.reserve(copies.len());
        self.tokens.extend(copies.into_iter().flatten());
    }

    fn subject(&self, rank: CacheIndex) -> Option<Subject<'_>> {
        let (token, position, side, switches, senses, conditions) =
            self.tokens.get(&self.cache.members[rank].entity)?;
        let (id, name) = (token.id, &token.name);
        Some(Subject { id, name, position, side, switches, senses, conditions })
    }

    /// The lines are scanned for this alone, as they take ten times the room of the flags.
    fn flags(&self, id: TokenId) -> Option<SightFlags> {
        let Self { cache, optics, rules, settings, .. } = self;
        let rank = cache.rank(id)?;
        let (subject, spot) = (self.subject(rank)?, cache.members[rank].spot?);
        let Position { map, hex, .. } = spot.position;
        let lines = Sightlines::scan(optics.get(map), hex, subject.senses);
        let reach = Reach::of(&lines, optics.get(map), subject.senses, spot.is_stray);
        let judge = Judge { cache, subject: &|rank| self.subject(rank), optics, rules, settings };
        let scratch = &mut Scratch::new(cache, self.kinds.get_or_init(|| cache.kinds()));
        Some(judge.survey(rank, subject, &Observer { map, lines: lines.into(), reach }, scratch).0)
    }
}
