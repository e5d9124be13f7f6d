//! A map's key: the numbers of its hexes, looking entries up, and what a token has found of them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Found, Site};
use crate::rules::names::did_you_mean;
use crate::rules::prelude::*;
use crate::rules::shared::Shared;

/// How people number a map's hexes: the column and then the row, as in `0412`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HexNumbers {
    /// That of the top left hex.
    pub(crate) first: Cell,
    pub(crate) digits: usize,
    /// The map or its key came with them, so that is what its GM calls hexes.
    pub(crate) are_in_use: bool,
}

impl HexNumbers {
    pub(crate) const USUAL_FIRST: Cell = Cell { col: 1, row: 1 };

    pub(crate) fn new(grid: Grid, first: Option<Cell>) -> Self {
        let (are_in_use, first) = (first.is_some(), first.unwrap_or(Self::USUAL_FIRST));
        let last = |first: i32, count: u16| first.saturating_add(i32::from(count) - 1);
        let highest = last(first.col, grid.width).max(last(first.row, grid.height));
        Self { first, digits: highest.max(10).ilog10() as usize + 1, are_in_use }
    }

    pub(crate) fn of(self, Cell { col, row }: Cell) -> String {
        let (col, row) = (col.saturating_add(self.first.col), row.saturating_add(self.first.row));
        let padded = |it: i32| format!("{it:00$}", self.digits + usize::from(it < 0));
        [padded(col), padded(row)].join(if col.min(row) < 0 { "." } else { "" })
    }

    /// What a sentence calls a hex: `0412` if the numbers are in use, and otherwise `3,11`.
    pub(crate) fn name(self, cell: Cell) -> String {
        if self.are_in_use { self.of(cell) } else { cell.to_string() }
    }

    /// The reverse of [`Self::of`].
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn cell(self, number: &str) -> Option<Cell> {
        let (col, row) = number.split_once('.').or(number.split_at_checked(number.len() / 2))?;
        let from = |half: &str, first| half.parse::<i32>().ok()?.checked_sub(first);
        Some(Cell { col: from(col, self.first.col)?, row: from(row, self.first.row)? })
    }
}

impl HexMap {
    pub(crate) fn numbers(&self) -> HexNumbers {
        HexNumbers::new(self.grid, self.numbered_from)
    }

    pub(crate) fn hex_name(&self, hex: Hex) -> String {
        self.numbers().name(self.grid.cell(hex))
    }

    pub(crate) fn site(&self, name: &Ident) -> Option<&Site> {
        self.sites.iter().find(|site| site.name == *name)
    }

    /// The place of a site among its sites.
    pub(crate) fn find_site(&self, name: &Ident) -> Result<usize, String> {
        self.sites.iter().position(|site| site.name == *name).ok_or_else(|| {
            let hint =
                did_you_mean(name.as_str(), self.sites.iter().map(|site| site.name.as_str()));
            format!("there is no site \"{name}\"{hint}")
        })
    }

    /// The places among its sites of those that have every word of a search, by hex number.
    pub(crate) fn search_key(&self, search: &str) -> Vec<usize> {
        let (search, numbers) = (search.to_lowercase(), self.numbers());
        let is_match = |site: &Site| {
            let number = numbers.of(self.grid.cell(site.hex));
            let parts =
                [&number, site.name.as_str(), site.title(), &site.text, &site.note, &site.state];
            let all = parts.join("\n").to_lowercase();
            search.split_whitespace().all(|word| all.contains(word))
        };
        let mut found = Vec::from_iter(
            (0..self.sites.len()).filter(|at| search.is_empty() || is_match(&self.sites[*at])),
        );
        found.sort_by_key(|at| <(i32, i32)>::from(self.grid.cell(self.sites[*at].hex)));
        found
    }

    /// The nearest site that has an encounter table for this hex, with that table.
    pub(crate) fn region_at(&self, hex: Hex) -> Option<(&Ident, &str)> {
        let covering = self.sites.iter().filter_map(|site| {
            let ((table, reach), distance) =
                (site.table.as_ref()?, site.hex.unsigned_distance_to(hex));
            (distance <= *reach).then_some((distance, (&site.name, table.as_str())))
        });
        covering.min_by_key(|(distance, _)| *distance).map(|(_, region)| region)
    }
}

/// The entries that a token has found, in that order.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub(crate) struct Discoveries(#[reflect(ignore)] pub(crate) Shared<Vec<Discovery>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Discovery {
    pub(crate) site: Ident,
    /// Where it truly is.
    pub(crate) hex: Hex,
    pub(crate) title: String,
    /// As it was told, so that what the GM prepares later does not reach the players.
    pub(crate) text: String,
}

impl Discovery {
    pub(crate) fn of(site: &Site, text: &str) -> Self {
        Self { site: site.name.clone(), hex: site.hex, title: site.mark().name, text: text.into() }
    }

    pub(crate) fn is_of(&self, site: &Site) -> bool {
        self.site == site.name && self.hex == site.hex
    }
}

impl Discoveries {
    /// Adds the places of a hex that every traveller has heard of, for one who starts there.
    pub(crate) fn add_home(&mut self, map: &HexMap, hex: Hex) {
        let is_open = |it: &&Site| it.known && it.is_entry() && it.how_found() == Found::Landmark;
        for site in map.sites_at(hex).filter(is_open) {
            self.0.retain(|old| old.site != site.name);
            self.0.push(Discovery::of(site, &site.text));
        }
    }

    pub(crate) fn has(&self, site: &Site) -> bool {
        self.0.iter().any(|own| own.is_of(site))
    }
}
