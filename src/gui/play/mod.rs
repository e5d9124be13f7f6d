//! What clicks and the clock do while a game is played.

pub(crate) mod after_walk;
mod fog_brush;
mod orders;
mod pacing;
mod placing;
pub(crate) mod playback;
mod route;
mod walk;

pub(crate) use after_walk::AfterWalk;
pub(crate) use fog_brush::FogBrush;
pub(crate) use placing::Placing;
pub(crate) use playback::Playback;
pub(crate) use walk::WalkPlan;
