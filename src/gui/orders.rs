//! What a click means on a map where walking takes time.

use bevy::prelude::World;

use super::Table;
use crate::{
    game::{Sheet, TokenView},
    rules::{hex::Hex, token::Disposition},
    sim::command::Command,
};

impl Table {
    /// The tokens that a click would order, and what commands call them: the selected one, or else the party.
    pub(super) fn ordered<'w>(&self, world: &'w World) -> Option<(Vec<Sheet<'w>>, String)> {
        if !self.view.is_timed {
            return None;
        }
        if let Some(actor) = self.actor(world) {
            return Some((vec![actor], actor.name.to_string()));
        }
        let members = self.view.journey.as_ref()?.members.iter();
        let standing =
            members.filter(|id| self.view.token(**id).is_some_and(|(_, it)| !it.is_down));
        let sheets: Vec<_> =
            standing.filter_map(|id| Sheet::open(world, self.viewer(), *id)).collect();
        (!sheets.is_empty()).then(|| (sheets, "party".into()))
    }

    /// Whether a click on a hex would be an attack. The GM's view clicks creatures to inspect them.
    pub(super) fn is_target(&self, hex: Hex) -> bool {
        let is_foe = |token: &TokenView| {
            token.identity.as_ref().is_none_or(|it| {
                !it.is_own && !it.is_down && it.disposition == Disposition::Hostile
            })
        };
        self.view.tokens.iter().any(|token| token.hex == hex && is_foe(token))
    }

    /// Gives the order that a click on a hex stands for, and says whether there was one.
    pub(super) fn order_at(&mut self, world: &World, hex: Hex) -> bool {
        let is_taken = self.view.seen().any(|(token, it)| token.hex == hex && !it.is_down);
        let verb = if self.is_target(hex) { "attack" } else { "go" };
        let who = self.ordered(world).filter(|_| verb == "attack" || !is_taken).map(|(_, who)| who);
        who.map(|who| self.give_order(Command::new(verb).with(who).with(self.view.grid.cell(hex))))
            .is_some()
    }
}
