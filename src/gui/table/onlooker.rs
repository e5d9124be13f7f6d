//! A table at which nobody sits: it only shows a view, for the players' screen or the title.

use bevy::prelude::World;

use super::Table;
use crate::{
    game::{Revision, View, Viewer},
    rules::MapId,
};

impl Table {
    /// A picture of one map as it is now, wherever the viewer's tokens are.
    pub(in crate::gui) fn showing(world: &World, viewer: &Viewer, map: MapId) -> Self {
        let (view, seat) = (View::new(world, viewer, map), viewer.clone());
        let mut table = Self { view, map, viewer: seat.clone(), seat, ..Self::default() };
        table.lens.settle(table.view.grid);
        table
    }

    /// Brings the picture up to date. It stays on `map` if the viewer has a token there.
    pub(in crate::gui) fn look_on(&mut self, world: &World, viewer: &Viewer, map: MapId) {
        let asked = (*world.resource::<Revision>(), viewer.clone(), map);
        let is_new = self.asked_for.replace(asked.clone()) != Some(asked);
        if is_new && viewer.tokens(world).any(|token| token.position().map == map) {
            self.map = map;
        }
        (self.seat, self.viewer) = (viewer.clone(), viewer.clone());
        self.refresh_view(world);
        self.lens.settle(self.view.grid);
    }

    /// Has the next picture drawn afresh, as it is of another game.
    pub(in crate::gui) fn cut(&mut self) {
        (self.built_for, self.asked_for) = (None, None);
    }
}
