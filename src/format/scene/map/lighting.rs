//! A map's zones and lamps, as a scene writes them.

use super::MapBuilder;
use crate::format::prelude::*;

/// A zone: a disc, a list of hexes, or both.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::format) struct ZoneFile {
    pub(super) kind: Ident,
    pub(super) at: Option<Cell>,
    pub(super) radius: Feet,
    pub(super) hexes: Vec<Cell>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::format) struct LampFile {
    pub(super) name: Ident,
    pub(super) at: Cell,
    #[serde(default)]
    pub(super) bright: Feet,
    #[serde(default)]
    pub(super) dim: Feet,
    pub(super) duration: Option<Turns>,
}

impl MapBuilder<'_> {
    pub(super) fn lay_zones(&mut self, zones: &[ZoneFile], rules: &Ruleset) {
        let Self { map, spot, findings } = self;
        let grid = map.grid;
        let (area, mut covered) = (usize::from(grid.width) * usize::from(grid.height), 0);
        for (at, zone) in zones.iter().enumerate() {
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
            let mut cover = |hex| {
                let tile = map.tiles.get(hex);
                map.tiles.set(hex, Tile { zones: tile.zones | kind, ..tile });
            };
            if let Some(centre) = centre {
                if in_disc < area {
                    centre.range(radius).filter(|hex| grid.contains(*hex)).for_each(&mut cover);
                } else {
                    let is_near = |hex: &Hex| centre.unsigned_distance_to(*hex) <= radius;
                    grid.hexes().filter(is_near).for_each(&mut cover);
                }
            }
            let locate = |(at, &cell)| findings.accept(spot.at("hexes").at(at), grid.locate(cell));
            zone.hexes.iter().enumerate().filter_map(locate).for_each(cover);
        }
    }

    pub(super) fn place_lamps(&mut self, lamps: &[LampFile], now: Turn) {
        let Self { map, spot, findings } = self;
        if findings.accept(spot.at("lights"), Limit::LIGHTS.check(lamps.len())).is_none() {
            return;
        }
        for (at, lamp) in lamps.iter().enumerate() {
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
                let ends = lamp.duration.map(|duration| now.plus(duration));
                map.lamps.push(Lamp { name: lamp.name.clone(), hex, radiance, ends }.into());
            }
        }
    }
}
