//! The odds of a route, from simulated trips with the montage's own throws and the journey's rules.
//! They have dice of their own.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::corridor::{Corridor, Whereabouts};
use super::provisions::{Night, Provisions};
use super::{Company, weather_chain};
use crate::rules::dice::Seeded;
use crate::rules::hex::Chunks;
use crate::rules::montage::procedure::Outcome;
use crate::rules::montage::{Pace, Speed, Travel, Weather};
use crate::rules::prelude::*;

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
    /// Where the weather is a chain: the weights after each kind of it, and the kind that there is now.
    pub(crate) weather_chain: Option<(Vec<Vec<u32>>, usize)>,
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
        let slowest = Provisions::of(&self.company).speed_percent().clamp(10, 100);
        let a_day = (self.speed.ground(self.speed.hexes) * slowest / 100).max(1);
        let days_a_hex = self.speed.ground_a_hex(self.grid.scale).div_ceil(a_day)
            * if self.speed.miles.is_none() { 100 / slowest } else { 1 };
        let hexes = self.open_route.len().max(way.steps.len()) as u32;
        let patience = (12 * hexes).saturating_mul(days_a_hex).saturating_add(30).min(LONGEST_TRIP);
        let start = |pace| {
            (Travel::at(rules, pace, &self.speed), Seeded::stream(0, "forecast", 0), Vec::new())
        };
        let mut paces = Vec::from_iter(rules.paces.iter().map(start));
        let (mut trips, mut work) = (0, 0);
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

    fn next_weather(
        &self,
        travel: &Travel,
        last: &mut usize,
        dice: &mut Seeded,
    ) -> Option<&Weather> {
        let Some((after, _)) = &self.weather_chain else {
            return self.rules.travel.weather_on(travel.throw_weather(dice).kept);
        };
        *last = weather_chain::draw(after.get(*last)?, dice)?;
        self.rules.travel.weather.get(*last)
    }

    /// It is given up after `patience` days.
    fn trip(
        &self,
        corridor: &Corridor,
        mut travel: Travel,
        patience: u32,
        dice: &mut Seeded,
    ) -> Trip {
        let (mut trip, mut is_hampered) = (Trip::default(), self.is_hampered);
        let sightings = corridor.known_landmarks.iter().map(|is_known| is_known.then_some(0));
        let mut course = Course { sightings: sightings.collect(), ..Course::default() };
        let mut provisions = Provisions::of(&self.company);
        let mut sky = self.weather_chain.as_ref().map_or(0, |(_, now)| *now);
        // Daylight is two of the three watches, so time is counted in thirds of a check.
        let (checks, journey) = (u64::from(self.rules.travel.watches()), &self.rules.journey);
        let a_hex = 2 * checks * 100 * u64::from(self.speed.ground_a_hex(self.grid.scale));
        let (mut days_marched, mut weather) = (self.company.days_marched, None);
        corridor.pass_waypoints(&mut course.at);
        while let Some(navigator) = provisions.navigator().filter(|_| trip.days < patience) {
            trip.days += 1;
            let believed = course.astray.map_or(course.at, |(believed, _)| believed);
            corridor.set_dcs(&mut travel, course.at, believed);
            // It rests when the rules would have it rest.
            let marches = journey.rest_after == 0 || days_marched < journey.rest_after;
            days_marched = if marches { days_marched + 1 } else { 0 };
            let mut ground = 0;
            if marches {
                travel.navigator = navigator;
                travel.navigator.disadvantage |= std::mem::take(&mut is_hampered);
                let navigation = travel.throw_navigation(dice);
                course.strayings += u32::from(course.astray.is_none() && navigation.lost());
                course.astray = navigation.direction.map(|die| (believed, die.kept as usize - 1));
                trip.was_lost |= navigation.lost();
                ground = u64::from(self.speed.ground(navigation.distance))
                    * u64::from(travel.pace.percent);
            }
            let (mut goes_on, mut is_foul) = (marches, false);
            for check in 0..checks {
                if check < travel.plan.encounters.into() {
                    trip.encounters += u32::from(travel.throw_encounter(dice).table.is_some());
                }
                if check < travel.plan.weathers.into() {
                    weather = self.next_weather(&travel, &mut sky, dice);
                }
                let Some(weather) = weather else { continue };
                is_hampered |= weather.navigation_disadvantage;
                is_foul = weather.stops_montage;
                provisions.catch_rain(weather, &self.rules.journey);
                let daylight = (2 * checks).saturating_sub(3 * check).min(3);
                if goes_on && daylight > 0 && !(self.speed.afloat && weather.stops_boats) {
                    if !self.speed.afloat {
                        provisions.walk_in(weather, dice);
                    }
                    course.progress += ground * u64::from(provisions.speed_percent()) * daylight;
                    goes_on = course.walk(corridor, a_hex, weather.sight_feet.is_none());
                }
            }
            for check in self.rules.travel.other_checks().filter(|it| marches || !it.marching) {
                for _ in 0..check.times(checks as u8) {
                    let outcome = check.outcome(check.dice.as_ref().map_or(0, |it| it.roll(dice)));
                    trip.encounters += u32::from(*outcome == Outcome::Encounter);
                    provisions.undergo(outcome, journey, dice);
                }
            }
            if corridor.is_end(course.at) {
                trip.has_arrived = true;
                break;
            }
            let (land, has_river) = (corridor.land(course.at), corridor.has_river(course.at));
            provisions.camp(Night { land, has_river, is_foul }, &self.rules.journey, dice);
        }
        Trip { rations: provisions.rations_needed.try_into().unwrap_or(u32::MAX), ..trip }
    }
}

impl PaceForecast {
    /// The median days and the two ends of their range, each `never` if such a trip does not arrive.
    pub fn days_in_words(&self) -> [String; 3] {
        let tenths = [(self.median_days, 0.5), (self.days_range.0, 0.1), (self.days_range.1, 0.9)];
        let arrives = 1.0 - self.endless;
        tenths.map(|(days, share)| if arrives < share { "never".into() } else { days.to_string() })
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

#[derive(Default)]
struct Trip {
    /// Those that were played. A party that dies plays no more.
    days: u32,
    was_lost: bool,
    encounters: u32,
    rations: u32,
    has_arrived: bool,
}

/// Where a party is, and where it takes itself to be.
#[derive(Default)]
struct Course {
    at: Whereabouts,
    /// While it is lost, with the day's face of the d6.
    astray: Option<(Whereabouts, usize)>,
    /// Towards the next hex, in points of cost times parts of a day.
    progress: u64,
    /// How often it has strayed, and what that count was when it first sighted each landmark.
    strayings: u32,
    sightings: Vec<Option<u32>>,
}

impl Course {
    /// Takes in the landmarks in sight, and says whether the party knew one of them before it strayed.
    fn look_around(&mut self, corridor: &Corridor, is_clear: bool) -> bool {
        let sightings = corridor.landmarks(self.at, is_clear);
        let earliest = sightings.map(|it| *self.sightings[it].get_or_insert(self.strayings)).min();
        earliest.is_some_and(|sighting| sighting < self.strayings)
    }
    /// Takes the steps that its progress pays for, and says whether the day's march goes on.
    fn walk(&mut self, corridor: &Corridor, a_hex: u64, is_clear: bool) -> bool {
        loop {
            if self.look_around(corridor, is_clear) {
                self.astray.take_if(|(believed, _)| !believed.is_at(self.at));
            }
            // A lost party does not know a waypoint when it strays onto one.
            if self.astray.is_none_or(|(believed, _)| believed.is_at(self.at)) {
                corridor.pass_waypoints(&mut self.at);
            }
            let step = corridor.next_step(self.at, self.astray.map(|(_, drift)| drift));
            let step = step.filter(|step| self.progress >= u64::from(step.cost) * a_hex);
            let Some(step) = step else { return !corridor.is_end(self.at) };
            self.progress -= u64::from(step.cost) * a_hex;
            self.at.take(step);
            let Some((believed, _)) = &mut self.astray else { continue };
            let Some(planned) = corridor.next_step(*believed, None) else { continue };
            believed.take(planned);
            corridor.pass_waypoints(believed);
            // It stops where it thinks that it has arrived, and casts about the next day.
            if corridor.is_end(*believed)
                && !believed.is_at(self.at)
                && !self.look_around(corridor, is_clear)
            {
                self.progress = 0;
                return false;
            }
        }
    }
}
