//! Tokens: the entities that see, are seen and do things.

mod commands;
mod doors;
mod handle;
mod movement;
mod reading;
mod roster;
mod stats;

use bevy::prelude::*;
pub(crate) use handle::{TokenHandle, handles};
pub(crate) use reading::TokenRef;
pub use roster::Roster;
use serde::{Deserialize, Serialize};
pub(super) use stats::cap_hit_points;

use super::{
    clock::ClockPlugin,
    command::Verbs,
    dice::Dice,
    log::Log,
    maps::MapsPlugin,
    require,
    sight::{Fog, InZones, SightFlags},
};
use crate::rules::{
    activity::Backlog,
    effect::ActiveEffects,
    inventory::Inventory,
    journey::Chart,
    names::Ident,
    sight::{Conditions, Senses},
    stats::Stats,
    token::{Position, Side, SightSwitches, TokenId},
};

#[derive(Default)]
pub(crate) struct TokensPlugin;

impl Plugin for TokensPlugin {
    fn build(&self, app: &mut App) {
        require::<ClockPlugin>(app);
        require::<MapsPlugin>(app);
        app.init_resource::<Roster>().init_resource::<Log>().init_resource::<Dice>();
        app.register_type::<(Token, Position, Side, SightSwitches, Stats, ActiveEffects, Speed, Portrait)>();
        app.register_type::<(Roster, Log, Dice)>();
        let world = app.world_mut();
        // Those that were spawned before there was a roster.
        let mut tokens = world.query::<(Entity, &Token)>();
        let mut early: Vec<_> =
            tokens.iter(world).map(|(entity, it)| (entity, it.clone())).collect();
        early.sort_by_key(|(entity, _)| entity.index());
        for (entity, token) in early {
            world.entity_mut(entity).insert(token);
        }
        Verbs::add(app, commands::VERBS);
        Verbs::add(app, movement::VERBS);
        Verbs::add(app, doors::VERBS);
    }
}

/// Makes an entity a token: something that sees, is seen and does things.
///
/// It brings the components that it needs, so give only those that should differ. Despawning the
/// entity takes the token out of the game, as does `remove_with_requires::<Token>()`.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[component(immutable, on_insert = roster::enrol, on_discard = roster::strike_off)]
#[require(Position, Side, SightSwitches, Stats, ActiveEffects, Speed, Portrait)]
#[require(InZones, Senses, Conditions, SightFlags, Fog, Chart, Inventory, Backlog)]
#[non_exhaustive]
pub struct Token {
    /// Its lasting number.
    pub id: TokenId,
    /// What commands and people call it.
    pub name: Ident,
}

impl Token {
    const UNNUMBERED: TokenId = TokenId(u32::MAX);

    /// A token that gets its id as it is spawned. If the name is taken it gets a number too: the
    /// second `Wolf` is `Wolf 2`.
    pub fn new(name: impl Into<Ident>) -> Self {
        Self { id: Self::UNNUMBERED, name: name.into() }
    }
}

/// A token's rate of work: the moves that it makes in a turn, before effects.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Speed(pub u32);

impl Default for Speed {
    fn default() -> Self {
        Self(100)
    }
}

/// How a token is drawn: the name of an icon, or a picture beside the scene.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Portrait(pub Option<String>);
