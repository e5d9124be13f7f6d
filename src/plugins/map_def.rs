//! A map as Rust code describes it.

use bevy::platform::collections::HashMap;

use crate::rules::{
    Ruleset,
    hex::{Cell, Feet, Grid, Orientation, Scale},
    light::Ambient,
    limits::Limit,
    map::{HexMap, Tile},
};

type Terrain<'a> = Box<dyn FnMut(Cell) -> Result<&'a str, String> + 'a>;

/// A map for [`HexMapsMut::add`](super::HexMapsMut::add): a rectangle of the ruleset's terrain.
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

    pub(super) fn name(&self) -> &'a str {
        self.name
    }

    pub(super) fn build(mut self, rules: &Ruleset) -> Result<HexMap, String> {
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
