//! Every integration test, in one binary so that Bevy is linked once.

mod cli;
mod commands;
mod dice;
mod montage;
mod properties;
mod scenes;
mod sight;
mod support;
#[cfg(feature = "gui")]
mod window;
