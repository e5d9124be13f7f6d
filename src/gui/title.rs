//! What the title screen offers, and the map behind it.

use bevy::prelude::*;

use super::Table;
use crate::{
    format::Scene,
    game::{Game, Library, SavedGame, Viewer},
    rules::{MapId, light::Light},
};

pub(super) struct Title {
    /// The demo is the first.
    pub(super) scenes: Vec<Offer>,
    pub(super) latest: Option<SavedGame>,
    /// There is a game behind the title to go back to.
    pub(super) can_resume: bool,
    /// As it has been typed.
    pub(super) seed: String,
    pub(super) backdrop: Backdrop,
}

/// A built-in scene.
pub(super) struct Offer {
    pub(super) title: String,
    pub(super) blurb: String,
    /// Its first player, in whose seat nothing is given away.
    pub(super) player: Option<String>,
}

/// A game of its own, so that the picture tells nothing of the one being played.
pub(super) struct Backdrop {
    pub(super) world: World,
    pub(super) table: Table,
}

impl Table {
    pub(super) fn show_title(&mut self, can_resume: bool, seed: u64) {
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
            latest: self.files.keeper.library().and_then(Library::latest),
            can_resume,
            seed: seed.to_string(),
            backdrop,
        }));
        (self.playback, self.menu, self.is_stirred) = (None, None, true);
    }
}

impl Backdrop {
    fn of(scene: &Scene) -> Self {
        let world = std::mem::take(Game::new(scene, 0).app_mut().world_mut());
        let mut table = Table::default();
        table.look_on(&world, &Viewer::Gm, MapId(0));
        let view = &mut table.view;
        view.marks.retain(|mark| mark.icon.is_none());
        (view.sky, view.journey, view.tokens) = (Light::Bright, None, Vec::new());
        Self { world, table }
    }
}
