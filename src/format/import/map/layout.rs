//! Which hex a point of another tool's drawing is in.

use super::{At, RawMap};
use crate::format::prelude::*;

pub(super) type Pixel = [f64; 2];

pub(super) struct PixelLayout {
    tile: Pixel,
    /// From one column, and one row, to the next.
    pitch: Pixel,
    staggered: usize,
    shifts_even: bool,
}

impl PixelLayout {
    /// `side` is the length of the two edges that run along the staggered axis.
    pub(super) fn new(tile: Pixel, side: f64, raw: &RawMap) -> Self {
        let tile = tile.map(|side| side.max(2.0));
        let (staggered, mut pitch) = (raw.staggered_axis(), tile);
        pitch[staggered] = (pitch[staggered] + side.max(0.0)) / 2.0;
        Self { tile, pitch, staggered, shifts_even: raw.shifts_even }
    }

    pub(super) fn hex_at(&self, point: Pixel) -> At {
        let distance = |at: &At| {
            let mut centre = [0, 1].map(|i| f64::from(at[i]) * self.pitch[i] + self.tile[i] / 2.0);
            if (at[self.staggered] % 2 == 0) == self.shifts_even {
                centre[1 - self.staggered] += self.tile[1 - self.staggered] / 2.0;
            }
            // A tile may be squashed, and the nearest centre is the right one only if it is not.
            let [along, across] = [self.staggered, 1 - self.staggered]
                .map(|i| (centre[i] - point[i]) / self.pitch[i]);
            0.75 * along * along + across * across
        };
        let [col, row] = [0, 1].map(|i| (point[i] / self.pitch[i]).floor().clamp(-1e6, 1e6) as i32);
        let around = (col - 1..=col + 1).cartesian_product(row - 1..=row + 1).map(At::from);
        around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or([col, row])
    }
}
