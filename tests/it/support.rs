//! What the tests of every subject share.

mod desk;
mod play;
mod saving;
mod sheet;
mod stage;

use std::fmt::Display;

pub use desk::{Desk, utf16};
pub use play::{Play, now, pass, terrain_for};
use proptest::test_runner::{Config, RngSeed};
pub use saving::{file_command, reloaded, saved};
pub use sheet::Sheet;
pub use stage::{Stage, built_in, duel};

#[track_caller]
pub fn assert_says(text: impl Display, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}

/// Has a property test try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
