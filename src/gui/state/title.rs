//! What the title screen offers, and the map behind it.

use bevy::prelude::*;

use crate::{
    format::Scene,
    game::{DataFolder, Game, SavedGame, Viewer},
    gui::{WindowState, map::MapDisplay},
    launch::fresh_seed,
    rules::{MapId, light::Light},
    sim::ruleset::Rules,
};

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

impl WindowState {
    /// Puts the title over the game, which waits behind it.
    pub(crate) fn show_title(&mut self) {
        self.show_first_title(fresh_seed());
        self.title.iter_mut().for_each(|title| title.can_resume = true);
    }

    /// The title with no game behind it.
    pub(crate) fn show_first_title(&mut self, seed: u64) {
        let built_in: Vec<_> = Scene::built_in().collect();
        let is_overland = |scene: &&Scene| scene.state.maps.get(MapId(0)).grid.scale.is_overland();
        // Not the demo, whose map is for its players to find.
        let scenery = built_in.iter().map(|(scene, _)| scene).rfind(is_overland);
        let backdrop = Backdrop::of(scenery.unwrap_or(&built_in[0].0));
        let scenes = built_in.into_iter().map(|(scene, blurb)| {
            let player = scene.state.tokens.iter().find_map(|token| token.side.owner.as_ref());
            Offer { player: player.map(ToString::to_string), title: scene.name, blurb }
        });
        self.title = Some(Box::new(Title {
            scenes: scenes.collect(),
            latest: self.files.keeper.data_folder().and_then(DataFolder::latest),
            can_resume: false,
            seed: seed.to_string(),
            backdrop,
        }));
        self.interrupt_play();
    }
}

impl Backdrop {
    fn of(scene: &Scene) -> Self {
        let game = Game::new(scene, 0);
        let mut display = MapDisplay::of(game.world(), Viewer::Gm, MapId(0));
        let view = &mut display.view;
        view.marks.retain(|mark| mark.icon.is_none());
        (view.sky, view.journey, view.tokens) = (Light::Bright, None, Vec::new());
        Self { display, rules: game.world().resource::<Rules>().clone() }
    }
}
