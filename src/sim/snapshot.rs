//! The whole state of a game as one value. Whatever is not in it is derived from what is.

use std::{io, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{
    clock::{Clock, settle},
    dice::Dice,
    maps::Maps,
    ruleset::Rules,
    sight::{Fog, Memory},
    tokens::{Portrait, Roster, Speed, Token, TokenRef},
};
use crate::rules::{
    Ruleset,
    effect::ActiveEffects,
    sight::Settings,
    stats::Stats,
    token::{Position, Side, SightSwitches, TokenId},
};

/// The whole state of a game, without its log. Maps, fog and rules are shared, not copied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) rules: Arc<Ruleset>,
    pub(crate) settings: Settings,
    pub(crate) clock: Clock,
    pub(crate) dice: Dice,
    pub(crate) maps: Maps,
    pub(crate) tokens: Vec<TokenState>,
    pub(crate) next_token: TokenId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TokenState {
    pub(crate) token: Token,
    pub(crate) position: Position,
    pub(crate) side: Side,
    pub(crate) switches: SightSwitches,
    pub(crate) speed: Speed,
    pub(crate) portrait: Portrait,
    pub(crate) stats: Stats,
    pub(crate) effects: ActiveEffects,
    pub(crate) memory: Memory,
}

impl TokenState {
    fn of(token: TokenRef) -> Self {
        Self {
            token: token.get::<Token>().clone(),
            position: *token.get(),
            side: token.get::<Side>().clone(),
            switches: *token.get(),
            speed: *token.get(),
            portrait: token.get::<Portrait>().clone(),
            stats: token.get::<Stats>().clone(),
            effects: token.get::<ActiveEffects>().clone(),
            memory: token.get::<Fog>().memory.clone(),
        }
    }

    fn spawn(self, world: &mut World) {
        let Self { token, position, side, switches, speed, portrait, stats, effects, memory } =
            self;
        world.spawn((
            token,
            position,
            side,
            switches,
            speed,
            portrait,
            stats,
            effects,
            Fog::remembering(memory),
        ));
    }
}

impl State {
    pub(crate) fn of(world: &World) -> Self {
        Self {
            rules: world.resource::<Rules>().0.clone(),
            settings: *world.resource(),
            clock: *world.resource(),
            dice: world.resource::<Dice>().clone(),
            maps: world.resource::<Maps>().clone(),
            tokens: TokenRef::all(world).map(TokenState::of).collect(),
            next_token: world.resource::<Roster>().next_id,
        }
    }

    /// Replaces the world's game with this one.
    pub(crate) fn restore(self, world: &mut World) {
        let entities: Vec<Entity> =
            world.resource::<Roster>().iter().map(|(_, entity)| entity).collect();
        for entity in entities {
            world.despawn(entity);
        }
        world.insert_resource(Rules(self.rules));
        world.insert_resource(self.settings);
        world.insert_resource(self.clock);
        world.insert_resource(self.dice);
        world.insert_resource(self.maps);
        world.resource_mut::<Roster>().next_id = self.next_token;
        for token in self.tokens {
            token.spawn(world);
        }
        settle(world);
    }

    /// A hash of the state's RON text, which is the same on every platform.
    pub(crate) fn digest(&self) -> String {
        let mut hasher = Hasher(Xxh3::new());
        ron::Options::default()
            .to_io_writer(&mut hasher, self)
            .expect("a state has only types that RON can write");
        format!("{:032x}", hasher.0.digest128())
    }
}

struct Hasher(Xxh3);

impl io::Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
