//! The reasons for stopping a montage.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, Unexpected},
};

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
        [Self::BecameFound, Self::Encounters, Self::Weather]
            .into_iter()
            .find(|reason| reason.to_string() == text)
            .ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &"a reason for stopping"))
    }
}
