//! The window.
//!
//! A frame applies the commands queued in the last one, rebuilds the view if the game changed,
//! draws terrain with Bevy and tokens and panels with egui, and last reads the input, once egui
//! has said which of it was meant for the map.
//!
//! | module | holds |
//! |---|---|
//! | `app` | the Bevy apps: the game's window, `hexwatch render`, and the panels in a host's app |
//! | `state` | [`WindowState`], which is all that the window knows besides the game |
//! | `input` | keys and clicks, and what each sets off |
//! | `play`, `editor`, `files`, `import`, `pictures` | what the window does, with no drawing |
//! | `map` | one map as one viewer knows it: its camera, its terrain and what lies over that |
//! | `panels` | all that egui lays out |

mod app;
mod editor;
mod files;
mod icons;
mod import;
mod input;
mod map;
mod panels;
mod pictures;
mod play;
mod preferences;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod timings;

pub use app::{Inspector, InspectorPlugin};
pub(crate) use app::{play, render};

use state::WindowState;
