//! Bevy plugins for a wilderness hexcrawl, and the game that is built from them.
//!
//! Start with [`Game`](game::Game), which plays a [`Scene`](format::Scene) by commands. To have a
//! game in an app of your own, add [`GamePlugin`](game::GamePlugin) and call [`game::start`].
//!
//! Each layer uses only those after it: `cli` and `gui`, [`game`], [`mod@format`], [`sim`], [`rules`].

#![warn(missing_docs)]
#![forbid(unsafe_code)]
// Parts of the view and of the rules' data are read only by the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

pub mod cli;
pub mod format;
pub mod game;
#[cfg_attr(not(feature = "gui"), path = "no_gui.rs")]
mod gui;
mod launch;
pub mod rules;
pub mod sim;

/// The items that most programs need.
pub mod prelude {
    pub use crate::{
        format::Scene,
        game::{Game, GamePlugin, View, Viewer},
        rules::{
            MapId,
            activity::{Activity, ActivityDef, Backlog, Basis},
            effect::{ActiveEffect, ActiveEffects},
            hex::{Cell, Feet, Hex},
            inventory::Inventory,
            light::Light,
            sight::{CatalogEntry, Condition, Conditions, Reason, Sense, Senses, Sight},
            stats::Stats,
            time::{Moves, Turn, Turns},
            token::{Disposition, Position, Side, TokenId},
        },
        sim::{
            activity::{ActivityExt, ActivityPlugin, CustomActivity, Flow},
            clock::{Clock, Tick, TickSystems},
            command::{Command, Refusal, Reply},
            ruleset::{CatalogExt, Rules},
            sight::{Fog, FogState, SightFlags, SightPlugin},
            tokens::{Roster, Token},
            travel::TravelPlugin,
        },
    };
}
