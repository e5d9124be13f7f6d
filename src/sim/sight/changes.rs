//! Which tokens have changed since sight was last worked out. Looking costs a pass over all of
//! them for each component, so it is done once, here.

use bevy::prelude::*;

use crate::{
    rules::{
        effect::ActiveEffects,
        stats::Stats,
        token::{Position, Side, SightSwitches},
    },
    sim::{
        tokens::{Roster, Token},
        touched::Touched,
    },
};

/// A token may be in a list more than once.
#[derive(Resource, Default)]
pub(in crate::sim) struct Changes {
    pub(super) position: Vec<Entity>,
    pub(in crate::sim) effects: Vec<Entity>,
    pub(in crate::sim) stats: Vec<Entity>,
    pub(in crate::sim) side: Vec<Entity>,
    pub(super) switches: Vec<Entity>,
    // These follow from the others, and are filled in by the systems that derive them.
    pub(super) zones: Vec<Entity>,
    pub(super) senses: Vec<Entity>,
    pub(super) conditions: Vec<Entity>,
}

pub(super) fn collect(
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
