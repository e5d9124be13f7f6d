//! What the later subjects, and the layers above, all build on. It includes the prelude of `rules`.

pub(crate) use super::clock::Clock;
pub(crate) use super::command::{
    AnyCommand, Planned, Refusal, Verbs, answer, change, choices, commands, forbidden, invalid,
    not_now,
};
pub(crate) use super::maps::Maps;
pub(crate) use super::ruleset::Rules;
pub(crate) use super::tokens::{Roster, Token, TokenHandle, TokenRef, handles};
pub(crate) use crate::rules::activity::{Activity, Cause};
pub(crate) use crate::rules::creature::{Mind, Order};
pub(crate) use crate::rules::inventory::Inventory;
pub(crate) use crate::rules::journey::{Chart, Parties, Party, PartyId};
pub(crate) use crate::rules::prelude::*;
pub(crate) use crate::rules::sight::{Fog, FogState, Sight};
