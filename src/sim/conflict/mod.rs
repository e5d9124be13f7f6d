//! Creatures that act by themselves, tokens that follow orders, and the blows between them.
//!
//! On each turn everyone with something to do takes it in the order of their speeds: a move, and
//! then a blow if a foe is in range. Creatures are still while no player's token is on their map.

mod blows;
pub(crate) mod commands;
pub(crate) mod fights;
mod turn;
mod walker;

use bevy::prelude::*;
pub(crate) use blows::give_away;
pub(crate) use commands::give_order;
pub(crate) use turn::{Allowed, act};

use super::activity::{Interrupting, WorkSystems};
use super::clock::{React, Tick, TickSystems, is_settled, planner};
use super::command::Verbs;
use super::travel::{Journeying, PartySystems};

pub(super) fn plugin(app: &mut App) {
    let acting = turn::take_turns.in_set(TickSystems::Work).after(WorkSystems).before(Journeying);
    app.add_systems(Tick, (planner(turn::plan), acting));
    let ending = fights::end_those_over.run_if(is_settled).in_set(EndingFights);
    app.init_resource::<fights::Fights>()
        .add_observer(fights::count_wound)
        .add_systems(React, ending.after(PartySystems).before(Interrupting));
    Verbs::add(app, commands::VERBS);
}

/// Where in the [`React`] schedule a fight that is over is summed up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EndingFights;
