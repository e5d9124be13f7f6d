//! A copy of the game that is brought up to date by looking only at what has been touched.

use std::{collections::BTreeMap, mem::replace, sync::Arc};

use bevy::{
    ecs::{archetype::ArchetypeId, change_detection::Tick},
    prelude::*,
};

use crate::{
    rules::{fingerprint::Fingerprint, hex::Chunks, token::TokenId},
    sim::{
        snapshot::{State, TokenState},
        tokens::{Roster, TokenRef},
    },
};

/// About how much memory a value takes for each of its texts and fields, besides the text itself.
const BYTES_A_FIELD: usize = 24;

#[derive(Default)]
pub(super) struct Mirror {
    /// Has no tokens.
    state: State,
    rules: Measure,
    rest: Measure,
    tokens: BTreeMap<TokenId, Reflection>,
    all_tokens: Fingerprint,
    seen: Tick,
}

struct Reflection {
    state: TokenState,
    measure: Measure,
    /// Tells when a component was removed, which leaves no tick.
    archetype: ArchetypeId,
}

#[derive(Clone, Copy, Default)]
struct Measure {
    fingerprint: Fingerprint,
    /// Without its maps and fog, which are shared.
    bytes: usize,
}

impl Measure {
    fn of(value: &impl serde::Serialize) -> Self {
        let mut bytes = 0;
        let fingerprint = Fingerprint::reading(value, |text| bytes += text.len() + BYTES_A_FIELD);
        Self { fingerprint, bytes }
    }
}

/// What turns the game into another one.
pub(super) struct Patch {
    /// Has no tokens.
    state: State,
    /// Only those that differ; `None` for one that the other game does not have.
    tokens: BTreeMap<TokenId, Option<(TokenState, usize)>>,
}

impl Mirror {
    /// Equal to [`State::digest`].
    pub(super) fn digest(&self) -> Fingerprint {
        self.rules.fingerprint.then(self.rest.fingerprint).then(self.all_tokens)
    }

    /// Takes on the world's game, and returns the way back to the one that it held.
    pub(super) fn catch_up(&mut self, world: &mut World) -> Patch {
        let state = State::without_tokens(world);
        if !Arc::ptr_eq(&state.rules, &self.state.rules) {
            self.rules = Measure::of(&state.rules);
        }
        self.rest = Measure::of(&state.rest());
        let mut back = Patch { state: replace(&mut self.state, state), tokens: BTreeMap::new() };

        let roster = world.resource::<Roster>();
        let gone = self.tokens.keys().copied().filter(|id| roster.entity(*id).is_none());
        let touched = roster.iter().filter(|(id, entity)| self.is_touched(world, *id, *entity));
        for id in gone.chain(touched.map(|(id, _)| id)).collect::<Vec<_>>() {
            let now = TokenRef::of(world, id).map(|token| {
                let (state, entity) = (TokenState::of(token), world.entity(token.entity));
                Reflection {
                    measure: Measure::of(&state),
                    state,
                    archetype: entity.archetype().id(),
                }
            });
            let before = self.tokens.remove(&id);
            let [new, old] = [&now, &before]
                .map(|it| it.as_ref().map_or(Fingerprint::BLANK, |it| it.measure.fingerprint));
            self.tokens.extend(now.map(|now| (id, now)));
            if new != old {
                self.all_tokens = self.all_tokens - old + new;
                back.tokens.insert(id, before.map(|before| (before.state, before.measure.bytes)));
            }
        }
        self.seen = world.increment_change_tick();
        back
    }

    fn is_touched(&self, world: &World, id: TokenId, entity: Entity) -> bool {
        let (entity, now) = (world.entity(entity), world.read_change_tick());
        let archetype = entity.archetype();
        self.tokens.get(&id).is_none_or(|known| known.archetype != archetype.id())
            || archetype.components().iter().any(|component| {
                let ticks = entity.get_change_ticks_by_id(*component);
                ticks.is_some_and(|ticks| ticks.is_changed(self.seen, now))
            })
    }

    /// About how much memory a patch takes beyond what it shares with this game.
    pub(super) fn bytes_of(&self, patch: &Patch) -> usize {
        let nothing = Chunks::default();
        let has_own_rules = !Arc::ptr_eq(&patch.state.rules, &self.state.rules);
        let maps = patch.state.maps.iter();
        let maps = maps.map(|(id, map)| map.tiles.bytes_beyond(&self.state.maps.get(id).tiles));
        let tokens = patch.tokens.values().flatten().map(|(token, bytes)| {
            let known = self.tokens.get(&token.token.id);
            let fog = token.memory.iter().map(|(map, tiles)| {
                let shared = known.and_then(|known| known.state.memory.get(map));
                tiles.bytes_beyond(shared.unwrap_or(&nothing))
            });
            bytes + fog.sum::<usize>()
        });
        let rules = if has_own_rules { self.rules.bytes } else { 0 };
        self.rest.bytes + rules + maps.chain(tokens).sum::<usize>()
    }
}

impl Patch {
    pub(super) fn apply(self, world: &mut World) {
        let Self { mut state, tokens } = self;
        for (id, token) in tokens {
            if let Some((token, _)) = token {
                state.tokens.push(token);
            } else if let Some(entity) = world.resource::<Roster>().entity(id) {
                world.despawn(entity);
            }
        }
        state.lay_over(world);
    }

    /// Makes this way back start from further on, where `later` does.
    pub(super) fn absorb(&mut self, later: Self) {
        for (id, token) in later.tokens {
            self.tokens.entry(id).or_insert(token);
        }
    }
}
