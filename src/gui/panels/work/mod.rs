//! Long work in the window: choosing it, watching it, and being asked about it.

pub(super) mod offers;
pub(in crate::gui) mod question;
pub(super) mod sheet;
pub(super) mod timeline;
