//! The scene's hints, and how far they have been read.

use crate::{format::Hint, rules::names::Ident};

#[derive(Default)]
pub(crate) struct Guide {
    pub(crate) hints: Vec<Hint>,
    pub(crate) read: usize,
}

impl Guide {
    pub(crate) fn current(&self) -> Option<&Hint> {
        self.hints.get(self.read)
    }

    /// Skips ahead to the hints of a map that the party has come to.
    pub(super) fn reach(&mut self, map: &Ident) {
        let due = self.hints.iter().position(|hint| hint.on_map.as_ref() == Some(map));
        self.read = self.read.max(due.unwrap_or(0));
    }
}
