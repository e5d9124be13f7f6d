//! One die.

use std::{fmt, num::NonZeroU32, str::FromStr};

use serde::{Deserialize, Serialize};

use super::DiceError;

/// A die whose faces run from 1 to its number of sides. It is stored as that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Die(NonZeroU32);

impl Die {
    /// A coin.
    pub const D2: Self = Self::named(2);
    /// The four-sided die.
    pub const D4: Self = Self::named(4);
    /// The six-sided die.
    pub const D6: Self = Self::named(6);
    /// The eight-sided die.
    pub const D8: Self = Self::named(8);
    /// The ten-sided die.
    pub const D10: Self = Self::named(10);
    /// The twelve-sided die.
    pub const D12: Self = Self::named(12);
    /// The twenty-sided die.
    pub const D20: Self = Self::named(20);
    /// The percentile die, also written `d%`.
    pub const D100: Self = Self::named(100);

    const fn named(sides: u32) -> Self {
        Self(NonZeroU32::new(sides).expect("named dice have sides"))
    }

    /// A die with any number of sides but zero.
    pub fn new(sides: u32) -> Result<Self, DiceError> {
        NonZeroU32::new(sides).map(Self).ok_or(DiceError::NoSides)
    }

    /// The number of sides, which is also the highest face.
    pub const fn sides(self) -> u32 {
        self.0.get()
    }

    /// Whether the die can show this face.
    pub const fn has_face(self, face: u32) -> bool {
        face >= 1 && face <= self.sides()
    }
}

impl TryFrom<u32> for Die {
    type Error = DiceError;

    fn try_from(sides: u32) -> Result<Self, DiceError> {
        Self::new(sides)
    }
}

impl From<Die> for u32 {
    fn from(die: Die) -> Self {
        die.sides()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}", self.0)
    }
}

impl FromStr for Die {
    type Err = DiceError;

    /// Reads `d20`, `D20` or `d%`.
    fn from_str(text: &str) -> Result<Self, DiceError> {
        let not_a_die = || DiceError::NotADie(text.to_owned());
        match text.trim().strip_prefix(['d', 'D']).ok_or_else(not_a_die)? {
            "%" => Ok(Self::D100),
            sides => Self::new(sides.parse().map_err(|_| not_a_die())?),
        }
    }
}
