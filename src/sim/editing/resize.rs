//! The command that resizes a map, and moves everything that points at its hexes.

use std::mem::take;

use bevy::prelude::*;

use super::maps::{Resize, side};
use super::{check_dispensable, check_party_at_rest};
use crate::rules::hex::Chunks;
use crate::rules::map::TerrainId;
use crate::rules::map::background::{Background, FURTHEST_ORIGIN};
use crate::sim::maps::map_or_first;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::snapshot::State;
use crate::sim::tokens::TokenState;

/// Where the hexes of a map go as it is resized.
#[derive(Clone, Copy)]
struct Shift {
    map: MapId,
    by: Hex,
    grid: Grid,
}

pub(super) fn resize(command: Resize, world: &World, _: &Viewer) -> Planned {
    let (id, map) = map_or_first(world, command.map)?;
    let edges = [command.left, command.top, command.right, command.bottom];
    let [left, top, right, bottom] = edges.map(|edge| edge.clamp(-100_000, 100_000));
    let grid = Grid {
        width: side(i64::from(map.grid.width) + left + right)?,
        height: side(i64::from(map.grid.height) + top + bottom)?,
        ..map.grid
    };
    let (staggered, which) = match grid.orientation {
        Orientation::Flat => (left, "columns at the left"),
        Orientation::Pointy => (top, "rows at the top"),
    };
    if staggered % 2 != 0 {
        return invalid(format!("{which} come in twos, as every second one sits half a hex off"));
    }
    let terrain =
        command.terrain.map(|name| world.resource::<Rules>().terrain_id(&name)).transpose()?;
    let shift =
        Shift { map: id, by: grid.unbounded(Cell { col: left as i32, row: top as i32 }), grid };
    check_party_at_rest(world, id)?;
    shift.check_nothing_needed_is_cut(world)?;
    change(move |world| {
        let mut state = State::of(world);
        shift.apply(&mut state, terrain);
        state.restore(world);
    })
}

impl Shift {
    /// Moves a hex, and says whether it is still on the map.
    fn keeps(self, hex: &mut Hex) -> bool {
        *hex += self.by;
        self.grid.contains(*hex)
    }

    fn cuts(self, hex: Hex) -> bool {
        !self.grid.contains(hex + self.by)
    }

    fn check_nothing_needed_is_cut(self, world: &World) -> Result<(), Refusal> {
        let maps = world.resource::<Maps>();
        let map = maps.get(self.map);
        check_dispensable(world, self.map, map.sites.iter().filter(|site| self.cuts(site.hex)))?;
        let places = TokenRef::all(world).map(|it| (it.name.as_str(), it.map_id(), it.hex()));
        let party = PartyRef::all(world).map(|party| ("the party", party.map, party.hex));
        let bands = map.bands.iter().map(|band| (band.name.as_str(), self.map, band.hex(map.grid)));
        let ways_in = maps.0.iter().flat_map(|map| map.sites.iter()).filter_map(|site| {
            let (_, cell) = site.inside.as_ref().filter(|(inside, _)| *inside == map.id)?;
            Some(("the way in from a site", self.map, map.grid.hex(*cell)?))
        });
        let mut needed = places.chain(party).chain(bands).chain(ways_in);
        match needed.find(|(_, own, hex)| *own == self.map && self.cuts(*hex)) {
            Some((name, ..)) => not_now(format!("that would cut off {name}")),
            None => Ok(()),
        }
    }

    fn apply(self, state: &mut State, terrain: Option<TerrainId>) {
        let Some(map) = state.maps.0.get_mut(usize::from(self.map.0)) else { return };
        let (name, old) = (map.id.clone(), map.grid);
        self.move_map(map, terrain);
        for site in state.maps.sites_mut() {
            if let Some((_, cell)) = site.inside.as_mut().filter(|(inside, _)| *inside == name) {
                *cell = self.grid.cell(old.unbounded(*cell) + self.by);
            }
        }
        state.tokens.iter_mut().for_each(|token| self.move_token(token));
        for party in state.all_parties_mut().filter(|party| party.map == self.map) {
            party.hex += if party.members.is_empty() { Hex::ZERO } else { self.by };
            party.heard.iter_mut().for_each(|it| _ = it.hex.take_if(|hex| !self.keeps(hex)));
            party.trail.edit_latest(usize::MAX, |trail| {
                trail.retain_mut(|it| self.keeps(&mut it.hex) && self.keeps(&mut it.believed))
            });
            if !party.route.iter_mut().chain(&mut party.waypoints).all(|hex| self.keeps(hex)) {
                party.clear_route();
            }
        }
    }

    /// With no terrain given, each new hex is like the nearest old one.
    fn move_map(self, map: &mut HexMap, terrain: Option<TerrainId>) {
        let (old, tiles) = (map.grid, take(&mut map.tiles));
        for hex in self.grid.hexes() {
            let Cell { col, row } = old.cell(hex - self.by);
            let (last_col, last_row) = (i32::from(old.width) - 1, i32::from(old.height) - 1);
            let nearest =
                old.unbounded(Cell { col: col.clamp(0, last_col), row: row.clamp(0, last_row) });
            let tile = tiles.get(nearest);
            let fresh = Tile::of(terrain.unwrap_or(tile.terrain));
            map.tiles.set(hex, if nearest == hex - self.by { tile } else { fresh });
        }
        map.grid = self.grid;
        if let Some(Background { origin, step, .. }) = &mut map.background {
            let Cell { col, row } = self.grid.cell(self.by);
            let moved = |origin: f32, by: i32, step: f32| {
                (origin - by as f32 * step).clamp(-FURTHEST_ORIGIN, FURTHEST_ORIGIN)
            };
            *origin = (moved(origin.0, col, step.0), moved(origin.1, row, step.1));
        }
        map.mend_loose_ends();
        map.lamps.retain_mut(|lamp| self.keeps(&mut lamp.hex));
        map.sites.retain_mut(|site| self.keeps(&mut site.hex));
        let moved = |cell: &Cell| {
            Some(old.unbounded(*cell))
                .filter(|hex| !self.cuts(*hex))
                .map(|hex| self.grid.cell(hex + self.by))
        };
        map.sites
            .iter_mut()
            .for_each(|site| site.links = site.links.iter().filter_map(moved).collect());
        map.rumours
            .iter_mut()
            .for_each(|rumour| rumour.mark = rumour.mark.as_ref().and_then(moved));
        for band in map.bands.iter_mut() {
            (band.at, band.home) =
                (moved(&band.at).unwrap_or_default(), band.home.as_ref().and_then(moved));
            band.route = band.route.iter().filter_map(moved).collect();
            band.underway
                .tracks
                .retain_mut(|track| self.keeps(&mut track.hex) && self.keeps(&mut track.to));
            band.rethink();
        }
        if let Some(first) = &mut map.numbered_from {
            let Cell { col, row } = self.grid.cell(self.by);
            *first =
                Cell { col: first.col.saturating_sub(col), row: first.row.saturating_sub(row) };
        }
        map.labels.retain_mut(|label| self.keeps(&mut label.hex));
        map.notes.retain_mut(|note| self.keeps(&mut note.hex));
        map.pins.retain_mut(|pin| self.keeps(&mut pin.hex));
    }

    fn move_token(self, token: &mut TokenState) {
        if let Some(memory) = token.memory.get(&self.map) {
            let (known, mut moved) = (memory.to_chunks(), Chunks::default());
            let kept = known.iter().filter(|(hex, _)| !self.cuts(*hex));
            kept.for_each(|(hex, tile)| moved.set(hex + self.by, tile));
            token.memory.insert(self.map, (&moved).into());
        }
        let is_here = |hex| token.chart.on(self.map).any(|mark| mark.hex == hex);
        token.discoveries.0.retain_mut(|it| !is_here(it.hex) || self.keeps(&mut it.hex));
        token.chart.0.retain_mut(|(map, mark)| *map != self.map || self.keeps(&mut mark.hex));
        keep_work(token, |work| {
            let place = work.params.placement.as_mut().filter(|place| place.map == self.map);
            place.is_none_or(|place| self.keeps(&mut place.hex))
        });
        if token.position.map != self.map {
            return;
        }
        (token.position.hex, token.order) = (token.position.hex + self.by, None);
        if let Some(mind) = &mut token.mind {
            mind.patrol.retain_mut(|hex| self.keeps(hex));
            mind.belief.take_if(|belief| !self.keeps(&mut belief.hex));
            if !self.keeps(&mut mind.post) {
                mind.post = token.position.hex;
            }
        }
    }
}

/// Drops the work that fails a test, which may also change it.
pub(super) fn keep_work(token: &mut TokenState, keeps: impl Fn(&mut Activity) -> bool) {
    token.backlog.0.retain_mut(&keeps);
    if token.activity.take_if(|work| !keeps(work)).is_some() {
        token.effects.0.retain(|effect| !effect.held);
    }
}
