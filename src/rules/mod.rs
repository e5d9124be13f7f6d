//! Plain data and pure functions. Nothing here is a system, reads a file or knows the time.

pub(crate) mod acquaintance;
pub mod activity;
pub(crate) mod calendar;
pub(crate) mod creature;
pub(crate) mod deferred;
pub mod dice;
pub mod effect;
pub(crate) mod findings;
pub(crate) mod fingerprint;
pub mod hex;
pub mod inventory;
pub mod journey;
pub mod light;
pub(crate) mod limits;
pub(crate) mod map;
pub mod montage;
pub mod names;
pub(crate) mod prelude;
pub(crate) mod prose;
pub(crate) mod quest;
pub(crate) mod ruleset;
pub(crate) mod shared;
pub mod sight;
pub mod stats;
pub mod time;
pub mod token;
pub(crate) mod viewer;
pub(crate) mod wording;

pub use map::MapId;
pub use ruleset::Ruleset;

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
