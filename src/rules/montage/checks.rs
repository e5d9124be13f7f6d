//! The three checks, rolled and put on record.

use super::{EncounterCheck, NavigationCheck, Travel, WeatherCheck, WeatherEffect};
use crate::rules::dice::{FaceSource, RollOptions};

impl Travel<'_> {
    /// Rolls the d20, the pace's die if it has one, and a direction if the check failed.
    pub fn navigation_check(
        &self,
        started_lost: bool,
        dice: &mut impl FaceSource,
    ) -> NavigationCheck {
        let throw = self.throw_navigation(dice);
        let lost = throw.lost();

        let mut rolls = vec![throw.check.record(RollOptions {
            advantage: self.navigator.advantage,
            disadvantage: self.navigator.disadvantage,
            modifier: self.navigator.modifier,
            versus: Some(self.navigation_target()),
            ..named("Navigation Check")
        })];
        rolls.extend(throw.pace.map(|die| die.record(named("Pace"))));
        rolls.extend(throw.direction.map(|die| die.record(named("Direction"))));

        NavigationCheck {
            rolls,
            started_lost,
            pace: self.pace.id.clone(),
            speed: self.speed.id.clone(),
            pace_mod: self.pace.dc_change,
            success: !lost,
            lost,
            distance: throw.distance,
            direction: throw
                .direction
                .and_then(|die| self.rules.directions.get(die.kept as usize - 1).cloned()),
            became_lost: lost && !started_lost,
            still_lost: lost && started_lost,
            became_found: !lost && started_lost,
        }
    }

    /// Rolls the d20 and, on a hit, the d100.
    pub fn encounter_check(&self, dice: &mut impl FaceSource) -> EncounterCheck {
        let throw = self.throw_encounter(dice);
        EncounterCheck {
            encounter_roll: throw.check.record(RollOptions {
                versus: Some(self.encounter_dc),
                ..named("Encounter Check")
            }),
            table_roll: throw.table.map(|die| die.record(named("Encounter Table"))),
            encounter: throw.table.map(|die| die.kept),
            meeting: None,
        }
    }

    /// Rolls all of a day's encounter checks.
    pub fn encounter_checks(&self, dice: &mut impl FaceSource) -> Vec<EncounterCheck> {
        (0..self.checks_per_day()).map(|_| self.encounter_check(dice)).collect()
    }

    /// Rolls the d20 of the weather.
    pub fn weather_check(&self, dice: &mut impl FaceSource) -> WeatherCheck {
        let throw = self.throw_weather(dice);
        let band = self.rules.weather_on(throw.kept);
        let effect = band.map_or_else(WeatherEffect::default, |band| WeatherEffect {
            min: band.range.0,
            max: band.range.1,
            name: band.name.clone(),
            effects: band.effects.clone(),
        });
        WeatherCheck {
            weather_roll: throw.record(named("Weather Check")),
            name: effect.name.clone(),
            effect,
        }
    }

    /// Rolls all of a day's weather checks.
    pub fn weather_checks(&self, dice: &mut impl FaceSource) -> Vec<WeatherCheck> {
        (0..self.checks_per_day()).map(|_| self.weather_check(dice)).collect()
    }
}

fn named(name: &str) -> RollOptions {
    RollOptions { name: Some(name.to_owned()), ..RollOptions::default() }
}
