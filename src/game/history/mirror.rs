//! A copy of the game that is brought up to date by looking only at what has been touched.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::{replace, take};
use std::sync::Arc;

use bevy::ecs::change_detection::Tick;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::rules::fingerprint::Fingerprint;
use crate::rules::hex::Atlas;
use crate::rules::sight::Memory;
use crate::rules::token::TokenId;
use crate::sim::ecs::map_in_parallel;
use crate::sim::sight::Fog;
use crate::sim::snapshot::State;
use crate::sim::tokens::changes::ChangeSearch;
use crate::sim::tokens::components::OptionalComponents;
use crate::sim::tokens::{Roster, Token, TokenRef, TokenState};

/// About how much memory a value takes for each of its texts and fields, besides the text itself.
const BYTES_A_FIELD: usize = 24;

#[derive(Default)]
pub(super) struct Mirror {
    /// Has no tokens.
    state: Arc<State>,
    rules: Measure,
    rest: Measure,
    tokens: HashMap<TokenId, TokenCopy>,
    all_tokens: Fingerprint,
    /// None until it has first caught up.
    tracker: Option<WriteTracker>,
    seen: Tick,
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
pub(super) struct GameDiff {
    /// Has no tokens.
    state: Arc<State>,
    /// Only those that differ; `None` for one that the other game does not have.
    tokens: BTreeMap<TokenId, Option<TokenCopy>>,
}

impl Mirror {
    /// Equal to [`State::digest`].
    pub(super) fn digest(&self) -> Fingerprint {
        self.rules.fingerprint.then(self.rest.fingerprint).then(self.all_tokens)
    }

    /// Takes on the world's game, and returns the way back to the one that it held.
    pub(super) fn catch_up(&mut self, world: &mut World) -> GameDiff {
        let written = match &mut self.tracker {
            Some(tracker) => tracker.written(world, self.seen),
            None => {
                let whole = world.resource::<Roster>().iter().map(|(id, _)| id).collect();
                Written { whole, ..default() }
            }
        };
        let state = if self.tracker.is_none() || State::is_touched(world, self.seen) {
            self.reflect(State::without_tokens(world))
        } else {
            self.state.clone()
        };
        let mut back = GameDiff { state, tokens: BTreeMap::new() };
        for (id, now) in self.copy_tokens(world, written) {
            let new = now.as_ref().map_or(Fingerprint::BLANK, |now| now.fingerprint);
            let before = match now {
                Some(now) => self.tokens.insert(id, now),
                None => self.tokens.remove(&id),
            };
            let old = before.as_ref().map_or(Fingerprint::BLANK, |before| before.fingerprint);
            // The same token may imply another memory in the game that has been laid over this one.
            if new != old || before.as_ref().is_some_and(|it| it.memory.is_implied()) {
                self.all_tokens = self.all_tokens - old + new;
                back.tokens.insert(id, before);
            }
        }
        self.tracker.get_or_insert_with(WriteTracker::new);
        self.seen = world.increment_change_tick();
        back
    }

    /// A copy of each token that may differ from its own; `None` for one that has gone.
    fn copy_tokens(&self, world: &World, written: Written) -> Vec<(TokenId, Option<TokenCopy>)> {
        let mut copies = map_in_parallel(&Vec::from_iter(written.whole), |id| {
            (*id, TokenRef::of(world, *id).map(|token| TokenCopy::of(token, self.tokens.get(id))))
        });
        let learnt = map_in_parallel(&written.fog_only, |(id, entity)| {
            let (own, now) = (self.tokens.get(id)?, &world.get::<Fog>(*entity)?.memory);
            (own.memory != *now).then(|| (*id, Some(own.remembering(now.as_saved().clone()))))
        });
        copies.extend(learnt.into_iter().flatten());
        copies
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
    pub(super) fn bytes_of(&self, patch: &GameDiff) -> usize {
        let has_own_rules = !Arc::ptr_eq(&patch.state.rules, &self.state.rules);
        let maps = patch.state.maps.iter().map(|(id, map)| {
            let now = self.state.maps.get(id);
            let lamps = if map.lamps.is(&now.lamps) { 0 } else { size_of_val(&map.lamps[..]) };
            let written = map.sites.iter().take_while(|_| !map.sites.is(&now.sites));
            let sites: usize =
                written.map(|it| size_of_val(it) + it.text.len() + it.note.len()).sum();
            lamps + sites + map.tiles.bytes_beyond(&now.tiles)
        });
        let tokens = patch.tokens.iter();
        let tokens =
            tokens.filter_map(|(id, it)| Some(it.as_ref()?.bytes_beyond(self.tokens.get(id))));
        let rules = if has_own_rules { self.rules.bytes } else { 0 };
        self.rest.bytes + rules + maps.chain(tokens).sum::<usize>()
    }
}

impl GameDiff {
    pub(super) fn apply(self, world: &mut World) {
        let mut state = Arc::unwrap_or_clone(self.state);
        for (id, token) in self.tokens {
            if let Some(token) = token {
                state.tokens.push(token.into_state());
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

/// Its memory is kept apart, as a door or a light changes that alone for dozens of tokens at once.
struct TokenCopy {
    /// Remembers nothing.
    rest: Arc<(TokenState, Measure)>,
    memory: Memory,
    /// That of the whole [`TokenState`].
    fingerprint: Fingerprint,
}

impl TokenCopy {
    /// An `earlier` copy of the same token saves hashing the fog that they share.
    fn of(token: TokenRef, earlier: Option<&Self>) -> Self {
        let mut state = TokenState::of(token);
        let memory = take(&mut state.memory).as_saved().clone();
        let measure = Measure::of(&state);
        Self::new(Arc::new((state, measure)), memory, earlier)
    }

    fn remembering(&self, memory: Memory) -> Self {
        Self::new(self.rest.clone(), memory, Some(self))
    }

    fn new(rest: Arc<(TokenState, Measure)>, memory: Memory, earlier: Option<&Self>) -> Self {
        for (map, before) in earlier.iter().flat_map(|earlier| earlier.memory.iter()) {
            memory.get(map).into_iter().for_each(|now| now.derive_fingerprint(before));
        }
        let fingerprint = rest.1.fingerprint + Fingerprint::of(&memory).as_field("memory");
        Self { rest, memory, fingerprint }
    }

    fn into_state(self) -> TokenState {
        TokenState { memory: self.memory, ..Arc::unwrap_or_clone(self.rest).0 }
    }

    /// About how much memory this takes beyond what it shares with another copy of the token.
    fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let nothing = Atlas::default();
        let fog = self.memory.iter().map(|(map, tiles)| {
            tiles.bytes_beyond(other.and_then(|other| other.memory.get(map)).unwrap_or(&nothing))
        });
        let is_shared = other.is_some_and(|other| Arc::ptr_eq(&self.rest, &other.rest));
        size_of::<Self>() + fog.sum::<usize>() + if is_shared { 0 } else { self.rest.1.bytes }
    }
}

/// The tokens that have lost a component, which leaves no tick.
#[derive(Resource, Default)]
struct Stripped(BTreeSet<TokenId>);

pub(in crate::game) fn plugin(app: &mut App) {
    type Losable = (Token, OptionalComponents);
    let note =
        |loss: On<Discard, Losable>, tokens: Query<&Token>, mut stripped: ResMut<Stripped>| {
            stripped.0.extend(tokens.get(loss.entity).ok().map(|token| token.id));
        };
    app.init_resource::<Stripped>().add_observer(note);
}

/// Tells which tokens have been written to since a tick.
struct WriteTracker {
    saved: ChangeSearch,
    fogs: ChangeSearch,
}

/// The tokens that have been written to. No token is in both.
#[derive(Default)]
struct Written {
    /// Those that have gone are among them.
    whole: BTreeSet<TokenId>,
    fog_only: Vec<(TokenId, Entity)>,
}

impl WriteTracker {
    fn new() -> Self {
        Self { saved: default(), fogs: ChangeSearch::of::<Fog>() }
    }

    fn written(&mut self, world: &mut World, since: Tick) -> Written {
        let mut whole = take(&mut world.resource_mut::<Stripped>().0);
        whole.extend(self.saved.since(world, since).into_iter().map(|(id, _)| id));
        let fogs = self.fogs.since(world, since).into_iter();
        Written { fog_only: fogs.filter(|(id, _)| !whole.contains(id)).collect(), whole }
    }
}
