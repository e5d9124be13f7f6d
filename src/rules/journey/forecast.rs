//! The odds of a route, from simulated trips. They have dice of their own.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{Company, corridor::Corridor, trip::Trip};
use crate::rules::{
    Ruleset,
    dice::Seeded,
    hex::{Chunks, Grid, Hex},
    map::Tile,
    montage::{Pace, Speed, Travel},
};

/// Everything that a forecast depends on. It borrows nothing, so it can be worked out on any thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub(crate) rules: Arc<Ruleset>,
    pub(crate) grid: Grid,
    /// As the viewer knows them.
    pub(crate) tiles: Chunks<Tile>,
    /// The party's own map, by which it chooses its way.
    pub(crate) chart: Chunks<Tile>,
    pub(crate) landmarks: Vec<Landmark>,
    pub(crate) speed: Speed,
    pub(crate) company: Company,
    /// Bad weather gives the first navigation check disadvantage.
    pub(crate) is_hampered: bool,
    pub(crate) from: Hex,
    pub(crate) waypoints: Vec<Hex>,
    /// The way that the party would plot, and one that the viewer knows of nothing to block.
    pub(crate) route: Vec<Hex>,
    pub(crate) open_route: Vec<Hex>,
}

/// A site that tells a lost party where it is, if it was on its map before it strayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Landmark {
    pub(crate) hex: Hex,
    /// From how many hexes it shows.
    pub(crate) range: u32,
    /// It is on the party's map at the start.
    pub(crate) is_known: bool,
}

/// What a route will be like at each pace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The length of the route.
    pub hexes: usize,
    /// How many trips were simulated at each pace.
    pub trips: u32,
    /// In the ruleset's order.
    pub paces: Vec<PaceForecast>,
}

/// What a route will be like at one pace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PaceForecast {
    /// The pace's id.
    pub pace: String,
    /// Half of all trips take this many days or fewer.
    pub median_days: u32,
    /// Eight trips in ten take from the first of these to the second.
    pub days_range: (u32, u32),
    /// The share of trips that fail a navigation check at least once.
    pub lost_chance: f64,
    /// The mean number of encounters, the last day's night included.
    pub encounters: f64,
    /// The rations that nine trips in ten get by on, with what they forage.
    pub food: u32,
    /// The share of trips that never arrive, as all die or it is given up. They count as the longest.
    pub endless: f64,
    /// How many trips took 0 days, 1 day, and so on.
    pub trips_by_days: Vec<u32>,
}

const MAX_TRIPS: u32 = 4_000;
/// No more trips are begun once this many days have been simulated, each counted once for the party
/// and once for each member. So long routes get fewer trips, and a forecast stays quick.
const MAX_WORK: u64 = 4_000_000;
const LONGEST_TRIP: u32 = 20_000;

impl Outlook {
    /// Simulates the trips. The same outlook always gives the same forecast.
    pub fn forecast(&self) -> Forecast {
        let way = self.way_walked();
        let (corridor, rules) = (Corridor::new(self, &way), &self.rules.travel);
        let days_a_hex = self
            .speed
            .ground_a_hex(self.grid.scale)
            .div_ceil(self.speed.ground(self.speed.hexes).max(1));
        let patience = (12 * self.open_route.len().max(way.steps.len()) as u32)
            .saturating_mul(days_a_hex)
            .saturating_add(30)
            .min(LONGEST_TRIP);
        let start = |pace| {
            (Travel::at(rules, pace, &self.speed), Seeded::stream(0, "forecast", 0), Vec::new())
        };
        let (mut paces, mut trips, mut work) =
            (Vec::from_iter(rules.paces.iter().map(start)), 0, 0);
        while trips < MAX_TRIPS && work < MAX_WORK {
            for (travel, dice, all) in &mut paces {
                let trip = self.trip(&corridor, *travel, patience, dice);
                work += u64::from(trip.days) * (2 + self.company.travellers.len() as u64);
                all.push(trip);
            }
            trips += 1;
        }
        let paces =
            paces.iter().map(|(travel, _, all)| PaceForecast::of(travel.pace, all, patience));
        Forecast { hexes: self.route.len(), trips, paces: paces.collect() }
    }
}

impl PaceForecast {
    /// The median days and the two ends of their range, each `never` if such a trip does not arrive.
    pub fn days_in_words(&self) -> [String; 3] {
        let tenths = [(self.median_days, 0.5), (self.days_range.0, 0.1), (self.days_range.1, 0.9)];
        tenths.map(
            |(days, share)| {
                if 1.0 - self.endless < share { "never".into() } else { days.to_string() }
            },
        )
    }
    fn of(pace: &Pace, all: &[Trip], patience: u32) -> Self {
        let sorted =
            |of: &dyn Fn(&Trip) -> u32| Vec::from_iter(all.iter().map(of).sorted_unstable());
        let days = sorted(&|trip| if trip.has_arrived { trip.days } else { patience });
        let tenths = |sorted: &[u32], tenths: usize| sorted[(sorted.len() - 1) * tenths / 10];
        let mean = |of: fn(&Trip) -> u32| {
            all.iter().map(|trip| f64::from(of(trip))).sum::<f64>() / all.len() as f64
        };
        let mut trips_by_days = vec![0; tenths(&days, 10) as usize + 1];
        days.iter().for_each(|days| trips_by_days[*days as usize] += 1);
        Self {
            pace: pace.id.clone(),
            median_days: tenths(&days, 5),
            days_range: (tenths(&days, 1), tenths(&days, 9)),
            lost_chance: mean(|trip| trip.was_lost.into()),
            encounters: mean(|trip| trip.encounters),
            food: tenths(&sorted(&|trip| trip.rations), 9),
            endless: mean(|trip| (!trip.has_arrived).into()),
            trips_by_days,
        }
    }
}
