//! One die, and one roll of it with its record.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::FaceSource;
use crate::rules::is_default;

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
    #[inline(always)]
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

/// Why a die, a script of faces or a dice expression was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// A die was given no sides.
    #[error("a die needs at least one side")]
    NoSides,
    /// The text does not name a die.
    #[error("{0:?} is not a die; write it as d6, d20 or d%")]
    NotADie(String),
    /// A script has no faces to loop over.
    #[error("the script for the {0} has no faces")]
    EmptyScript(Die),
    /// A script holds a face that its die does not have.
    #[error("a {die} has no face {face}; its faces are 1 to {}", die.sides())]
    NoSuchFace {
        /// The scripted die.
        die: Die,
        /// The face at fault.
        face: u32,
    },
    /// The text is not a dice expression, or is beyond the limits of [`DiceExpr`](super::DiceExpr).
    #[error("cannot read the dice {text:?}: {reason}")]
    BadExpression {
        /// The text as it was given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
}

/// How a die is rolled. Options left at their default are not written out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RollOptions {
    /// What the roll is for.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Throw two dice and keep the higher. With `disadvantage` too, only one die is thrown.
    #[serde(skip_serializing_if = "is_default")]
    pub advantage: bool,
    /// Throw two dice and keep the lower.
    #[serde(skip_serializing_if = "is_default")]
    pub disadvantage: bool,
    /// Added to the face kept.
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: i32,
    /// The total to reach. Zero is a real target.
    #[serde(skip_serializing_if = "is_default")]
    pub versus: Option<i32>,
}

/// The record of a roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roll {
    /// The options that it was rolled with.
    pub options: RollOptions,
    /// The sides of the die.
    pub sides: u32,
    /// Every face thrown, in order.
    pub rolls: Vec<u32>,
    /// The face kept, without the modifier.
    pub roll: u32,
    /// Whether the total reached `options.versus`, where there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub success: Option<bool>,
}

impl Roll {
    /// The face kept plus the modifier.
    pub fn total(&self) -> i64 {
        i64::from(self.roll) + i64::from(self.options.modifier)
    }

    /// Such as `8 against DC 10`, or `2 on a d6` where a die's faces are the odds.
    pub(crate) fn figures(&self) -> String {
        match self.options.versus {
            Some(dc) if self.sides == Die::D20.sides() => {
                format!("{} against DC {dc}", self.total())
            }
            _ => format!("{} on a d{}", self.total(), self.sides),
        }
    }
}

/// Rolls a die and records what happened.
pub fn roll(die: Die, options: RollOptions, dice: &mut impl FaceSource) -> Roll {
    Throw::new(die, options.advantage, options.disadvantage, dice).record(options)
}

/// Whether a face and its modifier reach a target.
#[inline]
pub(crate) fn reaches(face: u32, modifier: i32, versus: i32) -> bool {
    i64::from(face) + i64::from(modifier) >= i64::from(versus)
}

/// The faces of a roll without its record, for callers that must not allocate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    die: Die,
    first: u32,
    second: Option<u32>,
    /// The face that counts.
    pub(crate) kept: u32,
}

impl Throw {
    /// Throws one die.
    #[inline(always)]
    pub(crate) fn plain(die: Die, dice: &mut impl FaceSource) -> Self {
        Self::showing(die, dice.face(die))
    }

    /// Throws one die if it `is_due`.
    #[inline(always)]
    pub(crate) fn plain_if(is_due: bool, die: Die, dice: &mut impl FaceSource) -> Option<Self> {
        dice.face_if(is_due, die).map(|face| Self::showing(die, face))
    }

    #[inline(always)]
    fn showing(die: Die, face: u32) -> Self {
        let first = face.clamp(1, die.sides());
        Self { die, first, second: None, kept: first }
    }

    /// Throws one die, or two where exactly one of `advantage` and `disadvantage` holds.
    #[inline(always)]
    pub(crate) fn new(
        die: Die,
        advantage: bool,
        disadvantage: bool,
        dice: &mut impl FaceSource,
    ) -> Self {
        let mut throw = Self::plain(die, dice);
        if advantage != disadvantage {
            let second = Self::plain(die, dice).kept;
            throw.second = Some(second);
            throw.kept = if advantage { throw.first.max(second) } else { throw.first.min(second) };
        }
        throw
    }

    /// The full record of these faces.
    pub(crate) fn record(self, options: RollOptions) -> Roll {
        Roll {
            sides: self.die.sides(),
            rolls: std::iter::once(self.first).chain(self.second).collect(),
            roll: self.kept,
            success: options.versus.map(|versus| reaches(self.kept, options.modifier, versus)),
            options,
        }
    }
}
