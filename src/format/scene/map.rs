//! A map as a scene has it, read and written: rows of symbols, and a legend.

mod landmarks;
mod lighting;

use std::collections::{BTreeMap, BTreeSet};

pub(in crate::format) use landmarks::LabelFile;
pub(super) use landmarks::check_site;
use landmarks::lines_of;
pub(super) use lighting::{LampFile, ZoneFile};

use crate::format::prelude::*;
use crate::rules::map::background::Background;
use crate::rules::map::band::{Band, Underway};
use crate::rules::map::settlement::Rumour;

const LONGEST_SIDE: usize = Limit::MAP_SIDE.max;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::format) struct MapFile {
    pub(crate) id: Ident,
    pub(crate) scale: Scale,
    pub(crate) orientation: Orientation,
    pub(crate) light: Ambient,
    pub(crate) timed: bool,
    pub(crate) climate: String,
    pub(crate) generated: bool,
    pub(crate) numbered_from: Option<Cell>,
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
    pub(crate) rumours: Vec<Rumour>,
    pub(crate) bands: Vec<Band>,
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
        for (number, site) in map.sites.iter().enumerate() {
            check_site(site, map.grid, game, &spot(at).at("sites").at(number), findings);
        }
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
            climate: self.climate.clone(),
            is_generated: self.generated,
            numbered_from: self.numbered_from,
            background: self.background.clone(),
            ..HexMap::default()
        };
        if self.scale.length(1) == Feet(0) {
            findings.error(spot.at("scale"), "the scale cannot be 0");
        }
        if let Some(background) = &self.background {
            findings.accept(spot.at("background"), background.check());
        }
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
            let mut builder = MapBuilder { map: &mut map, spot, findings };
            builder.lay_terrain(&rows, &legend);
            builder.lay_zones(&self.zones, rules);
            builder.place_lamps(&self.lights, game.clock.now());
            builder.lay_ways(Way::Road, "roads", &self.roads);
            builder.lay_ways(Way::River, "rivers", &self.rivers);
            builder.place_sites(&self.sites);
            builder.spread_rumours(&self.rumours);
            builder.place_bands(&self.bands, rules);
            builder.map.labels = builder.place_labels("labels", &self.labels);
            builder.map.notes = builder.place_labels("notes", &self.notes);
        }
        map
    }

    /// With no legend, `.` is floor and `#` is wall. A symbol for unknown terrain maps to None.
    fn legend(&self, rules: &Ruleset, spot: &FieldPath, findings: &mut Findings) -> Meanings {
        let usual = BTreeMap::from([('.', "floor".into()), ('#', "wall".into())]);
        let legend = if self.legend.is_empty() { &usual } else { &self.legend };
        let meaning = |(symbol, name): (&char, _)| {
            (*symbol, findings.accept(spot.at("legend").at(symbol), rules.terrain_id(name)))
        };
        legend.iter().map(meaning).collect()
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
            let why =
                format!("the map is {width} by {height}, and a side can be {LONGEST_SIDE} at most");
            findings.error(spot.at("rows"), why);
        } else {
            for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.len() != width) {
                let why = format!("row {at} has {} hexes, where others have {width}", row.len());
                findings.error(spot.at("rows").at(at), why);
            }
            let Self { orientation, scale, .. } = *self;
            return Grid { width: width as u16, height: height as u16, orientation, scale };
        }
        Grid::default()
    }

    /// It keeps the symbols of its namesake among the `earlier`.
    pub(super) fn of(map: &HexMap, state: &State, earlier: &[Self]) -> Self {
        let (grid, now) = (map.grid, state.clock.now());
        let (legend, rows) = rows(map, &state.rules, earlier.iter().find(|it| it.id == map.id));
        let lamp = |lamp: &Lamp| LampFile {
            name: lamp.name.clone(),
            at: grid.cell(lamp.hex),
            bright: lamp.radiance.bright,
            dim: lamp.radiance.dim,
            duration: lamp.ends.map(|end| end.since(now)),
        };
        Self {
            id: map.id.clone(),
            scale: grid.scale,
            orientation: grid.orientation,
            light: map.ambient,
            timed: map.is_timed,
            climate: map.climate.clone(),
            generated: map.is_generated,
            numbered_from: map.numbered_from,
            background: map.background.clone(),
            legend,
            rows,
            zones: ZoneFile::all_of(map, &state.rules),
            lights: map.lamps.iter().map(|it| lamp(it)).collect(),
            roads: lines_of(map, Way::Road),
            rivers: lines_of(map, Way::River),
            sites: map.sites.iter().map(|site| SiteDef::of(site, grid)).collect(),
            rumours: map.rumours.to_vec(),
            bands: map
                .bands
                .iter()
                .map(|band| Band { underway: Underway::default(), ..band.clone() })
                .collect(),
            labels: map.labels.iter().map(|label| LabelFile::of(label, grid)).collect(),
            notes: map.notes.iter().map(|note| LabelFile::of(note, grid)).collect(),
        }
    }
}

/// The symbols of a legend, in order, with the terrain of each.
type Meanings = Vec<(char, Option<TerrainId>)>;

/// A map that has its grid and is being filled, and where its faults go.
struct MapBuilder<'a> {
    map: &'a mut HexMap,
    spot: &'a FieldPath,
    findings: &'a mut Findings,
}

impl MapBuilder<'_> {
    fn lay_terrain(&mut self, rows: &[Vec<char>], legend: &Meanings) {
        let meaning =
            |symbol: &char| Some(legend[legend.binary_search_by_key(symbol, |it| it.0).ok()?].1);
        for (row, symbols) in rows.iter().enumerate() {
            let mut unknown = BTreeSet::new();
            let is_new = |(_, symbol): &(usize, &char)| {
                meaning(symbol).is_none() && unknown.insert(**symbol)
            };
            for (col, symbol) in symbols.iter().enumerate().filter(is_new) {
                let known = legend.iter().map(|(symbol, _)| format!("'{symbol}'")).join(" ");
                let why =
                    format!("unknown symbol '{symbol}' at {col},{row}; the legend has {known}");
                self.findings.error(self.spot.at("rows").at(row), why);
            }
        }
        let grid = self.map.grid;
        let terrain = |hex| {
            let Cell { col, row } = Some(grid.cell(hex)).filter(|cell| grid.holds(*cell, 0))?;
            meaning(rows[row as usize].get(col as usize)?)?
        };
        let tile = |hex| Tile { terrain: terrain(hex).unwrap_or_default(), ..Tile::default() };
        self.map.tiles.fill(grid.bounds(), tile);
    }
}

/// As in the built-in scenes. Other terrain gets a letter of its name.
const SYMBOLS: [(char, &[&str]); 17] = [
    ('.', &["floor", "coast"]),
    (',', &["grass", "grassland"]),
    ('#', &["wall", "void"]),
    ('~', &["sea", "shallows"]),
    ('o', &["lake", "pillar"]),
    ('*', &["thicket", "arctic"]),
    ('_', &["hall"]),
    (':', &["path"]),
    ('%', &["stones"]),
    ('+', &["door"]),
    ('/', &["open door"]),
    ('L', &["locked door"]),
    ('S', &["secret door"]),
    ('T', &["tree"]),
    ('J', &["jungle"]),
    ('M', &["mountains"]),
    ('A', &["peaks"]),
];

/// A wider map is written with no spaces between its symbols.
const WIDEST_SPACED: u16 = 60;

type Legend = BTreeMap<char, Ident>;

fn rows(map: &HexMap, rules: &Ruleset, earlier: Option<&MapFile>) -> (Legend, Vec<String>) {
    let mut legend = earlier.map(|earlier| earlier.legend.clone()).unwrap_or_default();
    legend.retain(|_, terrain| rules.terrain_id(terrain).is_ok());
    let is_spaced = match earlier.and_then(|earlier| earlier.rows.first()) {
        Some(row) => row.contains(' ') && !legend.contains_key(&' '),
        None => map.grid.width <= WIDEST_SPACED,
    };
    let width = usize::from(map.grid.width).max(1);
    let mut terrain = vec![TerrainId::default(); width * usize::from(map.grid.height)];
    map.tiles.those(|tile| tile.is_known()).for_each(|(hex, tile)| {
        if let Some(at) = map.grid.number(hex) {
            terrain[at] = tile.terrain;
        }
    });
    let mut symbols = vec![None; rules.terrain.len()];
    let mut row_of = |terrain: &[TerrainId]| {
        let mut row = String::with_capacity(2 * width);
        for (col, terrain) in terrain.iter().enumerate() {
            if is_spaced && col > 0 {
                row.push(' ');
            }
            if let Some(at) = terrain.position().filter(|at| *at < symbols.len()) {
                row.push(
                    *symbols[at].get_or_insert_with(|| symbol(&rules.terrain[at].id, &mut legend)),
                );
            }
        }
        row
    };
    let rows = terrain.chunks(width).map(&mut row_of).collect();
    (legend, rows)
}

fn symbol(terrain: &Ident, legend: &mut Legend) -> char {
    if let Some((symbol, _)) = legend.iter().find(|(_, own)| *own == terrain) {
        return *symbol;
    }
    let usual = SYMBOLS.iter().filter(|(_, names)| names.iter().any(|it| *terrain == (*it).into()));
    let letters = terrain.as_str().chars().chain('a'..='z').chain('0'..);
    let is_spare = |it: &char| it.is_alphanumeric() && SYMBOLS.iter().all(|(own, _)| own != it);
    let mut symbols = usual.map(|(symbol, _)| *symbol).chain(letters.filter(is_spare));
    let symbol = symbols.find(|symbol| !legend.contains_key(symbol)).unwrap_or('?');
    legend.insert(symbol, terrain.clone());
    symbol
}
