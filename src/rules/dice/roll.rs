//! One roll of one die, and its record.

use serde::{Deserialize, Serialize};

use super::{Die, FaceSource};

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

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
