//! The players' screen: what it shows. [`windows`](super::windows) gives it a window.

use bevy::prelude::*;

use super::Table;
use crate::{
    format::save::ShortDigest,
    game::{Campaign, Viewer},
    rules::{hex::Hex, token::TokenId},
};

#[derive(Default)]
pub(super) struct Screen {
    /// It is drawn by the same code as the GM's own, and has only the players' view.
    pub(super) table: Table,
    /// Whose view the GM has asked for.
    pub(super) choice: Option<Viewer>,
    /// The last key was pressed in its window.
    pub(super) has_keyboard: bool,
    pub(super) has_pointer: bool,
    game: ShortDigest,
    /// Where the players' tokens were in the last frame.
    places: Vec<(TokenId, Hex)>,
}

impl Table {
    /// The players whose view this seat may show or export.
    pub(super) fn players(&self) -> Vec<Viewer> {
        self.all_players.clone()
    }

    pub(super) fn toggle_screen(&mut self) {
        if self.screen.take().is_none() {
            if self.players().is_empty() {
                return self.tell("No token has an owner, so there is no players' view to show");
            }
            self.screen = Some(default());
        }
        self.is_stirred = true;
    }
}

/// Keeps the screen on the players' view, and on the map and the part of it where they are.
pub(super) fn follow(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let Some(mut screen) = table.screen.take() else { return };
        let players = table.players();
        let chosen = players.iter().find(|it| Some(*it) == screen.choice.as_ref());
        // With no player left it shows nothing, and never the GM's view.
        let viewer = chosen.or(players.first()).cloned().unwrap_or(Viewer::Player(default()));
        let game = world.resource::<Campaign>().id;
        if std::mem::replace(&mut screen.game, game) != game {
            screen.table.cut();
            screen.table.source.folder = table.source.folder.clone();
        }
        let shown = screen.table.view_count;
        screen.table.look_on(world, &viewer, table.map);
        screen.table.preferences.hex_numbers = table.preferences.hex_numbers;
        screen.table.stroll = table.stroll.clone();
        if screen.table.view_count != shown {
            screen.keep_players_in_sight();
        }

        table.screen = Some(screen);
    });
}

impl Screen {
    fn keep_players_in_sight(&mut self) {
        let own = self.table.view.seen().filter(|(_, token)| token.is_own);
        let places: Vec<_> = own.map(|(token, it)| (it.id, token.hex)).collect();
        if let Some((_, hex)) = places.iter().find(|place| !self.places.contains(place))
            && !self.table.lens.is_fitted()
        {
            self.table.lens.reveal(*hex);
        }
        self.places = places;
    }
}
