//! The odds of a route, from simulated trips. They use the montage's own throws, on dice of their own.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    sync::Arc,
};

use serde::Serialize;

use super::{Country, compass};
use crate::rules::{
    Ruleset,
    dice::Seeded,
    hex::{Chunks, Grid, Hex},
    map::Tile,
    montage::{Land, Navigator, Pace, Speed, Travel},
};

/// Everything that a forecast depends on. It borrows nothing, so it can be worked out on any thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub(crate) rules: Arc<Ruleset>,
    pub(crate) grid: Grid,
    /// As the viewer knows them.
    pub(crate) tiles: Chunks<Tile>,
    pub(crate) speed: Speed,
    pub(crate) navigator: Navigator,
    /// The slowest member's speed, in hundredths.
    pub(crate) percent: u32,
    pub(crate) mouths: u32,
    pub(crate) from: Hex,
    pub(crate) waypoints: Vec<Hex>,
    pub(crate) route: Vec<Hex>,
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

/// How far from the route a lost party is followed. It strays no further.
const CORRIDOR: u32 = 5;
/// Long routes get fewer trips, down to the first figure, so that a forecast stays quick.
const TRIPS: (usize, usize) = (1_000, 4_000);
const HEXES_A_PACE: usize = 40_000;

/// The hexes near the route, numbered, with every step between them looked up once.
struct Corridor<'a> {
    places: Vec<Place<'a>>,
    /// For each waypoint, its place, and from each place the direction of the best step towards it.
    legs: Vec<(usize, Vec<Option<usize>>)>,
}

struct Place<'a> {
    land: Option<&'a Land>,
    /// In the directions of the d6.
    steps: [Option<Step>; 6],
}

#[derive(Clone, Copy)]
struct Step {
    to: usize,
    cost: u32,
    weight: u32,
    navigation_dc: i32,
    /// A lost boat is not taken to stray where there may be no water.
    is_doubtful: bool,
}

impl<'a> Corridor<'a> {
    /// The party starts at place 0.
    fn new(country: &Country<'a>, outlook: &Outlook) -> Self {
        let (mut hexes, mut numbers) = (Vec::new(), HashMap::new());
        let around = [outlook.from].into_iter().chain(outlook.route.iter().copied());
        for hex in around.flat_map(|hex| hex.spiral_range(0..=CORRIDOR)) {
            if country.grid.contains(hex) && !numbers.contains_key(&hex) {
                numbers.insert(hex, hexes.len());
                hexes.push(hex);
            }
        }
        let step = |from: Hex, to: Hex| {
            let (cost, weight) = (country.cost(from, to)?, country.weight(from, to)?);
            let navigation_dc = country.navigation_dc(from, Some(to));
            Some(Step {
                to: *numbers.get(&to)?,
                cost,
                weight,
                navigation_dc,
                is_doubtful: country.is_doubtful(from, to),
            })
        };
        let place = |&hex: &Hex| Place {
            land: country.land(hex),
            steps: compass(country.grid.orientation).map(|by| step(hex, hex + by)),
        };
        let mut corridor = Self { places: hexes.iter().map(place).collect(), legs: Vec::new() };
        let mut entrances = vec![Vec::new(); hexes.len()];
        for (from, place) in corridor.places.iter().enumerate() {
            for (direction, step) in place.steps.iter().enumerate() {
                entrances[step.map_or(0, |it| it.to)]
                    .extend(step.map(|it| (from, direction, it.weight)));
            }
        }
        let goals = outlook.waypoints.iter().filter_map(|goal| numbers.get(goal));
        corridor.legs = goals.map(|&goal| (goal, signposts(&entrances, goal))).collect();
        corridor
    }

    fn next_step(&self, at: usize, leg: usize, drift: Option<usize>) -> Option<Step> {
        let steps = &self.places[at].steps;
        match drift {
            Some(way) => [0, 1, 5, 2, 4, 3]
                .into_iter()
                .find_map(|turn| steps[(way + turn) % 6].filter(|step| !step.is_doubtful)),
            None => steps[self.legs[leg].1[at]?],
        }
    }

    /// The first leg from `leg` on that does not end at `at`.
    fn leg_from(&self, at: usize, leg: usize) -> usize {
        leg + self.legs[leg..].iter().take_while(|(goal, _)| *goal == at).count()
    }
}

/// Dijkstra's search, backwards from the goal.
fn signposts(entrances: &[Vec<(usize, usize, u32)>], goal: usize) -> Vec<Option<usize>> {
    let (mut posts, mut best) = (vec![None; entrances.len()], vec![u64::MAX; entrances.len()]);
    let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
    best[goal] = 0;
    while let Some(Reverse((so_far, to))) = frontier.pop() {
        for &(from, direction, weight) in &entrances[to] {
            let total = so_far + u64::from(weight);
            if total < best[from] {
                (best[from], posts[from]) = (total, Some(direction));
                frontier.push(Reverse((total, from)));
            }
        }
    }
    posts
}

#[derive(Default)]
struct Trip {
    days: u32,
    was_lost: bool,
    encounters: u32,
    has_arrived: bool,
}

impl Outlook {
    /// Simulates the trips. The same outlook always gives the same forecast.
    pub fn forecast(&self) -> Forecast {
        let country = Country::new(self.grid, &self.tiles, &self.rules, &self.speed);
        let corridor = Corridor::new(&country, self);
        let trips = (HEXES_A_PACE / self.route.len().max(1)).clamp(TRIPS.0, TRIPS.1) as u32;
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
        let checks = u64::from(travel.checks_per_day());
        let (mut trip, mut is_hampered) = (Trip::default(), false);
        let (mut at, mut leg, mut progress) = (0, corridor.leg_from(0, 0), 0);
        while leg < corridor.legs.len() && trip.days < patience {
            trip.days += 1;
            let land = corridor.places[at].land;
            travel.encounter_dc = land.map_or(i32::MAX, |land| land.encounter_dc);
            let unguided = land.map_or(0, |land| land.navigation_dc);
            travel.navigation_dc =
                corridor.next_step(at, leg, None).map_or(unguided, |it| it.navigation_dc);
            travel.navigator = self.navigator;
            travel.navigator.disadvantage |= std::mem::take(&mut is_hampered);
            let navigation = travel.throw_navigation(dice);
            trip.was_lost |= navigation.lost();
            // Daylight is two of the three watches. These are in thirds of a check.
            let mut under_way = 2 * checks.max(1);
            for check in 0..checks {
                trip.encounters += u32::from(travel.throw_encounter(dice).table.is_some());
                let weather = self.rules.travel.weather_on(travel.throw_weather(dice).kept);
                is_hampered |= weather.is_some_and(|it| it.navigation_disadvantage);
                if self.speed.afloat && weather.is_some_and(|it| it.stops_boats) {
                    under_way -= (2 * checks).saturating_sub(3 * check).min(3);
                }
            }
            let points = u64::from(navigation.distance) * u64::from(self.percent.min(1_000));
            progress += points * under_way / (2 * checks.max(1));
            let drift = navigation.direction.map(|die| die.kept as usize - 1);
            // It may have strayed onto a waypoint without knowing.
            leg = if drift.is_none() { corridor.leg_from(at, leg) } else { leg };
            while let Some(step) =
                (leg < corridor.legs.len()).then(|| corridor.next_step(at, leg, drift)).flatten()
                && progress >= u64::from(step.cost)
            {
                (at, progress) = (step.to, progress - u64::from(step.cost));
                leg = if drift.is_none() { corridor.leg_from(at, leg) } else { leg };
            }
        }
        trip.has_arrived = leg == corridor.legs.len();
        trip
    }
}
