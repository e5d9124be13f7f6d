//! Commands that change a map's terrain, zones and light.

use bevy::prelude::*;

use super::{Maps, edit_map, edit_tiles};
use crate::{
    rules::{
        hex::Feet,
        light::Ambient,
        limits::Limit,
        map::{HexMap, Lamp},
        names::did_you_mean,
    },
    sim::{
        clock::Clock,
        command::{Access::Gm, Args, Planned, Verb, change},
        ruleset::Rules,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "terrain [on MAP] COL,ROW… [radius N] TERRAIN",
        summary: "Changes the terrain of these hexes.",
        access: Gm,
        plan: terrain,
    },
    Verb {
        usage: "zone [on MAP] COL,ROW… [radius N] ZONE true|false",
        summary: "Lays a zone over these hexes, or lifts it.",
        access: Gm,
        plan: zone,
    },
    Verb {
        usage: "light NAME [on MAP] COL,ROW BRIGHT DIM [for TURNS]",
        summary: "Places a light, or moves the one of that name. The radii are in feet.",
        access: Gm,
        plan: light,
    },
    Verb {
        usage: "unlight NAME [on MAP]",
        summary: "Removes a placed light.",
        access: Gm,
        plan: unlight,
    },
    Verb {
        usage: "ambient [on MAP] bright|dim|dark|daylight",
        summary: "Sets the map's own light.",
        access: Gm,
        plan: ambient,
    },
];

fn terrain(world: &World, args: &mut Args) -> Planned {
    let (map, area) = args.map_and_area(world)?;
    let terrain = args.terrain(world)?;
    edit_tiles(map, area, move |tile| tile.terrain = terrain)
}

fn zone(world: &World, args: &mut Args) -> Planned {
    let (map, area) = args.map_and_area(world)?;
    let zone = world.resource::<Rules>().zone_set(&args.name("the zone")?)?;
    let is_laid = args.switch()?;
    edit_tiles(map, area, move |tile| {
        tile.zones = if is_laid { tile.zones | zone } else { tile.zones.without(zone) }
    })
}

fn light(world: &World, args: &mut Args) -> Planned {
    let name = args.name("the name")?;
    let (map, hex) = args.map_and_hex(world)?;
    let radiance = args.radiance()?;
    if radiance.reach() <= Feet(0) {
        return Err("the light needs a bright or a dim radius, in feet".into());
    }
    let ends = args.duration(world)?;
    let lamps = &world.resource::<Maps>().get(map).lamps;
    let old = lamps.iter().position(|lamp| lamp.name == name);
    let old = old.map_or(lamps.len()..lamps.len(), |at| at..at + 1);
    Limit::LIGHTS.check(lamps.len() - old.len() + 1)?;
    let burns = ends != Some(world.resource::<Clock>().now());
    change(move |world| {
        edit_map(world, map, |map| {
            let lamp = burns.then(|| Lamp { name, hex, radiance, ends }.into());
            // It keeps its place in the list, by which sight knows that the others are unchanged.
            map.lamps.splice(old, lamp);
        });
    })
}

fn unlight(world: &World, args: &mut Args) -> Planned {
    let (name, (map, HexMap { lamps, .. })) = (args.name("the name")?, args.on_map(world)?);
    let Some(found) = lamps.iter().position(|lamp| lamp.name == name) else {
        let hint = did_you_mean(name.as_str(), lamps.iter().map(|lamp| lamp.name.as_str()));
        return Err(format!("there is no light \"{name}\"{hint}").into());
    };
    change(move |world| edit_map(world, map, |map| drop(map.lamps.remove(found))))
}

fn ambient(world: &World, args: &mut Args) -> Planned {
    use Ambient::{Bright, Dark, Daylight, Dim};
    let (map, _) = args.on_map(world)?;
    let ambient = args.choice(
        "the light",
        [("bright", Bright), ("dim", Dim), ("dark", Dark), ("daylight", Daylight)],
    )?;
    change(move |world| edit_map(world, map, |map| map.ambient = ambient))
}
