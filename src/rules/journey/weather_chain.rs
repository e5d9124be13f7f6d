//! Weather that remembers: the odds of each watch depend on the last.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::dice::{Die, FaceSource};
use crate::rules::findings::{FieldPath, Findings};
use crate::rules::montage::Weather;
use crate::rules::names::{did_you_mean, matches};
use crate::rules::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WeatherChain {
    pub(crate) id: Ident,
    /// With none, it is for any season. The same goes for the map's climate.
    pub(crate) season: Option<Ident>,
    pub(crate) climate: Option<Ident>,
    /// After each weather, the weight of each that may follow.
    pub(crate) after: BTreeMap<String, BTreeMap<String, u16>>,
}

impl WeatherChain {
    /// The weight of each of the `kinds`. After one that it does not list, they are those of the die.
    pub(crate) fn weights(&self, last: Option<&Weather>, kinds: &[Weather]) -> Vec<u32> {
        let row = last.and_then(|last| self.after.get(&last.name));
        let listed = |kind: &Weather| row?.get(&kind.name).copied().map(u32::from);
        if kinds.iter().filter_map(listed).any(|weight| weight > 0) {
            kinds.iter().map(|kind| listed(kind).unwrap_or(0)).collect()
        } else {
            kinds.iter().map(|kind| (kind.range.1 + 1).saturating_sub(kind.range.0)).collect()
        }
    }

    pub(crate) fn check(&self, rules: &Ruleset, spot: &FieldPath, findings: &mut Findings) {
        let known = || rules.travel.weather.iter().map(|it| it.name.as_str());
        for (last, row) in &self.after {
            for name in
                [last].into_iter().chain(row.keys()).filter(|name| known().all(|it| it != *name))
            {
                let why = format!("there is no weather \"{name}\"{}", did_you_mean(name, known()));
                findings.error(spot.at("after").at(last), why);
            }
        }
        let is_unknown = |name: &&Ident| rules.calendar.seasons.iter().all(|it| it.name != **name);
        if let Some(name) = self.season.as_ref().filter(is_unknown) {
            findings.warn(
                spot.at("season"),
                format!("the calendar has no season \"{name}\", so this is never used"),
            );
        }
    }
}

/// A place in a list, each as likely as its weight.
pub(crate) fn draw(weights: &[u32], dice: &mut impl FaceSource) -> Option<usize> {
    let mut face = dice.face(Die::new(weights.iter().sum()).ok()?);
    weights.iter().position(|weight| {
        let is_it = face <= *weight;
        face = face.saturating_sub(*weight);
        is_it
    })
}

impl Ruleset {
    /// The one that says most about this day and this climate. With none, the weather is a plain roll.
    pub(crate) fn weather_chain(&self, day: i64, climate: &str) -> Option<&WeatherChain> {
        let season = self.calendar.season_on(day).map(|it| &it.name);
        let fitting = self.weather_chains.iter().filter(|it| {
            it.season.as_ref().is_none_or(|own| Some(own) == season)
                && it.climate.as_ref().is_none_or(|own| matches(own.as_str(), climate))
        });
        fitting.max_by_key(|it| (it.climate.is_some(), it.season.is_some()))
    }
}
