//! Tells which tokens have been written to since a tick, at little cost for those that have not.

use std::{collections::BTreeSet, mem::take};

use bevy::{ecs::change_detection::Tick, prelude::*};

use crate::{
    rules::token::TokenId,
    sim::{
        sight::Fog,
        tokens::{Token, changes::ChangeSearch, components::OptionalComponents},
    },
};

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
pub(super) struct WriteTracker {
    saved: ChangeSearch,
    fogs: ChangeSearch,
}

/// The tokens that have been written to. No token is in both.
#[derive(Default)]
pub(super) struct WrittenTokens {
    /// Those that have gone are among them.
    pub(super) whole: BTreeSet<TokenId>,
    pub(super) fog_only: Vec<(TokenId, Entity)>,
}

impl WriteTracker {
    pub(super) fn new() -> Self {
        Self { saved: default(), fogs: ChangeSearch::of::<Fog>() }
    }

    pub(super) fn written(&mut self, world: &mut World, since: Tick) -> WrittenTokens {
        let mut whole = take(&mut world.resource_mut::<Stripped>().0);
        whole.extend(self.saved.since(world, since).into_iter().map(|(id, _)| id));
        let fogs = self.fogs.since(world, since).into_iter();
        WrittenTokens { fog_only: fogs.filter(|(id, _)| !whole.contains(id)).collect(), whole }
    }
}
