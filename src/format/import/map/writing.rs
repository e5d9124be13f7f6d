//! States imported maps as the fields of a scene patch, and finds where a party can walk furthest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::{At, RawMap, holds};
use crate::format::import::{DATA, Namer, Remarks, Staging};
use crate::format::patch::ScenePatch;
use crate::format::prelude::*;
use crate::format::scene::{LabelFile, MapFile};
use crate::rules::map::Found;

/// Adds each file's maps under that file's title.
pub(in crate::format::import) fn add_to<'a>(
    patch: &mut ScenePatch,
    files: impl Iterator<Item = (&'a str, &'a [RawMap])>,
    game: &State,
    staging: Staging,
) {
    let mut ids = Namer::avoiding(game.maps.0.iter().map(|map| map.id.as_str()));
    let (mut sites, mut has_holes) = (Namer::default(), false);
    for (title, levels) in files {
        let is_first = patch.maps.is_empty() && game.maps.0.is_empty();
        let title = if is_first || Ident::from(title).is_empty() { "overland" } else { title };
        for (level, raw) in (1..).zip(levels) {
            let id = if level == 1 { one_line(title) } else { format!("level {level}") };
            let id = Ident::from(ids.unique(&id));
            patch.maps.push(raw.written(id, staging.miles, &mut sites));
            has_holes |= raw.hexes.len() < raw.area();
        }
    }
    if has_holes && game.rules.terrain_id(&DATA.void.terrain.id).is_err() {
        add_void(patch, &game.rules);
    }
}

fn add_void(patch: &mut ScenePatch, rules: &Ruleset) {
    // It is never rolled, but every terrain has to name a table.
    let table = rules.travel.tables.first().map(|table| table.id.clone()).unwrap_or_default();
    patch.terrain.push(DATA.void.terrain.clone());
    patch.travel.get_or_insert_default().terrain.push(Land { table, ..DATA.void.land.clone() });
}

pub(in crate::format::import) fn cell([col, row]: At) -> Cell {
    Cell { col, row }
}

impl RawMap {
    /// The sites that it names for the players, with no more than their names and places.
    pub(in crate::format::import) fn named_sites(&self) -> Vec<SiteDef> {
        let named = self.sites.iter().filter(|site| !site.is_unnamed && !site.is_secret);
        named
            .map(|it| SiteDef {
                title: Some(it.name.clone()),
                at: cell(it.at),
                ..SiteDef::default()
            })
            .collect()
    }

    fn written(&self, id: Ident, miles: u32, site_names: &mut Namer) -> MapFile {
        let (legend, rows) = self.rows();
        let ways = |kind| {
            let ways = self.ways.iter().filter(|(way, _)| *way == kind);
            ways.map(|(_, points)| points.iter().copied().map(cell).collect()).collect()
        };
        // A note on a site's hex is that site's.
        let mut notes = self.notes.clone();
        let sites = self.sites.iter().map(|site| {
            let name = one_line(&site.name).chars().take(Limit::NAME.max / 5).collect::<String>();
            let name = if essence(&name).is_empty() { "Site" } else { &name };
            let of_hex = one_line(&notes.remove(&site.at).unwrap_or_default());
            SiteDef {
                name: site_names.unique(name).into(),
                at: cell(site.at),
                icon: site.icon.map(String::from),
                seen_from: site.icon.filter(|_| !site.is_secret).map(|_| 1),
                found: site
                    .is_secret
                    .then_some(Found::Secret)
                    .or(site.is_keyed.then_some(Found::Landmark)),
                note: format!("{}\n\n{of_hex}", site.note).trim().into(),
                ..SiteDef::default()
            }
        });
        let label = |(at, text): (At, String)| LabelFile { text: one_line(&text), at: cell(at) };
        MapFile {
            id,
            scale: Scale::Miles(miles),
            orientation: self.orientation,
            light: Ambient::Daylight,
            numbered_from: self.numbered_from,
            legend,
            rows,
            rivers: ways(Way::River),
            roads: ways(Way::Road),
            sites: sites.collect(),
            labels: self.labels.iter().cloned().map(label).collect(),
            notes: notes.into_iter().map(label).collect(),
            ..MapFile::default()
        }
    }

    /// With their legend, in which each terrain has the next letter.
    fn rows(&self) -> (BTreeMap<char, Ident>, Vec<String>) {
        let mut letters = ('a'..).filter(|letter| letter.is_alphabetic());
        let mut symbols = BTreeMap::new();
        let mut symbol = |at| {
            let terrain = self.terrain_at(at).unwrap_or(DATA.void.terrain.id.as_str());
            *symbols.entry(terrain).or_insert_with(|| letters.next().unwrap_or('?'))
        };
        let [width, height] = self.size;
        let rows = (0..height).map(|row| (0..width).map(|col| symbol([col, row])).collect());
        let rows = rows.collect();
        (symbols.into_iter().map(|(terrain, symbol)| (symbol, terrain.into())).collect(), rows)
    }

    /// Starts the party in the largest part, and warns of the hexes and sites outside that.
    pub(super) fn choose_start(&mut self, rules: &Ruleset, remarks: &mut Remarks) {
        let mut parts = self.walkable_parts(rules).into_iter();
        let Some(main) = parts.next() else {
            self.start = self.nearest_the_middle(self.hexes.keys().copied()).unwrap_or_default();
            return remarks.warn("no hex of the map can be entered on foot");
        };
        let (near, far): (Vec<_>, Vec<_>) = self
            .sites
            .iter()
            .filter(|site| !site.is_secret)
            .partition(|site| main.binary_search(&site.at).is_ok());
        let homes = near.iter().filter(|it| DATA.homes.iter().any(|icon| it.icon == Some(icon)));
        let at_home = self.nearest_the_middle(homes.map(|site| site.at));
        let at_site = at_home.or_else(|| self.nearest_the_middle(near.iter().map(|site| site.at)));
        self.start = at_site.or_else(|| self.nearest_the_middle(main)).unwrap_or_default();

        let hexes = parts.map(|part| {
            format!("{} at {}", counted(part.len(), "hex", "hexes"), cell(part[part.len() / 2]))
        });
        let cut_off: Vec<_> =
            far.iter().map(|it| format!("\"{}\"", it.name)).chain(hexes).collect();
        if !cut_off.is_empty() {
            let cut_off = some_of(cut_off);
            remarks.warn(format!("cut off from the rest of the map, on foot: {cut_off}"));
        }
    }

    fn nearest_the_middle(&self, hexes: impl IntoIterator<Item = At>) -> Option<At> {
        let [width, height] = self.size;
        let distance = |[col, row]: &At| (2 * col - width).abs() + (2 * row - height).abs();
        hexes.into_iter().min_by_key(distance)
    }

    /// The hexes of each, sorted. The largest part comes first.
    fn walkable_parts(&self, rules: &Ruleset) -> Vec<Vec<At>> {
        let mut unvisited = self.walkable(rules);
        let mut visit =
            |at: &At| holds(self.size, *at, 0) && std::mem::take(&mut unvisited[self.index(*at)]);
        let mut parts = Vec::new();
        for first in self.hexes.keys() {
            let mut part = Vec::from_iter(visit(first).then_some(*first));
            let mut next = 0;
            while let Some(&at) = part.get(next) {
                let neighbours = self.hex(at).all_neighbors().map(|hex| self.at(hex));
                part.extend(neighbours.into_iter().filter(&mut visit));
                next += 1;
            }
            part.sort_unstable();
            parts.extend(Some(part).filter(|part| !part.is_empty()));
        }
        parts.sort_by_key(|part| Reverse(part.len()));
        parts
    }

    /// By [`Self::index`]. A road crosses any terrain.
    fn walkable(&self, rules: &Ruleset) -> Vec<bool> {
        let walk = rules.travel.speed(Travel::DEFAULT_SPEED).ok();
        let open = rules.terrain.iter().filter(|terrain| {
            let land = rules.land_called(terrain).filter(|_| !terrain.solid);
            land.is_some_and(|land| walk.is_none_or(|walk| land.admits(walk)))
        });
        let open: HashSet<&str> = open.map(|terrain| terrain.id.as_str()).collect();
        let is_open = |at: &At| self.terrain_at(*at).is_some_and(|name| open.contains(name));
        let roads = self.ways.iter().filter(|(way, _)| *way == Way::Road);
        let paved = roads.flat_map(|(_, points)| self.steps_along(points));
        let mut walkable = vec![false; self.area()];
        for at in self.hexes.keys().copied().filter(is_open).chain(paved) {
            if holds(self.size, at, 0) {
                walkable[self.index(at)] = true;
            }
        }
        walkable
    }

    fn index(&self, [col, row]: At) -> usize {
        row as usize * self.size[0] as usize + col as usize
    }
}
