//! A picture that lies under a map, and where the map's hexes are on it.

use std::ops::RangeInclusive;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::hex::Orientation;

/// Pixels from one column or row to the next.
pub(crate) const STEPS: RangeInclusive<f32> = 1.0..=100_000.0;
pub(crate) const FURTHEST_ORIGIN: f32 = 1_000_000.0;
/// Of regular hexes: from one staggered line of them to the next, in steps along such a line.
const STAGGER: f32 = 0.866_025_4;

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

    /// Regular hexes from the top left corner, with `spacing` between the centres of neighbours.
    pub(crate) fn regular(picture: String, orientation: Orientation, spacing: f32) -> Self {
        let (step, inset) = match orientation {
            Orientation::Flat => ((spacing * STAGGER, spacing), (2.0 / 3.0, 0.5)),
            Orientation::Pointy => ((spacing, spacing * STAGGER), (0.5, 2.0 / 3.0)),
        };
        Self { picture, origin: (step.0 * inset.0, step.1 * inset.1), step }
    }

    /// The spacing at which so many regular columns just fill a width.
    pub(crate) fn spacing_for(columns: u16, width: u32, orientation: Orientation) -> f32 {
        let spacings = match orientation {
            Orientation::Flat => (f32::from(columns) + 1.0 / 3.0) * STAGGER,
            Orientation::Pointy => f32::from(columns) + 0.5,
        };
        width as f32 / spacings
    }

    /// How many columns and rows have their centres well inside a picture of this size.
    pub(crate) fn covering(&self, [width, height]: [u32; 2]) -> [usize; 2] {
        let count = |side: u32, origin: f32, step: f32| {
            ((side as f32 - origin) / step + 0.7).max(1.0) as usize
        };
        [count(width, self.origin.0, self.step.0), count(height, self.origin.1, self.step.1)]
    }

    /// With its numbers cut to what a pixel can tell.
    pub(crate) fn rounded(&self) -> Self {
        let cut = |(x, y): (f32, f32), by: f32| ((x * by).round() / by, (y * by).round() / by);
        Self { origin: cut(self.origin, 10.0), step: cut(self.step, 1000.0), ..self.clone() }
    }
}
