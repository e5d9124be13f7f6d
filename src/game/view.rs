//! What one viewer may know. Everything that a player is shown is drawn from here, so that a
//! secret cannot leak through one forgotten panel.

pub(crate) mod builder;
mod common;
pub(crate) mod ground;
pub(crate) mod plain_data;
#[cfg(test)]
mod tests;
mod tokens;

use bevy::prelude::World;
pub use builder::LogLine;
pub(crate) use builder::ViewBuilder;
pub(super) use builder::readable;
pub(crate) use common::TvView;
pub(crate) use ground::HexBlock;
use ground::Misplaced;
use itertools::Itertools;
pub(crate) use plain_data::SeatView;
use tokens::Places;
pub use tokens::{Identity, TokenView};

use super::{Agenda, JourneyView};
use crate::rules::hex::Chunks;
use crate::rules::light::Glow;
use crate::rules::map::background::Background;
use crate::rules::map::band::Band;
use crate::rules::map::key::HexNumbers;
use crate::rules::map::search::{Ground, Path};
use crate::rules::map::{Label, Mark, Pin, Site};
use crate::rules::names;
use crate::rules::quest::QuestEnding;
use crate::rules::shared::Shared;
use crate::sim::activity::questions::Question;
use crate::sim::party::parties_of;
use crate::sim::prelude::*;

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
    /// Only the GM has any.
    pub(crate) sites: Shared<Vec<Site>>,
    /// Only the GM has any.
    pub(crate) bands: Shared<Vec<Band>>,
    /// The texts that a player has been given, each where they have its mark.
    pub(crate) found: Vec<FoundPlace>,
    pub(crate) numbers: HexNumbers,
    pub(crate) pins: Vec<Pin>,
    pub(crate) is_timed: bool,
    pub(crate) agenda: Agenda,
    pub(crate) journey: Option<JourneyView>,
    /// The open questions that are this viewer's to answer.
    pub(crate) questions: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FoundPlace {
    pub(crate) hex: Hex,
    pub(crate) title: String,
    /// Markdown.
    pub(crate) text: String,
}

impl View {
    pub(crate) fn hex_name(&self, hex: Hex) -> String {
        self.numbers.name(self.grid.cell(hex))
    }

    /// Builds the view, in a world that has any of the [plugins](crate::plugins).
    ///
    /// ```
    /// use hexwatch::{Scene, prelude::*};
    ///
    /// let game = Game::new(&Scene::open("ruin")?, 1);
    /// let players = Viewer::named(game.world(), "party")?;
    /// let [all, known] = [Viewer::Gm, players].map(|it| View::new(game.world(), &it, MapId(0)));
    /// assert!(known.seen().count() < all.seen().count());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(world: &World, viewer: &Viewer, map: MapId) -> Self {
        let mut view = Self::default();
        ViewBuilder::default().look(&mut view, world, viewer, map);
        view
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

    /// Each note of the GM's, with its hex.
    pub(crate) fn all_notes(&self) -> impl Iterator<Item = (Hex, &str)> {
        let of_sites = self.sites.iter().map(|site| (site.hex, site.note.as_str()));
        self.notes
            .iter()
            .map(|note| (note.hex, note.text.as_str()))
            .chain(of_sites)
            .filter(|(_, text)| !text.is_empty())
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
    pub(crate) fn tokens_in(&self, block: HexBlock) -> impl Iterator<Item = &TokenView> + Clone {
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

    /// The cheapest way to any of `ends` over the ground as the viewer knows it, so it gives nothing
    /// away. The search is given up as soon as `is_spent`, which it asks for each hex that it tries.
    pub(crate) fn way(
        &self,
        walker: TokenRef,
        ends: Vec<Hex>,
        is_spent: impl Fn() -> bool,
    ) -> Option<Path> {
        let (here, own) = self.token(walker.id)?;
        let (rules, is_flying) = (walker.rules(), own.elevation > Feet(0));
        let ground = Ground { grid: self.grid, tiles: &self.tiles, rules, is_flying };
        let blocks = |it: &Identity| {
            it.disposition != own.disposition && it.elevation == own.elevation && !it.is_down
        };
        let is_taken = |hex| {
            is_spent()
                || self.tokens_at(hex).any(|token| token.identity.as_ref().is_none_or(blocks))
        };
        let paths = ends.into_iter().filter_map(|end| ground.path(here.hex, end, is_taken));
        paths.min_by_key(|path| path.cost)
    }

    /// The known hexes around one.
    pub(crate) fn known_beside(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        hex.all_neighbors().into_iter().filter(|side| self.tiles.get(*side).is_known())
    }

    /// The end of the game, until the players have read it.
    pub(crate) fn ending(&self) -> Option<&QuestEnding> {
        self.journey.as_ref()?.quest.ending.as_ref().filter(|ending| !ending.is_read)
    }
}

/// The party's overland map, and each that one of the viewer's tokens is on. The GM has them all.
pub(crate) fn shown_maps(world: &World, viewer: &Viewer) -> Vec<MapId> {
    let all = world.resource::<Maps>().iter().map(|(id, _)| id).filter(|_| viewer.is_gm());
    let (overland, own) = (parties_of(world, viewer).map(|it| it.map), viewer.tokens(world));
    overland.chain(all).chain(own.map(TokenRef::map_id)).unique().collect()
}

/// One of those by its name, or else the viewer's home. A refusal tells of no other map.
pub(crate) fn shown_map<'w>(
    world: &'w World,
    viewer: &Viewer,
    name: Option<Ident>,
) -> Result<(MapId, &'w HexMap), Refusal> {
    let maps = world.resource::<Maps>();
    let id = name.map_or(Some(viewer.home(world)), |name| maps.id_of(&name));
    match id.filter(|id| shown_maps(world, viewer).contains(id)) {
        Some(id) => Ok((id, maps.get(id))),
        None => invalid("you are on no such map"),
    }
}
