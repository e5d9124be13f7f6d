//! Components, resources and systems: a plugin for each subject, which also owns its commands.

pub mod activity;
pub mod clock;
pub mod command;
pub(crate) mod conflict;
pub(crate) mod dice;
pub(crate) mod editing;
pub(crate) mod effects;
mod has_world;
pub(crate) mod locale;
pub(crate) mod log;
pub(crate) mod maps;
pub(crate) mod parallel;
pub(crate) mod players;
pub(crate) mod quest;
pub mod ruleset;
pub mod sight;
pub(crate) mod snapshot;
pub mod tokens;
pub(crate) mod touched;
pub mod travel;
pub(crate) mod viewer;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
pub(crate) use has_world::HasWorld;

/// Adds a plugin that another one needs, unless it is there already.
pub(crate) fn require<P: Plugin + Default>(app: &mut App) {
    if !app.is_plugin_added::<P>() {
        app.add_plugins(P::default());
    }
}

/// Has sight and reactions run once more, before the command or the stride is over.
pub(crate) fn unsettle(world: &mut World) {
    world.resource_mut::<clock::Upkeep>().unsettled = true;
}

/// Writes a message, if the app has asked for that kind. A game that runs no frames has not.
pub(crate) fn announce(world: &mut World, message: impl Message) {
    if let Some(mut messages) = world.get_resource_mut::<Messages<_>>() {
        messages.write(message);
    }
}

/// Adds a schedule whose systems must have one fixed order, so that a game can be replayed.
/// A test holds ours to that; a host's systems only earn a warning.
fn add_ordered_schedule(app: &mut App, label: impl ScheduleLabel) {
    app.edit_schedule(label, |schedule| {
        let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Warn, ..default() };
        schedule.set_build_settings(settings).set_executor(SingleThreadedExecutor::new());
    });
}
