//! Saves, undo, replay and limits.

mod damaged;
mod files;
mod kept;
mod limits;
mod samples;
mod undo;

use hexwatch::prelude::*;
pub use samples::{evening_at_the_mill, lost_on_the_coast, mill, sample};

use crate::support::built_in;

pub fn coast(seed: u64) -> Game {
    built_in("overland", seed)
}
