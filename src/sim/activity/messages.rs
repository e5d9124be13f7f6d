//! What a host is told of its tokens' work.

use bevy::prelude::*;

use crate::{
    rules::{
        activity::{Activity, Interruption},
        names::Ident,
        time::Turn,
    },
    sim::{clock::Clock, ecs::announce, tokens::TokenHandle},
};

/// A token took up work, put it down or was interrupted in it.
#[derive(Message, Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct ActivityChanged {
    /// The worker.
    pub token: Entity,
    /// The id of the work's definition.
    pub activity: Ident,
    /// When it happened. The clock may have gone further since.
    pub turn: Turn,
    /// What happened.
    pub change: ActivityChange,
}

/// What happened to a piece of work.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub enum ActivityChange {
    /// It is new.
    Started,
    /// It was taken from the backlog.
    Resumed,
    /// A token with an owner now waits for an [`Answer`](super::Answer), and the clock with it.
    /// Any other sets the work aside.
    Interrupted(Vec<Interruption>),
    /// It went into the backlog, with its progress.
    SetAside,
    /// It ended with no result, and its progress is lost.
    Stopped,
    /// It ended with its result.
    Finished,
}

/// Work ends with its worker.
pub(crate) fn announce_despawn(
    despawn: On<Despawn, Activity>,
    (workers, clock): (Query<&Activity>, Res<Clock>),
    mut messages: MessageWriter<ActivityChanged>,
) {
    let (token, turn, change) = (despawn.entity, clock.now(), ActivityChange::Stopped);
    if let Ok(work) = workers.get(token) {
        messages.write(ActivityChanged { token, activity: work.id.clone(), turn, change });
    }
}

impl ActivityChange {
    pub(super) fn announce(self, world: &mut World, worker: TokenHandle, activity: &Ident) {
        let (activity, turn) = (activity.clone(), world.resource::<Clock>().now());
        announce(world, ActivityChanged { token: worker.entity, activity, turn, change: self });
    }
}
