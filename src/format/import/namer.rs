//! Keeps imported names apart.

use std::collections::HashMap;

use crate::rules::names::essence;

/// Gives out names of which no two match.
#[derive(Default)]
pub(super) struct Namer(HashMap<String, usize>);

impl Namer {
    pub(super) fn avoiding<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self(taken.into_iter().map(|name| (essence(name), 1)).collect())
    }

    /// The name itself if it is free, or else with a number.
    pub(super) fn unique(&mut self, name: &str) -> String {
        let mut candidate = name.to_owned();
        while self.0.contains_key(&essence(&candidate)) {
            let uses = self.0.entry(essence(name)).or_default();
            *uses += 1;
            candidate = format!("{name} {uses}");
        }
        self.0.insert(essence(&candidate), 1);
        candidate
    }
}
