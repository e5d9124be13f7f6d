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
        sight::Fog,
        snapshot::TokenState,
        tokens::Token,
        touched::{Column, EachComponent, add_touched},
    },
};

/// The tokens that have lost a component, which leaves no tick.
#[derive(Resource, Default)]
struct Stripped(BTreeSet<TokenId>);

pub(in crate::game) fn plugin(app: &mut App) {
    type Losable = (Token, Activity, Mind, Order);
    let note =
        |loss: On<Discard, Losable>, tokens: Query<&Token>, mut stripped: ResMut<Stripped>| {
            stripped.0.extend(tokens.get(loss.entity).ok().map(|token| token.id));
        };
    app.init_resource::<Stripped>().add_observer(note);
}

type Search = dyn FnMut(&World, Tick, &mut Vec<Entity>) + Send + Sync;

pub(super) struct Watch {
    /// A search for each component of a token's state but its fog.
    searches: Vec<Box<Search>>,
    fogs: QueryState<Column<Fog>, With<Token>>,
}

/// The tokens that have been written to. No token is in both.
#[derive(Default)]
pub(super) struct Written {
    /// Those that have gone are among them.
    pub(super) whole: BTreeSet<TokenId>,
    pub(super) fog_only: Vec<(TokenId, Entity)>,
}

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
        Self { searches: builder.1, fogs: world.query_filtered() }
    }

    pub(super) fn written(&mut self, world: &mut World, since: Tick) -> Written {
        let mut whole = take(&mut world.resource_mut::<Stripped>().0);
        let (mut entities, mut fogs) = (Vec::new(), Vec::new());
        self.searches.iter_mut().for_each(|search| search(world, since, &mut entities));
        add_touched(&self.fogs.query(world), Some(since), &mut fogs);
        entities.sort();
        entities.dedup();
        let with_id = |entity: Entity| Some((world.get::<Token>(entity)?.id, entity));
        whole.extend(entities.into_iter().filter_map(with_id).map(|(id, _)| id));
        let fogs = fogs.into_iter().filter_map(with_id);
        Written { fog_only: fogs.filter(|(id, _)| !whole.contains(id)).collect(), whole }
    }
}
