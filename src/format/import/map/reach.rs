//! Which parts of a map can be walked between, and so where a party starts and what is cut off.

use std::{cmp::Reverse, collections::HashSet};

use super::{At, RawMap, holds, writing::cell};
use crate::{
    format::{
        import::Remarks,
        wording::{counted, some_of},
    },
    rules::{Ruleset, map::Way, montage::Travel},
};

impl RawMap {
    /// Starts the party in the largest part, and warns of the hexes and sites outside that.
    pub(super) fn choose_start(&mut self, rules: &Ruleset, remarks: &mut Remarks) {
        let mut parts = self.walkable_parts(rules).into_iter();
        let Some(main) = parts.next() else {
            self.start = self.nearest_the_middle(self.hexes.keys().copied()).unwrap_or_default();
            return remarks.warn("no hex of the map can be entered on foot");
        };
        let (near, far): (Vec<_>, Vec<_>) =
            self.sites.iter().partition(|site| main.binary_search(&site.at).is_ok());
        let at_site = self.nearest_the_middle(near.iter().map(|site| site.at));
        self.start = at_site.or_else(|| self.nearest_the_middle(main)).unwrap_or_default();

        let hexes = parts.map(|part| {
            format!("{} at {}", counted(part.len(), "hex", "hexes"), cell(part[part.len() / 2]))
        });
        let cut_off: Vec<_> =
            far.iter().map(|it| format!("\"{}\"", it.name)).chain(hexes).collect();
        if !cut_off.is_empty() {
            remarks
                .warn(format!("cut off from the rest of the map, on foot: {}", some_of(cut_off)));
        }
    }

    fn nearest_the_middle(&self, hexes: impl IntoIterator<Item = At>) -> Option<At> {
        let [width, height] = self.size;
        hexes
            .into_iter()
            .min_by_key(|[col, row]| (2 * col - width).abs() + (2 * row - height).abs())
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
