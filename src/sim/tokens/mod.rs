//! Tokens: the entities that see, are seen and do things.

pub(crate) mod changes;
pub(crate) mod commands;
pub(crate) mod components;
pub(crate) mod handle;
pub(crate) mod players;
mod reading;
mod roster;
pub(crate) mod viewer;

use bevy::prelude::*;
pub(crate) use components::TokenState;
pub use components::{Portrait, Speed, Token};
pub(crate) use handle::{TokenHandle, handles};
pub(crate) use reading::TokenRef;
pub use roster::Roster;

pub(super) use self::reading::cap_hit_points;
use self::{changes::Changes, players::Players};
use super::{
    clock::{Effort, Tick, TickSystems, settle},
    command::Verbs,
    dice::Dice,
    log::Log,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>().init_resource::<Log>().init_resource::<Dice>();
    app.init_resource::<Players>()
        .init_resource::<Changes>()
        .register_type::<(Roster, Log, Dice)>();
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
