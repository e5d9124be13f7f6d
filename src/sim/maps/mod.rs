//! The maps, and what the clock does to their light.

mod background;
mod commands;

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    clock::{Clock, ClockPlugin, Stride, Tick, TickSystems, planner},
    command::{Args, Planned, Refusal, Verbs, change},
    log::{Audience, Log},
    require,
    ruleset::Rules,
};
use crate::rules::{
    hex::{Hex, HexSet},
    light::Ambient,
    limits::Limit,
    map::{HexMap, MapId, Tile},
    names,
};

#[derive(Default)]
pub(crate) struct MapsPlugin;

impl Plugin for MapsPlugin {
    fn build(&self, app: &mut App) {
        require::<ClockPlugin>(app);
        app.init_resource::<Maps>().init_resource::<Rules>().register_type::<(Maps, Rules)>();
        app.add_systems(Tick, (planner(plan_light), put_out_lamps.in_set(TickSystems::Expire)));
        Verbs::add(app, commands::VERBS);
        Verbs::add(app, background::VERBS);
    }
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

    pub(crate) fn iter(&self) -> impl Iterator<Item = (MapId, &HexMap)> {
        (0..=u16::MAX).map(MapId).zip(&self.0)
    }
}

/// Changes one map.
pub(crate) fn edit_map(world: &mut World, id: MapId, edit: impl FnOnce(&mut HexMap)) {
    if let Some(map) = world.resource_mut::<Maps>().0.get_mut(usize::from(id.0)) {
        edit(map);
    }
}

/// Plans the same change to each of some tiles.
pub(crate) fn edit_tiles(map: MapId, area: HexSet, edit: impl Fn(&mut Tile) + 'static) -> Planned {
    change(move |world| {
        edit_map(world, map, |map| area.iter().for_each(|hex| map.edit(hex, &edit)))
    })
}

/// Reads `[on MAP]`.
pub(crate) fn map_argument(world: &World, args: &mut Args, usual: MapId) -> Result<MapId, Refusal> {
    if !args.keyword("on") {
        return Ok(usual);
    }
    named_map(world, args)
}

/// Reads `MAP`.
pub(crate) fn named_map(world: &World, args: &mut Args) -> Result<MapId, Refusal> {
    // A scene need not name its map, so the name may be empty.
    let (maps, name) = (world.resource::<Maps>(), args.word("the map")?.into());
    names::find(&maps.0, "map", &name)?;
    Ok(maps.iter().find(|(_, map)| map.id == name).map(|(id, _)| id).unwrap_or_default())
}

/// Reads `[on MAP] COL,ROW… [radius N]`.
pub(crate) fn map_and_area(
    world: &World,
    args: &mut Args,
    usual: MapId,
) -> Result<(MapId, HexSet), Refusal> {
    let map = map_argument(world, args, usual)?;
    let grid = world.resource::<Maps>().get(map).grid;
    let centres = args.hexes(grid)?;
    let radius = if args.keyword("radius") { args.count("the radius")? } else { 0 };
    let radius = radius.min(grid.span().into()) as u32;
    let area = 3 * radius as usize * (radius as usize + 1) + 1;
    Limit::BRUSHED_HEXES.check(area.saturating_mul(centres.len()))?;
    let mut hexes = HexSet::default();
    let covered = centres.iter().flat_map(|centre| centre.range(radius));
    covered.filter(|hex| grid.contains(*hex)).for_each(|hex| hexes.insert(hex));
    Ok((map, hexes))
}

/// Reads `[on MAP] COL,ROW`.
pub(crate) fn map_and_hex(
    world: &World,
    args: &mut Args,
    usual: MapId,
) -> Result<(MapId, Hex), Refusal> {
    let map = map_argument(world, args, usual)?;
    Ok((map, args.hex(world.resource::<Maps>().get(map).grid)?))
}

fn plan_light(maps: Res<Maps>, rules: Res<Rules>, clock: Res<Clock>, mut stride: ResMut<Stride>) {
    if maps.0.iter().any(|map| map.ambient == Ambient::Daylight) {
        let (now, time) = (clock.now(), clock.time_of_day());
        let lighter = rules.daylight.next_lighter(time).map(|wait| now.plus(wait));
        stride.expect_daylight(now.plus(rules.daylight.next_change(time)), lighter);
    }
    maps.0
        .iter()
        .flat_map(|map| map.lamps.iter())
        .filter_map(|lamp| lamp.ends)
        .for_each(|end| stride.stop_at(end));
}

pub(super) fn put_out_lamps(mut maps: ResMut<Maps>, clock: Res<Clock>, mut log: ResMut<Log>) {
    let is_spent = |end: Option<_>| end.is_some_and(|end| end <= clock.now());
    if maps.0.iter().flat_map(|map| map.lamps.iter()).any(|lamp| is_spent(lamp.ends)) {
        for lamp in
            maps.0.iter_mut().flat_map(|map| map.lamps.extract_if(.., |lamp| is_spent(lamp.ends)))
        {
            log.write(clock.now(), Audience::Gm, format!("{} burns out.", lamp.name));
        }
    }
}
