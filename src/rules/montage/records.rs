//! What each check leaves on record. The keys are those of toa-montage-generator.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Meeting;
use crate::rules::dice::Roll;

/// A day's navigation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NavigationCheck {
    /// The d20, then the pace's die and the d6 where they were rolled.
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

    use serde::{
        Deserializer, Serializer,
        de::{Error, Unexpected, Visitor},
    };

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
            u32::try_from(value)
                .map(Some)
                .map_err(|_| E::invalid_value(Unexpected::Unsigned(value), &self))
        }
    }
}
