//! What can be wrong with a request for travel.

use super::Stretch;
use crate::rules::names::did_you_mean;

/// Why a montage cannot be rolled as it was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MontageError {
    /// The rules have nothing of that name.
    #[error(
        "unknown {kind} {name:?} (known: {}){}",
        known.join(", "),
        did_you_mean(name, known.iter().map(String::as_str))
    )]
    Unknown {
        /// What was looked for, such as `pace`.
        kind: &'static str,
        /// The name as it was given.
        name: String,
        /// The names that the rules do have.
        known: Vec<String>,
    },
    /// No days, or more than [`Stretch::MAX_DAYS`].
    #[error("a montage lasts 1 to {max} days, not {0}", max = Stretch::MAX_DAYS)]
    Days(u32),
    /// An offset beyond [`Stretch::MAX_OFFSET`].
    #[error("the day offset is at most {max}, not {0}", max = Stretch::MAX_OFFSET)]
    Offset(u32),
}
