//! A game as a whole: applying commands to it, and the view that one viewer may have of it.

mod agenda;
mod apply;
mod blueprint;
mod campaign;
mod commands;
mod define;
mod headless;
mod history;
pub(crate) mod journal;
mod journey;

mod replay;
mod sheet;
mod storage;
mod view;

pub(crate) use agenda::{Agenda, Engagement};
pub(crate) use apply::apply_in;
pub use apply::{apply, check};
use bevy::prelude::*;
pub(crate) use blueprint::Blueprint;
pub(crate) use campaign::{Campaign, as_scene, write_scene};
pub use headless::{Game, Snapshot};
pub(crate) use history::{Gesture, History};
pub(crate) use journey::{DayCard, JourneyView, MemberView, PartyView, Route};
pub(crate) use replay::{Divergence, replay};
pub(crate) use sheet::{Badge, Sheet};
pub(crate) use storage::{DataFolder, Keeper, ListedFile, SavedGame};
pub(crate) use view::{Block, Look, Watch};
pub use view::{Identity, LogLine, TokenView, View};

pub use crate::sim::viewer::Viewer;
use crate::{
    format::Scene,
    sim::{
        command::Verbs, editing::EditingPlugin, locale::LocalePlugin, quest::QuestPlugin, require,
    },
};

/// The whole game: every subject, creatures that act, quests, undo and saves.
///
/// It has no rules and no map until [`start`] opens a scene. To build a world in Rust, add
/// [`HexwatchPlugins`](crate::plugins::HexwatchPlugins), which includes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<History>() {
            return;
        }
        require::<LocalePlugin>(app);
        require::<QuestPlugin>(app);
        require::<EditingPlugin>(app);
        app.init_resource::<Revision>().register_type::<Revision>();
        app.init_resource::<Campaign>().init_resource::<History>();
        history::plugin(app);
        Verbs::add(app, commands::VERBS);
        Verbs::add(app, define::VERBS);
        Verbs::add(app, journey::VERBS);
        Verbs::add(app, history::VERBS);
        Verbs::add(app, campaign::VERBS);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Counts changes to the game, so that whatever shows it knows when to look again.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource)]
pub(crate) struct Revision(u64);

impl Revision {
    /// For a change that no command made.
    pub(crate) fn advance(&mut self) {
        self.0 += 1;
    }
}

/// Starts a scene in a world that has the [`GamePlugin`], in place of any game that is there.
/// A save goes on where it left off, with its own dice.
pub fn start(world: &mut World, scene: &Scene, seed: u64) {
    if !world.contains_resource::<Revision>() {
        return error!("\"{}\" is not opened: a scene needs HexwatchPlugins", scene.name);
    }
    world.insert_resource(History::default());
    campaign::open(world, scene.clone(), seed);
}
