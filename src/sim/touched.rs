//! Finds the few tokens on which a component has changed, among thousands.
//!
//! A `Changed` filter visits every entity. This reads each table's ticks as one slice, which is
//! some twenty times quicker.

use bevy::{
    ecs::{change_detection::Tick, system::SystemParam},
    prelude::*,
};

use super::tokens::Token;

/// Something that is done for each of a list of components.
pub(crate) trait EachComponent {
    fn visit<C: Component>(&mut self) -> &mut Self;
}

pub(crate) type Column<C> = (Entity, Ref<'static, C>);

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
pub(crate) fn add_touched<C: Component>(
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
        for (entities, ticks) in
            entities.chunks(BATCH).zip(column.changed_ticks_slice().chunks(BATCH))
        {
            // A fold is vectorised, where `any` would not be.
            if ticks.iter().fold(0, |any, tick| any | u32::from(age(tick) < last)) != 0 {
                let changed = entities.iter().zip(ticks).filter(|(_, tick)| age(tick) < last);
                touched.extend(changed.map(|(entity, _)| *entity));
            }
        }
    }
}
