//! Hex geometry: positions, distances, lines of sight and sparse storage.

mod atlas;
mod beam;
mod bitmaps;
mod bounds;
mod chunks;
mod grid;
mod layout;
mod length;
mod line;
mod near;
mod page;
mod scan;
mod set;
mod walls;

pub(crate) use atlas::Atlas;
pub(crate) use bounds::Bounds;
pub(crate) use chunks::Chunks;
pub use grid::{Cell, Grid, Orientation};
pub use hexx::Hex;
pub(crate) use layout::PageIndex;
pub use length::{Feet, Scale};
pub(crate) use page::{Page, PageId, ones};

// For the benchmarks and tests, and no part of the API.
#[doc(hidden)]
pub use self::{line::line_is_clear, scan::field_of_view, set::HexSet, walls::Walls};
