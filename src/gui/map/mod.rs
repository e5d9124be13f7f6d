//! A map on screen. Bevy draws its terrain, and egui all that lies over that.

pub(crate) mod backgrounds;
pub(crate) mod camera;
mod display;
pub(crate) mod overlay;
pub(crate) mod scroll;
pub(crate) mod terrain;

pub(crate) use camera::{Layout, MapCamera, cells_around};
pub(crate) use display::{MapDisplay, WalkAnimation};
