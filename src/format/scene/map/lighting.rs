//! A map's zones and lamps, as a scene writes them.

use super::MapBuilder;
use crate::format::prelude::*;
use crate::rules::map::Zone;

/// A smaller disc is as easily read as a list of hexes.
const LEAST_RADIUS: u32 = 4;

/// A zone: a disc, a list of hexes, or both.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::format) struct ZoneFile {
    pub(super) kind: Ident,
    pub(super) at: Option<Cell>,
    pub(super) radius: Feet,
    pub(super) hexes: Vec<Cell>,
}

impl ZoneFile {
    pub(super) fn all_of(map: &HexMap, rules: &Ruleset) -> Vec<Self> {
        // The discs may overlap, and must not add up to more than can be read.
        let mut room = Limit::ZONE_HEXES.max;
        rules.zones.iter().flat_map(|zone| Self::of(map, zone, rules, &mut room)).collect()
    }

    /// Where a map has one kind of zone: its largest discs, and a list of the hexes that they leave.
    fn of(map: &HexMap, zone: &Zone, rules: &Ruleset, room: &mut usize) -> Vec<Self> {
        let (grid, kind) = (map.grid, rules.zone_set(&zone.id).unwrap_or_default());
        let covered = map.tiles.those(|tile| tile.zones & kind != ZoneSet::NONE);
        let covered = Vec::from_iter(covered.map(|(hex, _)| hex).filter(|it| grid.contains(*it)));
        if covered.is_empty() {
            return Vec::new();
        }
        let blank = || Self { kind: zone.id.clone(), ..Self::default() };
        let (mut radii, mut files, mut hexes) = (Radii::of(grid, &covered), Vec::new(), Vec::new());
        let area = radii.each.len();
        while let Some(hex) = radii.by_size.pop() {
            let Some(radius) = radii.take(hex) else { continue };
            let size = (Hex::range_count(radius) as usize).min(area);
            if radius < LEAST_RADIUS || size > *room {
                hexes.push(grid.cell(hex));
                continue;
            }
            *room -= size;
            if size < area {
                hex.range(radius).for_each(|hex| _ = radii.take(hex));
            } else {
                let inside = covered.iter().filter(|it| it.unsigned_distance_to(hex) <= radius);
                inside.for_each(|hex| _ = radii.take(*hex));
            }
            let (at, radius) = (Some(grid.cell(hex)), grid.scale.length(radius));
            files.push(Self { at, radius, ..blank() });
        }
        hexes.sort_by_key(|cell| (cell.row, cell.col));
        files.extend((!hexes.is_empty()).then(|| Self { hexes, ..blank() }));
        files
    }
}

/// For each hex of a zone, the widest disc around it that covers no other hex of the map.
struct Radii {
    grid: Grid,
    each: Vec<Option<u16>>,
    /// The zone's hexes, with the widest disc last.
    by_size: Vec<Hex>,
}

impl Radii {
    fn of(grid: Grid, zone: &[Hex]) -> Self {
        let widest = grid.span() as u16;
        let mut each = vec![None; usize::from(grid.width) * usize::from(grid.height)];
        zone.iter().filter_map(|hex| grid.number(*hex)).for_each(|at| each[at] = Some(widest));
        let beside = |hex: Hex| hex.all_neighbors().map(|it| grid.number(it).map(|at| (it, at)));
        let is_on_rim = |hex: &&Hex| beside(**hex).iter().flatten().any(|it| each[it.1].is_none());
        let mut by_size = Vec::from_iter(zone.iter().filter(is_on_rim).copied());
        by_size.iter().filter_map(|hex| grid.number(*hex)).for_each(|at| each[at] = Some(0));
        // Inwards from the rim, a ring at a time.
        let (mut done, mut radius) = (0, 0);
        while done < by_size.len() {
            radius += 1;
            for outer in std::mem::replace(&mut done, by_size.len())..by_size.len() {
                for (hex, at) in beside(by_size[outer]).into_iter().flatten() {
                    if each[at] == Some(widest) {
                        each[at] = Some(radius);
                        by_size.push(hex);
                    }
                }
            }
        }
        // A zone over the whole map has no rim.
        if by_size.is_empty() {
            by_size = zone.to_vec();
        }
        Self { grid, each, by_size }
    }

    /// A hex's radius, unless it has been taken before.
    fn take(&mut self, hex: Hex) -> Option<u32> {
        self.each[self.grid.number(hex)?].take().map(u32::from)
    }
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
            covered += centre.map_or(0, |_| in_disc.min(area));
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
