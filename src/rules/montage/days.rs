//! A day, and a run of days that ends when the players are needed.

use std::fmt;
use std::ops::Range;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::procedure::{CheckMade, Outcome};
use super::travel::DayPlan;
use super::{
    EncounterCheck, Land, MontageError, NavigationCheck, Travel, TravelRules, WeatherCheck,
};
use crate::rules::dice::FaceSource;

/// The days that a montage may roll, and whether the party begins them lost.
///
/// The default is [`Stretch::DEFAULT_DAYS`] days from day 1, not lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    days: u32,
    offset: u32,
    lost: bool,
}

impl Stretch {
    /// The days of a montage unless it is told otherwise.
    pub const DEFAULT_DAYS: u32 = 21;
    /// The most days of one montage.
    pub const MAX_DAYS: u32 = 10_000;
    /// The highest day that a montage can follow.
    pub const MAX_OFFSET: u32 = 1_000_000_000;

    /// Up to `days` days, from day 1.
    pub fn new(days: u32) -> Result<Self, MontageError> {
        if !(1..=Self::MAX_DAYS).contains(&days) {
            return Err(MontageError::Days(days));
        }
        Ok(Self { days, ..Self::default() })
    }

    /// The same days, numbered from `offset + 1`.
    pub fn after(self, offset: u32) -> Result<Self, MontageError> {
        if offset > Self::MAX_OFFSET {
            return Err(MontageError::Offset(offset));
        }
        Ok(Self { offset, ..self })
    }

    /// The same days, begun lost or not.
    #[must_use]
    pub fn lost(self, lost: bool) -> Self {
        Self { lost, ..self }
    }

    fn indices(self) -> Range<u32> {
        self.offset + 1..self.offset + 1 + self.days
    }
}

impl Default for Stretch {
    fn default() -> Self {
        Self { days: Self::DEFAULT_DAYS, offset: 0, lost: false }
    }
}

/// Why a day needs the players. It displays, and is stored, as the text given with each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// `Became Found`: a lost party found its way.
    BecameFound,
    /// `Encounter(s)`: there was at least one encounter.
    Encounters,
    /// `Weather`: there was weather that stops a montage.
    Weather,
}

impl StopReason {
    const ALL: [Self; 3] = [Self::BecameFound, Self::Encounters, Self::Weather];
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BecameFound => "Became Found",
            Self::Encounters => "Encounter(s)",
            Self::Weather => "Weather",
        })
    }
}

// As strings, because RON refuses a variant whose name is not an identifier.
impl Serialize for StopReason {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for StopReason {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let found = Self::ALL.into_iter().find(|reason| reason.to_string() == text);
        found.ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &"a reason for stopping"))
    }
}

/// Every roll of one day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Day {
    /// The day's number.
    pub index: u32,
    /// Where the party went.
    pub navigation: NavigationCheck,
    /// The encounter checks, in order.
    pub encounters: Vec<EncounterCheck>,
    /// The weather checks, in order.
    pub weather: Vec<WeatherCheck>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) checks: Vec<CheckMade>,
}

impl Day {
    /// Every reason why this day needs the players, under the rules that it was rolled with.
    pub fn reasons_for_stopping(&self, rules: &TravelRules) -> Vec<StopReason> {
        let met = self.encounters.iter().any(|check| check.encounter.is_some());
        let mut weather =
            self.weather.iter().filter_map(|it| rules.weather_on(it.weather_roll.roll));
        let holds = [self.navigation.became_found, met, weather.any(|band| band.stops_montage)];
        let reasons = StopReason::ALL.into_iter().zip(holds);
        reasons.filter_map(|(reason, holds)| holds.then_some(reason)).collect()
    }
}

/// Every roll of a run of days.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Montage {
    /// Whether the party began lost.
    pub started_lost: bool,
    /// Whether every day passed with no need for the players, the last one included.
    pub completed: bool,
    /// Whether the party ends lost.
    pub lost: bool,
    /// The hexes travelled.
    pub distance: u64,
    /// Why the last day needs the players.
    pub reasons_for_stopping: Vec<StopReason>,
    /// The days that were rolled.
    pub days: Vec<Day>,
}

impl Montage {
    /// Looks each encounter up in the land's table, and rolls its number and distance.
    ///
    /// This is a step of its own so that those dice fall after all of the days' dice.
    pub fn meet_creatures(&mut self, rules: &TravelRules, land: &Land, dice: &mut impl FaceSource) {
        for check in self.days.iter_mut().flat_map(|day| &mut day.encounters) {
            check.meeting = check.encounter.and_then(|face| rules.meet(land, face, dice));
        }
    }
}

/// How a montage came out, without its rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Totals {
    /// How many days were rolled.
    pub days: u32,
    /// The hexes travelled.
    pub distance: u64,
    /// Whether the party ends lost.
    pub lost: bool,
    /// Whether it stopped because a lost party found its way.
    pub became_found: bool,
    /// How many encounters stopped it.
    pub encounters: u8,
    /// Whether the weather stopped it.
    pub stopped_by_weather: bool,
}

impl Totals {
    /// Whether every day passed with no need for the players.
    #[inline]
    pub fn completed(&self) -> bool {
        !self.became_found && self.encounters == 0 && !self.stopped_by_weather
    }
}

impl Travel<'_> {
    /// Rolls day number `index`: navigation, the encounter checks, the weather checks, and any
    /// others that the rules have.
    pub fn day(&self, index: u32, started_lost: bool, dice: &mut impl FaceSource) -> Day {
        self.day_after(&mut 0, index, started_lost, dice)
    }

    /// The same, with the `progress` towards the next hex that earlier days have made.
    pub(crate) fn day_after(
        &self,
        progress: &mut u64,
        index: u32,
        started_lost: bool,
        dice: &mut impl FaceSource,
    ) -> Day {
        let mut navigation = self.navigation_check(started_lost, dice);
        let (hexes, left) = self.cross(self.speed.ground(navigation.distance).into(), *progress);
        (navigation.distance, *progress) = (hexes.try_into().unwrap_or(u32::MAX), left);
        let (mut encounters, mut weather) =
            (self.encounter_checks(dice), self.weather_checks(dice));
        let checks = match self.plan.has_others {
            true => self.other_checks((&mut encounters, &mut weather), dice),
            false => Vec::new(),
        };
        Day { index, navigation, encounters, weather, checks }
    }

    /// Rolls days until the stretch is over or one of them needs the players.
    pub fn montage(&self, stretch: Stretch, dice: &mut impl FaceSource) -> Montage {
        let (mut days, mut progress, mut lost) = (Vec::new(), 0, stretch.lost);
        let (mut distance, mut reasons_for_stopping) = (0, Vec::new());
        for index in stretch.indices() {
            let day = self.day_after(&mut progress, index, lost, dice);
            lost = day.navigation.lost;
            distance += u64::from(day.navigation.distance);
            reasons_for_stopping = day.reasons_for_stopping(self.rules);
            days.push(day);
            if !reasons_for_stopping.is_empty() {
                break;
            }
        }
        let (started_lost, completed) = (stretch.lost, reasons_for_stopping.is_empty());
        Montage { started_lost, completed, lost, distance, reasons_for_stopping, days }
    }

    /// Rolls the same dice as [`Self::montage`] in the same order, but keeps no record of them and
    /// allocates nothing.
    #[inline(always)]
    pub fn totals(&self, stretch: Stretch, dice: &mut impl FaceSource) -> Totals {
        // The usual plan is spelt out, so that it is compiled with its dice as constants.
        if self.is_of_d20s && self.is_in_whole_hexes() {
            let mut usual = *self;
            usual.plan = DayPlan::of_d20s();
            usual.add_up::<true>(stretch, dice)
        } else {
            self.add_up_by_any_plan(stretch, dice)
        }
    }

    #[cold]
    #[inline(never)]
    fn add_up_by_any_plan(&self, stretch: Stretch, dice: &mut impl FaceSource) -> Totals {
        self.add_up::<false>(stretch, dice)
    }

    /// Where it `IS_USUAL` no call is left in it, which would keep the plan from being constants.
    #[inline(always)]
    fn add_up<const IS_USUAL: bool>(&self, stretch: Stretch, dice: &mut impl FaceSource) -> Totals {
        let (mut totals, mut ground) = (Totals { lost: stretch.lost, ..Totals::default() }, 0);
        for _ in 0..stretch.days {
            let navigation = self.throw_navigation(dice);
            totals.days += 1;
            let hexes = navigation.distance;
            ground += u64::from(if IS_USUAL { hexes } else { self.speed.ground(hexes) });
            totals.became_found = totals.lost && !navigation.lost();
            totals.lost = navigation.lost();
            for _ in 0..self.plan.encounters {
                totals.encounters += u8::from(self.throw_encounter(dice).table.is_some());
            }
            for _ in 0..self.plan.weathers {
                totals.stopped_by_weather |= self.weather_stops(self.throw_weather(dice).kept);
            }
            if !IS_USUAL && self.plan.has_others {
                self.throw_others(dice, |check, total, further| {
                    match (check.outcome(total), further) {
                        (Outcome::Encounter, _) => {
                            totals.encounters = totals.encounters.saturating_add(1)
                        }
                        (_, die) => {
                            totals.stopped_by_weather |=
                                die.is_some_and(|it| self.weather_stops(it.kept))
                        }
                    }
                });
            }
            if !totals.completed() {
                break;
            }
        }
        Totals { distance: if IS_USUAL { ground } else { self.cross(ground, 0).0 }, ..totals }
    }
}
