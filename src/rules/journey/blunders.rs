//! The way that a party which is never lost would really walk, where its map is blank or wrong.

use super::{Country, Outlook};
use crate::rules::{hex::Hex, map::search::SearchBudget};

/// Past these, a forecast takes the party to find the open way at once, and so stays quick.
const MAX_SEARCHED: u32 = 200_000;
const MAX_STOPS: usize = 150;

/// How many steps ahead something new may be seen.
const FORESIGHT: u32 = 8;

pub(super) struct WalkedWay {
    pub(super) steps: Vec<Hex>,
    /// The waypoints, and each hex at which the party sees that it must go another way.
    pub(super) stops: Vec<Hex>,
}

impl Outlook {
    pub(super) fn way_walked(&self) -> WalkedWay {
        let as_plotted = || WalkedWay { steps: self.route.clone(), stops: self.waypoints.clone() };
        let truth = Country::new(self.grid, &self.tiles, &self.rules, &self.speed);
        if truth.is_passable(self.from, &self.route) {
            return as_plotted();
        }
        let mut way = self.feel_the_way(&truth).unwrap_or_else(as_plotted);
        // A trip that strays comes back to each stop, which overstates a detour that is only slight.
        if way.steps.len() * 4 <= self.open_route.len() * 5 {
            way.stops.clone_from(&self.waypoints);
        }
        way
    }

    fn feel_the_way(&self, truth: &Country) -> Option<WalkedWay> {
        let (mut chart, budget) = (self.chart.clone(), SearchBudget::of(MAX_SEARCHED));
        let (mut here, mut goals) = (self.from, &self.waypoints[..]);
        let (mut ahead, mut way) =
            (self.route.clone(), WalkedWay { steps: Vec::new(), stops: Vec::new() });
        while let Some((&goal, later)) = goals.split_first() {
            if goal == here {
                way.stops.push(here);
                goals = later;
                continue;
            }
            let sight = truth.land(here).map_or(1, |land| land.sight.clamp(1, FORESIGHT));
            for hex in here.range(sight).filter(|hex| self.grid.contains(*hex)) {
                chart.set(hex, self.tiles.get(hex));
            }
            let known = Country::new(self.grid, &chart, &self.rules, &self.speed);
            if !known.is_passable(here, &ahead[..ahead.len().min(FORESIGHT as usize)]) {
                ahead = known.route_within(&budget, here, goals).ok()?;
                way.stops.push(here);
            }
            here = *ahead.first().filter(|_| way.stops.len() <= MAX_STOPS)?;
            way.steps.push(ahead.remove(0));
        }
        Some(way)
    }
}
