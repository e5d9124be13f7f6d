//! Plugins for Bevy 0.19 that run a wilderness hexcrawl, and the game that is built from them.
//!
//! | to | start with |
//! |---|---|
//! | give your own entities sight and fog | [`SightPlugin`](plugins::SightPlugin) |
//! | have them do long work that can be interrupted | [`ActivityPlugin`](plugins::ActivityPlugin) |
//! | send them across a map by days | [`TravelPlugin`](plugins::TravelPlugin) |
//! | play a [`Scene`] by [`Command`]s, with no app of your own | [`Game`](game::Game) |
//! | roll days of travel, with no map and no app | [`rules::montage`] |
//!
//! Two features are on by default. `gui` is the game's window and the `InspectorPlugin`: without it,
//! the crate asks Bevy for no window and no renderer. `serve`, which `gui` includes, is the server
//! for the players' phones.
//!
//! Each layer uses only those after it: `cli`, `gui`, `serve`, [`plugins`], `session`, [`game`],
//! [`mod@format`], [`sim`], [`rules`].

#![warn(missing_docs)]
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod cli;
pub mod format;
// Much of a view is there for the window alone.
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub mod game;
#[cfg_attr(not(feature = "gui"), path = "no_gui.rs")]
mod gui;
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
mod launch;
pub mod plugins;
pub mod prelude;
pub mod rules;
#[cfg(feature = "serve")]
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
mod serve;
// Much of it is there for the window alone.
#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
mod session;
pub mod sim;

pub use format::Scene;
#[cfg(feature = "gui")]
pub use gui::{Inspector, InspectorPlugin};
pub use sim::command::Command;

/// Runs the manual's programs as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
