//! The shape and scale of a map, and the columns and rows in which people name its hexes.

use std::fmt;
use std::str::FromStr;

use bevy::reflect::Reflect;
use hexx::{Hex, HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

/// Which way up the hexes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
pub enum Orientation {
    /// Flat-topped: odd columns sit half a hex lower.
    #[default]
    Flat,
    /// Pointy-topped: odd rows sit half a hex to the right.
    Pointy,
}

impl From<Orientation> for HexOrientation {
    fn from(orientation: Orientation) -> Self {
        match orientation {
            Orientation::Flat => Self::Flat,
            Orientation::Pointy => Self::Pointy,
        }
    }
}

/// A column and a row, from 0 at the top left. Commands write it `3,4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, number]"))]
pub struct Cell {
    /// From the left.
    pub col: i32,
    /// From the top.
    pub row: i32,
}

impl From<(i32, i32)> for Cell {
    fn from((col, row): (i32, i32)) -> Self {
        Self { col, row }
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.col, cell.row)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok();
        let pair = text.trim_matches(['(', ')']).split_once(',');
        pair.and_then(|(col, row)| Some(Self { col: number(col)?, row: number(row)? }))
            .ok_or_else(|| format!("\"{text}\" is not a position such as 3,4"))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.col, self.row)
    }
}

/// The size, orientation and scale of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub struct Grid {
    /// How many columns.
    pub width: u16,
    /// How many rows.
    pub height: u16,
    /// Which way up the hexes are.
    pub orientation: Orientation,
    /// How large a hex is.
    pub scale: Scale,
}

impl Grid {
    /// The hex at a column and row, if it is on the map.
    pub fn hex(&self, cell: Cell) -> Option<Hex> {
        self.holds(cell, 0).then(|| self.unbounded(cell))
    }

    /// The hex at a column and row that need not be on the map.
    #[inline]
    pub(crate) fn unbounded(&self, Cell { col, row }: Cell) -> Hex {
        Hex::from_offset_coordinates([col, row], OffsetHexMode::Odd, self.orientation.into())
    }

    /// Like [`Self::hex`], with a message for a position off the map.
    pub(crate) fn locate(&self, cell: Cell) -> Result<Hex, String> {
        self.hex(cell).ok_or_else(|| {
            if self.width == 0 {
                return format!("there is no map for {cell} to be on");
            }
            let (col, row) = (i32::from(self.width) - 1, i32::from(self.height) - 1);
            format!("{cell} is off the map, which runs from 0,0 to {col},{row}")
        })
    }

    pub(crate) fn locate_all(&self, cells: &[Cell]) -> Result<Vec<Hex>, String> {
        cells.iter().map(|cell| self.locate(*cell)).collect()
    }

    pub(crate) fn cells(&self, hexes: &[Hex]) -> Vec<Cell> {
        hexes.iter().map(|hex| self.cell(*hex)).collect()
    }

    /// The column and row of a hex.
    #[inline]
    pub fn cell(&self, hex: Hex) -> Cell {
        let [col, row] = hex.to_offset_coordinates(OffsetHexMode::Odd, self.orientation.into());
        Cell { col, row }
    }

    /// A hex's number on the map, counting row by row.
    #[inline]
    pub(crate) fn number(&self, hex: Hex) -> Option<usize> {
        let Cell { col, row } = Some(self.cell(hex)).filter(|cell| self.holds(*cell, 0))?;
        Some(row as usize * usize::from(self.width) + col as usize)
    }

    /// Whether a hex is on the map.
    pub fn contains(&self, hex: Hex) -> bool {
        self.holds(self.cell(hex), 0)
    }

    /// Whether a position is on the map or within `margin` of it.
    #[inline]
    pub(crate) fn holds(&self, cell: Cell, margin: i32) -> bool {
        (-margin..i32::from(self.width) + margin).contains(&cell.col)
            && (-margin..i32::from(self.height) + margin).contains(&cell.row)
    }

    /// The place of a hex in a row-by-row array of the whole map.
    #[inline]
    pub(crate) fn index(&self, hex: Hex) -> Option<usize> {
        let cell = self.cell(hex);
        self.holds(cell, 0).then(|| cell.row as usize * usize::from(self.width) + cell.col as usize)
    }

    /// Every hex, row by row.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..i32::from(self.height)).flat_map(move |row| {
            (0..i32::from(self.width)).filter_map(move |col| self.hex(Cell { col, row }))
        })
    }

    /// No two hexes of the map are further apart than this.
    pub(crate) fn span(&self) -> u32 {
        u32::from(self.width) + u32::from(self.height)
    }
}

/// A length or a height.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Feet(pub i64);

impl Feet {
    const MILE: i64 = 5280;

    /// This length as a limit, where 0 or less means no limit.
    pub(crate) fn as_limit(self) -> Option<Self> {
        (self.0 > 0).then_some(self)
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            feet if feet != 0 && feet % Self::MILE == 0 => write!(f, "{} mi", feet / Self::MILE),
            feet => write!(f, "{feet} ft"),
        }
    }
}

/// The distance between the centres of neighbouring hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scale {
    /// A local map.
    Feet(u32),
    /// An overland map.
    Miles(u32),
}

impl Default for Scale {
    fn default() -> Self {
        Self::Feet(5)
    }
}

impl Scale {
    /// Whether hexes of this size are crossed by days of travel, and not by walking.
    pub fn is_overland(self) -> bool {
        matches!(self, Self::Miles(_))
    }

    /// The length of so many hexes.
    pub fn length(self, hexes: u32) -> Feet {
        let one = match self {
            Self::Feet(feet) => i64::from(feet),
            Self::Miles(miles) => i64::from(miles) * Feet::MILE,
        };
        Feet(one.saturating_mul(hexes.into()))
    }

    /// How many whole hexes fit in a length.
    pub fn hexes_in(self, length: Feet) -> u32 {
        let hexes = length.0.max(0) / self.length(1).0.max(1);
        u32::try_from(hexes).unwrap_or(u32::MAX)
    }
}
