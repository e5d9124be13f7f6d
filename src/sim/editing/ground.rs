//! Commands that fill ground, and draw roads and rivers.

use bevy::prelude::*;

use crate::{
    rules::{
        hex::Hex,
        limits::Limit,
        map::{HexMap, Links, Way, search::flood},
    },
    sim::{
        command::{Access::Gm, Args, Planned, Verb, change},
        maps::{Maps, edit_map, edit_tiles},
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "fill [on MAP] COL,ROW TERRAIN",
        summary: "Changes the terrain of a hex, and of all that are joined to it by the same terrain.",
        access: Gm,
        plan: fill,
    },
    Verb {
        usage: "road [on MAP] COL,ROW COL,ROW…",
        summary: "Runs a road straight from each position to the next.",
        access: Gm,
        plan: |world, args| draw(world, args, Way::Road),
    },
    Verb {
        usage: "river [on MAP] COL,ROW COL,ROW…",
        summary: "Runs a river straight from each position to the next.",
        access: Gm,
        plan: |world, args| draw(world, args, Way::River),
    },
    Verb {
        usage: "erase road|river [on MAP] COL,ROW… [radius N]",
        summary: "Takes the roads or the rivers out of these hexes.",
        access: Gm,
        plan: erase,
    },
];

fn fill(world: &World, args: &mut Args) -> Planned {
    let (id, start) = args.map_and_hex(world)?;
    let terrain = args.terrain(world)?;
    let tiles = &world.resource::<Maps>().get(id).tiles;
    let old = tiles.get(start).terrain;
    let area = flood([start], |hex| tiles.get(hex).terrain == old).collect();
    edit_tiles(id, area, move |tile| tile.terrain = terrain)
}

fn draw(world: &World, args: &mut Args, way: Way) -> Planned {
    let (id, &HexMap { grid, .. }) = args.on_map(world)?;
    let corners = args.hexes(grid)?;
    if corners.len() < 2 {
        return Err(args.malformed("it takes two positions at least"));
    }
    let length = corners.windows(2).map(|pair| pair[0].unsigned_distance_to(pair[1]) as usize);
    Limit::WAY_HEXES.check(length.sum())?;
    let hexes: Vec<Hex> = corners.windows(2).flat_map(|pair| pair[0].line_to(pair[1])).collect();
    change(move |world| {
        edit_map(world, id, |map| {
            // Unlike `HexMap::link`, this counts as a change, which memories of the hex then lack.
            let steps = hexes.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
            for (from, to) in steps.filter(|(from, _)| grid.contains(*from)) {
                map.edit(from, |tile| *tile.links_mut(way) = tile.links(way).with(to - from));
            }
        })
    })
}

fn erase(world: &World, args: &mut Args) -> Planned {
    let way = args.choice("road or river", [("road", Way::Road), ("river", Way::River)])?;
    let (id, area) = args.map_and_area(world)?;
    change(move |world| {
        edit_map(world, id, |map| {
            // Each tile is changed once, so that its revision does not depend on the order.
            let mut touched = area.clone();
            for hex in area.iter() {
                map.tiles.get(hex).links(way).steps().for_each(|step| touched.insert(hex + step));
            }
            for hex in touched.iter() {
                let steps = map.tiles.get(hex).links(way).steps();
                let kept = steps.filter(|step| !area.contains(hex) && !area.contains(hex + *step));
                map.edit(hex, |tile| {
                    *tile.links_mut(way) = kept.fold(Links::default(), Links::with)
                });
            }
        })
    })
}
