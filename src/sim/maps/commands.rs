//! Commands that change a map: doors, terrain, zones and light.

use bevy::prelude::*;

use super::{Maps, edit_map, edit_tiles, map_and_area, map_and_hex, map_argument};
use crate::{
    rules::{
        hex::Feet,
        light::{Ambient, Radiance},
        limits::Limit,
        map::Lamp,
        names::did_you_mean,
        token::Position,
    },
    sim::{
        activity::lifecycle,
        clock::Clock,
        command::{
            Access::{Gm, Owner},
            Args, Planned, Refusal, Verb, change,
        },
        ruleset::Rules,
        tokens::TokenRef,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "open TOKEN COL,ROW",
        summary: "Opens a door beside the token.",
        access: Owner,
        plan: |world, args| door(world, args, "open"),
    },
    Verb {
        usage: "close TOKEN COL,ROW",
        summary: "Closes a door beside the token.",
        access: Owner,
        plan: |world, args| door(world, args, "close"),
    },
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

fn door(world: &World, args: &mut Args, deed: &'static str) -> Planned {
    let (token, rules) = (args.token(world)?, world.resource::<Rules>());
    token.check_local()?;
    let (position, map) = (token.position(), token.map());
    let hex = args.hex(map.grid)?;
    let (tile, cell) = (map.tiles.get(hex), map.grid.cell(hex));
    let refuse = |why: String| Err(Refusal::NotNow(why));
    token.check_standing()?;
    if position.hex.distance_to(hex) != 1 {
        return refuse(format!("{} is not beside {cell}", token.name));
    }
    let Some(terrain) = rules.terrain_after(tile, &deed.into()) else {
        let apparent =
            rules.terrain_of(rules.disguised(tile)).map(|terrain| terrain.id.to_string());
        return refuse(format!("the {} at {cell} does not {deed}", apparent.unwrap_or_default()));
    };
    lifecycle::check_free(token, None)?;
    let is_in_the_way = |other: &Position| other.map == position.map && other.hex == hex;
    // Found only by trying: a check would give away a token that this one does not perceive.
    let is_jammed = deed == "close" && !TokenRef::whose(world, is_in_the_way).is_empty();
    let token = token.handle();
    change(move |world| {
        lifecycle::set_aside(world, token);
        if is_jammed {
            return token.log(
                world,
                format_args!("cannot close the door at {cell}: something is in the way"),
            );
        }
        edit_map(world, position.map, |map| map.edit(hex, |tile| tile.terrain = terrain));
        token.log(world, format_args!("{deed}s the door at {cell}"));
    })
}

fn terrain(world: &World, args: &mut Args) -> Planned {
    let (map, area) = map_and_area(world, args, default())?;
    let terrain = world.resource::<Rules>().terrain_id(&args.name("the terrain")?)?;
    edit_tiles(map, area, move |tile| tile.terrain = terrain)
}

fn zone(world: &World, args: &mut Args) -> Planned {
    let (map, area) = map_and_area(world, args, default())?;
    let zone = world.resource::<Rules>().zone_set(&args.name("the zone")?)?;
    let is_laid = args.switch()?;
    edit_tiles(map, area, move |tile| {
        tile.zones = if is_laid { tile.zones | zone } else { tile.zones.without(zone) }
    })
}

fn light(world: &World, args: &mut Args) -> Planned {
    let name = args.name("the name")?;
    let (map, hex) = map_and_hex(world, args, default())?;
    let radiance = Radiance {
        bright: Feet(args.count("the bright radius")?),
        dim: Feet(args.count("the dim radius")?),
    };
    if radiance.reach() <= Feet(0) {
        return Err("the light needs a bright or a dim radius, in feet".to_owned().into());
    }
    let ends = args.duration(world)?;
    let lamps = &world.resource::<Maps>().get(map).lamps;
    Limit::LIGHTS.check(lamps.iter().filter(|lamp| lamp.name != name).count() + 1)?;
    let burns = ends != Some(world.resource::<Clock>().now());
    change(move |world| {
        edit_map(world, map, |map| {
            map.lamps.retain(|lamp| lamp.name != name);
            map.lamps.extend(burns.then_some(Lamp { name, hex, radiance, ends }));
        });
    })
}

fn unlight(world: &World, args: &mut Args) -> Planned {
    let (name, map) = (args.name("the name")?, map_argument(world, args, default())?);
    let lamps = &world.resource::<Maps>().get(map).lamps;
    let Some(found) = lamps.iter().position(|lamp| lamp.name == name) else {
        let hint = did_you_mean(name.as_str(), lamps.iter().map(|lamp| lamp.name.as_str()));
        return Err(format!("there is no light \"{name}\"{hint}").into());
    };
    change(move |world| edit_map(world, map, |map| drop(map.lamps.remove(found))))
}

fn ambient(world: &World, args: &mut Args) -> Planned {
    use Ambient::{Bright, Dark, Daylight, Dim};
    let map = map_argument(world, args, default())?;
    let ambient = args.choice(
        "the light",
        [("bright", Bright), ("dim", Dim), ("dark", Dark), ("daylight", Daylight)],
    )?;
    change(move |world| edit_map(world, map, |map| map.ambient = ambient))
}
