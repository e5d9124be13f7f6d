//! What a click means on a local map where walking takes time.

use bevy::prelude::World;

use crate::{
    game::{Sheet, TokenView},
    gui::{WindowState, input::HexMenu},
    rules::{
        activity::Need,
        hex::Hex,
        inventory::Inventory,
        token::{Disposition, TokenId},
    },
    sim::{command::Command, ruleset::Rules, tokens::TokenRef},
};

impl WindowState {
    /// The tokens that a click would order, and what commands call them: the selected one, or
    /// else the party.
    pub(crate) fn ordered<'w>(&self, world: &'w World) -> Option<(Vec<Sheet<'w>>, String)> {
        if !self.display.view.is_timed {
            return None;
        }
        if let Some(actor) = self.actor(world) {
            return Some((vec![actor], actor.name.to_string()));
        }
        let members = self.display.view.journey.as_ref()?.party.standing();
        let standing = members.filter(|it| self.display.view.token(it.id).is_some());
        let sheets: Vec<_> =
            standing.filter_map(|it| Sheet::open(world, self.viewer(), it.id)).collect();
        (!sheets.is_empty()).then(|| (sheets, "party".into()))
    }

    /// Whether a click on a hex would be an attack. The GM's view clicks creatures to inspect them.
    pub(crate) fn is_target(&self, hex: Hex) -> bool {
        let is_foe = |token: &TokenView| {
            token.identity.as_ref().is_none_or(|it| {
                !it.is_own && !it.is_down && it.disposition == Disposition::Hostile
            })
        };
        self.display.view.tokens_at(hex).any(is_foe)
    }

    /// Who would best deal with a hex that takes work to pass, such as a locked door: someone
    /// who carries what the work needs, if anyone does.
    fn best_worker_for(&self, world: &World, hex: Hex) -> Option<TokenId> {
        let (rules, tile) = (world.resource::<Rules>(), self.display.view.tiles.get(hex));
        let opens_it = |need: &Need| match need {
            Need::HexTo(deed) => rules.terrain_after(tile, deed).is_some(),
            _ => false,
        };
        let def = rules.activities.iter().find(|def| def.needs.iter().any(opens_it))?;
        let (tokens, _) = self.ordered(world)?;
        let is_equipped = |token: &TokenRef| {
            let inventory = token.get::<Inventory>();
            let lacks = |need: &Need| matches!(need, Need::Item(it) if inventory.count(it) == 0);
            self.viewer().plays(*token) && !def.needs.iter().any(lacks)
        };
        let mut candidates = tokens.iter().map(|token| **token).chain(tokens[0].companions());
        Some(candidates.find(is_equipped).map_or(tokens[0].id, |token| token.id))
    }

    /// Gives the order that a click on a hex stands for, and says whether there was one.
    pub(crate) fn order_at(&mut self, world: &World, hex: Hex) -> bool {
        if let Some(worker) = self.best_worker_for(world, hex) {
            self.select(world, Some(worker));
            self.pointer.menu = Some(HexMenu { hex, at: self.display.camera.centre(hex) });
            return true;
        }
        let is_taken = self.display.view.seen_at(hex).any(|it| !it.is_down);
        let verb = if self.is_target(hex) { "attack" } else { "go" };
        let who = self.ordered(world).filter(|_| verb == "attack" || !is_taken).map(|(_, who)| who);
        who.map(|who| self.give_order(Command::new(verb).with(who).with(self.grid().cell(hex))))
            .is_some()
    }
}
