//! What the players' screen shows. `app::desktop` gives it a window.

use bevy::prelude::*;

use crate::{
    format::save::ShortDigest,
    game::{Campaign, Revision, Viewer},
    gui::{WindowState, map::MapDisplay},
    rules::{MapId, hex::Hex, token::TokenId},
};

#[derive(Default)]
pub(crate) struct PlayersScreen {
    /// It has only the players' view.
    pub(crate) display: MapDisplay,
    /// Whose view the GM has asked for.
    pub(crate) choice: Option<Viewer>,
    /// The last key was pressed in its window.
    pub(crate) has_keyboard: bool,
    pub(crate) has_pointer: bool,
    game: ShortDigest,
    /// What it was last asked to show: the game's revision, the viewer, and the GM's map.
    asked_for: Option<(Revision, Viewer, MapId)>,
    /// Where the players' tokens were in the last frame.
    places: Vec<(TokenId, Hex)>,
}

impl WindowState {
    pub(crate) fn toggle_players_screen(&mut self) {
        if self.players_screen.take().is_none() {
            if self.players.is_empty() {
                return self.warn("No token has an owner, so there is no players' view to show");
            }
            self.players_screen = Some(default());
        }
        self.wants_frames = true;
    }

    /// That player, if there is still such a one, or else the first.
    pub(crate) fn player_or_first(&self, choice: Option<&Viewer>) -> Option<&Viewer> {
        self.players.iter().find(|it| Some(*it) == choice).or(self.players.first())
    }
}

/// Keeps the screen on the players' view, and on the map and the part of it where they are.
pub(crate) fn follow(world: &mut World) {
    world.resource_scope(|world, mut state: Mut<WindowState>| {
        let Some(mut screen) = state.players_screen.take() else { return };
        // With no player left it shows nothing, and never the GM's view.
        let viewer = state.player_or_first(screen.choice.as_ref()).cloned();
        screen.refresh(world, viewer.unwrap_or(Viewer::Player(default())), &state.display);
        state.players_screen = Some(screen);
    });
}

impl PlayersScreen {
    /// It shows the map that the GM has on screen, if the viewer has a token there.
    fn refresh(&mut self, world: &World, viewer: Viewer, gms: &MapDisplay) {
        let (game, display) = (world.resource::<Campaign>().id, &mut self.display);
        if std::mem::replace(&mut self.game, game) != game {
            display.start_over();
            self.asked_for = None;
        }
        display.folder.clone_from(&gms.folder);
        let asked = (*world.resource::<Revision>(), viewer.clone(), gms.map);
        let is_new = self.asked_for.replace(asked.clone()) != Some(asked);
        if is_new && viewer.tokens(world).any(|token| token.position().map == gms.map) {
            display.map = gms.map;
        }
        display.set_viewer(viewer);
        display.follow_party(world);
        (display.shows_numbers, display.walk) = (gms.shows_numbers, gms.walk.clone());
        if display.refresh(world) {
            self.keep_players_in_sight();
        }
    }

    fn keep_players_in_sight(&mut self) {
        let own = self.display.view.seen().filter(|(_, token)| token.is_own);
        let places: Vec<_> = own.map(|(token, it)| (it.id, token.hex)).collect();
        if let Some((_, hex)) = places.iter().find(|place| !self.places.contains(place))
            && !self.display.camera.is_fitted()
        {
            self.display.camera.reveal(*hex);
        }
        self.places = places;
    }
}
