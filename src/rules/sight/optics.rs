//! What one map does to sight: where lines are blocked and how each hex is lit.
//!
//! It is a flat array derived from the map, because sight reads hexes by the thousand.

use super::{Sense, Senses};
use crate::rules::{
    hex::{Chunks, Feet, Grid, Hex, HexSet, Region, field_of_view, line_is_clear},
    journey::Lands,
    light::{Glow, Light, Radiance},
    map::{HexMap, Tile},
    ruleset::Ruleset,
    terrain::ZoneSet,
};

#[derive(Clone, Copy, Debug, Default)]
struct Optic {
    is_wall: bool,
    is_roofed: bool,
    zones: ZoneSet,
    /// A zone's light, which overrides all other.
    forced: Option<Light>,
    /// How many hexes one sees from here, on an overland map.
    outlook: Option<u8>,
    glow: Glow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LightSource {
    pub(crate) hex: Hex,
    pub(crate) radiance: Radiance,
}

/// Where sight may have changed.
#[derive(Debug, Default)]
pub(crate) struct Disturbance {
    /// Tiles changed, so any line on the map may have.
    pub(crate) tiles_changed: bool,
    pub(crate) regions: Vec<Region>,
}

impl Disturbance {
    pub(crate) fn is_near(&self, hex: Hex, radius: u32) -> bool {
        self.regions.iter().any(|region| region.is_near(hex, radius))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Optics {
    grid: Grid,
    hexes: Vec<Optic>,
    /// Every kind of zone that is, or has been, somewhere on the map.
    zones: ZoneSet,
    ambient: Light,
    /// How far the weather lets one see, where there is no roof.
    haze: Option<Feet>,
    tiles: Chunks<Tile>,
    sources: Vec<LightSource>,
    lit: Vec<(Hex, usize)>,
}

impl Optics {
    /// Catches up with the map and its lights, and says where that made a difference.
    pub(crate) fn update(
        &mut self,
        map: &HexMap,
        rules: &Ruleset,
        (ambient, haze): (Light, Option<Feet>),
        sources: Vec<LightSource>,
    ) -> Disturbance {
        if self.grid != map.grid {
            let area = usize::from(map.grid.width) * usize::from(map.grid.height);
            *self = Self { grid: map.grid, hexes: vec![Optic::default(); area], ..Self::default() };
        }
        let mut regions = self.read_tiles(map, rules);
        let tiles_changed = !regions.is_empty();
        if tiles_changed || sources != self.sources {
            let is_redrawn = |source: &&LightSource| {
                let lit = self.lit_by(source);
                !(sources.contains(source) && self.sources.contains(source))
                    || regions.iter().any(|region| region.is_near(lit.centre, lit.radius))
            };
            let relit: Vec<_> = sources
                .iter()
                .chain(&self.sources)
                .filter(is_redrawn)
                .map(|source| self.lit_by(source))
                .collect();
            regions.extend(relit);
            self.sources = sources;
            self.shine();
        }
        let has_sky_changed = (self.ambient, self.haze) != (ambient, haze);
        (self.ambient, self.haze) = (ambient, haze);
        if has_sky_changed || regions.len() > 256 {
            regions = vec![Region::EVERYWHERE];
        }
        Disturbance { tiles_changed, regions }
    }

    fn read_tiles(&mut self, map: &HexMap, rules: &Ruleset) -> Vec<Region> {
        let changed = map.tiles.changed_since(&self.tiles);
        let lands = (map.grid.scale.is_overland() && !changed.is_empty()).then(|| Lands::of(rules));
        for hex in changed.iter().flat_map(|chunk| chunk.hexes()) {
            let tile = map.tiles.get(hex);
            let (Some(index), Some(terrain)) = (self.grid.index(hex), rules.terrain_of(tile))
            else {
                continue;
            };
            let zones = rules.zones_of(tile);
            let forced = zones.of(&rules.zones).filter_map(|zone| zone.light).max();
            let land = lands.as_ref().and_then(|lands| lands.get(tile));
            let optic = &mut self.hexes[index];
            *optic = Optic {
                is_wall: terrain.blocks_sight,
                is_roofed: terrain.roofed,
                zones,
                forced,
                outlook: land.map(|land| land.sight.try_into().unwrap_or(u8::MAX)),
                glow: optic.glow,
            };
            self.zones = self.zones | zones;
        }
        self.tiles = map.tiles.clone();
        changed.into_iter().map(|chunk| chunk.region()).collect()
    }

    fn lit_by(&self, source: &LightSource) -> Region {
        Region { centre: source.hex, radius: self.grid.scale.hexes_in(source.radiance.reach()) }
    }

    fn shine(&mut self) {
        let mut glows = Vec::new();
        for source in &self.sources {
            self.scan(source.hex, self.lit_by(source).radius, Some(ZoneSet::NONE), |hex, index| {
                let distance = self.grid.scale.length(source.hex.unsigned_distance_to(hex));
                glows.push((hex, index, source.radiance.glow_at(distance)));
            });
        }
        for (_, index) in self.lit.drain(..) {
            self.hexes[index].glow = Glow::default();
        }
        for (hex, index, glow) in glows {
            self.hexes[index].glow = self.hexes[index].glow.max(glow);
            self.lit.push((hex, index));
        }
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    pub(crate) fn zones(&self) -> ZoneSet {
        self.zones
    }

    pub(crate) fn ambient(&self) -> Light {
        self.ambient
    }

    pub(crate) fn haze(&self) -> Option<Feet> {
        self.haze
    }

    /// How far a sense reaches from one hex to another, if the weather, the land or its range limits it.
    pub(crate) fn range(&self, sense: &Sense, from: Hex, to: Hex) -> Option<Feet> {
        let is_outdoors = || !(self.at(from).is_roofed && self.at(to).is_roofed);
        let haze = self.haze.filter(|_| !sense.overrides_blindness && is_outdoors());
        let outlook = self.at(from).outlook.map(|hexes| self.grid.scale.length(hexes.into()));
        sense.range.into_iter().chain(haze).chain(outlook).min()
    }

    fn at(&self, hex: Hex) -> Optic {
        self.grid.index(hex).map_or_else(Optic::default, |index| self.hexes[index])
    }

    /// The hexes that a source shines on.
    pub(crate) fn glows(&self) -> impl Iterator<Item = (Hex, Glow)> {
        self.lit.iter().map(|(hex, index)| (*hex, self.hexes[*index].glow))
    }

    pub(crate) fn light(&self, hex: Hex) -> Light {
        let optic = self.at(hex);
        optic.forced.unwrap_or_else(|| optic.glow.under(self.ambient, optic.is_roofed))
    }

    fn blocks(&self, hex: Hex, cut_by: ZoneSet) -> bool {
        let optic = self.at(hex);
        optic.is_wall || optic.zones & cut_by != ZoneSet::NONE
    }

    pub(crate) fn line_is_clear(&self, from: Hex, to: Hex, cut_by: ZoneSet) -> bool {
        line_is_clear(from, to, |hex| self.blocks(hex, cut_by))
    }

    /// Visits the map's hexes in view; with no `cut_by`, nothing blocks at all.
    fn scan(
        &self,
        origin: Hex,
        radius: u32,
        cut_by: Option<ZoneSet>,
        mut visit: impl FnMut(Hex, usize),
    ) -> u32 {
        // A line between two hexes of the map strays at most one hex off it, so the scan can be
        // walled in beyond that.
        let blocks = |hex| {
            !self.grid.holds(self.grid.cell(hex), 1)
                || cut_by.is_some_and(|zones| self.blocks(hex, zones))
        };
        field_of_view(origin, radius.min(self.grid.span()), blocks, |hex| {
            if let Some(index) = self.grid.index(hex) {
                visit(hex, index);
            }
        })
    }

    /// No token further away than this can be perceived, whatever it is and however it is lit.
    /// A line that is still open at `give_up` is taken to be endless.
    pub(crate) fn farthest(&self, origin: Hex, senses: &Senses, give_up: u32) -> u32 {
        let in_line = self.scan(origin, give_up, Some(ZoneSet::NONE), |_, _| {});
        let in_line = if in_line < give_up { in_line } else { u32::MAX };
        let through_walls = senses.working().filter(|sense| sense.through_walls);
        through_walls
            .map(|sense| sense.range.map_or(u32::MAX, |range| self.grid.scale.hexes_in(range)))
            .fold(in_line, u32::max)
    }

    /// The hexes that a token's precise senses reach, and how far away a change could matter.
    pub(crate) fn view_from(&self, origin: Hex, senses: &Senses) -> (HexSet, u32) {
        let line_of = |sense: &Sense| (!sense.through_walls).then_some(sense.cut_by & self.zones);
        let range_of =
            |sense: &Sense| sense.range.map_or(u32::MAX, |range| self.grid.scale.hexes_in(range));
        let mut precise: Vec<&Sense> = senses.working().filter(|sense| !sense.imprecise).collect();
        let (mut in_view, mut horizon) = (HexSet::default(), 0);
        in_view.insert(origin);
        // Senses that the same things block share one scan.
        while let Some(line) = precise.first().map(|sense| line_of(sense)) {
            let alike = precise.extract_if(.., |sense| line_of(sense) == line);
            let limits: Vec<(u32, &Sense)> = alike.map(|sense| (range_of(sense), sense)).collect();
            let radius = limits.iter().map(|(range, _)| *range).max().unwrap_or(0);
            horizon = horizon.max(self.scan(origin, radius, line, |hex, _| {
                let (distance, light) = (origin.unsigned_distance_to(hex), self.light(hex));
                let is_clear = |sense| {
                    self.haze.is_none()
                        || self
                            .range(sense, origin, hex)
                            .is_none_or(|range| self.grid.scale.length(distance) <= range)
                };
                if limits
                    .iter()
                    .any(|(range, it)| distance <= *range && light <= it.works_in && is_clear(it))
                {
                    in_view.insert(hex);
                }
            }));
        }
        (in_view, horizon)
    }
}
