//! What the title screen offers, and the map behind it.

use bevy::prelude::{Resource, *};

use super::context::UiContext;
use super::map::MapDisplay;
use super::opening;
use crate::format::Scene;
use crate::game::{Campaign, Game, SavedGame};
use crate::launch::fresh_seed;
use crate::session::{DataFolder, Session};
use crate::sim::prelude::*;

#[derive(Resource)]
pub(crate) struct Title {
    /// The demo is the first.
    pub(crate) scenes: Vec<Offer>,
    pub(crate) latest: Option<SavedGame>,
    /// There is a game behind the title to go back to.
    pub(crate) can_resume: bool,
    /// As it has been typed.
    pub(crate) seed: String,
    pub(crate) backdrop: Backdrop,
}

/// A built-in scene.
pub(crate) struct Offer {
    pub(crate) title: String,
    pub(crate) blurb: String,
    /// Its first player, in whose seat nothing is given away.
    pub(crate) player: Option<String>,
}

/// It is of a game of its own, so that the picture tells nothing of the one being played.
pub(crate) struct Backdrop {
    pub(crate) display: MapDisplay,
    pub(crate) rules: Rules,
}

/// Puts the title over the game, which waits behind it.
pub(crate) fn show_title(cx: &mut UiContext) {
    cx.interrupt_play();
    cx.open(Title { can_resume: true, ..Title::new(cx.session, fresh_seed()) });
}

/// Leaves the game for a scene that is in no file yet. The title's seed holds for it too.
pub(crate) fn start_unsaved(world: &mut World, scene: Scene) {
    let typed = world.get_resource::<Title>().and_then(|title| title.seed.trim().parse().ok());
    opening::start(world, scene, None, typed.unwrap_or_else(fresh_seed));
    world.resource_mut::<Campaign>().saved = None;
}

impl Title {
    /// The title with no game behind it.
    pub(crate) fn new(session: &Session, seed: u64) -> Self {
        let built_in: Vec<_> = Scene::built_in().collect();
        let is_overland = |scene: &&Scene| scene.state.maps.get(MapId(0)).grid.scale.is_overland();
        // Not the demo, whose map is for its players to find.
        let scenery = built_in.iter().map(|(scene, _)| scene).rfind(is_overland);
        let backdrop = Backdrop::of(scenery.unwrap_or(&built_in[0].0));
        let scenes = built_in.into_iter().map(|(scene, blurb)| {
            let player = scene.state.tokens.iter().find_map(|token| token.side.owner.as_ref());
            Offer { player: player.map(ToString::to_string), title: scene.name, blurb }
        });
        Self {
            scenes: scenes.collect(),
            latest: session.saves.data_folder().and_then(DataFolder::latest),
            can_resume: false,
            seed: seed.to_string(),
            backdrop,
        }
    }
}

impl Backdrop {
    fn of(scene: &Scene) -> Self {
        let game = Game::new(scene, 0);
        let mut display = MapDisplay::of(game.world(), Viewer::Gm, MapId(0));
        let view = &mut display.view;
        view.marks.retain(|mark| mark.icon.is_none());
        (view.notes, view.sites) = Default::default();
        (view.sky, view.journey, view.tokens) = (Light::Bright, None, Vec::new());
        Self { display, rules: game.world().resource::<Rules>().clone() }
    }
}
