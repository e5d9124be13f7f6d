//! Commands that change a map's terrain, zones, light and background.

use bevy::prelude::*;

use super::{Maps, area, edit_map, edit_tiles, locate, map_or_first};
use crate::{
    rules::{
        hex::{Cell, Feet},
        light::{Ambient, Radiance},
        limits::Limit,
        map::{HexMap, Lamp, background::Background},
        names::{Ident, did_you_mean},
        time::Turns,
        viewer::Viewer,
    },
    sim::{
        clock::Clock,
        command::{
            Planned, change, commands,
            syntax::{
                Syntax, {self},
            },
        },
        ruleset::Rules,
    },
};

commands! {
    /// Changes the terrain of these hexes.
    SetTerrain: Gm, "terrain [on MAP] COL,ROW… [radius N] TERRAIN" => terrain {
        map: Option<Ident> = on_map(),
        cells: Vec<Cell> = cells(),
        radius: Option<i64> = radius(),
        terrain: Ident = name("the terrain"),
    }
    /// Lays a zone over these hexes, or lifts it.
    SetZone: Gm, "zone [on MAP] COL,ROW… [radius N] ZONE true|false" => zone {
        map: Option<Ident> = on_map(),
        cells: Vec<Cell> = cells(),
        radius: Option<i64> = radius(),
        zone: Ident = name("the zone"),
        is_laid: bool = switch(),
    }
    /// Places a light, or moves the one of that name. The radii are in feet.
    PlaceLight: Gm, "light NAME [on MAP] COL,ROW BRIGHT DIM [for TURNS]" => light {
        name: Ident = name("the name"),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
        radiance: Radiance = radiance(),
        lasts: Option<Turns> = turns().after("for"),
    }
    /// Removes a placed light.
    RemoveLight: Gm, "unlight NAME [on MAP]" => unlight {
        name: Ident = name("the name"),
        map: Option<Ident> = on_map(),
    }
    /// Sets the map's own light.
    SetAmbient: Gm, "ambient [on MAP] bright|dim|dark|daylight" => ambient {
        map: Option<Ident> = on_map(),
        ambient: Ambient = choice("the light", AMBIENTS),
    }
    /// Lays a picture under a map: the pixel of hex 0,0, and the pixels to the next column and row.
    SetBackground: Gm, "background [on MAP] PICTURE X,Y ACROSS,DOWN|none" => background {
        map: Option<Ident> = on_map(),
        background: Option<Background> = picture_and_grid().or_none(),
    }
}

const AMBIENTS: [(&str, Ambient); 4] = [
    ("bright", Ambient::Bright),
    ("dim", Ambient::Dim),
    ("dark", Ambient::Dark),
    ("daylight", Ambient::Daylight),
];

fn picture_and_grid() -> Syntax<Background> {
    syntax::word::<String>("the picture").and(pixels("the origin").and(pixels("the step"))).map(
        |(picture, (origin, step))| Background { picture: picture.trim().into(), origin, step },
        |it| (it.picture.clone(), (it.origin, it.step)),
    )
}

fn pixels(what: &'static str) -> Syntax<(f32, f32)> {
    Syntax::new(
        move |words| {
            let text = words.pair(what, what)?;
            let pair = text.trim_matches(['(', ')']).split_once(',');
            pair.and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok())).ok_or_else(
                || format!("{what} is two numbers such as 40,46.2, not \"{text}\"").into(),
            )
        },
        |(x, y), line| line.push(format!("{x},{y}")),
    )
}

fn terrain(command: SetTerrain, world: &World, _: &Viewer) -> Planned {
    let (map, HexMap { grid, .. }) = map_or_first(world, command.map)?;
    let area = area(*grid, &command.cells, command.radius)?;
    let terrain = world.resource::<Rules>().terrain_id(&command.terrain)?;
    edit_tiles(map, area, move |tile| tile.terrain = terrain)
}

fn zone(command: SetZone, world: &World, _: &Viewer) -> Planned {
    let (map, HexMap { grid, .. }) = map_or_first(world, command.map)?;
    let area = area(*grid, &command.cells, command.radius)?;
    let zone = world.resource::<Rules>().zone_set(&command.zone)?;
    edit_tiles(map, area, move |tile| {
        tile.zones = if command.is_laid { tile.zones | zone } else { tile.zones.without(zone) }
    })
}

fn light(
    PlaceLight { name, map, at, radiance, lasts }: PlaceLight,
    world: &World,
    _: &Viewer,
) -> Planned {
    let (map, hex) = locate(world, map, at)?;
    if radiance.reach() <= Feet(0) {
        return Err("the light needs a bright or a dim radius, in feet".into());
    }
    let ends = lasts.map(|turns| world.resource::<Clock>().after(turns)).transpose()?;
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

fn unlight(RemoveLight { name, map }: RemoveLight, world: &World, _: &Viewer) -> Planned {
    let (map, HexMap { lamps, .. }) = map_or_first(world, map)?;
    let Some(found) = lamps.iter().position(|lamp| lamp.name == name) else {
        let hint = did_you_mean(name.as_str(), lamps.iter().map(|lamp| lamp.name.as_str()));
        return Err(format!("there is no light \"{name}\"{hint}").into());
    };
    change(move |world| edit_map(world, map, |map| drop(map.lamps.remove(found))))
}

fn ambient(SetAmbient { map, ambient }: SetAmbient, world: &World, _: &Viewer) -> Planned {
    let (map, _) = map_or_first(world, map)?;
    change(move |world| edit_map(world, map, |map| map.ambient = ambient))
}

fn background(
    SetBackground { map, background }: SetBackground,
    world: &World,
    _: &Viewer,
) -> Planned {
    let (map, _) = map_or_first(world, map)?;
    background.iter().try_for_each(Background::check)?;
    change(move |world| edit_map(world, map, |map| map.background = background))
}
