//! Pieces of the RON and of the messages that an import writes.

use std::{collections::HashMap, fmt::Display};

use unicode_normalization::UnicodeNormalization;

use crate::rules::names::essence;

/// The text on one line, with single spaces, and accents joined to their letters.
pub(super) fn one_line(text: &str) -> String {
    let text: String = text.nfc().collect();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    joined(words.filter(|word| !word.is_empty()), " ")
}

/// A RON string, whatever the text holds.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}

pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The start of a list that may be too long for a message.
pub(super) fn some_of(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 24;
    let mut items = items.into_iter();
    let shown = joined(items.by_ref().take(SHOWN), ", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Gives out names of which no two match.
#[derive(Default)]
pub(super) struct Namer(HashMap<String, usize>);

impl Namer {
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
