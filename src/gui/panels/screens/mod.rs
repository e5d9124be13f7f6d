//! What fills a whole picture, other than the game's own layout.

pub(crate) mod host;
pub(crate) mod players;
pub(crate) mod print;
pub(super) mod problems;
pub(super) mod title;
