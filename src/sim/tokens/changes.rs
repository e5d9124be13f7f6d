//! Finds the few tokens on which a component has changed, among thousands.
//!
//! A `Changed` filter visits every entity. This reads each table's ticks as one slice, which is
//! some twenty times quicker.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Roster, Token};
use crate::rules::prelude::*;
use crate::rules::token::SightSwitches;

type Column<C> = (Entity, Ref<'static, C>);

/// The tokens whose `C` has changed since the system last ran.
#[derive(SystemParam)]
pub(crate) struct Touched<'w, 's, C: Component>(Query<'w, 's, Column<C>, With<Token>>);

impl<C: Component> Touched<'_, '_, C> {
    pub(crate) fn list(&self) -> Vec<Entity> {
        let mut touched = Vec::new();
        add_touched(&self.0, None, &mut touched);
        touched
    }
}

/// Lists the tokens whose `C` has changed since a tick, or else since the query last ran.
fn add_touched<C: Component>(
    tokens: &Query<Column<C>, With<Token>>,
    since: Option<Tick>,
    touched: &mut Vec<Entity>,
) {
    const BATCH: usize = 256;
    let tables = tokens.contiguous_iter().expect("a token's components are stored in tables");
    for (entities, column) in tables {
        let now = column.this_run_tick().get();
        let age = |tick: &Tick| now.wrapping_sub(tick.get());
        let last = age(&since.unwrap_or(column.last_run_tick()));
        let ticks = column.changed_ticks_slice();
        for (entities, ticks) in entities.chunks(BATCH).zip(ticks.chunks(BATCH)) {
            // A fold is vectorised, where `any` would not be.
            if ticks.iter().fold(0, |any, tick| any | u32::from(age(tick) < last)) != 0 {
                let changed = entities.iter().zip(ticks).filter(|(_, tick)| age(tick) < last);
                touched.extend(changed.map(|(entity, _)| *entity));
            }
        }
    }
}

/// Which tokens have changed since sight was last worked out. Looking costs a pass over all of them
/// for each component, so it is done once.
///
/// A token may be in a list more than once.
#[derive(Resource, Default)]
pub(crate) struct Changes {
    pub(crate) position: Vec<Entity>,
    pub(crate) effects: Vec<Entity>,
    pub(crate) stats: Vec<Entity>,
    pub(crate) side: Vec<Entity>,
    pub(crate) switches: Vec<Entity>,
    // These follow from the others, and are filled in by the systems that derive them.
    pub(crate) zones: Vec<Entity>,
    pub(crate) senses: Vec<Entity>,
    pub(crate) conditions: Vec<Entity>,
}

pub(crate) fn collect_changes(
    mut changes: ResMut<Changes>,
    (position, effects, stats): (Touched<Position>, Touched<ActiveEffects>, Touched<Stats>),
    (side, switches): (Touched<Side>, Touched<SightSwitches>),
    (roster, arrived): (Res<Roster>, Touched<Token>),
) {
    *changes = Changes {
        position: position.list(),
        effects: effects.list(),
        stats: stats.list(),
        side: side.list(),
        switches: switches.list(),
        ..default()
    };
    if roster.is_changed() {
        // A host's entity may have had its other components long before it became a token.
        let arrived = arrived.list();
        changes.position.extend(&arrived);
        changes.effects.extend(&arrived);
        changes.side.extend(&arrived);
    }
}

type Search = dyn FnMut(&World, Tick, &mut Vec<Entity>) + Send + Sync;

/// Finds the tokens on which any of some components has been written to, from outside a system.
pub(crate) struct ChangeSearch(Vec<Box<Search>>);

impl ChangeSearch {
    pub(crate) fn of<C: Component>() -> Self {
        Self(Vec::new()).and::<C>()
    }

    pub(crate) fn and<C: Component>(mut self) -> Self {
        let mut tokens = None;
        self.0.push(Box::new(move |world, since, touched| {
            if tokens.is_none() {
                tokens = world.try_query_filtered::<Column<C>, With<Token>>();
            }
            tokens.iter_mut().for_each(|it| add_touched(&it.query(world), Some(since), touched));
        }));
        self
    }

    /// Each token once. A component that has been taken away leaves no tick, and is missed.
    pub(crate) fn since(&mut self, world: &World, since: Tick) -> Vec<(TokenId, Entity)> {
        let mut entities = Vec::new();
        self.0.iter_mut().for_each(|search| search(world, since, &mut entities));
        entities.sort();
        entities.dedup();
        entities.into_iter().filter_map(|it| Some((world.get::<Token>(it)?.id, it))).collect()
    }
}
