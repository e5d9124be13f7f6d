//! The three checks: their dice in the order that they fall, and what they leave on record. The
//! keys are those of toa-montage-generator.
//!
//! Records, totals and forecasts are all built on the same throws, so they cannot disagree. A throw
//! allocates nothing.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::procedure::{Check, CheckMade, Outcome};
use super::{DIRECTION_DIE, Meeting, Navigator, TABLE_DIE, Travel, TravelRules, Weather};
use crate::rules::dice::{Die, FaceSource, Roll, RollOptions, Throw, reaches};

const PACE: &str = "Pace";

/// The dice of a navigation check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NavigationThrow {
    /// None under rules in which nobody gets lost.
    pub(crate) check: Option<Throw>,
    /// The pace's die, where it has one.
    pub(crate) pace: Option<Throw>,
    /// The d6, thrown exactly when the check failed.
    pub(crate) direction: Option<Throw>,
    /// The day's hexes.
    pub(crate) distance: u32,
}

impl NavigationThrow {
    #[inline(always)]
    pub(crate) fn lost(&self) -> bool {
        self.direction.is_some()
    }
}

/// The dice of an encounter check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EncounterThrow {
    pub(crate) check: Throw,
    /// The d100, thrown exactly when there is an encounter.
    pub(crate) table: Option<Throw>,
}

impl Travel<'_> {
    #[inline(always)]
    pub(crate) fn throw_navigation(&self, dice: &mut impl FaceSource) -> NavigationThrow {
        let Navigator { modifier, advantage, disadvantage } = self.counted_navigator();
        let check = self.plan.navigation.map(|die| Throw::new(die, advantage, disadvantage, dice));

        let mut distance = self.speed.hexes;
        let pace = self.pace.hex_roll.map(|rule| {
            let throw = Throw::plain(rule.die, dice);
            let change = rule.hexes * i32::from(rule.range.contains(throw.kept));
            distance = distance.saturating_add_signed(change);
            throw
        });

        let success =
            check.is_none_or(|check| reaches(check.kept, modifier, self.navigation_target()));
        let direction = Throw::plain_if(!success, DIRECTION_DIE, dice);
        NavigationThrow { check, pace, direction, distance }
    }

    #[inline(always)]
    pub(crate) fn throw_encounter(&self, dice: &mut impl FaceSource) -> EncounterThrow {
        let check = Throw::plain(self.plan.encounter, dice);
        let hit = reaches(check.kept, -self.plan.encounter_shift, self.encounter_dc)
            != self.plan.is_encounter_low;
        EncounterThrow { check, table: Throw::plain_if(hit, TABLE_DIE, dice) }
    }

    /// The face kept is the one to give to [`TravelRules::weather_on`](super::TravelRules).
    #[inline(always)]
    pub(crate) fn throw_weather(&self, dice: &mut impl FaceSource) -> Throw {
        Throw::plain(self.plan.weather, dice)
    }

    /// Throws the checks that have rows. Each is given with its total, and with the d100 of an
    /// encounter or the die of new weather, if it brings one.
    pub(crate) fn throw_others<S: FaceSource>(
        &self,
        dice: &mut S,
        mut take: impl FnMut(&Check, i64, Option<Throw>),
    ) {
        for check in self.rules.other_checks() {
            for _ in 0..check.times(self.rules.watches()) {
                let total = check.dice.as_ref().map_or(0, |it| it.roll(dice));
                let further = match check.outcome(total) {
                    Outcome::Encounter => Some(Throw::plain(TABLE_DIE, dice)),
                    Outcome::Weather => Some(self.throw_weather(dice)),
                    _ => None,
                };
                take(check, total, further);
            }
        }
    }

    /// Rolls those checks, and adds the encounters and the weather that they bring to the day's.
    pub(super) fn other_checks(
        &self,
        (encounters, weather): (&mut Vec<EncounterCheck>, &mut Vec<WeatherCheck>),
        dice: &mut impl FaceSource,
    ) -> Vec<CheckMade> {
        let mut made = Vec::new();
        self.throw_others(dice, |check, total, further| {
            made.push(check.made(total));
            match (check.outcome(total), further) {
                (Outcome::Encounter, Some(d100)) => {
                    encounters.push(EncounterCheck::brought_by(check, total, d100.kept))
                }
                (_, Some(die)) => {
                    weather.push(WeatherCheck::new(die, self.rules.weather_on(die.kept)))
                }
                (_, None) => {}
            }
        });
        made
    }

    /// Rolls the d20, the pace's die if it has one, and a direction if the check failed.
    pub fn navigation_check(
        &self,
        started_lost: bool,
        dice: &mut impl FaceSource,
    ) -> NavigationCheck {
        let throw = self.throw_navigation(dice);
        let lost = throw.lost();

        let Navigator { modifier, advantage, disadvantage } = self.counted_navigator();
        let (name, versus) = (Some("Navigation Check".into()), Some(self.navigation_target()));
        let options = RollOptions { name, advantage, disadvantage, modifier, versus };
        let mut rolls =
            Vec::with_capacity(1 + usize::from(throw.pace.is_some()) + usize::from(lost));
        rolls.extend(throw.check.map(|die| die.record(options)));
        rolls.extend(throw.pace.map(|die| die.record(named(PACE))));
        rolls.extend(throw.direction.map(|die| die.record(named("Direction"))));

        let direction = |die: Throw| self.rules.directions.get(die.kept as usize - 1).cloned();
        NavigationCheck {
            rolls,
            started_lost,
            pace: self.pace.id.clone(),
            speed: self.speed.id.clone(),
            pace_mod: self.pace.dc_change,
            success: !lost,
            lost,
            distance: throw.distance,
            direction: throw.direction.and_then(direction),
            became_lost: lost && !started_lost,
            still_lost: lost && started_lost,
            became_found: !lost && started_lost,
        }
    }

    /// Rolls the d20 and, on a hit, the d100.
    pub fn encounter_check(&self, dice: &mut impl FaceSource) -> EncounterCheck {
        let throw = self.throw_encounter(dice);
        let options = RollOptions { versus: Some(self.encounter_dc), ..named("Encounter Check") };
        let mut encounter_roll = throw.check.record(options);
        encounter_roll.success = Some(throw.table.is_some());
        EncounterCheck {
            encounter_roll,
            table_roll: throw.table.map(|die| die.record(named("Encounter Table"))),
            encounter: throw.table.map(|die| die.kept),
            meeting: None,
        }
    }

    /// Rolls all of a day's encounter checks.
    pub fn encounter_checks(&self, dice: &mut impl FaceSource) -> Vec<EncounterCheck> {
        (0..self.plan.encounters).map(|_| self.encounter_check(dice)).collect()
    }

    /// Rolls the d20 of the weather.
    pub fn weather_check(&self, dice: &mut impl FaceSource) -> WeatherCheck {
        let throw = self.throw_weather(dice);
        WeatherCheck::new(throw, self.rules.weather_on(throw.kept))
    }

    /// Rolls all of a day's weather checks.
    pub fn weather_checks(&self, dice: &mut impl FaceSource) -> Vec<WeatherCheck> {
        (0..self.plan.weathers).map(|_| self.weather_check(dice)).collect()
    }
}

impl EncounterCheck {
    /// The record of an encounter that a row of another check has brought.
    pub(crate) fn brought_by(check: &Check, total: i64, d100: u32) -> Self {
        let [roll, sides] =
            [total, check.dice.as_ref().map_or(total, |it| it.max())].map(|it| it as u32);
        Self {
            encounter_roll: Roll {
                options: named(&check.id),
                sides,
                rolls: vec![roll],
                roll,
                success: Some(true),
            },
            table_roll: Some(
                Throw::plain(TABLE_DIE, &mut Loaded(d100)).record(named("Encounter Table")),
            ),
            encounter: Some(d100),
            meeting: None,
        }
    }
}

impl WeatherCheck {
    pub(crate) fn showing(die: Die, face: u32, rules: &TravelRules) -> Self {
        Self::new(Throw::plain(die, &mut Loaded(face)), rules.weather_on(face))
    }

    fn new(throw: Throw, band: Option<&Weather>) -> Self {
        let effect = band.map_or_else(WeatherEffect::default, |band| WeatherEffect {
            min: band.range.0,
            max: band.range.1,
            name: band.name.clone(),
            effects: band.effects.clone(),
        });
        Self {
            weather_roll: throw.record(named("Weather Check")),
            name: effect.name.clone(),
            effect,
        }
    }
}

impl Weather {
    /// A check on which the die has shown the lowest face that brings it.
    pub(crate) fn as_check(&self) -> WeatherCheck {
        let die = Die::new(self.range.1).map_or(Die::D20, |die| die.max(Die::D20));
        WeatherCheck::new(Throw::plain(die, &mut Loaded(self.range.0)), Some(self))
    }
}

/// A die that shows one face.
struct Loaded(u32);

impl FaceSource for Loaded {
    fn face(&mut self, _: Die) -> u32 {
        self.0
    }
}

fn named(name: &str) -> RollOptions {
    RollOptions { name: Some(name.to_owned()), ..RollOptions::default() }
}

/// A day's navigation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NavigationCheck {
    /// The check's die, the pace's die and the d6, where each was rolled.
    pub rolls: Vec<Roll>,
    /// Whether the party was lost at dawn.
    pub started_lost: bool,
    /// The id of the pace.
    pub pace: String,
    /// The id of the speed.
    pub speed: String,
    /// The pace's change to the DC.
    pub pace_mod: i32,
    /// Whether the check succeeded.
    pub success: bool,
    /// Whether the party is now lost.
    pub lost: bool,
    /// The day's hexes.
    pub distance: u32,
    /// The name of the way that a lost party goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<String>,
    /// The party knew its way at dawn, and has lost it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub became_lost: bool,
    /// The party was lost at dawn, and still is.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub still_lost: bool,
    /// The party was lost at dawn, and has found its way.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub became_found: bool,
}

impl NavigationCheck {
    /// The way that a lost party goes, counted clockwise from 0: the d6's face less one.
    pub fn direction_index(&self) -> Option<u32> {
        self.rolls.last().filter(|_| self.lost)?.roll.checked_sub(1)
    }

    /// The roll of the check itself, unless the rules have none.
    pub(crate) fn check_roll(&self) -> Option<&Roll> {
        self.rolls.first().filter(|roll| roll.options.versus.is_some())
    }

    pub(crate) fn pace_face(&self) -> Option<u32> {
        self.rolls.iter().find(|it| it.options.name.as_deref() == Some(PACE)).map(|it| it.roll)
    }
}

/// One check for an encounter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EncounterCheck {
    /// The d20.
    pub encounter_roll: Roll,
    /// The d100, where there is an encounter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table_roll: Option<Roll>,
    /// The face of the d100. No encounter is written as `false`.
    #[serde(with = "face_or_false")]
    pub encounter: Option<u32>,
    /// What the party meets, once the face has been looked up in a terrain's table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meeting: Option<Meeting>,
}

/// One check of the weather.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WeatherCheck {
    /// The d20. [`TravelRules::weather_on`](super::TravelRules::weather_on) its face gives the rules.
    pub weather_roll: Roll,
    /// The weather's name.
    pub name: String,
    /// Its row of the weather table.
    pub effect: WeatherEffect,
}

/// A row of the weather table, as it is reported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WeatherEffect {
    /// The lowest face that brings it.
    pub min: u32,
    /// The highest face that brings it.
    pub max: u32,
    /// The weather's name.
    pub name: String,
    /// What it does, in words.
    pub effects: String,
}

/// By hand, as RON's support for `untagged` is partial and days are kept in saves.
mod face_or_false {
    use std::fmt;

    use serde::de::{Error, Unexpected, Visitor};
    use serde::{Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(face: &Option<u32>, to: S) -> Result<S::Ok, S::Error> {
        match *face {
            Some(face) => to.serialize_u32(face),
            None => to.serialize_bool(false),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
        from.deserialize_any(FaceOrFalse)
    }

    struct FaceOrFalse;

    impl Visitor<'_> for FaceOrFalse {
        type Value = Option<u32>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("the face of a d100, or false")
        }

        fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
            if value {
                return Err(E::invalid_value(Unexpected::Bool(value), &self));
            }
            Ok(None)
        }

        fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
            let too_large = |_| E::invalid_value(Unexpected::Unsigned(value), &self);
            u32::try_from(value).map(Some).map_err(too_large)
        }
    }
}
