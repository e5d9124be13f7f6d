//! Changes what tokens remember and have charted, whether or not they see it.

use bevy::prelude::*;
use serde::Serialize;

use crate::rules::journey::Astray;
use crate::rules::map::{Found, Label, Mark, Site};
use crate::sim::clock::unsettle;
use crate::sim::maps::{area, map_or};
use crate::sim::party::{PartyRef, party_of};
use crate::sim::prelude::*;
use crate::sim::sight::MapOptics;

commands! {
    /// Has them remember these hexes as they are now, and with `sites`, the sites there.
    Reveal: Gm, "reveal PLAYER|TOKEN [on MAP] COL,ROW [COL,ROW…] [radius N] [sites]" => reveal {
        viewer: String = word("the player or token"),
        map: Option<Ident> = on_map(),
        cells: Vec<Cell> = cells(),
        radius: Option<i64> = radius(),
        with_sites: bool = flag("sites"),
    }
    /// Has them forget these hexes and what is marked there, but not what is in view.
    Conceal: Gm, "conceal PLAYER|TOKEN [on MAP] COL,ROW [COL,ROW…] [radius N]" => conceal {
        viewer: String = word("the player or token"),
        map: Option<Ident> = on_map(),
        cells: Vec<Cell> = cells(),
        radius: Option<i64> = radius(),
    }
}

#[derive(Serialize)]
struct Brushed {
    hexes: usize,
}

fn reveal(it: Reveal, world: &World, _: &Viewer) -> Planned {
    let stroke = RevealArea::new(world, &it.viewer, it.map, &it.cells, it.radius)?;
    change(move |world| stroke.reveal(world, it.with_sites))
}

fn conceal(it: Conceal, world: &World, _: &Viewer) -> Planned {
    let stroke = RevealArea::new(world, &it.viewer, it.map, &it.cells, it.radius)?;
    change(move |world| stroke.conceal(world))
}

/// Some hexes, and the tokens that are to remember or to forget them.
struct RevealArea {
    tokens: Vec<TokenHandle>,
    map: MapId,
    hexes: HexSet,
    /// The party has one map between its members, so it is changed for all of them.
    party: Option<PartyId>,
}

impl RevealArea {
    fn new(
        world: &World,
        viewer: &str,
        map: Option<Ident>,
        cells: &[Cell],
        radius: Option<i64>,
    ) -> Result<Self, Refusal> {
        let viewer = Viewer::named(world, viewer)?;
        if viewer.is_gm() {
            return invalid("the GM sees everything; name a player or token");
        }
        let (map, HexMap { grid, .. }) = map_or(world, map, viewer.home(world))?;
        let hexes = area(*grid, cells, radius)?;
        let party = party_of(world, &viewer).filter(|party| party.map == map);
        let is_member = |token: &TokenRef| party.is_some_and(|it| it.has(token.id));
        let tokens = TokenRef::all(world).filter(|token| viewer.plays(*token) || is_member(token));
        Ok(Self { tokens: handles(tokens), map, hexes, party: party.map(|it| it.id) })
    }

    fn astray<'w>(&self, world: &'w mut World) -> Option<&'w mut Astray> {
        let id = self.party?;
        world.resource_mut::<Parties>().into_inner().all[id.0].astray.as_mut()
    }

    fn reveal(self, world: &mut World, with_sites: bool) -> Brushed {
        let truth = world.resource::<Maps>().get(self.map);
        let sites = truth
            .sites
            .iter()
            .filter(|site| with_sites && site.found != Some(Found::Secret))
            .map(Site::mark);
        let marks = truth.labels.iter().map(Label::mark).chain(sites);
        let marks: Vec<Mark> = marks.filter(|mark| self.hexes.contains(mark.hex)).collect();
        let (tiles, rules) = (truth.tiles.clone(), world.resource::<Rules>().clone());
        let atlas = world.resource::<MapOptics>().get(self.map).atlas().clone();
        for token in &self.tokens {
            let mut fog = token.edit::<Fog>(world);
            fog.memory.entry(self.map).or_default().copy_from(&atlas, &self.hexes);
            marks.iter().for_each(|mark| token.edit::<Chart>(world).add(self.map, mark));
        }
        // A lost party is given the hexes in their true places, as a bought map would have them.
        if let Some(astray) = self.astray(world) {
            for hex in self.hexes.iter() {
                astray.tiles.set(hex, rules.disguised(tiles.get(hex)));
            }
            let unsure = astray.marks.split_off(astray.sure_marks.min(astray.marks.len()));
            for mark in &marks {
                astray.marks.extend((!astray.marks.contains(mark)).then(|| mark.clone()));
            }
            astray.sure_marks = astray.marks.len();
            let is_other = |old: &Mark| marks.iter().all(|mark| mark.name != old.name);
            astray.marks.extend(unsure.into_iter().filter(is_other));
        }
        unsettle(world);
        Brushed { hexes: self.hexes.len() }
    }

    fn conceal(self, world: &mut World) -> Brushed {
        let forgotten = self.marks_to_forget(world);
        let is_kept = |mark: &Mark| !forgotten.contains(&mark.name);
        let mut in_view = HexSet::default();
        for token in &self.tokens {
            let is_here = token.read(world).map_id() == self.map;
            let fog = &mut *token.edit::<Fog>(world);
            let seen = if is_here { &fog.in_view } else { &HexSet::default() };
            if let Some(tiles) = fog.memory.get_mut(&self.map) {
                tiles.forget(&self.hexes.without(seen));
            }
            if is_here {
                in_view.add_all(&fog.in_view);
            }
            token.edit::<Chart>(world).0.retain(|(map, mark)| *map != self.map || is_kept(mark));
        }
        let error = self.party.map_or(Hex::ZERO, |id| PartyRef::numbered(world, id).error());
        let unseen = || self.hexes.iter().filter(|hex| !in_view.contains(*hex - error));
        if let Some(astray) = self.astray(world) {
            unseen().for_each(|hex| astray.tiles.set(hex, Tile::default()));
            let sure = astray.marks.iter().take(astray.sure_marks);
            astray.sure_marks = sure.filter(|mark| is_kept(mark)).count();
            astray.marks.retain(is_kept);
        }
        unsettle(world);
        Brushed { hexes: unseen().count() }
    }

    /// They go by name, as a lost party may have drawn one in another place than its members saw it.
    fn marks_to_forget(&self, world: &World) -> Vec<String> {
        let tokens = self.tokens.iter().map(|token| token.read(world));
        let marks = if let Some(id) = self.party {
            PartyRef::numbered(world, id).marks()
        } else {
            tokens.clone().flat_map(|token| token.get::<Chart>().on(self.map)).cloned().collect()
        };
        let here = tokens.filter(|token| token.map_id() == self.map);
        let in_view: Vec<&Mark> = here.flat_map(|it| &it.get::<Fog>().marks_in_view).collect();
        let covered = marks.into_iter().filter(|mark| self.hexes.contains(mark.hex));
        covered.map(|it| it.name).filter(|name| in_view.iter().all(|it| it.name != *name)).collect()
    }
}

/// Whoever had charted the old mark has the new one instead, or none.
pub(crate) fn replace_mark(world: &mut World, map: MapId, old: &Mark, new: Option<&Mark>) {
    for token in handles(TokenRef::whose(world, |chart: &Chart| chart.has(map, old))) {
        let mut chart = token.edit::<Chart>(world);
        chart.remove(map, old);
        new.iter().for_each(|new| chart.add(map, new));
    }
}
