//! Describing, adding, reading and changing maps from the host's systems.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::rules::map::{Lamp, Way};
use crate::rules::names;
use crate::sim::prelude::*;
use crate::sim::sight::MapOptics;

/// Why a map was not added, found or changed. The maps are as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("map \"{map}\": {cause}")]
pub struct MapError {
    map: Ident,
    cause: String,
}

/// Reads the maps. Each answer is `None` for a map or a place that is not there.
#[derive(SystemParam)]
pub struct HexMaps<'w> {
    maps: Res<'w, Maps>,
    rules: Res<'w, Rules>,
    optics: Res<'w, MapOptics>,
}

impl HexMaps<'_> {
    /// The map of this name.
    pub fn find(&self, name: &str) -> Option<MapId> {
        find(&self.maps, &name.into()).ok()
    }

    /// A map's size and shape, which turns a [`Cell`] into a [`Hex`] and back.
    pub fn grid(&self, map: MapId) -> Option<Grid> {
        self.maps.0.get(usize::from(map.0)).map(|map| map.grid)
    }

    /// The position at a column and row.
    pub fn at(&self, map: MapId, cell: impl Into<Cell>) -> Option<Position> {
        Some(Position::new(map, self.grid(map)?.hex(cell.into())?))
    }

    /// The name of the terrain at a place.
    pub fn terrain(&self, place: Position) -> Option<&str> {
        let tile = self.maps.get(place.map).tiles.get(place.hex);
        self.rules.terrain_of(tile).map(|terrain| terrain.id.as_str())
    }

    /// Whether a token could stand there. Nothing stops you from putting one in a wall.
    pub fn is_open(&self, place: Position) -> bool {
        let tile = self.maps.get(place.map).tiles.get(place.hex);
        self.rules.terrain_of(tile).is_some_and(|terrain| !terrain.solid)
    }

    /// The light at a place, from the sky and every lamp and torch, as sight last worked it out.
    pub fn light(&self, place: Position) -> Option<Light> {
        let is_there = self.grid(place.map)?.contains(place.hex);
        is_there.then(|| self.optics.get(place.map).light(place.hex))
    }

    /// Whether any map has changed since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.maps.is_changed()
    }
}

/// Adds and changes maps, at any time. Sight follows in the same frame.
#[derive(SystemParam)]
pub struct HexMapsMut<'w> {
    maps: ResMut<'w, Maps>,
    rules: Res<'w, Rules>,
}

impl HexMapsMut<'_> {
    /// Adds a map. The first is the one that a default [`Position`] is on.
    pub fn add(&mut self, def: MapDef) -> Result<MapMut<'_>, MapError> {
        let name = Ident::from(def.name);
        let count = self.maps.0.len();
        let built = if name.is_empty() {
            Err("its name needs a letter or a digit".into())
        } else if find(&self.maps, &name).is_ok() {
            Err("there is one of that name already".into())
        } else {
            Limit::MAPS.check(count + 1).and_then(|()| def.build(&self.rules))
        };
        let map = built.map_err(|cause| MapError { map: name, cause })?;
        self.maps.0.push(map);
        self.get(MapId(count as u16))
    }

    /// The map with this id.
    pub fn get(&mut self, id: MapId) -> Result<MapMut<'_>, MapError> {
        let at = usize::from(id.0);
        if at >= self.maps.0.len() {
            let map = id.0.to_string().into();
            return Err(MapError { map, cause: "there is no such map".into() });
        }
        let map = self.maps.reborrow().map_unchanged(|maps| &mut maps.0[at]);
        Ok(MapMut { id, map, rules: &self.rules })
    }

    /// The map of this name.
    pub fn named(&mut self, name: &str) -> Result<MapMut<'_>, MapError> {
        let map = Ident::from(name);
        self.get(find(&self.maps, &map).map_err(|cause| MapError { map, cause })?)
    }
}

fn find(maps: &Maps, name: &Ident) -> Result<MapId, String> {
    names::find(&maps.0, "map", name)?;
    Ok(maps.id_of(name).unwrap_or_default())
}

/// One map, to change. A cell is `(column, row)`, from `(0, 0)` at the top left.
pub struct MapMut<'a> {
    id: MapId,
    map: Mut<'a, HexMap>,
    rules: &'a Rules,
}

impl MapMut<'_> {
    /// Its id, which never changes.
    pub fn id(&self) -> MapId {
        self.id
    }

    /// Its size and shape.
    pub fn grid(&self) -> Grid {
        self.map.grid
    }

    /// The position of a token that stands on a cell.
    pub fn at(&self, cell: impl Into<Cell>) -> Result<Position, MapError> {
        Ok(Position::new(self.id, self.hex(cell)?))
    }

    /// Changes the terrain of a cell. Whoever does not see it remembers what it was.
    pub fn set_terrain(&mut self, cell: impl Into<Cell>, terrain: &str) -> Result<(), MapError> {
        let hex = self.hex(cell)?;
        let terrain = self.accept(self.rules.terrain_id(&terrain.into()))?;
        self.map.edit(hex, |tile| tile.terrain = terrain);
        Ok(())
    }

    /// Lays a zone, such as `"fog"`, over a cell.
    pub fn add_zone(&mut self, cell: impl Into<Cell>, zone: &str) -> Result<(), MapError> {
        let (hex, zone) = (self.hex(cell)?, self.accept(self.rules.zone_set(&zone.into()))?);
        self.map.edit(hex, |tile| tile.zones = tile.zones | zone);
        Ok(())
    }

    /// Lifts a zone from a cell, if it is there.
    pub fn remove_zone(&mut self, cell: impl Into<Cell>, zone: &str) -> Result<(), MapError> {
        let (hex, zone) = (self.hex(cell)?, self.accept(self.rules.zone_set(&zone.into()))?);
        self.map.edit(hex, |tile| tile.zones = tile.zones.without(zone));
        Ok(())
    }

    /// Changes the map's own light.
    pub fn set_light(&mut self, light: Ambient) {
        self.map.ambient = light;
    }

    /// Places a light, or moves the one of that name. A token carries one as an effect instead.
    pub fn place_lamp(
        &mut self,
        name: &str,
        cell: impl Into<Cell>,
        radiance: Radiance,
    ) -> Result<(), MapError> {
        let (name, hex) = (Ident::from(name), self.hex(cell)?);
        let others = self.map.lamps.iter().filter(|lamp| lamp.name != name).count();
        self.accept(Limit::LIGHTS.check(others + 1))?;
        self.remove_lamp(name.as_str());
        self.map.lamps.push(Lamp { name, hex, radiance, ends: None }.into());
        Ok(())
    }

    /// Removes the light of that name, if there is one.
    pub fn remove_lamp(&mut self, name: &str) {
        self.map.lamps.retain(|lamp| !lamp.name.is(name));
    }

    /// Runs a road in straight lines through these cells.
    pub fn add_road(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<(), MapError> {
        self.add_way(Way::Road, cells)
    }

    /// Runs a river in straight lines through these cells.
    pub fn add_river(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<(), MapError> {
        self.add_way(Way::River, cells)
    }

    fn add_way(
        &mut self,
        way: Way,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<(), MapError> {
        let corners: Vec<Hex> =
            cells.into_iter().map(|cell| self.hex(cell)).collect::<Result<_, _>>()?;
        corners.windows(2).for_each(|pair| self.map.link_line(way, pair[0], pair[1]));
        Ok(())
    }

    fn hex(&self, cell: impl Into<Cell>) -> Result<Hex, MapError> {
        self.accept(self.map.grid.locate(cell.into()))
    }

    /// Names this map in an error.
    fn accept<T>(&self, outcome: Result<T, String>) -> Result<T, MapError> {
        outcome.map_err(|cause| MapError { map: self.map.id.clone(), cause })
    }
}

type Terrain<'a> = Box<dyn FnMut(Cell) -> Result<&'a str, String> + 'a>;

/// A map for [`HexMapsMut::add`]: a rectangle of the ruleset's terrain.
///
/// Unless told, it is brightly lit and its hexes are flat-topped and 5 feet across.
#[must_use]
pub struct MapDef<'a> {
    name: &'a str,
    size: (usize, usize),
    orientation: Orientation,
    scale: Scale,
    light: Ambient,
    terrain: Terrain<'a>,
}

impl<'a> MapDef<'a> {
    fn new(name: &'a str, size: (usize, usize), terrain: Terrain<'a>) -> Self {
        let (orientation, scale, light) = Default::default();
        Self { name, size, orientation, scale, light, terrain }
    }

    /// A map of so many columns and rows, with the name of each cell's terrain from a function.
    pub fn from_fn(
        name: &'a str,
        (columns, rows): (usize, usize),
        mut terrain: impl FnMut(Cell) -> &'a str + 'a,
    ) -> Self {
        Self::new(name, (columns, rows), Box::new(move |cell| Ok(terrain(cell))))
    }

    /// A map drawn as rows of symbols, with the terrain that each stands for.
    pub fn from_rows(
        name: &'a str,
        legend: impl IntoIterator<Item = (char, &'a str)>,
        rows: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let legend: HashMap<char, &str> = legend.into_iter().collect();
        let rows: Vec<Vec<char>> =
            rows.into_iter().map(|row| row.as_ref().chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let size = (width, rows.len());
        let terrain = move |cell: Cell| {
            let row = &rows[cell.row as usize];
            let symbol = row.get(cell.col as usize).ok_or_else(|| {
                format!("row {} has {} hexes, where another has {width}", cell.row, row.len())
            })?;
            let unknown = || format!("the legend has no '{symbol}', which is at {cell}");
            legend.get(symbol).copied().ok_or_else(unknown)
        };
        Self::new(name, size, Box::new(terrain))
    }

    /// Sets how large a hex is. A party travels only on a map whose scale is in miles.
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Sets which way up the hexes are.
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// Sets the map's own light.
    pub fn with_light(self, light: Ambient) -> Self {
        Self { light, ..self }
    }

    fn build(mut self, rules: &Ruleset) -> Result<HexMap, String> {
        let Self { size: (width, height), orientation, scale, .. } = self;
        Limit::MAP_SIDE.check(width.max(height))?;
        if width.min(height) == 0 {
            return Err("it has no hexes".into());
        }
        if scale.length(1) == Feet(0) {
            return Err("the scale cannot be 0".into());
        }
        let grid = Grid { width: width as u16, height: height as u16, orientation, scale };
        let mut map =
            HexMap { id: self.name.into(), grid, ambient: self.light, ..HexMap::default() };
        let mut known = HashMap::new();
        for hex in grid.hexes() {
            let name = (self.terrain)(grid.cell(hex))?;
            let terrain = known.entry(name).or_insert_with(|| rules.terrain_id(&name.into()));
            map.tiles.set(hex, Tile { terrain: terrain.clone()?, ..Tile::default() });
        }
        Ok(map)
    }
}
