//! The words of the game that nearly every file needs, for `use crate::rules::prelude::*`.

pub(crate) use super::effect::{ActiveEffect, ActiveEffects, EffectDef};
pub(crate) use super::hex::{Cell, Feet, Grid, Hex, HexSet, Orientation, Scale};
pub(crate) use super::light::{Ambient, Light, Radiance};
pub(crate) use super::limits::Limit;
pub(crate) use super::map::{HexMap, MapId, Tile};
pub(crate) use super::names::{Ident, Named};
pub(crate) use super::ruleset::Ruleset;
pub(crate) use super::stats::{StatPath, Stats};
pub(crate) use super::time::{Moves, Turn, Turns};
pub(crate) use super::token::{Disposition, Position, Side, TokenId};
pub(crate) use super::viewer::Viewer;
