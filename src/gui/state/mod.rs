//! The window's own state: who is looking, what is selected, and the commands waiting their turn.
//! None of it is part of the game.

mod dialogs;
mod guide;
mod notice;
pub(crate) mod players_screen;
mod queue;
mod source;
mod title;
mod tools;

use std::time::Instant;

use bevy::prelude::*;
use dialogs::Dialogs;
use guide::Guide;
pub(crate) use notice::{Notice, Tone};
use players_screen::PlayersScreen;
use queue::CommandQueue;
use source::Source;
pub(crate) use title::{Backdrop, Offer, Title};
pub(crate) use tools::Pair;
use tools::Tools;

use super::{
    editor::{Editor, Page},
    files::Files,
    input::Pointer,
    map::MapDisplay,
    pictures::Pictures,
    play::Playback,
    preferences::Preferences,
    timings::{Part, Timings},
};
use crate::{
    game::{Identity, Sheet, Viewer},
    rules::{hex::Grid, names::Ident, token::TokenId},
    sim::{command::Command, maps::Maps, tokens::TokenRef},
};

#[derive(Resource, Default)]
pub(crate) struct WindowState {
    /// Who is at the keyboard. Only the GM has the GM's tools.
    pub(crate) seat: Viewer,
    /// The players whose view this seat may show or export.
    pub(crate) players: Vec<Viewer>,
    /// It shows the seat's view, or a narrower one.
    pub(crate) display: MapDisplay,
    pub(crate) selected: Option<TokenId>,
    pub(crate) pointer: Pointer,
    pub(crate) commands: CommandQueue,
    pub(crate) playback: Playback,
    pub(crate) editor: Editor,

    pub(crate) panels: Panels,
    pub(crate) tools: Tools,
    pub(crate) dialogs: Dialogs,
    pub(crate) guide: Guide,
    pub(crate) notice: Option<Notice>,
    pub(crate) title: Option<Box<Title>>,
    pub(crate) players_screen: Option<Box<PlayersScreen>>,

    pub(crate) source: Source,
    pub(crate) files: Files,
    pub(crate) pictures: Pictures,
    pub(crate) preferences: Preferences,
    pub(crate) timings: Timings,
    /// Something is moving or has just changed. Otherwise the window rests until the next input.
    pub(crate) wants_frames: bool,
}

/// The panels around the map.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) are_hidden: bool,
    /// The right one has the selected token, and not the journey or the party.
    pub(crate) shows_token: bool,
    pub(crate) have_keyboard: bool,
    pub(crate) draft: Option<Draft>,
}

/// The text in the field that has the keyboard, which completes a command once the field is left.
pub(crate) struct Draft {
    pub(crate) command: Command,
    pub(crate) text: String,
    pub(crate) is_changed: bool,
    /// Its field has been drawn in this frame.
    pub(crate) is_drawn: bool,
}

impl WindowState {
    pub(crate) fn is_gm(&self) -> bool {
        self.seat == Viewer::Gm
    }

    /// Whose view is on screen.
    pub(crate) fn viewer(&self) -> &Viewer {
        self.display.viewer()
    }

    /// That of the map on screen.
    pub(crate) fn grid(&self) -> Grid {
        self.display.view.grid
    }

    pub(crate) fn view_as(&mut self, world: &World, viewer: Viewer) {
        self.echo(format_args!("# viewing as {}", viewer.label(world)));
        if let Viewer::Token(id) = viewer {
            self.selected = Some(id);
        }
        self.display.view_as(world, viewer);
        (self.pointer.menu, self.wants_frames) = (None, true);
    }

    pub(crate) fn select(&mut self, world: &World, id: Option<TokenId>) {
        if let Some(token) = id.and_then(|id| TokenRef::of(world, id)) {
            self.echo(format_args!("# selected {}", token.name));
        }
        self.editor.page = id.map_or(self.editor.page, |_| Page::Token);
        self.panels.shows_token = id.is_some() && (self.is_gm() || !self.display.view.is_timed);
        (self.selected, self.wants_frames) = (id, true);
    }

    /// What this seat's commands call a token. A GM who previews a player's view reads other names there.
    pub(crate) fn command_name(&self, world: &World, token: &Identity) -> Ident {
        let gms = TokenRef::of(world, token.id).filter(|_| self.is_gm());
        gms.map_or(&token.name, |token| token.name).clone()
    }

    /// The selected token, if it is one that the view on screen may command.
    pub(crate) fn actor<'w>(&self, world: &'w World) -> Option<Sheet<'w>> {
        Sheet::open(world, self.viewer(), self.selected?)
            .filter(|token| token.position().map == self.display.map)
    }

    /// Stops the clock and closes the map's menu, for something that takes the whole window.
    pub(crate) fn interrupt_play(&mut self) {
        self.playback.pause();
        (self.pointer.menu, self.wants_frames) = (None, true);
    }

    fn animate(&mut self, seconds: f32) {
        self.display.walk = self.display.walk.take().and_then(|walk| walk.advanced(seconds));
        self.notice = self.notice.take().and_then(|notice| notice.aged(seconds));
        self.wants_frames |= self.display.walk.is_some() || self.notice.is_some();
    }

    fn refresh_view(&mut self, world: &World) {
        if self.display.follow_party(world) {
            (self.panels.shows_token, self.pointer.menu) = (false, None);
            self.guide.reach(&world.resource::<Maps>().get(self.display.map).id);
            self.selected = self.selected.filter(|_| matches!(self.viewer(), Viewer::Token(_)));
        }
        self.show_awaited_map(world);
        let before = (self.display.view.map, self.grid());
        self.display.shows_numbers = self.preferences.hex_numbers;
        if self.display.refresh(world) {
            self.players =
                if self.is_gm() { Viewer::players(world) } else { vec![self.seat.clone()] };
            self.selected = self.selected.filter(|id| self.display.view.token(*id).is_some());
            self.editor.picked =
                self.editor.picked.filter(|_| before == (self.display.map, self.grid()));
            (self.pointer.walk_plan, self.wants_frames) = (None, true);
        }
    }
}

/// Carries out the queued commands, and brings the view and what is in motion up to date.
pub(crate) fn update(world: &mut World) {
    world.resource_scope(|world, mut state: Mut<WindowState>| {
        // The first frame after a rest would otherwise swallow a whole animation.
        state.animate(world.resource::<Time<Real>>().delta_secs().min(0.15));
        let start = Instant::now();
        state.follow_map_job(world);
        state.run_commands(world);
        state.attend_to_files(world);
        state.timings.add(Part::Commands, start);
        let start = Instant::now();
        state.refresh_view(world);
        state.timings.add(Part::View, start);
    });
}
