//! What a click means where getting there takes time: on a timed map, and overland.

use bevy::prelude::World;

use super::Table;
use crate::{
    game::{Gesture, Route, Sheet, TokenView},
    rules::{activity::Need, hex::Hex, inventory::Inventory, token::Disposition, token::TokenId},
    sim::{command::Command, ruleset::Rules, tokens::TokenRef},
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
        let members = self.view.journey.as_ref()?.party.standing();
        let standing = members.filter(|it| self.view.token(it.id).is_some());
        let sheets: Vec<_> =
            standing.filter_map(|it| Sheet::open(world, self.viewer(), it.id)).collect();
        (!sheets.is_empty()).then(|| (sheets, "party".into()))
    }

    /// The route that a click would plot.
    pub(super) fn route_to(&self, world: &World, hex: Hex) -> Option<Result<Route, String>> {
        let waypoints = self.view.journey_here()?.waypoints_with(hex, self.adds_waypoint);
        Route::through(world, &self.seat, &waypoints)
    }

    pub(super) fn plot_to(&mut self, world: &World, hex: Hex) {
        let Some(journey) = self.view.journey_here() else { return };
        let waypoints = journey.waypoints_with(hex, self.adds_waypoint);
        let route =
            Command::new("route").with_all(waypoints.iter().map(|it| self.view.grid.cell(*it)));
        let gesture = Gesture::of(("plot", self.view_count));
        if let Some(Ok(Route { new_speed: Some(speed), .. })) = self.route_to(world, hex) {
            // The old route goes first, as it may be no use at the new speed.
            self.issue_in(gesture, Command::new("route"));
            self.issue_in(gesture, Route::speed_command(&speed));
        }
        self.issue_in(gesture, route);
        (self.playback, self.shows_token) = (None, false);
    }

    /// Whether a click on a hex would be an attack. The GM's view clicks creatures to inspect them.
    pub(super) fn is_target(&self, hex: Hex) -> bool {
        let is_foe = |token: &TokenView| {
            token.identity.as_ref().is_none_or(|it| {
                !it.is_own && !it.is_down && it.disposition == Disposition::Hostile
            })
        };
        self.view.tokens_at(hex).any(is_foe)
    }

    /// Who would best deal with a hex that takes work to pass, such as a locked door: someone
    /// who carries what the work needs, if anyone does.
    fn fit_for(&self, world: &World, hex: Hex) -> Option<TokenId> {
        let (rules, tile) = (world.resource::<Rules>(), self.view.tiles.get(hex));
        let opens_it = |need: &Need| matches!(need, Need::HexTo(deed) if rules.terrain_after(tile, deed).is_some());
        let def = rules.activities.iter().find(|def| def.needs.iter().any(opens_it))?;
        let (tokens, _) = self.ordered(world)?;
        let is_equipped = |token: &TokenRef| {
            let lacks = |need: &Need| matches!(need, Need::Item(item) if token.get::<Inventory>().count(item) == 0);
            self.viewer().plays(*token) && !def.needs.iter().any(lacks)
        };
        let mut candidates = tokens.iter().map(|token| **token).chain(tokens[0].companions());
        Some(candidates.find(is_equipped).map_or(tokens[0].id, |token| token.id))
    }

    /// Gives the order that a click on a hex stands for, and says whether there was one.
    pub(super) fn order_at(&mut self, world: &World, hex: Hex) -> bool {
        if let Some(worker) = self.fit_for(world, hex) {
            self.select(world, Some(worker));
            self.menu = Some((hex, self.lens.centre(hex)));
            return true;
        }
        let is_taken = self.view.seen_at(hex).any(|it| !it.is_down);
        let verb = if self.is_target(hex) { "attack" } else { "go" };
        let who = self.ordered(world).filter(|_| verb == "attack" || !is_taken).map(|(_, who)| who);
        who.map(|who| self.give_order(Command::new(verb).with(who).with(self.view.grid.cell(hex))))
            .is_some()
    }
}
