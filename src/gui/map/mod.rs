//! A map on screen. Bevy draws its terrain, and egui all that lies over that.

pub(crate) mod backgrounds;
pub(crate) mod camera;
mod display;
mod layout;
pub(crate) mod overlay;
pub(crate) mod terrain;
mod walk_animation;

pub(crate) use camera::MapCamera;
pub(crate) use display::MapDisplay;
pub(crate) use layout::{Layout, cells_around};
pub(crate) use walk_animation::WalkAnimation;
