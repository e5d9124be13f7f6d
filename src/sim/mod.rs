//! Components, resources and systems. Each subject has a plugin, and owns its commands.
//!
//! The subjects stand in one order, which `docs/architecture.md` lists and a test holds. A subject
//! uses only those before it, and tells a later one by a registered handler.

pub mod activity;
pub mod clock;
pub mod command;
pub(crate) mod conflict;
pub(crate) mod dice;
pub(crate) mod ecs;
pub(crate) mod editing;
pub(crate) mod effects;
pub(crate) mod encounter;
pub(crate) mod log;
pub(crate) mod maps;
pub(crate) mod movement;
pub(crate) mod party;
pub(crate) mod quest;
pub mod ruleset;
pub mod sight;
pub(crate) mod snapshot;
pub mod tokens;

pub(crate) mod prelude;
pub mod travel;

use bevy::prelude::*;

use self::ecs::require;

/// The subjects that the public `SightPlugin` stands for. Each set includes those before it.
#[derive(Default)]
pub(crate) struct SightSubjects;

impl Plugin for SightSubjects {
    fn build(&self, app: &mut App) {
        app.add_plugins((clock::plugin, maps::plugin, tokens::plugin, movement::plugin));
        app.add_plugins((effects::plugin, sight::plugin));
    }
}

#[derive(Default)]
pub(crate) struct ActivitySubjects;

impl Plugin for ActivitySubjects {
    fn build(&self, app: &mut App) {
        require::<SightSubjects>(app).add_plugins(activity::plugin);
    }
}

#[derive(Default)]
pub(crate) struct TravelSubjects;

impl Plugin for TravelSubjects {
    fn build(&self, app: &mut App) {
        require::<ActivitySubjects>(app).add_plugins(travel::plugin);
    }
}

pub(crate) fn all_subjects(app: &mut App) {
    require::<TravelSubjects>(app);
    app.add_plugins((conflict::plugin, encounter::plugin, quest::plugin, editing::plugin));
}
