//! Problems with a file as users read them, and the wording of texts, lists and counts in a
//! message.

use std::fmt::Display;
use std::{fmt, io};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Severity;
use super::text::NotText;
use crate::rules::names::is_in_word;

/// One thing that is wrong with a file. It displays as `file:line:column: error: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether the file can still be used.
    pub severity: Severity,
    /// The file, as it was named.
    pub file: String,
    /// Where it is, unless the whole file is at fault.
    pub position: Option<Location>,
    /// The token or entry that it is in, such as `token "Scout"`.
    pub within: Option<String>,
    /// The cause, with the value at fault.
    pub message: String,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Location {
    /// The place just after the start of a text.
    pub(super) fn after(start: &str) -> Self {
        let column = 1 + start.chars().rev().take_while(|c| *c != '\n').count();
        Self { line: 1 + start.matches('\n').count(), column }
    }
}

impl Problem {
    /// An error in a file as a whole.
    pub(super) fn of_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        let (file, message) = (file.to_string(), message.to_string());
        Self { severity: Severity::Error, file, position: None, within: None, message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(Location { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        f.write_str(if self.severity == Severity::Error { ": error: " } else { ": warning: " })?;
        if let Some(within) = &self.within {
            write!(f, "{within}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// A value with its warnings, or else all that is wrong.
pub(crate) type Checked<T> = Result<(T, Problems), Problems>;

/// Everything that is wrong with a file and the files that it names. It displays a line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub(crate) Vec<Problem>);

impl Problems {
    pub(crate) fn of_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self(vec![Problem::of_file(file, message)])
    }

    /// Why a file could not be read, with the place if its bytes are at fault.
    pub(crate) fn unreadable(file: impl fmt::Display, error: io::Error) -> Self {
        match error.downcast::<NotText>() {
            Ok(fault) => {
                Self(vec![Problem { position: Some(fault.0), ..Problem::of_file(file, fault) }])
            }
            Err(error) => Self::of_file(file, format!("cannot be read: {error}")),
        }
    }

    /// Each problem, in the order of the lines.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// Whether there is no problem at all.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any is more than a warning.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|problem| problem.severity == Severity::Error)
    }

    /// The value with the warnings, unless there is an error.
    pub(super) fn into_result<T>(mut self, value: Option<T>) -> Checked<T> {
        self.0.sort_by(|a, b| (&a.file, a.position).cmp(&(&b.file, b.position)));
        self.0.dedup();
        match value {
            Some(value) if !self.has_errors() => Ok((value, self)),
            _ => Err(self),
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().format("\n"))
    }
}

impl<'a> IntoIterator for &'a Problems {
    type Item = &'a Problem;
    type IntoIter = std::slice::Iter<'a, Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl std::error::Error for Problems {}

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
