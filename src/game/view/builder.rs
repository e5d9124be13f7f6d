//! Builds a view with its share of the log, and keeps it up to date at the cost of what has changed.

use std::sync::Arc;

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use super::tokens::{GmTokens, Places, perceived};
use super::{FoundPlace, View};
use crate::game::{Agenda, JourneyView, pins};
use crate::rules::hex::Chunks;
use crate::rules::map::key::Discoveries;
use crate::rules::map::{Label, Mark, ZoneSet};
use crate::rules::sight::{Optics, Senses};
use crate::sim::activity::questions::Question;
use crate::sim::log::{Log, LogEntry, Readers};
use crate::sim::party::{PartyRef, parties_of};
use crate::sim::prelude::*;
use crate::sim::sight::MapOptics;

/// What the last view was made from.
#[derive(Default)]
pub(crate) struct ViewBuilder {
    /// Which of the viewer's parties is to be the view's, if not the first on its map.
    pub(crate) party: Option<PartyId>,
    subject: Option<(Viewer, MapId)>,
    rules: Arc<Ruleset>,
    /// None until the GM's view has its tokens.
    gm_tokens: Option<GmTokens>,
    /// The tiles that a player remembered, with their revisions.
    memory: Chunks<Tile>,
}

impl ViewBuilder {
    /// Turns the view that this last made, or a blank one, into the one that [`View::new`] would make.
    pub(crate) fn look(&mut self, view: &mut View, world: &World, viewer: &Viewer, map: MapId) {
        let (subject, rules) = (Some((viewer.clone(), map)), &world.resource::<Rules>().0);
        let truth = world.resource::<Maps>().get(map);
        let optics = world.resource::<MapOptics>().get(map);
        if view.grid != truth.grid || self.subject != subject || !Arc::ptr_eq(&self.rules, rules) {
            *self = Self { party: self.party, subject, rules: rules.clone(), ..default() };
            *view = View::default();
        }
        let rank = |it: &PartyRef| {
            (it.map != map && !it.is_on(map), Some(it.id) != self.party, !it.is_on(map))
        };
        let shown = parties_of(world, viewer).min_by_key(rank);
        let View { tiles, tokens, places, agenda, .. } = std::mem::take(view);
        *view = View {
            grid: truth.grid,
            map,
            clock: *world.resource(),
            sky: optics.ambient(),
            is_timed: truth.is_timed,
            numbers: truth.numbers(),
            pins: pins::readable(world, viewer, truth),
            background: truth.background.clone(),
            journey: shown.map(|party| JourneyView::of(party, viewer)),
            log: latest(world, viewer),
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
        let parties = parties_of(world, viewer).filter(|party| party.map == map);
        for mark in parties.clone().filter(|_| !viewer.is_gm()).flat_map(PartyRef::glimpsed) {
            view.marks.extend((!view.marks.contains(&mark)).then_some(mark));
        }
        for (mark, text) in
            parties.flat_map(PartyRef::rumoured_places).unique_by(|(mark, _)| mark.name.clone())
        {
            view.found.push(FoundPlace {
                hex: mark.hex,
                title: mark.name.clone(),
                text: text.into(),
            });
            view.marks.push(mark);
        }
        if viewer.is_gm() && !truth.grid.scale.is_overland() {
            view.glow = optics.glow();
            view.lamps = truth.lamps.iter().map(|lamp| (lamp.hex, lamp.name.clone())).collect();
        }
    }

    fn look_as_gm(&mut self, view: &mut View, world: &World, truth: &HexMap) {
        view.tiles = truth.tiles.clone();
        view.notes = truth.notes.clone();
        (view.sites, view.bands) = (truth.sites.clone(), truth.bands.clone());
        view.marks.extend(truth.labels.iter().map(Label::mark));
        view.marks.extend(
            truth.sites.iter().map(|site| Mark { name: site.name.to_string(), ..site.mark() }),
        );
        let renewed = self.gm_tokens.take().and_then(|known| known.renew(view, world));
        self.gm_tokens = Some(renewed.unwrap_or_else(|| GmTokens::list(view, world)));
    }

    fn look_as_player(&mut self, view: &mut View, world: &World, viewer: &Viewer, optics: &Optics) {
        let own: Vec<TokenRef> = viewer.tokens(world).collect();
        let parties =
            Vec::from_iter(parties_of(world, viewer).filter(|party| party.map == view.map));
        view.pool_fog(&own, &parties, &mut self.memory);
        view.find_murk(&self.rules, optics);
        view.place_discoveries(&own);
        // A lost party sees everything around the place where it takes itself to be.
        let error_of = |token: TokenRef| {
            let perceives = |party: &&PartyRef| {
                !viewer.plays(token) && own.iter().any(|it| party.has(it.id) && it.perceives(token))
            };
            let party =
                parties.iter().find(|party| party.has(token.id)).or(parties.iter().find(perceives));
            party.map_or(Hex::ZERO, |party| party.error())
        };
        view.tokens = perceived(world, viewer, &own, view.map, error_of);
        if !view.grid.scale.is_overland() {
            view.light_for(&own, world.resource::<Maps>().get(view.map), optics);
        }
        (view.places, view.agenda) = (Places::of(&view.tokens), Agenda::of(&own));
    }
}

impl View {
    /// A lost party may have drawn an entry in another hex than its own.
    fn place_discoveries(&mut self, own: &[TokenRef]) {
        for known in own
            .iter()
            .flat_map(|token| token.get::<Discoveries>().0.iter())
            .filter(|it| !it.text.is_empty())
        {
            let marks =
                self.marks.iter().filter(|mark| mark.name == known.title && mark.icon.is_some());
            let Some(mark) = marks.min_by_key(|mark| mark.hex.distance_to(known.hex)) else {
                continue;
            };
            let place =
                FoundPlace { hex: mark.hex, title: known.title.clone(), text: known.text.clone() };
            self.found.extend((!self.found.contains(&place)).then_some(place));
        }
    }

    /// The light that a player's tokens have eyes for.
    fn light_for(&mut self, own: &[TokenRef], truth: &HexMap, optics: &Optics) {
        let mut in_sight = HexSet::default();
        let has_eyes = |it: &&TokenRef| it.map_id() == self.map && !it.get::<Senses>().is_blinded();
        own.iter().filter(has_eyes).for_each(|it| in_sight.add_all(&it.get::<Fog>().in_view));
        let walls = optics.walls(ZoneSet::NONE).among(&in_sight);
        self.glow.copy_from(&optics.glow(), &in_sight.without(&walls));
        // A wall shows the light on the ground before it, and none from behind.
        let ground = self.glow.clone();
        for wall in walls.iter() {
            let beside = wall.all_neighbors().map(|side| ground.get(side));
            self.glow.set(wall, beside.into_iter().max().unwrap_or_default());
        }
        let lamps = truth.lamps.iter().filter(|lamp| in_sight.contains(lamp.hex));
        // What the GM calls a light is not written on it.
        self.lamps = lamps.map(|lamp| (lamp.hex, "A light".into())).collect();
    }
}

const LOG_LINES: usize = 200;

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// When it happened.
    pub turn: Turn,
    /// What happened.
    pub text: String,
    /// The dice and the sums behind it. Empty if there are none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub figures: String,
}

/// The lines of the log that are for this viewer, oldest first.
pub(in crate::game) fn readable<'a>(
    world: &'a World,
    viewer: &'a Viewer,
) -> impl DoubleEndedIterator<Item = &'a LogEntry> {
    let player = viewer.player(world);
    let is_players =
        move |readers: &Readers| player.is_none_or(|player| readers.players.contains(player));
    world.resource::<Log>().entries.iter().filter(move |LogEntry { readers, .. }| match viewer {
        Viewer::Gm => readers.gm,
        Viewer::Everyone => readers.everyone,
        Viewer::Player(_) => is_players(readers),
        // Its owner is not given what it read under another.
        Viewer::Token(id) => readers.tokens.contains(id) && is_players(readers),
    })
}

pub(super) fn latest(world: &World, viewer: &Viewer) -> Vec<LogLine> {
    last_lines(readable(world, viewer))
}

pub(super) fn last_lines<'a>(
    entries: impl DoubleEndedIterator<Item = &'a LogEntry>,
) -> Vec<LogLine> {
    let latest = entries.rev().take(LOG_LINES);
    let mut lines = Vec::from_iter(latest.map(|it| LogLine {
        turn: it.turn,
        text: it.text.clone(),
        figures: it.figures.clone(),
    }));
    lines.reverse();
    lines
}
