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

fn announce(mut log: ResMut<Log>, mut messages: MessageWriter<Logged>) {
    let new = std::mem::take(&mut log.bypass_change_detection().unannounced);
    for line in log.latest(new).filter(|line| line.readers.gm) {
        messages.write(Logged { turn: line.turn, text: line.text.clone() });
    }
}
