//! The maps, the commands that change their terrain, zones, light and background, and what the
//! clock does to their light.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::{Clock, Stride, Tick, TickSystems, planner};
use super::command::syntax::Syntax;
use super::command::{Planned, Verbs, change, commands, syntax};
use super::log::{Log, Readers};
use super::ruleset::Rules;
use crate::rules::map::background::Background;
use crate::rules::map::{Lamp, Site};
use crate::rules::names;
use crate::rules::names::did_you_mean;
use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Maps>().init_resource::<Rules>().register_type::<(Maps, Rules)>();
    app.add_systems(Tick, (planner(plan_light), put_out_lamps.in_set(TickSystems::Expire)));
    Verbs::add(app, VERBS);
}

/// Every map of the scene, in the order of their ids.
#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
#[serde(transparent)]
pub(crate) struct Maps(pub(crate) Vec<HexMap>);

impl Maps {
    /// A map that the scene does not have reads as one with no hexes.
    pub(crate) fn get(&self, id: MapId) -> &HexMap {
        static NOWHERE: LazyLock<HexMap> = LazyLock::new(HexMap::default);
        self.0.get(usize::from(id.0)).unwrap_or(&NOWHERE)
    }

    pub(crate) fn id_of(&self, name: &Ident) -> Option<MapId> {
        self.iter().find(|(_, map)| map.id == *name).map(|(id, _)| id)
    }

    /// The sites of every map.
    pub(crate) fn sites_mut(&mut self) -> impl Iterator<Item = &mut Site> {
        self.0.iter_mut().flat_map(|map| map.sites.iter_mut())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (MapId, &HexMap)> {
        (0..=u16::MAX).map(MapId).zip(&self.0)
    }
}

pub(crate) fn map_named<'w>(world: &'w World, name: &Ident) -> Result<(MapId, &'w HexMap), String> {
    let maps = world.resource::<Maps>();
    Ok((maps.id_of(name).unwrap_or_default(), names::find(&maps.0, "map", name)?))
}

/// The map that `[on MAP]` stands for.
pub(crate) fn map_or(
    world: &World,
    name: Option<Ident>,
    usual: MapId,
) -> Result<(MapId, &HexMap), String> {
    name.map_or(Ok((usual, world.resource::<Maps>().get(usual))), |name| map_named(world, &name))
}

pub(crate) fn map_or_first(world: &World, name: Option<Ident>) -> Result<(MapId, &HexMap), String> {
    map_or(world, name, MapId::default())
}

/// The place that `[on MAP] COL,ROW` stands for.
pub(crate) fn locate(world: &World, map: Option<Ident>, at: Cell) -> Result<(MapId, Hex), String> {
    let (id, map) = map_or_first(world, map)?;
    Ok((id, map.grid.locate(at)?))
}

/// The hexes that `COL,ROW… [radius N]` stands for.
pub(crate) fn area(grid: Grid, centres: &[Cell], radius: Option<i64>) -> Result<HexSet, String> {
    let (centres, radius) =
        (grid.locate_all(centres)?, radius.unwrap_or(0).min(grid.span().into()) as u32);
    Limit::BRUSHED_HEXES
        .check((Hex::range_count(radius) as usize).saturating_mul(centres.len()))?;
    let covered = centres.iter().flat_map(|centre| centre.range(radius));
    Ok(covered.filter(|hex| grid.contains(*hex)).collect())
}

/// Changes one map.
pub(crate) fn edit_map(world: &mut World, id: MapId, edit: impl FnOnce(&mut HexMap)) {
    if let Some(map) = world.resource_mut::<Maps>().0.get_mut(usize::from(id.0)) {
        edit(map);
    }
}

/// Plans a change to one map.
pub(crate) fn change_map(id: MapId, edit: impl FnOnce(&mut HexMap) + 'static) -> Planned {
    change(move |world| edit_map(world, id, edit))
}

/// Plans the same change to each of some tiles.
pub(crate) fn edit_tiles(map: MapId, area: HexSet, edit: impl Fn(&mut Tile) + 'static) -> Planned {
    change_map(map, move |map| area.iter().for_each(|hex| map.edit(hex, &edit)))
}

fn plan_light(maps: Res<Maps>, rules: Res<Rules>, clock: Res<Clock>, mut stride: ResMut<Stride>) {
    if maps.0.iter().any(|map| map.ambient == Ambient::Daylight) {
        let (now, time) = (clock.now(), clock.time_of_day());
        let daylight = clock.daylight(&rules);
        let lighter = daylight.next_lighter(time).map(|wait| now.plus(wait));
        stride.expect_daylight(now.plus(daylight.next_change(time)), lighter);
        // The season changes at midnight, and the moon with the day.
        if rules.calendar.changes_the_light() {
            stride.stop_at(now.plus(time.until(default()).min(time.until(rules.daylight.dawn))));
        }
    }
    let lamps = maps.0.iter().flat_map(|map| map.lamps.iter());
    lamps.filter_map(|lamp| lamp.ends).for_each(|end| stride.stop_at(end));
}

pub(super) fn put_out_lamps(mut maps: ResMut<Maps>, clock: Res<Clock>, mut log: ResMut<Log>) {
    let is_spent = |end: Option<_>| end.is_some_and(|end| end <= clock.now());
    if maps.0.iter().flat_map(|map| map.lamps.iter()).any(|lamp| is_spent(lamp.ends)) {
        for lamp in maps.0.iter_mut().flat_map(|it| it.lamps.extract_if(.., |it| is_spent(it.ends)))
        {
            log.write(clock.now(), Readers::GM, format!("{} burns out.", lamp.name));
        }
    }
}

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
            let pair = pair.and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
            Ok(pair
                .ok_or_else(|| format!("{what} is two numbers such as 40,46.2, not \"{text}\""))?)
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

fn light(command: PlaceLight, world: &World, _: &Viewer) -> Planned {
    let PlaceLight { name, map, at, radiance, lasts } = command;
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
    let lamp = burns.then(|| Lamp { name, hex, radiance, ends }.into());
    // It keeps its place in the list, by which sight knows that the others are unchanged.
    change_map(map, |map| drop(map.lamps.splice(old, lamp)))
}

fn unlight(RemoveLight { name, map }: RemoveLight, world: &World, _: &Viewer) -> Planned {
    let (map, HexMap { lamps, .. }) = map_or_first(world, map)?;
    let Some(found) = lamps.iter().position(|lamp| lamp.name == name) else {
        let hint = did_you_mean(name.as_str(), lamps.iter().map(|lamp| lamp.name.as_str()));
        return Err(format!("there is no light \"{name}\"{hint}").into());
    };
    change_map(map, move |map| drop(map.lamps.remove(found)))
}

fn ambient(SetAmbient { map, ambient }: SetAmbient, world: &World, _: &Viewer) -> Planned {
    change_map(map_or_first(world, map)?.0, move |map| map.ambient = ambient)
}

fn background(command: SetBackground, world: &World, _: &Viewer) -> Planned {
    let (map, _) = map_or_first(world, command.map)?;
    command.background.iter().try_for_each(Background::check)?;
    change_map(map, |map| map.background = command.background)
}
