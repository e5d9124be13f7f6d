//! Which days a montage covers.

use std::ops::Range;

use super::MontageError;

/// The days that a montage may roll, and whether the party begins them lost.
///
/// The default is [`Stretch::DEFAULT_DAYS`] days from day 1, not lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    days: u32,
    offset: u32,
    pub(super) lost: bool,
}

impl Stretch {
    /// The days of a montage unless it is told otherwise.
    pub const DEFAULT_DAYS: u32 = 21;
    /// The most days of one montage.
    pub const MAX_DAYS: u32 = 10_000;
    /// The highest day that a montage can follow.
    pub const MAX_OFFSET: u32 = 1_000_000_000;

    /// Up to `days` days, from day 1.
    pub fn new(days: u32) -> Result<Self, MontageError> {
        if !(1..=Self::MAX_DAYS).contains(&days) {
            return Err(MontageError::Days(days));
        }
        Ok(Self { days, ..Self::default() })
    }

    /// The same days, numbered from `offset + 1`.
    pub fn after(self, offset: u32) -> Result<Self, MontageError> {
        if offset > Self::MAX_OFFSET {
            return Err(MontageError::Offset(offset));
        }
        Ok(Self { offset, ..self })
    }

    /// The same days, begun lost or not.
    #[must_use]
    pub fn lost(self, lost: bool) -> Self {
        Self { lost, ..self }
    }

    pub(super) fn indices(self) -> Range<u32> {
        self.offset + 1..self.offset + 1 + self.days
    }
}

impl Default for Stretch {
    fn default() -> Self {
        Self { days: Self::DEFAULT_DAYS, offset: 0, lost: false }
    }
}
