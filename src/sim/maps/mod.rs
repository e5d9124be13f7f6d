//! The maps, and what the clock does to their light.

pub(crate) mod commands;

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    clock::{Clock, Stride, Tick, TickSystems, planner},
    command::{Planned, Verbs, change},
    log::{Log, Readers},
    ruleset::Rules,
};
use crate::rules::{
    hex::{Cell, Grid, Hex, HexSet},
    light::Ambient,
    limits::Limit,
    map::{HexMap, MapId, Site, Tile},
    names::{
        Ident, {self},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Maps>().init_resource::<Rules>().register_type::<(Maps, Rules)>();
    app.add_systems(Tick, (planner(plan_light), put_out_lamps.in_set(TickSystems::Expire)));
    Verbs::add(app, commands::VERBS);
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
        self.0.iter_mut().flat_map(|map| &mut map.sites)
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

/// Plans the same change to each of some tiles.
pub(crate) fn edit_tiles(map: MapId, area: HexSet, edit: impl Fn(&mut Tile) + 'static) -> Planned {
    change(move |world| {
        edit_map(world, map, |map| area.iter().for_each(|hex| map.edit(hex, &edit)))
    })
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
            log.write(clock.now(), Readers::GM, format!("{} burns out.", lamp.name));
        }
    }
}
