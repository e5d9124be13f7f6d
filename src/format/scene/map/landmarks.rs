//! A map's roads, rivers, sites, rumours, bands and labels, as a scene writes them.

use std::collections::{BTreeMap, BTreeSet};

use super::MapBuilder;
use crate::format::prelude::*;
use crate::rules::map::band::Band;
use crate::rules::map::settlement::Rumour;
use crate::rules::map::{Label, Site};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::format) struct LabelFile {
    pub(crate) text: String,
    pub(crate) at: Cell,
}

impl MapBuilder<'_> {
    /// Each way runs straight from one of its positions to the next, and may end a hex off the map.
    pub(super) fn lay_ways(&mut self, way: Way, field: &str, lines: &[Vec<Cell>]) {
        let Self { map, spot, findings } = self;
        let (grid, spot, mut length) = (map.grid, spot.at(field), 0);
        for (at, line) in lines.iter().enumerate() {
            let spot = spot.at(at);
            if line.len() < 2 {
                findings.error(spot.clone(), "it needs two positions at least");
            }
            let locate = |(at, cell): (usize, &Cell)| {
                if !grid.holds(*cell, 1) {
                    return findings.accept(spot.at(at), grid.locate(*cell));
                }
                Some(grid.unbounded(*cell))
            };
            let corners: Vec<Hex> = line.iter().enumerate().filter_map(locate).collect();
            for pair in corners.windows(2) {
                length += pair[0].unsigned_distance_to(pair[1]) as usize;
                if findings.accept(spot.clone(), Limit::WAY_HEXES.check(length)).is_none() {
                    return;
                }
                map.link_line(way, pair[0], pair[1]);
            }
        }
    }

    pub(super) fn place_sites(&mut self, sites: &[SiteDef]) {
        let Self { map, spot, findings } = self;
        let spot = spot.at("sites");
        if findings.accept(spot.clone(), Limit::SITES.check(sites.len())).is_none() {
            return;
        }
        let mut names = BTreeSet::new();
        for (at, site) in sites.iter().enumerate() {
            let spot = spot.at(at);
            if !names.insert(site.name.key()) {
                findings.error(spot.at("name"), format!("duplicate name \"{}\"", site.name));
            }
            if let Some(hex) = findings.accept(spot.at("at"), map.grid.locate(site.at)) {
                map.sites.push(site.placed_on(hex));
            }
        }
    }

    /// A rumour that points at nothing is only a warning, as it is then a false one.
    pub(super) fn spread_rumours(&mut self, rumours: &[Rumour]) {
        let Self { map, spot, findings } = self;
        let (spot, mut names) = (spot.at("rumours"), BTreeSet::new());
        if findings.accept(spot.clone(), Limit::RUMOURS.check(rumours.len())).is_none() {
            return;
        }
        let sites = BTreeSet::from_iter(map.sites.iter().map(|site| site.name.key()));
        for (at, rumour) in rumours.iter().enumerate() {
            let spot = spot.at(at);
            if rumour.name.is_empty() || !names.insert(rumour.name.key()) {
                findings.error(
                    spot.at("name"),
                    format!("the name \"{}\" is blank, or is another rumour's", rumour.name),
                );
            }
            for (field, name) in [("about", &rumour.about), ("heard_in", &rumour.heard_in)] {
                if let Some(name) = name.as_ref().filter(|name| !sites.contains(&name.key())) {
                    findings.warn(spot.at(field), format!("there is no site \"{name}\""));
                }
            }
            if let Some(Err(why)) = rumour.mark.map(|cell| map.grid.locate(cell)) {
                findings.warn(spot.at("mark"), format!("it marks nothing: {why}"));
            }
        }
        map.rumours = rumours.to_vec().into();
    }

    pub(super) fn place_bands(&mut self, bands: &[Band], rules: &Ruleset) {
        let Self { map, spot, findings } = self;
        let (spot, mut names) = (spot.at("bands"), BTreeSet::new());
        if findings.accept(spot.clone(), Limit::BANDS.check(bands.len())).is_none() {
            return;
        }
        for (at, band) in bands.iter().enumerate() {
            let spot = spot.at(at);
            if band.name.is_empty() || !names.insert(band.name.key()) {
                findings.error(
                    spot.at("name"),
                    format!("the name \"{}\" is blank, or is another band's", band.name),
                );
            }
            band.check(map.grid, &spot, findings);
            if let Some(Err(why)) = band.speed.as_ref().map(|speed| rules.travel.speed(speed)) {
                findings.warn(spot.at("speed"), format!("{why}, so it walks"));
            }
        }
        map.bands = bands.to_vec().into();
    }

    pub(super) fn place_labels(&mut self, field: &str, labels: &[LabelFile]) -> Vec<Label> {
        let placed = labels.iter().enumerate().filter_map(|(at, label)| {
            let spot = self.spot.at(field).at(at).at("at");
            let hex = self.findings.accept(spot, self.map.grid.locate(label.at))?;
            Some(Label { text: label.text.clone(), hex })
        });
        placed.collect()
    }
}

/// Checks what a site refers to, once the game has all its maps.
pub(in crate::format::scene) fn check_site(
    site: &Site,
    grid: Grid,
    game: &State,
    spot: &FieldPath,
    findings: &mut Findings,
) {
    for stack in &site.loot {
        findings.accept(spot.at("loot"), game.rules.item(&stack.item));
    }
    let prices = site.settlement.iter().flat_map(|town| town.prices.iter().flatten());
    for why in prices.filter_map(|(item, _)| game.rules.item(item).err()) {
        findings.warn(spot.at("settlement"), format!("{why}, so it is not for sale"));
    }
    if let Some(Err(why)) = site.table.as_ref().map(|(table, _)| game.rules.travel.table(table)) {
        findings.warn(spot.at("table"), format!("{why}, so the terrain's own is rolled"));
    }
    for (at, why) in
        site.links.iter().enumerate().filter_map(|(at, it)| Some((at, grid.locate(*it).err()?)))
    {
        findings.warn(spot.at("links").at(at), format!("the link leads nowhere: {why}"));
    }
    let Some((name, entrance)) = &site.inside else { return };
    let inside = names::find(&game.maps.0, "map", name).and_then(|inside| {
        if inside.grid.scale.is_overland() {
            return Err(format!("the map \"{name}\" is overland, and a site's must be local"));
        }
        inside.grid.locate(*entrance)
    });
    findings.accept(spot.at("inside"), inside);
}

impl LabelFile {
    pub(super) fn of(label: &Label, grid: Grid) -> Self {
        Self { text: label.text.clone(), at: grid.cell(label.hex) }
    }
}

/// A map's roads or rivers as lines from bend to bend, which between them have each step once.
pub(super) fn lines_of(map: &HexMap, way: Way) -> Vec<Vec<Cell>> {
    let mut steps = BTreeMap::<[i32; 2], BTreeSet<[i32; 2]>>::new();
    for (hex, tile) in map.tiles.those(|tile| !tile.links(way).is_empty()) {
        for step in tile.links(way).steps() {
            steps.entry(hex.to_array()).or_default().insert(step.to_array());
            steps.entry((hex + step).to_array()).or_default().insert((-step).to_array());
        }
    }
    // Loose ends come first, so that no line starts in the middle of another.
    let mut starts: Vec<_> = steps.keys().copied().collect();
    starts.sort_by_key(|start| steps[start].len() != 1);
    let mut lines = Vec::new();
    for start in starts {
        while !steps[&start].is_empty() {
            let (mut line, mut hex, mut heading) = (Vec::new(), Hex::from(start), Hex::ZERO);
            while let Some(step) = steps.get_mut(&hex.to_array()).and_then(|own| {
                own.take(&heading.to_array()).or_else(|| own.pop_first()).map(Hex::from)
            }) {
                line.extend((step != heading).then(|| map.grid.cell(hex)));
                (hex, heading) = (hex + step, step);
                steps.entry(hex.to_array()).or_default().remove(&(-step).to_array());
            }
            line.push(map.grid.cell(hex));
            lines.push(line);
        }
    }
    lines
}
