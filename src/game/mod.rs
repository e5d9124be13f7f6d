//! A game as a whole: applying commands to it, and the view that one viewer may have of it.

pub(crate) mod agenda;
mod apply;
mod blueprint;
pub(crate) mod campaign;
pub(crate) mod commands;
pub(crate) mod define;
mod headless;
pub(crate) mod history;
pub(crate) mod journal;
pub(crate) mod journey;
pub(crate) mod offers;
pub(crate) mod own_token;
pub(crate) mod pins;
pub(crate) mod real_dice;
mod replay;
mod saved_game;
pub(crate) mod view;

pub(crate) use agenda::Agenda;
pub(crate) use apply::{parse, perform, plan, sequel};
use bevy::prelude::*;
pub(crate) use blueprint::Blueprint;
pub(crate) use campaign::Campaign;
pub(crate) use history::{Gesture, History};
pub(crate) use journey::JourneyView;
pub(crate) use own_token::Badge;
pub(crate) use replay::{Divergence, replay};
pub(crate) use saved_game::{SavedGame, age};
#[cfg(feature = "gui")]
pub(crate) use {apply::Preparing, blueprint::Hero};

pub use self::apply::{apply, check};
pub use self::headless::{Game, Snapshot};
pub use self::view::{Identity, LogLine, TokenView, View};
use crate::format::{Problems, Scene};
pub use crate::rules::viewer::Viewer;
use crate::sim;
use crate::sim::command::Verbs;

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
        sim::all_subjects(app);
        app.init_resource::<Revision>().register_type::<Revision>();
        app.init_resource::<view::TvView>();
        app.init_resource::<Campaign>().init_resource::<History>();
        history::plugin(app);
        real_dice::plugin(app);
        let of_play = [commands::VERBS, journey::VERBS, journal::VERBS, offers::VERBS, pins::VERBS];
        Verbs::add(app, &of_play.concat());
        Verbs::add(app, &[define::VERBS, history::VERBS, campaign::VERBS].concat());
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
pub fn start(world: &mut World, scene: &Scene, seed: u64) -> Result<(), Problems> {
    if !world.contains_resource::<Revision>() {
        return Err(Problems::of_file(&scene.name, "a scene needs HexwatchPlugins"));
    }
    campaign::open(world, scene.clone(), seed);
    Ok(())
}
