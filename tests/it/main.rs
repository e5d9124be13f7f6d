//! Every integration test, in one binary so that Bevy is linked once.

mod activities;
mod cli;
mod commands;
#[cfg(feature = "serve")]
mod devices;
mod dice;
mod editing;
mod encodings;
mod encounters;
mod expedition;
mod fuzz;
mod imports;
mod install;
mod journal;
mod journey;
mod layers;
mod library;
mod manual;
mod montage;
mod names;
mod pictures;
mod properties;
mod replacing;
mod saves;
mod scenes;
mod seats;
mod sight;
mod support;
#[cfg(feature = "gui")]
mod window;
