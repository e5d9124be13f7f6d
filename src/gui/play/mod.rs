//! What a click on the map means while a game is played.

pub(crate) mod walk;

use bevy::prelude::*;

use super::context::UiContext;
use super::redraw::redraw;
use super::selection::HexMenu;
use super::tools::{BrushSettings, Tool};
use crate::game::define::Spawn;
use crate::game::journey::Route;
use crate::game::own_token::OwnToken;
use crate::game::view::builder::ViewBuilder;
use crate::game::{Gesture, Identity, View};
use crate::rules::activity::Need;
use crate::session::next_event;
use crate::sim::conflict::commands::{Attack, Go, Target};
use crate::sim::prelude::*;
use crate::sim::travel::commands::PlotRoute;
use crate::sim::travel::reveal::{Conceal, Reveal};

impl<'a> UiContext<'a> {
    /// On a map where walking takes time, the tokens that a click would order, and what commands
    /// call them: the selected one, or else the party.
    pub(crate) fn ordered(&self) -> Option<(Vec<OwnToken<'a>>, Ident)> {
        if !self.display.view.is_timed {
            return None;
        }
        if let Some(actor) = self.actor() {
            return Some((vec![actor], actor.name.clone()));
        }
        let members = self.display.view.journey.as_ref()?.party.standing();
        let standing = members.filter(|it| self.display.view.token(it.id).is_some());
        let open = |id| OwnToken::open(self.world, self.viewer(), id);
        let own = Vec::from_iter(standing.filter_map(|it| open(it.id)));
        (!own.is_empty()).then(|| (own, self.party_word()))
    }

    /// Whether a click on a hex would be an attack. The GM's view clicks creatures to inspect them.
    pub(crate) fn is_target(&self, hex: Hex) -> bool {
        let is_foe =
            |it: &Identity| !it.is_own && !it.is_down && it.disposition == Disposition::Hostile;
        self.display.view.tokens_at(hex).any(|token| token.identity.as_ref().is_none_or(is_foe))
    }

    /// Who would best deal with a hex that takes work to pass, such as a locked door: someone who
    /// carries what the work needs, if anyone does.
    fn best_worker_for(&self, hex: Hex) -> Option<TokenId> {
        let (rules, tile) = (self.rules(), self.display.view.tiles.get(hex));
        let opens_it = |need: &Need| matches!(need, Need::HexTo(deed) if rules.terrain_after(tile, deed).is_some());
        let def = rules.activities.iter().find(|def| def.needs.iter().any(opens_it))?;
        let (tokens, _) = self.ordered()?;
        let is_equipped = |token: &TokenRef| {
            let lacks = |need: &Need| matches!(need, Need::Item(it) if token.carries(it) == 0);
            self.viewer().plays(*token) && !def.needs.iter().any(lacks)
        };
        let mut candidates = tokens.iter().map(|token| **token).chain(tokens[0].companions());
        Some(candidates.find(is_equipped).map_or(tokens[0].id, |token| token.id))
    }

    /// Gives the order that a click on a hex stands for, and says whether there was one.
    pub(crate) fn order_at(&mut self, hex: Hex) -> bool {
        if let Some(worker) = self.best_worker_for(hex) {
            self.select(Some(worker));
            self.selection.menu = Some(HexMenu { hex, at: self.display.camera.centre(hex) });
            return true;
        }
        let (Some((_, who)), to) = (self.ordered(), self.grid().cell(hex)) else { return false };
        if self.is_target(hex) {
            self.session.give_order(Attack { who, target: Some(Target::At(to)) });
        } else if self.display.view.seen_at(hex).any(|it| !it.is_down) {
            return false;
        } else {
            self.session.give_order(Go { who, to });
        }
        true
    }

    /// On the party's overland map, the route that a click would plot.
    pub(crate) fn route_to(&self, hex: Hex) -> Option<Result<Route, String>> {
        let journey = self.display.view.journey_here()?;
        let waypoints = journey.waypoints_with(hex, self.pointer().adds_waypoint);
        Some(Route::through(self.party()?, self.session.seat(), &waypoints))
    }

    pub(crate) fn plot_to(&mut self, hex: Hex) {
        let Some(journey) = self.display.view.journey_here() else { return };
        let waypoints =
            self.grid().cells(&journey.waypoints_with(hex, self.pointer().adds_waypoint));
        let gesture = self.session.new_gesture("plot");
        if let Some(Ok(Route { new_speed: Some(speed), .. })) = self.route_to(hex) {
            // The old route goes first, as it may be no use at the new speed.
            self.issue_in(gesture, PlotRoute { waypoints: Vec::new() });
            self.issue_in(gesture, Route::speed_command(&speed));
        }
        self.issue_in(gesture, PlotRoute { waypoints });
        self.session.pause();
        self.selection.shows_token = false;
    }

    /// Takes the click, and says so, if a creature is in hand.
    pub(crate) fn place_creature(&mut self, hex: Hex) -> bool {
        let Some(creature) = self.tools.creature_in_hand().cloned() else { return false };
        let (map, at, side) = (self.on_map(), self.grid().cell(hex), Some(self.tools.side()));
        self.issue(Spawn { creature, map, at, side });
        true
    }

    /// Moves the clock to the next thing that the view on screen knows will happen.
    pub(crate) fn skip(&mut self) {
        self.session.step(next_event(&self.display.view, self.rules()).1);
    }
}

pub(super) fn advance_clock(cx: &mut UiContext) {
    let seconds = cx.world.resource::<Time<Real>>().delta_secs();
    cx.session.advance(cx.world, &cx.display.view, seconds);
}

/// The brush that reveals and conceals hexes. It is blank unless it is in hand.
#[derive(Resource, Default)]
pub(crate) struct FogBrush {
    /// What is known to whoever it paints for.
    pub(crate) known: Option<View>,
    /// The count of the window's view when that was made, and whose it is.
    known_for: Option<(u64, Viewer)>,
    builder: ViewBuilder,
    /// The drag that is under way, and the last hex of it.
    stroke: Option<(Gesture, Option<Hex>)>,
}

/// Whom the brush paints for, while it is in hand: whoever is being previewed, or else a player.
pub(crate) fn brush_target(cx: &UiContext) -> Option<Viewer> {
    let previewed = Some(cx.viewer()).filter(|viewer| !viewer.is_gm());
    let target = previewed.or(cx.session.player_or_first(cx.tools.brush.player.as_ref()));
    target.filter(|_| cx.tools.open.contains(&Tool::Brush)).cloned()
}

impl FogBrush {
    /// Takes the main button, and says so, if the brush is in hand.
    pub(crate) fn paint(&mut self, cx: &mut UiContext) -> bool {
        let Some(target) = brush_target(cx) else {
            (self.stroke, self.known) = (None, None);
            return false;
        };
        self.learn_what_is_known(cx, &target);
        let (pointer, grid) = (cx.pointer(), cx.grid());
        if pointer.is_pressed && pointer.at.is_some() && cx.selection.menu.is_none() {
            self.stroke = Some((cx.session.new_gesture("brush"), None));
        }
        let Some((gesture, last)) = self.stroke.take().filter(|_| pointer.is_held) else {
            return true;
        };
        let hex = pointer.at.map(|at| cx.display.camera.hex_at(at));
        self.stroke = Some((gesture, hex));
        // The pointer may have crossed several hexes since the last frame.
        let crossed = hex.into_iter().flat_map(|hex| last.unwrap_or(hex).line_to(hex));
        let fresh = crossed.filter(|hex| Some(*hex) != last && grid.contains(*hex));
        let cells: Vec<_> = fresh.map(|hex| grid.cell(hex)).collect();
        let BrushSettings { conceals, radius, charts_sites: with_sites, .. } = cx.tools.brush;
        let (viewer, map, radius) = (target.word(cx.world), cx.on_map(), Some(radius.into()));
        match conceals {
            _ if cells.is_empty() => {}
            true => cx.issue_in(gesture, Conceal { viewer, map, cells, radius }),
            false => cx.issue_in(gesture, Reveal { viewer, map, cells, radius, with_sites }),
        }
        true
    }

    fn learn_what_is_known(&mut self, cx: &UiContext, target: &Viewer) {
        let wanted = Some((cx.display.view_count, target.clone()));
        if self.known.is_none() || self.known_for != wanted {
            let known = self.known.get_or_insert_default();
            self.builder.look(known, cx.world, target, cx.display.view.map);
            self.known_for = wanted;
            redraw(cx.world);
        }
    }
}
