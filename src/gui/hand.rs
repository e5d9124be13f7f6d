//! The creature that the GM has picked from the bestiary, which a click on the map places.

use bevy::prelude::World;

use super::{Table, panels::Tool};
use crate::{
    rules::{hex::Hex, names::Ident, token::Disposition},
    sim::{command::Command, maps::Maps},
};

pub(super) struct Hand {
    pub(super) creature: Option<Ident>,
    pub(super) side: Disposition,
}

impl Default for Hand {
    fn default() -> Self {
        Self { creature: None, side: Disposition::Hostile }
    }
}

impl Table {
    /// A creature is in hand only while the bestiary is open.
    pub(super) fn creature_in_hand(&self) -> Option<&Ident> {
        self.hand.creature.as_ref().filter(|_| self.tools.contains(&Tool::Bestiary))
    }

    /// Takes the click, and says so, if a creature is in hand.
    pub(super) fn place_creature(&mut self, world: &World, hex: Hex) -> bool {
        let Some(creature) = self.creature_in_hand() else { return false };
        let map = world.resource::<Maps>().get(self.map);
        let command = Command::new("spawn").with(creature).with("on").with(&map.id);
        self.issue(
            command.with(map.grid.cell(hex)).with(format!("{:?}", self.hand.side).to_lowercase()),
        );
        true
    }
}
