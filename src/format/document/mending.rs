//! Takes one fault out of a text, so that reading can go on to the next.

use ron::{Error, error::SpannedError};

use super::{
    Document, edits,
    outline::{Node, Outline},
    wording,
};
use crate::{format::Problems, rules::names};

/// A member that was blanked. Whatever misses it is not a fault of its own.
pub(super) struct Hole {
    /// Where the entry or list that held it starts.
    holder: usize,
    key: Option<String>,
    /// The name, in quotes, of an entry that went with it.
    name: Option<String>,
}

impl Hole {
    /// Whether a fault that was found in the member at `start` comes only of this hole.
    pub(super) fn explains(&self, start: usize, message: &str) -> bool {
        self.holder == start || self.name.as_ref().is_some_and(|name| message.contains(name))
    }
}

impl Document {
    /// Reports one fault, and returns the text without it.
    pub(super) fn mend(&mut self, error: &SpannedError, problems: &mut Problems) -> Option<String> {
        let (text, code) = (self.text.as_str(), &error.code);
        let outline = Outline::of(text);
        let offset = fault_offset(error, text, &outline);
        let node = outline.at(offset);
        let (span, value) = (outline.span(node), outline.value(node));
        let is_guess = outline.around(node).any(|around| Some(around) == self.guessed);
        let mut report = |message| {
            problems.0.extend((!is_guess).then(|| self.problem(&outline, node, message)));
        };
        match code {
            Error::NoSuchStructField { expected, found, .. }
            | Error::NoSuchEnumVariant { expected, found, .. } => {
                let is_field = matches!(code, Error::NoSuchStructField { .. });
                let meant = names::nearest(found, expected.iter().copied());
                if let Some(meant) = meant.filter(|meant| names::matches(meant, found)) {
                    return Some(edits::respelt(text, (found, meant), is_field, 0..text.len()));
                }
                report(wording::unknown(is_field, found, meant, expected));
                let is_taken = |meant| outline.child(outline.parent(node)?, meant);
                if let Some(meant) = meant.filter(|meant| !is_field || is_taken(meant).is_none()) {
                    return Some(edits::respelt(text, (found, meant), is_field, span));
                }
            }
            Error::MissingStructField { field, .. } => {
                let is_it =
                    |hole: &Hole| hole.holder == span.start && hole.key.as_deref() == Some(field);
                if !self.holes.iter().any(is_it) {
                    report(format!("the field \"{field}\" is missing"));
                }
            }
            Error::DuplicateStructField { field, .. } => {
                report(format!("the field \"{field}\" is given twice"))
            }
            Error::Message(message) => report(message.clone()),
            Error::ExpectedBoolean if value.to_lowercase().parse::<bool>().is_ok() => {
                let spellings = (value, &*value.to_lowercase());
                return Some(edits::respelt(text, spellings, false, 0..text.len()));
            }
            // RON allows `Token(…)`, but with names of Rust types that no user can know.
            Error::ExpectedDifferentStructName { found, .. }
                if value.starts_with(found.as_str()) && value.ends_with(')') =>
            {
                let start = span.end - value.len();
                return Some(edits::without(text, start..start + found.len()));
            }
            _ => {
                let key = outline.key(node).map(|key| span.start..span.start + key.len());
                let key = key.filter(|key| key.contains(&offset));
                report(wording::wrong_type(code, &outline, node, key.is_some()));
                let part = key.unwrap_or(span.end - value.len()..span.end);
                if let Some(meant) = edits::retyped(code, &text[part.clone()]).filter(|_| !is_guess)
                {
                    self.guessed = Some(node);
                    return Some(edits::replaced(text, part, &meant));
                }
            }
        }
        // Half a pair such as `(3, x)` would only be a second fault.
        let is_in_pair =
            |parent: &Node| outline.key(node).is_none() && outline.value(*parent).ends_with(')');
        let node = outline.parent(node).filter(is_in_pair).unwrap_or(node);
        self.guessed = None;
        self.holes.push(Hole {
            holder: outline.span(outline.parent(node)?).start,
            key: outline.key(node).map(str::to_owned),
            name: outline.name(node).map(|name| format!("\"{name}\"")),
        });
        Some(edits::without(text, outline.span(node)))
    }
}

/// A byte of the member that `ron` stopped at.
fn fault_offset(error: &SpannedError, text: &str, outline: &Outline) -> usize {
    let [start, end] = [error.span.start, error.span.end].map(|at| outline.offset(at.line, at.col));
    let first = text[start.min(end)..end].find(|c: char| !c.is_whitespace() && !",:".contains(c));
    match error.code {
        Error::MissingStructField { .. } => end,
        _ => first.map_or(end, |at| start + at),
    }
}
