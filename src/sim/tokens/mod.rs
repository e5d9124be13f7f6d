//! Tokens: the entities that see, are seen and do things.

pub(crate) mod changes;
pub(crate) mod commands;
pub(crate) mod components;
pub(crate) mod handle;
pub(crate) mod players;
mod reading;
pub(crate) mod viewer;

use std::collections::BTreeMap;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use changes::Changes;
pub use components::{Portrait, Speed, Token};
pub(crate) use components::{TokenState, UnknownAs};
pub(crate) use handle::{TokenHandle, handles};
use players::Players;
pub(crate) use reading::TokenRef;
pub(super) use reading::cap_hit_points;

use super::clock::{Effort, Tick, TickSystems, settle};
use super::command::Verbs;
use super::dice::Dice;
use super::log::Log;
use crate::rules::names::{Ident, Key};
use crate::rules::token::TokenId;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>().init_resource::<Log>().init_resource::<Dice>();
    app.init_resource::<Players>().init_resource::<Changes>();
    app.register_type::<(Roster, Log, Dice)>();
    components::register_types(app);
    app.add_systems(Tick, count_effort.in_set(TickSystems::Settle).after(settle));
    let world = app.world_mut();
    // Those that were spawned before there was a roster.
    let mut tokens = world.query::<(Entity, &Token)>();
    let mut early: Vec<_> = tokens.iter(world).map(|(entity, it)| (entity, it.clone())).collect();
    early.sort_by_key(|(entity, _)| entity.index());
    for (entity, token) in early {
        world.entity_mut(entity).insert(token);
    }
    Verbs::add(app, commands::VERBS);
}

/// Each stride passes over all tokens a few times.
fn count_effort(roster: Res<Roster>, mut effort: ResMut<Effort>) {
    effort.0 += roster.count() as u64 / 8;
}

/// Finds tokens by id or by name, and lists them in the order of their ids.
#[derive(Resource, Debug, Default, Reflect)]
#[reflect(Resource)]
pub struct Roster {
    entities: BTreeMap<TokenId, Entity>,
    #[reflect(ignore)]
    names: HashMap<Key, TokenId>,
    /// The last number that was put after each name that several tokens asked for.
    #[reflect(ignore)]
    namesakes: HashMap<Key, u32>,
    pub(crate) next_id: TokenId,
}

impl Roster {
    /// The entity of the token with this id.
    pub fn entity(&self, id: TokenId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// The id of the token whose name matches.
    pub fn id(&self, name: &str) -> Option<TokenId> {
        self.names.get(&Key::of(name)).copied()
    }

    /// The entity of the token whose name matches.
    pub fn named(&self, name: &str) -> Option<Entity> {
        self.entity(self.id(name)?)
    }

    pub(crate) fn count(&self) -> usize {
        self.entities.len()
    }

    /// An id that no token has had.
    pub(crate) fn unused_id(&self) -> TokenId {
        self.next_id
    }

    /// Every token, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (TokenId, Entity)> + Clone + '_ {
        self.entities.iter().map(|(id, entity)| (*id, *entity))
    }

    /// Lists a token, under another id or name where its own is missing or taken.
    fn admit(&mut self, token: &Token, entity: Entity) -> Token {
        let needs_id = token.id == Token::UNNUMBERED || self.entities.contains_key(&token.id);
        let id = if needs_id { self.next_id } else { token.id };
        let wanted = if token.name.is_empty() { "Token".into() } else { token.name.clone() };
        let mut name: Ident = wanted.clone();
        while self.names.contains_key(&name.key()) {
            let number = self.namesakes.entry(wanted.key()).or_insert(1);
            *number += 1;
            name = format!("{wanted} {number}").into();
        }
        self.entities.insert(id, entity);
        self.names.insert(name.key(), id);
        self.next_id = self.next_id.max(TokenId(id.0.saturating_add(1)));
        Token { id, name }
    }
}

fn enrol(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(token) = world.get::<Token>(entity).cloned() else { return };
    let Some(mut roster) = world.get_resource_mut::<Roster>() else { return };
    if roster.entity(token.id) == Some(entity) {
        return;
    }
    let admitted = roster.admit(&token, entity);
    if admitted != token {
        world.commands().entity(entity).try_insert(admitted);
    }
}

fn strike_off(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(token) = world.get::<Token>(entity) else { return };
    let (id, key) = (token.id, token.name.key());
    // A token that is being given its own id and name must not free those of another.
    if let Some(mut roster) = world.get_resource_mut::<Roster>()
        && roster.entity(id) == Some(entity)
        && roster.names.get(&key) == Some(&id)
    {
        roster.entities.remove(&id);
        roster.names.remove(&key);
    }
}
