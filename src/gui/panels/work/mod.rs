//! Long work in the window: choosing it, watching it, and being asked about it.

pub(super) mod inspector;
pub(super) mod offers;
pub(crate) mod question;
