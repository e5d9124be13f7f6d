//! What one viewer may know. Everything that a player is shown is drawn from here, so that a
//! secret cannot leak through one forgotten panel.

mod ground;
mod places;
mod tokens;
mod watch;

use bevy::prelude::*;
pub(crate) use ground::Block;
use ground::Misplaced;
use places::Places;
use tokens::tokens;
pub use tokens::{Identity, TokenView};
pub(crate) use watch::Watch;

use super::{Agenda, JourneyView, Viewer, journey::party_of};
use crate::{
    rules::{
        Ruleset,
        hex::{Chunks, Grid, Hex, HexSet},
        journey::Chart,
        light::{Glow, Light},
        map::{Label, MapId, Mark, Site, Tile, background::Background},
        names::{self, Ident},
        sight::Optics,
        time::Turn,
        token::TokenId,
    },
    sim::{
        activity::questions::Question,
        clock::Clock,
        log::{Audience, Entry, Log},
        maps::Maps,
        ruleset::Rules,
        sight::{Fog, FogState, MapOptics, pool_memory},
        tokens::TokenRef,
        travel::PartyRef,
    },
};

/// What one viewer may know of one map, its tokens and the log.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The map's size and shape.
    pub grid: Grid,
    /// The viewer's own tokens, and the others that they see or sense.
    pub tokens: Vec<TokenView>,
    /// The latest lines of the log that are for this viewer, oldest first.
    pub log: Vec<LogLine>,
    places: Places,
    pub(crate) map: MapId,
    pub(crate) clock: Clock,
    pub(crate) sky: Light,
    /// As last seen.
    pub(crate) tiles: Chunks<Tile>,
    /// None for the GM, who has every hex in view.
    in_view: Option<HexSet>,
    glow: Chunks<Glow>,
    /// Unexplored hexes of magical darkness beside open ground in view, from where the dark shows.
    pub(crate) murk: HexSet,
    /// It may be drawn only on hexes that are known.
    pub(crate) background: Option<Background>,
    misplaced: Misplaced,
    pub(crate) lamps: Vec<(Hex, Ident)>,
    pub(crate) marks: Vec<Mark>,
    /// Only the GM has any.
    pub(crate) notes: Vec<Label>,
    pub(crate) is_timed: bool,
    pub(crate) agenda: Agenda,
    pub(crate) journey: Option<JourneyView>,
    /// The open questions that are this viewer's to answer.
    pub(crate) questions: Vec<Question>,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LogLine {
    /// When it happened.
    pub turn: Turn,
    /// What happened.
    pub text: String,
}

/// A hex as one viewer knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub(crate) fog: FogState,
    pub(crate) tile: Tile,
    pub(crate) glow: Glow,
}

const LOG_LINES: usize = 200;

impl View {
    /// Builds the view, in a world that has any of the [plugins](crate::plugins).
    pub fn new(world: &World, viewer: &Viewer, map: MapId) -> Self {
        Self::after(None, &mut Watch::default(), world, (viewer, map))
    }

    /// Uses what still holds of an `earlier` view, which `watch` was made with.
    fn after(
        earlier: Option<Self>,
        watch: &mut Watch,
        world: &World,
        (viewer, map): (&Viewer, MapId),
    ) -> Self {
        let (truth, optics) =
            (world.resource::<Maps>().get(map), world.resource::<MapOptics>().get(map));
        let party = party_of(world, viewer).filter(|party| party.map == map && !viewer.is_gm());
        let is_local = !truth.grid.scale.is_overland();
        let mut view = Self {
            grid: truth.grid,
            map,
            clock: *world.resource(),
            sky: optics.ambient(),
            is_timed: truth.is_timed,
            background: truth.background.clone(),
            ..default()
        };
        if *viewer == Viewer::Gm {
            view.tiles = truth.tiles.clone();
            view.notes = truth.notes.clone();
            view.marks.extend(truth.labels.iter().map(Label::mark));
            view.marks.extend(truth.sites.iter().map(Site::mark));
            if earlier.and_then(|earlier| view.renew_tokens(earlier, watch.tick, world)).is_none() {
                view.list_tokens(world, viewer, &Vec::from_iter(TokenRef::all(world)), Hex::ZERO);
            }
        } else {
            let own: Vec<TokenRef> = viewer.tokens(world).collect();
            view.tiles = earlier.map(|earlier| earlier.tiles).unwrap_or_default();
            view.pool_fog(world, &own, party, &mut watch.memory);
            view.find_murk(world.resource::<Rules>(), optics);
            view.list_tokens(world, viewer, &own, party.map_or(Hex::ZERO, |party| party.error()));
        }
        match &view.in_view {
            _ if !is_local => {}
            Some(in_view) => view.glow.copy_from(&optics.glow(), in_view),
            None => view.glow = optics.glow(),
        }
        let lamps =
            truth.lamps.iter().filter(|lamp| is_local && view.fog(lamp.hex) == FogState::InView);
        view.lamps = lamps.map(|lamp| (lamp.hex, lamp.name.clone())).collect();
        view.journey = JourneyView::new(world, viewer);
        view.log = log(world, viewer);
        view.questions = Question::all(world);
        view.questions.retain(|question| question.is_for(viewer, world));
        view
    }

    /// They are shown `error` away from where they are.
    fn list_tokens(&mut self, world: &World, viewer: &Viewer, own: &[TokenRef], error: Hex) {
        self.tokens = tokens(world, viewer, own, self.map);
        self.tokens.iter_mut().for_each(|token| token.hex += error);
        (self.places, self.agenda) = (Places::of(&self.tokens), Agenda::of(own));
    }

    /// The tiles so far are those of `memory`. On its overland map, a member of the party has the
    /// party's map, right or wrong.
    fn pool_fog(
        &mut self,
        world: &World,
        own: &[TokenRef],
        party: Option<PartyRef>,
        memory: &mut Chunks<Tile>,
    ) {
        let (map, mut in_view) = (self.map, HexSet::default());
        let lookouts = own.iter().filter(|token| token.position().map == map);
        let latest = if let Some(party) = party {
            let seen = lookouts.flat_map(|token| token.get::<Fog>().in_view.iter());
            seen.filter(|_| !party.is_told_lost())
                .for_each(|hex| in_view.insert(hex + party.error()));
            self.marks = party.marks();
            self.find_misplaced(party);
            party.chart()
        } else {
            lookouts.for_each(|token| in_view.add_all(&token.get::<Fog>().in_view));
            for mark in own.iter().flat_map(|token| token.get::<Chart>().on(map)) {
                self.marks.extend((!self.marks.contains(mark)).then(|| mark.clone()));
            }
            pool_memory(own.iter().copied(), map)
        };
        self.marks.sort_by_key(|mark| (mark.hex.y, mark.hex.x, mark.name.clone()));
        let rules = world.resource::<Rules>();
        for hex in latest.changed_since(memory).into_iter().flat_map(|chunk| chunk.hexes()) {
            self.tiles.set(hex, Tile { revision: 0, ..rules.disguised(latest.get(hex)) });
        }
        (self.in_view, *memory) = (Some(in_view), latest);
    }

    fn find_murk(&mut self, rules: &Ruleset, optics: &Optics) {
        let darkens =
            optics.zones().of(&rules.zones).any(|it| it.light == Some(Light::MagicalDark));
        let is_local = !self.grid.scale.is_overland();
        let Some(in_view) = self.in_view.as_ref().filter(|_| darkens && is_local) else { return };
        for hex in in_view.iter() {
            let tile = self.tiles.get(hex);
            let hides_beyond = rules.terrain_of(tile).is_none_or(|terrain| terrain.blocks_sight)
                || rules.zones_of(tile).of(&rules.zones).any(|zone| zone.cuts_line);
            for beside in hex.all_neighbors().into_iter().filter(|_| !hides_beyond) {
                if optics.light(beside) == Light::MagicalDark && !self.tiles.get(beside).is_known()
                {
                    self.murk.insert(beside);
                }
            }
        }
    }

    /// What the viewer knows of a hex.
    pub fn fog(&self, hex: Hex) -> FogState {
        self.fog_over(hex, self.tiles.get(hex))
    }

    fn fog_over(&self, hex: Hex, tile: Tile) -> FogState {
        match &self.in_view {
            _ if !tile.is_known() => FogState::Unexplored,
            Some(in_view) if !in_view.contains(hex) => FogState::Remembered,
            _ => FogState::InView,
        }
    }

    /// The terrain of a hex as the viewer last saw it, by its name in `rules`.
    pub fn terrain<'r>(&self, hex: Hex, rules: &'r Ruleset) -> Option<&'r Ident> {
        rules.terrain_of(self.tiles.get(hex)).map(|terrain| &terrain.id)
    }

    /// Where the viewer has marked the site of this name.
    pub fn site(&self, name: &str) -> Option<Hex> {
        let mut sites = self.marks.iter().filter(|mark| mark.icon.is_some());
        sites.find(|mark| names::matches(&mark.name, name)).map(|mark| mark.hex)
    }

    /// The light on a hex that is in view.
    pub(crate) fn light(&self, hex: Hex, rules: &Ruleset) -> Light {
        let tile = self.tiles.get(hex);
        let is_roofed = rules.terrain_of(tile).is_some_and(|terrain| terrain.roofed);
        rules.forced_light(tile).unwrap_or_else(|| self.glow.get(hex).under(self.sky, is_roofed))
    }

    pub(crate) fn look(&self, hex: Hex) -> Look {
        let tile = self.tiles.get(hex);
        Look { fog: self.fog_over(hex, tile), tile, glow: self.glow.get(hex) }
    }

    /// The journey, if this is the party's map.
    pub(crate) fn journey_here(&self) -> Option<&JourneyView> {
        self.journey.as_ref().filter(|journey| journey.map == self.map)
    }

    /// A token that the viewer sees.
    pub fn token(&self, id: TokenId) -> Option<(&TokenView, &Identity)> {
        let token = &self.tokens[self.index_of(id)?];
        Some((token, token.identity.as_ref()?))
    }

    /// The seen come first in the list, in the order of their ids.
    fn index_of(&self, id: TokenId) -> Option<usize> {
        let rank =
            |token: &TokenView| token.identity.as_ref().map_or(TokenId(u32::MAX), |it| it.id);
        self.tokens.binary_search_by_key(&id, rank).ok()
    }

    /// The tokens in a block of hexes. Those of one hex come together.
    pub(crate) fn tokens_in(&self, block: Block) -> impl Iterator<Item = &TokenView> + Clone {
        self.places.within(block).filter_map(|at| self.tokens.get(at))
    }

    pub(crate) fn tokens_at(&self, hex: Hex) -> impl Iterator<Item = &TokenView> + Clone {
        self.tokens_in((hex, hex))
    }

    /// The tokens on a hex that the viewer sees.
    pub(crate) fn seen_at(&self, hex: Hex) -> impl Iterator<Item = &Identity> {
        self.tokens_at(hex).filter_map(|token| token.identity.as_ref())
    }

    /// The tokens that the viewer sees, in the order of their ids.
    pub fn seen(&self) -> impl Iterator<Item = (&TokenView, &Identity)> {
        self.tokens.iter().filter_map(|token| Some((token, token.identity.as_ref()?)))
    }
}

/// The lines of the log that are for this viewer, oldest first.
pub(super) fn readable<'a>(
    world: &'a World,
    viewer: &'a Viewer,
) -> impl DoubleEndedIterator<Item = &'a Entry> {
    let is_with_party = party_of(world, viewer).is_some();
    let may_read = move |audience: Audience| match audience {
        _ if *viewer == Viewer::Gm => audience != Audience::PartyAlone,
        Audience::Gm => false,
        Audience::Party | Audience::PartyAlone => is_with_party,
        Audience::Token(id) => TokenRef::of(world, id).is_some_and(|token| viewer.plays(token)),
    };
    world.resource::<Log>().entries.iter().filter(move |entry| may_read(entry.audience))
}

fn log(world: &World, viewer: &Viewer) -> Vec<LogLine> {
    let mut lines: Vec<_> = readable(world, viewer)
        .rev()
        .take(LOG_LINES)
        .map(|entry| LogLine { turn: entry.turn, text: entry.text.clone() })
        .collect();
    lines.reverse();
    lines
}
