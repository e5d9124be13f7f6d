//! One simulated trip, with the montage's own throws and the journey's rules.

use super::{
    Outlook,
    corridor::{Corridor, Whereabouts},
    provisions::{Night, Provisions},
};
use crate::rules::{dice::Seeded, montage::Travel};

#[derive(Default)]
pub(super) struct Trip {
    /// Those that were played. A party that dies plays no more.
    pub(super) days: u32,
    pub(super) was_lost: bool,
    pub(super) encounters: u32,
    pub(super) rations: u32,
    pub(super) has_arrived: bool,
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

impl Outlook {
    /// It is given up after `patience` days.
    pub(super) fn trip(
        &self,
        corridor: &Corridor,
        mut travel: Travel,
        patience: u32,
        dice: &mut Seeded,
    ) -> Trip {
        let (mut trip, mut is_hampered) = (Trip::default(), self.is_hampered);
        let sightings =
            corridor.known_landmarks.iter().map(|is_known| is_known.then_some(0)).collect();
        let (mut course, mut provisions) =
            (Course { sightings, ..Course::default() }, Provisions::of(&self.company));
        // Daylight is two of the three watches, so time is counted in thirds of a check.
        let checks = u64::from(travel.checks_per_day());
        let a_hex = 2 * checks * u64::from(self.speed.ground_a_hex(self.grid.scale));
        corridor.pass_waypoints(&mut course.at);
        while let Some(navigator) = provisions.navigator().filter(|_| trip.days < patience) {
            trip.days += 1;
            let believed = course.astray.map_or(course.at, |(believed, _)| believed);
            travel.encounter_dc =
                corridor.land(course.at).map_or(i32::MAX, |land| land.encounter_dc);
            travel.navigation_dc = corridor.navigation_dc(course.at, believed);
            travel.navigator = navigator;
            travel.navigator.disadvantage |= std::mem::take(&mut is_hampered);
            let navigation = travel.throw_navigation(dice);
            course.strayings += u32::from(course.astray.is_none() && navigation.lost());
            course.astray = navigation.direction.map(|die| (believed, die.kept as usize - 1));
            trip.was_lost |= navigation.lost();
            let (ground, mut goes_on, mut is_foul) =
                (u64::from(self.speed.ground(navigation.distance)), true, false);
            for check in 0..checks {
                trip.encounters += u32::from(travel.throw_encounter(dice).table.is_some());
                let Some(weather) = self.rules.travel.weather_on(travel.throw_weather(dice).kept)
                else {
                    continue;
                };
                is_hampered |= weather.navigation_disadvantage;
                is_foul = weather.stops_montage;
                let daylight = (2 * checks).saturating_sub(3 * check).min(3);
                if goes_on && daylight > 0 && !(self.speed.afloat && weather.stops_boats) {
                    if !self.speed.afloat {
                        provisions.walk_in(weather, dice);
                    }
                    course.progress += ground * u64::from(provisions.speed_percent()) * daylight;
                    goes_on = course.walk(corridor, a_hex, weather.sight_feet.is_none());
                }
            }
            if corridor.is_end(course.at) {
                trip.has_arrived = true;
                break;
            }
            let night = Night {
                land: corridor.land(course.at),
                has_river: corridor.has_river(course.at),
                is_foul,
            };
            provisions.camp(night, &self.rules.journey, dice);
        }
        Trip { rations: provisions.rations_needed.try_into().unwrap_or(u32::MAX), ..trip }
    }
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
            let Some(step) = step.filter(|step| self.progress >= u64::from(step.cost) * a_hex)
            else {
                return !corridor.is_end(self.at);
            };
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
