//! What people have done with a wilderness: towns, the roads between them, ruins and names.

use std::collections::{BTreeMap, VecDeque};

use super::{RECIPE, pick};
use crate::rules::{
    Ruleset,
    dice::Seeded,
    hex::{Hex, HexSet},
    map::{HexMap, Label, Site, Way},
};

/// The fewest hexes between two sites, or between a name and anything else that is lettered.
const ELBOW_ROOM: u32 = 3;
/// A road is not built to a town further off than this.
const LONGEST_ROAD: u32 = 24;
/// More of a kind would only be clutter, however large the map.
const MOST_OF_A_KIND: usize = 400;

struct Settlers<'a> {
    map: &'a mut HexMap,
    rules: &'a Ruleset,
    dice: &'a mut Seeded,
    crowded: HexSet,
    /// How often each name has been given.
    given: BTreeMap<String, usize>,
}

/// Returns the hex of the first town.
pub(super) fn settle(map: &mut HexMap, rules: &Ruleset, dice: &mut Seeded) -> Hex {
    let mut settlers =
        Settlers { map, rules, dice, crowded: HexSet::default(), given: BTreeMap::new() };
    let areas = settlers.areas(|settlers, hex| Some(()).filter(|()| settlers.is_open(hex)));
    // Only the largest stretch of open land is settled, so that every site can be walked to.
    let mut land = areas.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let ashore = land.first().copied();
    land.retain(|hex| !settlers.map.is_edge(*hex));
    let towns = settlers.found_towns(&land);
    settlers.scatter_ruins(&land);
    settlers.name_regions();
    towns.first().copied().or(ashore).unwrap_or_default()
}

impl Settlers<'_> {
    fn is_open(&self, hex: Hex) -> bool {
        self.rules.terrain_of(self.map.tiles.get(hex)).is_some_and(|terrain| !terrain.solid)
    }

    /// The stretches of joined hexes that are of one kind.
    fn areas<K: PartialEq>(&self, kind: impl Fn(&Self, Hex) -> Option<K>) -> Vec<Vec<Hex>> {
        let (mut met, mut areas) = (HexSet::default(), Vec::new());
        for start in self.map.grid.hexes() {
            let (own, mut area, mut frontier) = (kind(self, start), Vec::new(), vec![start]);
            while let Some(hex) = frontier.pop() {
                if own.is_some() && !met.contains(hex) && kind(self, hex) == own {
                    met.insert(hex);
                    area.push(hex);
                    frontier.extend(hex.all_neighbors());
                }
            }
            areas.extend((!area.is_empty()).then_some(area));
        }
        areas
    }

    /// The best of a few hexes that have room around them, which it then takes.
    fn claim(&mut self, among: &[Hex], merit: impl Fn(&Self, Hex) -> i64) -> Option<Hex> {
        let tried: Vec<Hex> = (0..24).filter_map(|_| pick(among, self.dice).copied()).collect();
        let free = tried.into_iter().filter(|hex| !self.crowded.contains(*hex));
        let best = free.max_by_key(|hex| merit(self, *hex))?;
        best.range(ELBOW_ROOM).for_each(|hex| self.crowded.insert(hex));
        Some(best)
    }

    fn name(&mut self, ending: &str) -> String {
        let mut roll =
            || format!("{}{ending}", pick(&RECIPE.starts, self.dice).map_or("", |it| it));
        let tried = [(); 4].map(|()| roll());
        let name =
            tried.into_iter().min_by_key(|name| self.given.get(name).copied()).unwrap_or_default();
        match self.given.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name,
            uses => format!("{name} {uses}"),
        }
    }

    /// People settle by water, where the going is easy.
    fn found_towns(&mut self, land: &[Hex]) -> Vec<Hex> {
        let appeal = |settlers: &Self, hex: Hex| {
            let tile = settlers.map.tiles.get(hex);
            let going = settlers
                .rules
                .land_of(tile)
                .map_or(0, |land| land.navigation_dc + i32::from(land.height) * 5);
            i64::from(!tile.river.is_empty()) * 8 - i64::from(going)
        };
        let mut towns: Vec<Hex> = Vec::new();
        for _ in 0..land.len().div_ceil(RECIPE.hexes_per_town).min(MOST_OF_A_KIND) {
            let Some(hex) = self.claim(land, appeal) else { continue };
            let ending = pick(&RECIPE.towns, self.dice).map_or("", |it| it);
            let town = Site::new(self.name(ending).into(), hex);
            self.map.sites.push(Site { icon: RECIPE.town_icon.clone(), known: true, ..town });
            if let Some(nearest) = towns.iter().min_by_key(|other| other.distance_to(hex)) {
                self.build_road(hex, *nearest);
            }
            towns.push(hex);
        }
        towns
    }

    /// It takes the shortest way over open land, and ends where it meets another road.
    fn build_road(&mut self, from: Hex, to: Hex) {
        let (mut came_from, mut frontier) = (BTreeMap::new(), VecDeque::from([(to, 0)]));
        while let Some((hex, length)) = frontier.pop_front().filter(|(hex, _)| *hex != from) {
            for next in hex.all_neighbors() {
                let is_new = next != to && !came_from.contains_key(&next.to_array());
                if is_new && length < LONGEST_ROAD && self.is_open(next) {
                    came_from.insert(next.to_array(), hex);
                    frontier.push_back((next, length + 1));
                }
            }
        }
        let mut hex = from;
        while let Some(&next) = came_from.get(&hex.to_array()) {
            let meets_another = !self.map.tiles.get(next).road.is_empty();
            self.map.link(Way::Road, hex, next);
            hex = if meets_another { to } else { next };
        }
    }

    /// They are where no road goes.
    fn scatter_ruins(&mut self, land: &[Hex]) {
        let wildness =
            |settlers: &Self, hex| i64::from(settlers.map.tiles.get(hex).road.is_empty());
        for _ in 0..(land.len() / RECIPE.hexes_per_ruin).min(MOST_OF_A_KIND) {
            let kind = pick(&RECIPE.ruins, self.dice);
            let Some(((kind, icon, seen_from), hex)) = kind.zip(self.claim(land, wildness)) else {
                continue;
            };
            let ruin = Site::new(self.name(&format!(" {kind}")).into(), hex);
            self.map.sites.push(Site { icon: icon.clone(), seen_from: *seen_from, ..ruin });
        }
    }

    fn name_regions(&mut self) {
        let rules = self.rules;
        let ending = |settlers: &Self, hex| {
            RECIPE.regions.get(rules.terrain_of(settlers.map.tiles.get(hex))?.id.as_str())
        };
        let mut regions = self.areas(ending);
        regions.retain(|region| region.len() >= RECIPE.hexes_per_region);
        for region in regions.iter().take(MOST_OF_A_KIND) {
            let own = ending(self, region[0]);
            let depth = |settlers: &Self, hex: Hex| {
                hex.range(2).filter(|it| ending(settlers, *it) == own).count() as i64
            };
            let is_roomy = |hex: &Hex| self.map.grid.holds(self.map.grid.cell(*hex), -2);
            let roomy: Vec<Hex> = region.iter().copied().filter(is_roomy).collect();
            if let Some((hex, own)) = self.claim(&roomy, depth).zip(own) {
                let text = self.name(own);
                self.map.labels.push(Label { text, hex });
            }
        }
    }
}
