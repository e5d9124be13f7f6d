//! What the later subjects, and the layers above, all build on. It includes the prelude of `rules`.

pub(crate) use super::clock::Clock;
pub(crate) use super::command::{
    AnyCommand, Planned, Refusal, Verbs, answer, change, choices, commands, not_now,
};
pub(crate) use super::maps::Maps;
pub(crate) use super::ruleset::Rules;
pub(crate) use super::tokens::{Roster, Token, TokenHandle, TokenRef};
pub(crate) use crate::rules::prelude::*;
