//! Commands that fill ground, and draw roads and rivers.

use bevy::prelude::*;

use crate::rules::map::search::flood;
use crate::rules::map::{Links, Way};
use crate::sim::command::syntax::{self, Syntax};
use crate::sim::maps::{area, change_map, edit_tiles, locate, map_or_first};
use crate::sim::prelude::*;

commands! {
    /// Changes the terrain of a hex, and of all that are joined to it by the same terrain.
    Fill: Gm, "fill [on MAP] COL,ROW TERRAIN" => fill {
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
        terrain: Ident = name("the terrain"),
    }
    /// Runs a road straight from each position to the next.
    DrawRoad: Gm, "road [on MAP] COL,ROW COL,ROW…" => road { map: Option<Ident> = on_map(), corners: Vec<Cell> = corners() }
    /// Runs a river straight from each position to the next.
    DrawRiver: Gm, "river [on MAP] COL,ROW COL,ROW…" => river { map: Option<Ident> = on_map(), corners: Vec<Cell> = corners() }
    /// Takes the roads or the rivers out of these hexes.
    Erase: Gm, "erase road|river [on MAP] COL,ROW… [radius N]" => erase {
        way: Way = choice("road or river", [("road", Way::Road), ("river", Way::River)]),
        map: Option<Ident> = on_map(),
        cells: Vec<Cell> = cells(),
        radius: Option<i64> = radius(),
    }
}

fn corners() -> Syntax<Vec<Cell>> {
    Syntax::new(
        |words| match syntax::cells().read(words)? {
            corners if corners.len() < 2 => Err(words.malformed("it takes two positions at least")),
            corners => Ok(corners),
        },
        |corners, line| syntax::cells().write(corners, line),
    )
}

fn fill(Fill { map, at, terrain }: Fill, world: &World, _: &Viewer) -> Planned {
    let (id, start) = locate(world, map, at)?;
    let terrain = world.resource::<Rules>().terrain_id(&terrain)?;
    let tiles = &world.resource::<Maps>().get(id).tiles;
    let old = tiles.get(start).terrain;
    let area = flood([start], |hex| tiles.get(hex).terrain == old).collect();
    edit_tiles(id, area, move |tile| tile.terrain = terrain)
}

fn road(DrawRoad { map, corners }: DrawRoad, world: &World, _: &Viewer) -> Planned {
    draw(world, Way::Road, map, &corners)
}

fn river(DrawRiver { map, corners }: DrawRiver, world: &World, _: &Viewer) -> Planned {
    draw(world, Way::River, map, &corners)
}

fn draw(world: &World, way: Way, map: Option<Ident>, corners: &[Cell]) -> Planned {
    let (id, &HexMap { grid, .. }) = map_or_first(world, map)?;
    let corners = grid.locate_all(corners)?;
    let length = corners.windows(2).map(|pair| pair[0].unsigned_distance_to(pair[1]) as usize);
    Limit::WAY_HEXES.check(length.sum())?;
    let hexes: Vec<Hex> = corners.windows(2).flat_map(|pair| pair[0].line_to(pair[1])).collect();
    change_map(id, move |map| {
        // Unlike `HexMap::link`, this counts as a change, which memories of the hex then lack.
        let steps = hexes.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
        for (from, to) in steps.filter(|(from, _)| grid.contains(*from)) {
            map.edit(from, |tile| *tile.links_mut(way) = tile.links(way).with(to - from));
        }
    })
}

fn erase(Erase { way, map, cells, radius }: Erase, world: &World, _: &Viewer) -> Planned {
    let (id, map) = map_or_first(world, map)?;
    let area = area(map.grid, &cells, radius)?;
    change_map(id, move |map| {
        // Each tile is changed once, so that its revision does not depend on the order.
        let mut touched = area.clone();
        for hex in area.iter() {
            map.tiles.get(hex).links(way).steps().for_each(|step| touched.insert(hex + step));
        }
        for hex in touched.iter() {
            let steps = map.tiles.get(hex).links(way).steps();
            let kept = steps.filter(|step| !area.contains(hex) && !area.contains(hex + *step));
            map.edit(hex, |tile| *tile.links_mut(way) = kept.fold(Links::default(), Links::with));
        }
    })
}
