//! The creature that the GM has picked from the bestiary, which a click on the map places.

use bevy::prelude::World;

use crate::{
    gui::{WindowState, panels::Tool},
    rules::{hex::Hex, names::Ident, token::Disposition},
    sim::command::Command,
};

pub(crate) struct Placing {
    pub(crate) creature: Option<Ident>,
    pub(crate) side: Disposition,
}

impl Default for Placing {
    fn default() -> Self {
        Self { creature: None, side: Disposition::Hostile }
    }
}

impl WindowState {
    /// A creature is in hand only while the bestiary is open.
    pub(crate) fn creature_in_hand(&self) -> Option<&Ident> {
        self.tools.placing.creature.as_ref().filter(|_| self.tools.open.contains(&Tool::Bestiary))
    }

    /// Takes the click, and says so, if a creature is in hand.
    pub(crate) fn place_creature(&mut self, world: &World, hex: Hex) -> bool {
        let Some(creature) = self.creature_in_hand() else { return false };
        let spawn = self.on_map(world, Command::new("spawn").with(creature));
        let side = format!("{:?}", self.tools.placing.side).to_lowercase();
        self.issue(spawn.with(self.grid().cell(hex)).with(side));
        true
    }
}
