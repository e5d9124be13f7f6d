//! The odds of a route, from simulated trips. They use the montage's own throws, on dice of their own.

use std::{ops::RangeInclusive, sync::Arc};

use serde::Serialize;

use super::{
    Country,
    corridor::{Corridor, Whereabouts},
};
use crate::rules::{
    Ruleset,
    dice::Seeded,
    hex::{Chunks, Grid, Hex},
    map::Tile,
    montage::{Navigator, Pace, Speed, Travel},
};

/// Everything that a forecast depends on. It borrows nothing, so it can be worked out on any thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub(crate) rules: Arc<Ruleset>,
    pub(crate) grid: Grid,
    /// As the viewer knows them.
    pub(crate) tiles: Chunks<Tile>,
    pub(crate) speed: Speed,
    /// On the first day, the second and so on, as exhaustion wears off. The last one stays.
    pub(crate) fitness: Vec<Fitness>,
    /// Bad weather gives the first navigation check disadvantage.
    pub(crate) is_hampered: bool,
    pub(crate) mouths: u32,
    pub(crate) from: Hex,
    pub(crate) waypoints: Vec<Hex>,
    pub(crate) route: Vec<Hex>,
}

/// How well the party travels on one day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fitness {
    pub(crate) navigator: Navigator,
    /// The slowest member's speed, in hundredths.
    pub(crate) speed_percent: u32,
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
    /// The rations that nine trips in ten get by on.
    pub food: u32,
    /// The share of trips that were given up as endless, and counted at that length.
    pub endless: f64,
    /// How many trips took 0 days, 1 day, and so on.
    pub trips_by_days: Vec<u32>,
}

/// Long routes get fewer trips at each pace, so that a forecast stays quick.
const TRIPS: RangeInclusive<usize> = 1_000..=4_000;
/// The trips at one pace cover about this many hexes between them.
const HEXES_A_PACE: usize = 40_000;

#[derive(Default)]
struct Trip {
    days: u32,
    was_lost: bool,
    encounters: u32,
    has_arrived: bool,
}

/// What the encounter and weather checks of one day come to.
struct Watches {
    encounters: u32,
    hampers_navigation: bool,
    /// Daylight is two of the three watches, so both times are in thirds of a check.
    daylight: u64,
    under_way: u64,
}

impl Outlook {
    /// Simulates the trips. The same outlook always gives the same forecast.
    pub fn forecast(&self) -> Forecast {
        let country = Country::new(self.grid, &self.tiles, &self.rules, &self.speed);
        let corridor = Corridor::new(&country, self.from, &self.route, &self.waypoints);
        let trips =
            (HEXES_A_PACE / self.route.len().max(1)).clamp(*TRIPS.start(), *TRIPS.end()) as u32;
        let paces = self.rules.travel.paces.iter().map(|pace| self.at_pace(&corridor, pace, trips));
        Forecast { hexes: self.route.len(), trips, paces: paces.collect() }
    }

    fn at_pace(&self, corridor: &Corridor, pace: &Pace, trips: u32) -> PaceForecast {
        let travel = Travel::at(&self.rules.travel, pace, &self.speed);
        let mut dice = Seeded::stream(0, "forecast", 0);
        let all: Vec<Trip> = (0..trips).map(|_| self.trip(corridor, travel, &mut dice)).collect();
        let mut days: Vec<u32> = all.iter().map(|trip| trip.days).collect();
        days.sort_unstable();
        let tenths = |tenths: usize| days[(days.len() - 1) * tenths / 10];
        let mean = |of: fn(&Trip) -> u32| {
            all.iter().map(|trip| f64::from(of(trip))).sum::<f64>() / f64::from(trips)
        };
        let mut trips_by_days = vec![0; tenths(10) as usize + 1];
        days.iter().for_each(|days| trips_by_days[*days as usize] += 1);
        PaceForecast {
            pace: pace.id.clone(),
            median_days: tenths(5),
            days_range: (tenths(1), tenths(9)),
            lost_chance: mean(|trip| trip.was_lost.into()),
            encounters: mean(|trip| trip.encounters),
            food: tenths(9).saturating_mul(self.mouths),
            endless: mean(|trip| (!trip.has_arrived).into()),
            trips_by_days,
        }
    }

    fn trip(&self, corridor: &Corridor, mut travel: Travel, dice: &mut Seeded) -> Trip {
        let patience = 30 + 12 * self.route.len() as u32;
        let (mut trip, mut is_hampered) = (Trip::default(), self.is_hampered);
        let (mut at, mut progress) = (Whereabouts::default(), 0);
        corridor.pass_waypoints(&mut at);
        while !corridor.is_end(at) && trip.days < patience {
            let fitness = self.fitness.get(trip.days as usize).or(self.fitness.last());
            let Fitness { navigator, speed_percent } = fitness.copied().unwrap_or_default();
            trip.days += 1;
            travel.encounter_dc = corridor.land(at).map_or(i32::MAX, |land| land.encounter_dc);
            travel.navigation_dc = corridor.navigation_dc(at);
            travel.navigator = navigator;
            travel.navigator.disadvantage |= is_hampered;
            let navigation = travel.throw_navigation(dice);
            let watches = self.watches(&travel, dice);
            trip.was_lost |= navigation.lost();
            trip.encounters += watches.encounters;
            is_hampered = watches.hampers_navigation;

            let points = u64::from(navigation.distance) * u64::from(speed_percent);
            progress += points * watches.under_way / watches.daylight;
            let drift = navigation.direction.map(|die| die.kept as usize - 1);
            loop {
                // A lost party does not know a waypoint when it strays onto one.
                if drift.is_none() {
                    corridor.pass_waypoints(&mut at);
                }
                let step = corridor.next_step(at, drift);
                let Some(step) = step.filter(|step| progress >= step.cost.into()) else { break };
                progress -= u64::from(step.cost);
                at.take(step);
            }
        }
        trip.has_arrived = corridor.is_end(at);
        trip
    }

    fn watches(&self, travel: &Travel, dice: &mut Seeded) -> Watches {
        let checks = u64::from(travel.checks_per_day());
        let daylight = 2 * checks.max(1);
        let mut day =
            Watches { encounters: 0, hampers_navigation: false, daylight, under_way: daylight };
        for check in 0..checks {
            day.encounters += u32::from(travel.throw_encounter(dice).table.is_some());
            let weather = self.rules.travel.weather_on(travel.throw_weather(dice).kept);
            day.hampers_navigation |= weather.is_some_and(|it| it.navigation_disadvantage);
            if self.speed.afloat && weather.is_some_and(|it| it.stops_boats) {
                day.under_way -= daylight.saturating_sub(3 * check).min(3);
            }
        }
        day
    }
}
