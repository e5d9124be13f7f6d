//! Tells which tokens have been written to since a tick, at little cost for those that have not.

use std::{collections::BTreeSet, mem::take};

use bevy::{ecs::change_detection::Tick, prelude::*};

use crate::{
    rules::{
        activity::Activity,
        creature::{Mind, Order},
        token::TokenId,
    },
    sim::{
        snapshot::TokenState,
        tokens::Token,
        touched::{Column, EachComponent, add_touched},
    },
};

/// The tokens that have lost a component, which leaves no tick.
#[derive(Resource, Default)]
struct Bereft(BTreeSet<TokenId>);

pub(in crate::game) fn plugin(app: &mut App) {
    type Losable = (Token, Activity, Mind, Order);
    let note = |loss: On<Discard, Losable>, tokens: Query<&Token>, mut bereft: ResMut<Bereft>| {
        bereft.0.extend(tokens.get(loss.entity).ok().map(|token| token.id));
    };
    app.init_resource::<Bereft>().add_observer(note);
}

type Search = dyn FnMut(&World, Tick, &mut Vec<Entity>) + Send + Sync;

/// A search for each component of a token's state.
pub(super) struct Watch(Vec<Box<Search>>);

impl Watch {
    pub(super) fn new(world: &mut World) -> Self {
        struct Builder<'w>(&'w mut World, Vec<Box<Search>>);

        impl EachComponent for Builder<'_> {
            fn visit<C: Component>(&mut self) -> &mut Self {
                let mut tokens = self.0.query_filtered::<Column<C>, With<Token>>();
                self.1.push(Box::new(move |world, since, touched| {
                    add_touched(&tokens.query(world), Some(since), touched);
                }));
                self
            }
        }

        let mut builder = Builder(world, Vec::new());
        TokenState::visit_components(&mut builder);
        Self(builder.1)
    }

    /// Those that have gone are among them.
    pub(super) fn touched(&mut self, world: &mut World, since: Tick) -> BTreeSet<TokenId> {
        let mut entities = Vec::new();
        self.0.iter_mut().for_each(|search| search(world, since, &mut entities));
        entities.sort();
        entities.dedup();
        let mut touched = take(&mut world.resource_mut::<Bereft>().0);
        touched
            .extend(entities.into_iter().filter_map(|entity| Some(world.get::<Token>(entity)?.id)));
        touched
    }
}
