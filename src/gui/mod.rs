//! The window.
//!
//! A frame applies the commands queued in the last one, rebuilds the view if the game changed,
//! draws terrain with Bevy and tokens and panels with egui, and last reads the input, once egui
//! has said which of it was meant for the map.
//!
//! Each module holds the resources of one job, beside the functions that use them. The modules stand
//! in one order, which `docs/architecture.md` lists and a test holds.

mod app;
mod commands;
mod context;
mod editor;
mod files;
mod icons;
mod import;
mod input;
mod invite;
mod keys;
mod map;
mod new_map;
mod notice;
mod opening;
mod panels;
mod pictures;
mod play;
pub(crate) mod players_screen;
mod preferences;
mod redraw;
mod selection;
#[cfg(test)]
mod tests;
mod theme;
mod timings;
mod title;
mod tools;
mod view;

pub use app::InspectorPlugin;
pub(crate) use app::{play, render};
pub use panels::screens::host::Inspector;
