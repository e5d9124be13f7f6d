//! Creatures that act by themselves, tokens that follow orders, and the blows between them.
//!
//! On each turn everyone with something to do takes it in the order of their speeds: a move, and
//! then a blow if a foe is in range. Creatures are still while no player's token is on their map.

mod blows;
pub(crate) mod commands;
mod turn;
mod walker;

use bevy::prelude::*;
pub(crate) use blows::give_away;
pub(crate) use commands::give_order;
pub(crate) use turn::{Allowed, act};

use super::activity::WorkSystems;
use super::clock::{Tick, TickSystems, planner};
use super::command::Verbs;
use super::travel::Journeying;

pub(super) fn plugin(app: &mut App) {
    let acting = turn::take_turns.in_set(TickSystems::Work).after(WorkSystems).before(Journeying);
    app.add_systems(Tick, (planner(turn::plan), acting));
    Verbs::add(app, commands::VERBS);
}
