//! What people have done with a wilderness: towns, the roads between them, and names.

use std::collections::{BTreeMap, HashMap};

use super::TABLES;
use crate::rules::dice::Seeded;
use crate::rules::map::search::{flood, nearest_first};
use crate::rules::map::settlement::Settlement;
use crate::rules::map::stocking::{pick, pick_fresh};
use crate::rules::map::{Label, Site, Way};
use crate::rules::names::essence;
use crate::rules::prelude::*;

pub(super) struct Settlers<'a> {
    pub(super) map: &'a mut HexMap,
    pub(super) rules: &'a Ruleset,
    pub(super) dice: &'a mut Seeded,
    crowded: HexSet,
    /// How often each name has been given.
    given: BTreeMap<String, usize>,
}

/// Returns the hex of the first town.
pub(super) fn settle(map: &mut HexMap, rules: &Ruleset, dice: &mut Seeded) -> Hex {
    let mut settlers =
        Settlers { map, rules, dice, crowded: HexSet::default(), given: BTreeMap::new() };
    let areas = settlers.areas(|settlers, hex| settlers.is_open(hex).then_some(()));
    // Only the largest stretch of open land is settled, so that every site can be walked to.
    let mut land = areas.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let ashore = land.first().copied();
    land.retain(|hex| !settlers.map.is_edge(*hex));
    let towns = settlers.found_towns(&land);
    settlers.scatter_ruins(&land);
    settlers.dig_lairs(&land);
    settlers.send_travellers();
    settlers.name_regions();
    settlers.spread_rumours(&land);
    settlers.raise_landmarks(&land);
    towns.first().copied().or(ashore).unwrap_or_default()
}

impl Settlers<'_> {
    pub(super) fn is_open(&self, hex: Hex) -> bool {
        self.rules.is_open(self.map.tiles.get(hex))
    }

    /// The stretches of joined hexes that are of one kind.
    fn areas<K: PartialEq>(&self, kind: impl Fn(&Self, Hex) -> Option<K>) -> Vec<Vec<Hex>> {
        let (mut met, mut areas) = (HexSet::default(), Vec::new());
        for start in self.map.grid.hexes() {
            let own = kind(self, start);
            if own.is_some() && !met.contains(start) {
                let area: Vec<Hex> = flood([start], |hex| kind(self, hex) == own).collect();
                area.iter().for_each(|hex| met.insert(*hex));
                areas.push(area);
            }
        }
        areas
    }

    /// The best of a few hexes that have room around them, which it then takes.
    pub(super) fn claim(
        &mut self,
        among: &[Hex],
        merit: impl Fn(&Self, Hex) -> i64,
    ) -> Option<Hex> {
        let tried: Vec<Hex> = (0..24).filter_map(|_| pick(among, self.dice).copied()).collect();
        let free = tried.into_iter().filter(|hex| !self.crowded.contains(*hex));
        let best = free.max_by_key(|hex| merit(self, *hex))?;
        best.range(TABLES.elbow_room).for_each(|hex| self.crowded.insert(hex));
        Some(best)
    }

    pub(super) fn name(&mut self, ending: &str) -> String {
        let starts =
            [(); 4].map(|()| pick(self.rules.stocking.starts(), self.dice).map_or("", |it| it));
        let tried = starts.into_iter().map(|start| format!("{start}{ending}"));
        let name = tried
            .min_by_key(|name| self.given.get(&essence(name)).copied())
            .filter(|it| !essence(it).is_empty());
        let name = name.unwrap_or("Nameless".into());
        match self.given.entry(essence(&name)).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name,
            uses => format!("{name} {uses}"),
        }
    }

    /// People settle by water, where the going is easy.
    fn found_towns(&mut self, land: &[Hex]) -> Vec<Hex> {
        let appeal = |settlers: &Self, hex: Hex| {
            let tile = settlers.map.tiles.get(hex);
            let land = settlers.rules.land_of(tile);
            let going = land.map_or(0, |land| land.navigation_dc + i32::from(land.height) * 5);
            i64::from(!tile.river.is_empty()) * 8 - i64::from(going)
        };
        let mut towns: Vec<Hex> = Vec::new();
        for _ in 0..land.len().div_ceil(TABLES.hexes_per_town).min(TABLES.most_of_a_kind) {
            let Some(hex) = self.claim(land, appeal) else { continue };
            let ending = pick(self.rules.stocking.town_endings(), self.dice).map_or("", |it| it);
            let uses = |(text, _): &(String, String)| {
                self.map.sites.iter().filter(|site| site.text == *text).count()
            };
            let (text, note) = pick_fresh(self.rules.stocking.towns(), uses, self.dice)
                .cloned()
                .unwrap_or_default();
            let town = Site { text, note, ..Site::new(self.name(ending).into(), hex) };
            self.map.sites.push(Site {
                icon: TABLES.town_icon.clone(),
                known: true,
                settlement: Some(Settlement::default()),
                ..town
            });
            if let Some(nearest) = towns.iter().min_by_key(|other| other.distance_to(hex)) {
                self.build_road(hex, *nearest);
            }
            towns.push(hex);
        }
        towns
    }

    /// It takes the shortest way over open land, and ends where it meets another road.
    fn build_road(&mut self, from: Hex, to: Hex) {
        let near = nearest_first(to, |hex| self.is_open(hex));
        let near = near.take_while(|reached| reached.steps <= TABLES.longest_road);
        let onwards: HashMap<Hex, Hex> = near.filter_map(|it| Some((it.hex, it.from?))).collect();
        let mut hex = from;
        while let Some(&next) = onwards.get(&hex) {
            let meets_another = !self.map.tiles.get(next).road.is_empty();
            self.map.link(Way::Road, hex, next);
            hex = if meets_another { to } else { next };
        }
    }

    fn name_regions(&mut self) {
        let rules = self.rules;
        let ending = |settlers: &Self, hex| {
            TABLES.regions.get(rules.terrain_of(settlers.map.tiles.get(hex))?.id.as_str())
        };
        let mut regions = self.areas(ending);
        regions.retain(|region| region.len() >= TABLES.hexes_per_region);
        for region in regions.iter().take(TABLES.most_of_a_kind) {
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
