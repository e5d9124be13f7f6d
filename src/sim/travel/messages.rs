//! What a host is told of the journey.

use bevy::prelude::*;

use crate::{
    rules::{activity::Interruption, montage::Meeting, time::Turn, token::Position},
    sim::{announce, clock::Clock},
};

/// Something happened on the party's journey. It tells the truth, which a lost party does not know.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JourneyChanged {
    /// When it happened. The clock may have gone further since.
    pub turn: Turn,
    /// What happened.
    pub change: JourneyChange,
}

/// What happened on a journey.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JourneyChange {
    /// The party walked into this hex.
    Entered(Position),
    /// It is at the end of its route, or believes so.
    Arrived,
    /// Its navigator failed, and it strays.
    Lost,
    /// It learnt where it is.
    Found,
    /// An encounter check brought these creatures.
    Met(Meeting),
    /// It waits for an [`Answer`](crate::sim::activity::Answer), and the clock with it.
    Interrupted(Interruption),
    /// It is dawn, and the day's food and water have been used.
    DayEnded,
}

impl JourneyChange {
    pub(super) fn announce(self, world: &mut World) {
        let turn = world.resource::<Clock>().now();
        announce(world, JourneyChanged { turn, change: self });
    }
}
