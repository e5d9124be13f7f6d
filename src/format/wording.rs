//! Puts users' texts, lists and counts into words for a message or a name.

use std::fmt::Display;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::rules::names::is_in_word;

/// The text on one line, with single spaces, and accents joined to their letters.
pub(super) fn one_line(text: &str) -> String {
    let text: String = text.nfc().collect();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).join(" ")
}

/// The start of a list that may be too long for a message.
pub(super) fn some_of(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 24;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Such as `lines 3, 7`.
pub(super) fn lines(numbers: &[usize]) -> String {
    format!("{} {}", if numbers.len() == 1 { "line" } else { "lines" }, some_of(numbers))
}

/// The words of a name as a file's name: `the-old-mill`.
pub(crate) fn slug(name: &str) -> String {
    const LONGEST: usize = 40;
    let name: String = name.to_lowercase().nfc().collect();
    let mut words = name.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
    words.join("-").chars().take(LONGEST).collect()
}
