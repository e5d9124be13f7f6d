//! A map as a scene writes it: rows of symbols, and a legend.

mod writing;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::landmarks::{LabelFile, SiteFile, lay_ways, place_labels, place_sites};
use crate::rules::{
    Ruleset,
    findings::{Findings, Spot},
    hex::{Cell, Feet, Grid, Hex, Orientation, Scale},
    light::{Ambient, Radiance},
    limits::Limit,
    map::{HexMap, Lamp, TerrainId, Tile, Way, background::Background},
    names::Ident,
    time::{Turn, Turns},
};

const LONGEST_SIDE: usize = Limit::MAP_SIDE.most;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MapFile {
    id: Ident,
    scale: Scale,
    orientation: Orientation,
    light: Ambient,
    timed: bool,
    background: Option<Background>,
    legend: BTreeMap<char, Ident>,
    rows: Vec<String>,
    zones: Vec<ZoneFile>,
    lights: Vec<LampFile>,
    roads: Vec<Vec<Cell>>,
    rivers: Vec<Vec<Cell>>,
    sites: Vec<SiteFile>,
    labels: Vec<LabelFile>,
    notes: Vec<LabelFile>,
}

/// A zone: a disc, a list of hexes, or both.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ZoneFile {
    kind: Ident,
    at: Option<Cell>,
    radius: Feet,
    hexes: Vec<Cell>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LampFile {
    name: Ident,
    at: Cell,
    #[serde(default)]
    bright: Feet,
    #[serde(default)]
    dim: Feet,
    duration: Option<Turns>,
}

impl MapFile {
    pub(super) fn build(&self, rules: &Ruleset, spot: &Spot, findings: &mut Findings) -> HexMap {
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
            self.place_lamps(&mut map, spot, findings);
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
        spot: &Spot,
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

    fn grid(&self, rows: &[Vec<char>], spot: &Spot, findings: &mut Findings) -> Grid {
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

    fn lay_zones(&self, map: &mut HexMap, rules: &Ruleset, spot: &Spot, findings: &mut Findings) {
        let grid = map.grid;
        let (area, mut covered) = (usize::from(grid.width) * usize::from(grid.height), 0);
        for (at, zone) in self.zones.iter().enumerate() {
            let spot = spot.at("zones").at(at);
            let kind =
                findings.accept(spot.at("kind"), rules.zone_set(&zone.kind)).unwrap_or_default();
            if zone.at.is_none() && zone.hexes.is_empty() {
                findings.error(spot.clone(), "the zone needs at, or a list of hexes");
            }
            let centre = zone.at.and_then(|cell| findings.accept(spot.at("at"), grid.locate(cell)));
            let radius = grid.scale.hexes_in(zone.radius).min(grid.span());
            let in_disc = Hex::range_count(radius) as usize;
            covered += in_disc.min(area);
            if findings.accept(spot.clone(), Limit::ZONE_HEXES.check(covered)).is_none() {
                return;
            }
            let disc: Box<dyn Iterator<Item = Hex>> = match centre {
                None => Box::new(std::iter::empty()),
                Some(centre) if in_disc < area => {
                    Box::new(centre.range(radius).filter(|hex| grid.contains(*hex)))
                }
                Some(centre) => Box::new(
                    grid.hexes().filter(move |hex| centre.unsigned_distance_to(*hex) <= radius),
                ),
            };
            let listed = zone.hexes.iter().enumerate().filter_map(|(at, cell)| {
                findings.accept(spot.at("hexes").at(at), grid.locate(*cell))
            });
            for hex in disc.chain(listed) {
                let tile = map.tiles.get(hex);
                map.tiles.set(hex, Tile { zones: tile.zones | kind, ..tile });
            }
        }
    }

    fn place_lamps(&self, map: &mut HexMap, spot: &Spot, findings: &mut Findings) {
        if findings.accept(spot.at("lights"), Limit::LIGHTS.check(self.lights.len())).is_none() {
            return;
        }
        for (at, lamp) in self.lights.iter().enumerate() {
            let spot = spot.at("lights").at(at);
            if map.lamps.iter().any(|other| other.name == lamp.name) {
                findings.error(spot.at("name"), format!("duplicate name \"{}\"", lamp.name));
            }
            if lamp.duration.is_some_and(|duration| duration < Turns::ONE) {
                findings.error(spot.at("duration"), "a duration is at least 1 turn");
            }
            let radiance = Radiance { bright: lamp.bright, dim: lamp.dim };
            if radiance.reach() <= Feet(0) {
                findings.error(spot.clone(), "the light needs a bright or a dim radius, in feet");
            }
            if let Some(hex) = findings.accept(spot.at("at"), map.grid.locate(lamp.at)) {
                let ends = lamp.duration.map(|duration| Turn(0).plus(duration));
                map.lamps.push(Lamp { name: lamp.name.clone(), hex, radiance, ends });
            }
        }
    }
}

fn lay_terrain(
    map: &mut HexMap,
    rows: &[Vec<char>],
    legend: &BTreeMap<char, Option<TerrainId>>,
    spot: &Spot,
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
            let known: Vec<String> = legend.keys().map(|symbol| format!("'{symbol}'")).collect();
            findings.error(
                spot.at(row),
                format!(
                    "unknown symbol '{symbol}' at {col},{row}; the legend has {}",
                    known.join(" ")
                ),
            );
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
