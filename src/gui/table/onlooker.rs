//! A table at which nobody sits: it only shows a view, for the players' screen or the title.

use bevy::prelude::World;

use super::Table;
use crate::{game::Viewer, rules::MapId};

impl Table {
    /// Brings the picture up to date. It stays on `map` if the viewer has a token there.
    pub(in crate::gui) fn look_on(&mut self, world: &World, viewer: &Viewer, map: MapId) {
        if viewer.tokens(world).any(|token| token.position().map == map) {
            self.map = map;
        }
        (self.seat, self.viewer) = (viewer.clone(), viewer.clone());
        self.refresh_view(world);
        self.lens.settle(self.view.grid);
    }

    /// Has the next picture drawn afresh, as it is of another game.
    pub(in crate::gui) fn cut(&mut self) {
        self.built_for = None;
    }
}
