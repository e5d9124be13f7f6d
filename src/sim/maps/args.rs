//! Reads the arguments that name a map, its hexes or a terrain.

use bevy::prelude::*;

use super::Maps;
use crate::{
    rules::{
        MapId,
        hex::{Feet, Grid, Hex, HexSet},
        light::Radiance,
        limits::Limit,
        map::{HexMap, TerrainId},
        names,
        names::did_you_mean,
    },
    sim::{
        command::{Args, Refusal},
        ruleset::Rules,
    },
};

impl Args<'_> {
    /// Reads `MAP`.
    pub(crate) fn map<'w>(&mut self, world: &'w World) -> Result<(MapId, &'w HexMap), Refusal> {
        // A scene need not name its map, so the name may be empty.
        let (maps, name) = (world.resource::<Maps>(), self.word("the map")?.into());
        let map = names::find(&maps.0, "map", &name)?;
        Ok((maps.id_of(&name).unwrap_or_default(), map))
    }

    /// Reads `[on MAP]`, which is the first map if it is left out.
    pub(crate) fn on_map<'w>(&mut self, world: &'w World) -> Result<(MapId, &'w HexMap), Refusal> {
        self.on_map_or(world, MapId::default())
    }

    pub(crate) fn on_map_or<'w>(
        &mut self,
        world: &'w World,
        usual: MapId,
    ) -> Result<(MapId, &'w HexMap), Refusal> {
        if self.keyword("on") {
            self.map(world)
        } else {
            Ok((usual, world.resource::<Maps>().get(usual)))
        }
    }

    /// The same, among the maps that the issuer knows of.
    pub(crate) fn on_known_map_or<'w>(
        &mut self,
        world: &'w World,
        usual: MapId,
    ) -> Result<(MapId, &'w HexMap), Refusal> {
        if self.issuer.is_gm() || !self.keyword("on") {
            return self.on_map_or(world, usual);
        }
        let (name, issuer) = (self.word("the map")?, self.issuer);
        let known =
            || world.resource::<Maps>().iter().filter(|(id, _)| issuer.knows_map(world, *id));
        known().find(|(_, map)| map.id.is(name)).ok_or_else(|| {
            let hint = did_you_mean(name, known().map(|(_, map)| map.id.as_str()));
            format!("unknown map \"{name}\"{hint}").into()
        })
    }

    /// Reads `[on MAP] COL,ROW`.
    pub(crate) fn map_and_hex(&mut self, world: &World) -> Result<(MapId, Hex), Refusal> {
        let (id, map) = self.on_map(world)?;
        Ok((id, self.hex(map.grid)?))
    }

    /// Reads `[on MAP] COL,ROW… [radius N]`.
    pub(crate) fn map_and_area(&mut self, world: &World) -> Result<(MapId, HexSet), Refusal> {
        let (id, map) = self.on_map(world)?;
        Ok((id, self.area(map.grid)?))
    }

    /// Reads `COL,ROW… [radius N]`.
    pub(crate) fn area(&mut self, grid: Grid) -> Result<HexSet, Refusal> {
        let centres = self.hexes(grid)?;
        let radius = if self.keyword("radius") { self.count("the radius")? } else { 0 };
        let radius = radius.min(grid.span().into()) as u32;
        let area = Hex::range_count(radius) as usize;
        Limit::BRUSHED_HEXES.check(area.saturating_mul(centres.len()))?;
        let covered = centres.iter().flat_map(|centre| centre.range(radius));
        Ok(covered.filter(|hex| grid.contains(*hex)).collect())
    }

    pub(crate) fn terrain(&mut self, world: &World) -> Result<TerrainId, Refusal> {
        Ok(world.resource::<Rules>().terrain_id(&self.name("the terrain")?)?)
    }

    /// Reads `BRIGHT DIM`, in feet.
    pub(crate) fn radiance(&mut self) -> Result<Radiance, Refusal> {
        Ok(Radiance {
            bright: Feet(self.count("the bright radius")?),
            dim: Feet(self.count("the dim radius")?),
        })
    }
}
