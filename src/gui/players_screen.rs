//! What the players' screen shows. `app::desktop` gives it a window.

use bevy::prelude::*;

use super::context::UiContext;
use super::map::MapDisplay;
use super::preferences::HearsFirst;
use crate::format::save::ShortDigest;
use crate::game::view::TvView;
use crate::game::{Campaign, Revision};
use crate::rules::prelude::*;
use crate::session::table::Table;

#[derive(Resource)]
pub(crate) struct PlayersScreen {
    /// It has only the players' view.
    pub(crate) display: MapDisplay,

    /// The last key was pressed in its window.
    pub(crate) has_keyboard: bool,
    pub(crate) has_pointer: bool,
    game: ShortDigest,
    /// What it was last asked to show: the game's revision, the viewer, and the GM's map.
    asked_for: Option<(Revision, Viewer, MapId)>,
    /// Where the players' tokens were in the last frame.
    places: Vec<(TokenId, Hex)>,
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

pub(crate) fn toggle_players_screen(cx: &mut UiContext) {
    match cx.session.players().first() {
        _ if cx.world.contains_resource::<PlayersScreen>() => cx.close::<PlayersScreen>(),
        None => cx.warn("No token has an owner, so there is no players' view to show"),
        Some(_) => cx.open(PlayersScreen {
            display: MapDisplay::for_tv(),
            has_keyboard: false,
            has_pointer: false,
            game: default(),
            asked_for: None,
            places: Vec::new(),
        }),
    }
}

/// Keeps the screen on the players' view, and on the map and the part of it where they are.
pub(super) fn follow(cx: &mut UiContext, screen: &mut PlayersScreen) {
    let viewer = cx.world.resource::<TvView>().viewer(cx.world);
    screen.refresh(cx.world, viewer.unwrap_or(Viewer::Everyone), cx.display);
}

/// With the players looking on, the GM hears of a roll before they do.
pub(super) fn note_who_hears(cx: &mut UiContext) {
    let is_watched =
        cx.world.contains_resource::<PlayersScreen>() || cx.world.contains_resource::<Table>();
    cx.session.gm_hears_first = Some(
        cx.is_gm()
            && match cx.preferences().hears_first {
                HearsFirst::WithPlayers => is_watched,
                HearsFirst::Always => true,
                HearsFirst::Never => false,
            },
    );
}
