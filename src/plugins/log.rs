//! Tells the host what is written in the game's log.

use bevy::prelude::*;

use super::HexwatchSystems;
use crate::{rules::time::Turn, sim::log::Log};

/// A line was written in the game's log: "Scout starts picking the lock at 5,1."
#[derive(Message, Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct Logged {
    /// When it happened.
    pub turn: Turn,
    /// What happened, as the GM is told it. A player's lines are in a [`View`](crate::game::View).
    pub text: String,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Logged>();
    app.add_systems(PostUpdate, announce.in_set(HexwatchSystems::Announce));
}

fn announce(log: Res<Log>, mut told: Local<usize>, mut messages: MessageWriter<Logged>) {
    // Opening a scene starts the count again.
    let new = log.written.checked_sub(*told).unwrap_or(log.written);
    *told = log.written;
    let lines = log.entries.range(log.entries.len().saturating_sub(new)..);
    for line in lines.filter(|line| line.audience.includes_gm()) {
        messages.write(Logged { turn: line.turn, text: line.text.clone() });
    }
}
