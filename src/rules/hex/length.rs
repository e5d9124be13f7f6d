//! Lengths, and how large a hex is.

use std::fmt;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// A length or a height.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Reflect,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
pub struct Feet(pub i64);

impl Feet {
    const MILE: i64 = 5280;

    /// This length as a limit, where 0 or less means no limit.
    pub(crate) fn as_limit(self) -> Option<Self> {
        (self.0 > 0).then_some(self)
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            feet if feet != 0 && feet % Self::MILE == 0 => write!(f, "{} mi", feet / Self::MILE),
            feet => write!(f, "{feet} ft"),
        }
    }
}

/// The distance between the centres of neighbouring hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scale {
    /// A local map.
    Feet(u32),
    /// An overland map.
    Miles(u32),
}

impl Default for Scale {
    fn default() -> Self {
        Self::Feet(5)
    }
}

impl Scale {
    /// Whether hexes of this size are crossed by days of travel, and not by walking.
    pub fn is_overland(self) -> bool {
        matches!(self, Self::Miles(_))
    }

    /// The length of so many hexes.
    pub fn length(self, hexes: u32) -> Feet {
        let one = match self {
            Self::Feet(feet) => i64::from(feet),
            Self::Miles(miles) => i64::from(miles) * Feet::MILE,
        };
        Feet(one.saturating_mul(hexes.into()))
    }

    /// How many whole hexes fit in a length.
    pub fn hexes_in(self, length: Feet) -> u32 {
        let hexes = length.0.max(0) / self.length(1).0.max(1);
        u32::try_from(hexes).unwrap_or(u32::MAX)
    }
}
