//! Hex geometry: positions, distances, lines of sight and sparse storage.

mod atlas;
mod chunks;
mod grid;
mod near;
mod page;
mod scan;
mod set;
mod walls;

pub(crate) use atlas::Atlas;
pub(crate) use chunks::Chunks;
pub use grid::{Cell, Feet, Grid, Orientation, Scale};
pub use hexx::Hex;
pub(crate) use page::{Bounds, Page, PageId, PageIndex, ones};
// For the benchmarks and tests, and no part of the API.
#[doc(hidden)]
pub use {scan::field_of_view, scan::line_is_clear, set::HexSet, walls::Walls};
