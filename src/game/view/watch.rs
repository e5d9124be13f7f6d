//! Builds a view, and keeps it up to date at the cost of what has changed.

use std::sync::Arc;

use bevy::prelude::*;

use super::{View, gm_tokens::GmTokens, log, places::Places, tokens::perceived};
use crate::{
    game::{Agenda, JourneyView, Viewer, journey::party_of},
    rules::{
        Ruleset,
        hex::{Chunks, Hex},
        map::{HexMap, MapId, Tile},
        map::{Label, Site},
        sight::Optics,
    },
    sim::{
        activity::questions::Question,
        maps::Maps,
        ruleset::Rules,
        sight::{FogState, MapOptics},
        tokens::TokenRef,
    },
};

/// What the last view was made from.
#[derive(Default)]
pub(crate) struct Watch {
    subject: Option<(Viewer, MapId)>,
    rules: Arc<Ruleset>,
    /// None until the GM's view has its tokens.
    gm_tokens: Option<GmTokens>,
    /// The tiles that a player remembered, before they were disguised.
    memory: Chunks<Tile>,
}

impl Watch {
    /// Turns the view that this last made, or a blank one, into the one that [`View::new`] would make.
    pub(crate) fn look(&mut self, view: &mut View, world: &World, viewer: &Viewer, map: MapId) {
        let (subject, rules) = (Some((viewer.clone(), map)), &world.resource::<Rules>().0);
        let (truth, optics) =
            (world.resource::<Maps>().get(map), world.resource::<MapOptics>().get(map));
        if view.grid != truth.grid || self.subject != subject || !Arc::ptr_eq(&self.rules, rules) {
            *self = Self { subject, rules: rules.clone(), ..default() };
            *view = View::default();
        }
        let View { tiles, tokens, places, agenda, .. } = std::mem::take(view);
        *view = View {
            grid: truth.grid,
            map,
            clock: *world.resource(),
            sky: optics.ambient(),
            is_timed: truth.is_timed,
            background: truth.background.clone(),
            journey: JourneyView::new(world, viewer),
            log: log::latest(world, viewer),
            questions: Question::open_for(world, viewer),
            tiles,
            tokens,
            places,
            agenda,
            ..default()
        };
        if viewer.is_gm() {
            self.look_as_gm(view, world, truth);
        } else {
            self.look_as_player(view, world, viewer, optics);
        }
        if !truth.grid.scale.is_overland() {
            view.light_up(truth, optics);
        }
    }

    fn look_as_gm(&mut self, view: &mut View, world: &World, truth: &HexMap) {
        view.tiles = truth.tiles.clone();
        view.notes = truth.notes.clone();
        view.marks.extend(truth.labels.iter().map(Label::mark));
        view.marks.extend(truth.sites.iter().map(Site::mark));
        let renewed = self.gm_tokens.take().and_then(|known| known.renew(view, world));
        self.gm_tokens = Some(renewed.unwrap_or_else(|| GmTokens::list(view, world)));
    }

    fn look_as_player(&mut self, view: &mut View, world: &World, viewer: &Viewer, optics: &Optics) {
        let own: Vec<TokenRef> = viewer.tokens(world).collect();
        let party = party_of(world, viewer).filter(|party| party.map == view.map);
        view.pool_fog(world, &own, party, &mut self.memory);
        view.find_murk(&self.rules, optics);
        view.tokens = perceived(world, viewer, &own, view.map);
        // A lost party sees everything around the place where it takes itself to be.
        let error = party.map_or(Hex::ZERO, |party| party.error());
        view.tokens.iter_mut().for_each(|token| token.hex += error);
        (view.places, view.agenda) = (Places::of(&view.tokens), Agenda::of(&own));
    }
}

impl View {
    fn light_up(&mut self, truth: &HexMap, optics: &Optics) {
        match &self.in_view {
            Some(in_view) => self.glow.copy_from(&optics.glow(), in_view),
            None => self.glow = optics.glow(),
        }
        let lamps = truth.lamps.iter().filter(|lamp| self.fog(lamp.hex) == FogState::InView);
        self.lamps = lamps.map(|lamp| (lamp.hex, lamp.name.clone())).collect();
    }
}
