//! A picture that lies under a map, and where the map's hexes are on it.

use std::ops::RangeInclusive;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// Pixels from one column or row to the next.
pub(crate) const STEPS: RangeInclusive<f32> = 1.0..=100_000.0;
pub(crate) const FURTHEST_ORIGIN: f32 = 1_000_000.0;

/// Its numbers are pixels of the picture, from its top left corner.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Background {
    /// The file, by the name that the scene's folder knows it by.
    pub(crate) picture: String,
    /// The centre of hex 0,0.
    pub(crate) origin: (f32, f32),
    /// From one column to the next, and from one row to the next. They are apart because scans
    /// and drawn grids are seldom regular.
    pub(crate) step: (f32, f32),
}

impl Background {
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { picture, origin: (x, y), step: (across, down) } = self;
        if picture.trim().is_empty() {
            Err("a background needs the name of a picture".into())
        } else if !(STEPS.contains(across) && STEPS.contains(down)) {
            let (least, most) = (STEPS.start(), STEPS.end());
            Err(format!("a background's step is {least} to {most} pixels, not {across},{down}"))
        } else if x.abs() <= FURTHEST_ORIGIN && y.abs() <= FURTHEST_ORIGIN {
            Ok(())
        } else {
            Err(format!("a background's origin is within {FURTHEST_ORIGIN} pixels, not {x},{y}"))
        }
    }
}
