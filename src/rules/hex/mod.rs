//! Hex geometry: positions, distances, lines of sight and sparse storage.

mod chunks;
mod grid;
mod line;
mod scan;

pub(crate) use chunks::{Chunks, HexSet};
pub use grid::{Cell, Feet, Grid, Orientation, Scale};
pub use hexx::Hex;
pub use line::line_is_clear;
pub use scan::field_of_view;

/// The step out along the edge of one of the six wedges around a hex, and the step along a ring
/// inside it. Hex `i` of ring `r` is `outward * r + along * i`.
fn sextant(number: usize) -> (Hex, Hex) {
    (Hex::NEIGHBORS_COORDS[number], Hex::NEIGHBORS_COORDS[(number + 2) % 6])
}

/// A disc of hexes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Region {
    pub(crate) centre: Hex,
    pub(crate) radius: u32,
}

impl Region {
    pub(crate) const EVERYWHERE: Self = Self { centre: Hex::ZERO, radius: u32::MAX };

    /// Whether any hex of the region is within `radius` of `hex`.
    pub(crate) fn is_near(self, hex: Hex, radius: u32) -> bool {
        self.centre.unsigned_distance_to(hex) <= self.radius.saturating_add(radius)
    }
}
