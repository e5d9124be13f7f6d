//! A copy of the game that is brought up to date by looking only at what has been touched.

use std::{collections::BTreeMap, mem::replace, sync::Arc};

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::watch::Watch;
use crate::{
    rules::{fingerprint::Fingerprint, hex::Atlas, token::TokenId},
    sim::{
        parallel,
        snapshot::{State, TokenState},
        tokens::{Roster, TokenRef},
    },
};

/// About how much memory a value takes for each of its texts and fields, besides the text itself.
const BYTES_A_FIELD: usize = 24;

#[derive(Default)]
pub(super) struct Mirror {
    /// Has no tokens.
    state: Arc<State>,
    rules: Measure,
    rest: Measure,
    tokens: BTreeMap<TokenId, Box<Reflection>>,
    all_tokens: Fingerprint,
    /// None until it has first caught up.
    watch: Option<Watch>,
    seen: Tick,
}

struct Reflection {
    state: TokenState,
    measure: Measure,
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
    state: Arc<State>,
    /// Only those that differ; `None` for one that the other game does not have.
    tokens: BTreeMap<TokenId, Option<Box<Reflection>>>,
}

impl Mirror {
    /// Equal to [`State::digest`].
    pub(super) fn digest(&self) -> Fingerprint {
        self.rules.fingerprint.then(self.rest.fingerprint).then(self.all_tokens)
    }

    /// Takes on the world's game, and returns the way back to the one that it held.
    pub(super) fn catch_up(&mut self, world: &mut World) -> Patch {
        let touched = match &mut self.watch {
            Some(watch) => watch.touched(world, self.seen),
            None => world.resource::<Roster>().iter().map(|(id, _)| id).collect(),
        };
        let state = if self.watch.is_none() || State::is_touched(world, self.seen) {
            self.reflect(State::without_tokens(world))
        } else {
            self.state.clone()
        };
        let mut back = Patch { state, tokens: BTreeMap::new() };

        let (touched, game) = (Vec::from_iter(touched), &*world);
        let reflections = parallel::map(&touched, |id| {
            let state = TokenState::of(TokenRef::of(game, *id)?);
            Some(Box::new(Reflection { measure: Measure::of(&state), state }))
        });
        for (id, now) in touched.into_iter().zip(reflections) {
            let before = self.tokens.remove(&id);
            let [new, old] = [&now, &before]
                .map(|it| it.as_ref().map_or(Fingerprint::BLANK, |it| it.measure.fingerprint));
            self.tokens.extend(now.map(|now| (id, now)));
            if new != old {
                self.all_tokens = self.all_tokens - old + new;
                back.tokens.insert(id, before);
            }
        }
        self.watch.get_or_insert_with(|| Watch::new(world));
        self.seen = world.increment_change_tick();
        back
    }

    /// Takes on all but the tokens, and returns what it held.
    fn reflect(&mut self, state: State) -> Arc<State> {
        if !Arc::ptr_eq(&state.rules, &self.state.rules) {
            self.rules = Measure::of(&state.rules);
        }
        self.rest = Measure::of(&state.rest());
        replace(&mut self.state, Arc::new(state))
    }

    /// About how much memory a patch takes beyond what it shares with this game.
    pub(super) fn bytes_of(&self, patch: &Patch) -> usize {
        let nothing = Atlas::default();
        let has_own_rules = !Arc::ptr_eq(&patch.state.rules, &self.state.rules);
        let maps = patch.state.maps.iter();
        let maps = maps.map(|(id, map)| {
            let now = self.state.maps.get(id);
            let lamps = if map.lamps.is(&now.lamps) { 0 } else { size_of_val(&map.lamps[..]) };
            lamps + map.tiles.bytes_beyond(&now.tiles)
        });
        let tokens = patch.tokens.values().flatten().map(|reflection| {
            let (token, bytes) = (&reflection.state, reflection.measure.bytes);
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
        let (mut state, tokens) = (Arc::unwrap_or_clone(self.state), self.tokens);
        for (id, token) in tokens {
            if let Some(token) = token {
                state.tokens.push(token.state);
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
