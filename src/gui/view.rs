//! Keeps the window's own map, and what goes with it, up to date with the game.

use bevy::prelude::*;

use super::context::UiContext;
use super::map::MapDisplay;
use super::preferences::Preferences;
use super::redraw::{MAX_FRAME_SECONDS, Redraw, redraw};
use super::selection::{EditorPage, Pointer, Selection};
use super::timings::Timings;
use super::tools::Tools;
use crate::format::Hint;
use crate::game::Campaign;
use crate::session::Session;
use crate::sim::prelude::*;

/// The scene's hints, and how far they have been read.
#[derive(Resource, Default)]
pub(crate) struct Guide {
    pub(crate) hints: Vec<Hint>,
    pub(crate) read: usize,
}

impl Guide {
    pub(crate) fn current(&self) -> Option<&Hint> {
        self.hints.get(self.read)
    }
}

/// Adds all that a [`UiContext`] is made of.
pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Session::new(Viewer::Gm)).insert_resource(MapDisplay::new(Viewer::Gm));
    app.init_resource::<Selection>().init_resource::<Pointer>().init_resource::<Tools>();
    app.init_resource::<Preferences>().init_resource::<Guide>();
    app.init_resource::<Redraw>().init_resource::<Timings>();
}

pub(super) fn animate_walk(
    mut display: ResMut<MapDisplay>,
    time: Res<Time<Real>>,
    redraw: Res<Redraw>,
) {
    let seconds = time.delta_secs().min(MAX_FRAME_SECONDS);
    display.walk = display.walk.take().and_then(|walk| walk.advanced(seconds));
    redraw.request_if(display.walk.is_some());
}

pub(super) fn refresh(cx: &mut UiContext, guide: &mut Guide) {
    // The GM's hints name tokens that a player may not have met.
    let hints = cx.world.resource::<Campaign>().hints.iter();
    let hints = hints.filter(|hint| hint.for_players || cx.session.seat().is_gm());
    if !hints.clone().eq(&guide.hints) {
        guide.hints = hints.cloned().collect();
    }
    if cx.display.follow_party(cx.world) {
        (cx.selection.shows_token, cx.selection.menu) = (false, None);
        cx.selection.token = cx.selection.token.filter(|_| matches!(cx.viewer(), Viewer::Token(_)));
        // The guide skips ahead to the hints of a map that the party has come to.
        let due = guide.hints.iter().position(|hint| hint.on_map == cx.on_map());
        guide.read = guide.read.max(due.unwrap_or(0));
    }
    let awaited = cx.display.awaited_map.take();
    if let Some(id) = awaited.and_then(|name| cx.world.resource::<Maps>().id_of(&name)) {
        (cx.display.map, cx.selection.page) = (id, EditorPage::Map);
    }
    let before = (cx.display.view.map, cx.grid());
    cx.display.shows_numbers = cx.preferences().hex_numbers;
    cx.session.renew_players(cx.world);
    if cx.display.refresh(cx.world) {
        cx.selection.token = cx.selection.token.filter(|id| cx.display.view.token(*id).is_some());
        cx.selection.hex = cx.selection.hex.filter(|_| before == (cx.display.map, cx.grid()));
        redraw(cx.world);
    }
    cx.session.party = cx.party().and_then(|party| party.word_for(cx.session.seat()));
}
