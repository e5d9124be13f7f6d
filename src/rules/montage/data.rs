//! Ruleset entries for how a party moves, and for the sky above it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{dice::Die, names::sentence};

/// The faces of a die from the first to the last, both included. Written `(1, 5)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces(pub u32, pub u32);

impl Faces {
    /// Whether the face is one of these.
    #[inline]
    pub fn contains(self, face: u32) -> bool {
        (self.0..=self.1).contains(&face)
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(first, last) if first == last => write!(f, "{first}"),
            Self(first, last) => write!(f, "{first}–{last}"),
        }
    }
}

/// A means of travel, such as walking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Speed {
    /// Its name.
    pub id: String,
    /// Hexes a day at a pace that changes nothing.
    pub hexes: u32,
    /// Its words in the narration, such as "on foot".
    #[serde(default)]
    pub phrase: String,
    /// Whether the party is on the water, so that weather stops it instead of tiring it.
    #[serde(default)]
    pub afloat: bool,
}

/// How hard a party presses on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pace {
    /// Its name.
    pub id: String,
    /// Its words in the narration, such as "at a slow pace".
    #[serde(default)]
    pub phrase: String,
    /// Added to the navigation DC.
    #[serde(default)]
    pub dc_change: i32,
    /// The daily roll that may gain or lose ground.
    #[serde(default)]
    pub hex_roll: Option<HexRoll>,
    /// Added to each traveller's passive Perception.
    #[serde(default)]
    pub passive_perception: i32,
    /// Whether the party meets encounters with passive stealth on.
    #[serde(default)]
    pub passive_stealth: bool,
}

/// A die that changes the day's distance on some of its faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HexRoll {
    /// The die, written as its number of sides.
    pub die: Die,
    /// The faces on which the distance changes.
    pub range: Faces,
    /// The hexes gained, or lost if negative. A day's distance never falls below zero.
    pub hexes: i32,
}

/// A band of the weather table. The montage reports it, and the journey applies it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weather {
    /// The faces of the d20 that bring it.
    pub range: Faces,
    /// Its name.
    pub name: String,
    /// What the window calls it, such as `Steady rain`, where its name alone would not do.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// The name of a Phosphor icon, such as `cloud-rain`.
    #[serde(default)]
    pub icon: String,
    /// What it does, in words.
    #[serde(default)]
    pub effects: String,
    /// How far anyone sees in it, in feet, where it limits sight.
    #[serde(default)]
    pub sight_feet: Option<u32>,
    /// Whether the players must decide what to do.
    #[serde(default)]
    pub stops_montage: bool,
    /// Whether a party that is afloat cannot move.
    #[serde(default)]
    pub stops_boats: bool,
    /// The levels of exhaustion that it costs those on foot.
    #[serde(default)]
    pub exhaustion: u8,
    /// The DC of the Constitution save that those on foot make against one level more.
    #[serde(default)]
    pub save_dc: Option<i32>,
    /// Whether the next navigation check has disadvantage.
    #[serde(default)]
    pub navigation_disadvantage: bool,
}

impl Weather {
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn label(&self) -> String {
        sentence(if self.label.is_empty() { &self.name } else { &self.label })
    }
}
