//! Turns a map back into rows of symbols, and lists.

use std::collections::BTreeMap;

use super::{LampFile, MapFile, ZoneFile};
use crate::{
    format::scene::landmarks::{LabelFile, lines_of},
    rules::{
        Ruleset,
        hex::Cell,
        map::{HexMap, Lamp, Way, Zone, ZoneSet, landmarks::SiteDef},
        names::Ident,
    },
    sim::snapshot::State,
};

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

impl MapFile {
    /// It keeps the symbols of its namesake among the `earlier`.
    pub(in crate::format::scene) fn of(map: &HexMap, state: &State, earlier: &[Self]) -> Self {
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
            background: map.background.clone(),
            legend,
            rows,
            zones: state.rules.zones.iter().filter_map(|it| zone(map, it, &state.rules)).collect(),
            lights: map.lamps.iter().map(|it| lamp(it)).collect(),
            roads: lines_of(map, Way::Road),
            rivers: lines_of(map, Way::River),
            sites: map.sites.iter().map(|site| SiteDef::of(site, grid)).collect(),
            labels: map.labels.iter().map(|label| LabelFile::of(label, grid)).collect(),
            notes: map.notes.iter().map(|note| LabelFile::of(note, grid)).collect(),
        }
    }
}

fn zone(map: &HexMap, zone: &Zone, rules: &Ruleset) -> Option<ZoneFile> {
    let kind = rules.zone_set(&zone.id).ok()?;
    let covered = map.tiles.iter().filter(|(_, tile)| tile.zones & kind != ZoneSet::NONE);
    let mut hexes: Vec<Cell> = covered.map(|(hex, _)| map.grid.cell(hex)).collect();
    hexes.sort_by_key(|cell| (cell.row, cell.col));
    (!hexes.is_empty()).then(|| ZoneFile { kind: zone.id.clone(), hexes, ..ZoneFile::default() })
}

type Legend = BTreeMap<char, Ident>;

fn rows(map: &HexMap, rules: &Ruleset, earlier: Option<&MapFile>) -> (Legend, Vec<String>) {
    let mut legend = earlier.map(|earlier| earlier.legend.clone()).unwrap_or_default();
    legend.retain(|_, terrain| rules.terrain_id(terrain).is_ok());
    let is_spaced = match earlier.and_then(|earlier| earlier.rows.first()) {
        Some(row) => row.contains(' ') && !legend.contains_key(&' '),
        None => map.grid.width <= WIDEST_SPACED,
    };
    let mut symbols = vec![None; rules.terrain.len()];
    let mut rows = vec![String::new(); map.grid.height.into()];
    for hex in map.grid.hexes() {
        let (cell, terrain) = (map.grid.cell(hex), map.tiles.get(hex).terrain.position());
        let known = terrain.and_then(|at| symbols.get_mut(at).zip(rules.terrain.get(at)));
        let symbol = known.map(|(it, own)| *it.get_or_insert_with(|| symbol(&own.id, &mut legend)));
        let space = (is_spaced && cell.col > 0).then_some(' ');
        rows[cell.row as usize].extend(space.into_iter().chain(symbol));
    }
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
