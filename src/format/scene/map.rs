//! A map as a scene writes it: rows of symbols, and a legend.

mod lighting;
mod writing;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(super) use self::lighting::{LampFile, ZoneFile};
use super::landmarks::{LabelFile, check_sites, lay_ways, place_labels, place_sites};
use crate::{
    format::Folder,
    rules::{
        Ruleset,
        findings::{Findings, FieldPath},
        hex::{Cell, Feet, Grid, Orientation, Scale},
        light::Ambient,
        limits::Limit,
        map::{HexMap, TerrainId, Tile, Way, background::Background, landmarks::SiteDef},
        names::{self, Ident},
    },
    sim::snapshot::State,
};

const LONGEST_SIDE: usize = Limit::MAP_SIDE.max;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::format) struct MapFile {
    pub(crate) id: Ident,
    pub(crate) scale: Scale,
    pub(crate) orientation: Orientation,
    pub(crate) light: Ambient,
    pub(crate) timed: bool,
    pub(crate) background: Option<Background>,
    pub(crate) legend: BTreeMap<char, Ident>,
    pub(crate) rows: Vec<String>,
    pub(crate) zones: Vec<ZoneFile>,
    pub(crate) lights: Vec<LampFile>,
    pub(crate) roads: Vec<Vec<Cell>>,
    pub(crate) rivers: Vec<Vec<Cell>>,
    pub(crate) sites: Vec<SiteDef>,
    pub(crate) labels: Vec<LabelFile>,
    pub(crate) notes: Vec<LabelFile>,
}

/// Adds the maps of a scene or a patch to a game. None if there are too many.
pub(super) fn add_all(
    written: &[MapFile],
    game: &mut State,
    folder: &Folder,
    findings: &mut Findings,
) -> Option<()> {
    let (first, spot) = (game.maps.0.len(), |at| FieldPath::top("maps").at(at));
    findings.accept(FieldPath::top("maps"), Limit::MAPS.check(first + written.len()))?;
    for (at, written) in written.iter().enumerate() {
        let map = written.build(game, &spot(at), findings);
        if names::position(&game.maps.0, &map.id).is_some() {
            let why = format!("duplicate name \"{}\": there is already a map of that id", map.id);
            findings.error(spot(at).at("id"), why);
        }
        game.maps.0.push(map);
    }
    // A site may lead to a later map, and many maps may share one picture.
    let mut verdicts = BTreeMap::new();
    for (at, map) in game.maps.0[first..].iter().enumerate() {
        check_sites(map, game, &spot(at).at("sites"), findings);
        let Some(name) = map.background.as_ref().map(|it| &it.picture) else { continue };
        // It is only a warning: the map's terrain is drawn in its place.
        if let Some(why) = verdicts.entry(name).or_insert_with(|| folder.checked(name).err()) {
            findings.warn(spot(at).at("background").at("picture"), why);
        }
    }
    Some(())
}

impl MapFile {
    fn build(&self, game: &State, spot: &FieldPath, findings: &mut Findings) -> HexMap {
        let rules = &*game.rules;
        let mut map = HexMap {
            id: self.id.clone(),
            ambient: self.light,
            is_timed: self.timed,
            background: self.background.clone(),
            ..HexMap::default()
        };
        if self.scale.length(1) == Feet(0) {
            findings.error(spot.at("scale"), "the scale cannot be 0");
        }
        findings
            .accept(spot.at("background"), self.background.iter().try_for_each(Background::check));
        let legend = self.legend(rules, spot, findings);
        let longest = self.rows.iter().map(|row| self.symbols_in(row).count()).max().unwrap_or(0);
        // A single row that is somewhat too long is better blamed by name.
        if longest.max(self.rows.len()) > 2 * LONGEST_SIDE {
            findings.accept(spot.at("rows"), Limit::MAP_SIDE.check(longest.max(self.rows.len())));
            return map;
        }
        let rows: Vec<Vec<char>> =
            self.rows.iter().map(|row| self.symbols_in(row).collect()).collect();
        map.grid = self.grid(&rows, spot, findings);
        if map.grid.width > 0 {
            lay_terrain(&mut map, &rows, &legend, &spot.at("rows"), findings);
            self.lay_zones(&mut map, rules, spot, findings);
            self.place_lamps(&mut map, game.clock.now(), spot, findings);
            lay_ways(&mut map, Way::Road, &self.roads, &spot.at("roads"), findings);
            lay_ways(&mut map, Way::River, &self.rivers, &spot.at("rivers"), findings);
            place_sites(&mut map, &self.sites, &spot.at("sites"), findings);
            map.labels = place_labels(map.grid, &self.labels, &spot.at("labels"), findings);
            map.notes = place_labels(map.grid, &self.notes, &spot.at("notes"), findings);
        }
        map
    }

    /// With no legend, `.` is floor and `#` is wall. A symbol for unknown terrain maps to None.
    fn legend(
        &self,
        rules: &Ruleset,
        spot: &FieldPath,
        findings: &mut Findings,
    ) -> BTreeMap<char, Option<TerrainId>> {
        let usual = BTreeMap::from([('.', "floor".into()), ('#', "wall".into())]);
        let legend = if self.legend.is_empty() { &usual } else { &self.legend };
        legend
            .iter()
            .map(|(symbol, name)| {
                (*symbol, findings.accept(spot.at("legend").at(symbol), rules.terrain_id(name)))
            })
            .collect()
    }

    /// Spaces between symbols are for the eye, unless the legend gives them a meaning.
    fn symbols_in(&self, row: &str) -> impl Iterator<Item = char> {
        row.chars().filter(|symbol| !symbol.is_whitespace() || self.legend.contains_key(symbol))
    }

    fn grid(&self, rows: &[Vec<char>], spot: &FieldPath, findings: &mut Findings) -> Grid {
        // The commonest length is the width, so that the odd row is blamed even if it is the first.
        let mut counts = BTreeMap::<usize, usize>::new();
        rows.iter().for_each(|row| *counts.entry(row.len()).or_default() += 1);
        let commonest = rows.iter().rev().map(Vec::len).max_by_key(|length| counts[length]);
        let (width, height) = (commonest.unwrap_or(0), rows.len());
        if width == 0 {
            findings.error(spot.at("rows"), "the map has no hexes");
        } else if width.max(height) > LONGEST_SIDE {
            findings.error(
                spot.at("rows"),
                format!("the map is {width} by {height}, and a side can be {LONGEST_SIDE} at most"),
            );
        } else {
            for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.len() != width) {
                findings.error(
                    spot.at("rows").at(at),
                    format!("row {at} has {} hexes, where others have {width}", row.len()),
                );
            }
            return Grid {
                width: width as u16,
                height: height as u16,
                orientation: self.orientation,
                scale: self.scale,
            };
        }
        Grid::default()
    }
}

fn lay_terrain(
    map: &mut HexMap,
    rows: &[Vec<char>],
    legend: &BTreeMap<char, Option<TerrainId>>,
    spot: &FieldPath,
    findings: &mut Findings,
) {
    let meanings: Vec<(char, Option<TerrainId>)> = legend.clone().into_iter().collect();
    let meaning =
        |symbol: &char| Some(meanings[meanings.binary_search_by_key(symbol, |it| it.0).ok()?].1);
    for (row, symbols) in rows.iter().enumerate() {
        let mut unknown = BTreeSet::new();
        let is_new =
            |(_, symbol): &(usize, &char)| meaning(symbol).is_none() && unknown.insert(**symbol);
        for (col, symbol) in symbols.iter().enumerate().filter(is_new) {
            let known = legend.keys().map(|symbol| format!("'{symbol}'")).join(" ");
            let why = format!("unknown symbol '{symbol}' at {col},{row}; the legend has {known}");
            findings.error(spot.at(row), why);
        }
    }
    let grid = map.grid;
    let terrain = |hex| {
        let Cell { col, row } = Some(grid.cell(hex)).filter(|cell| grid.holds(*cell, 0))?;
        meaning(rows[row as usize].get(col as usize)?)?
    };
    let tile = |hex| Tile { terrain: terrain(hex).unwrap_or_default(), ..Tile::default() };
    map.tiles.fill(grid.bounds(), tile);
}
