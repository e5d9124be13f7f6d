//! Takes one fault out of a text, so that reading can go on to the next, and corrects names that
//! are nearly right. No edit moves a line.

use std::ops::Range;

use ron::Error;
use ron::error::SpannedError;
use serde::de::DeserializeOwned;

use super::outline::{Node, Outline, tokens};
use super::wording::is_fraction;
use super::{Document, to_line, wording};
use crate::format::prelude::*;

/// A fault can hide others, so one round may not find every name to respell.
const MAX_ROUNDS: usize = 8;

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
                    return Some(respelt(text, (found, meant), is_field, 0..text.len()));
                }
                report(wording::unknown(is_field, found, meant, expected));
                let is_taken = |meant| outline.child(outline.parent(node)?, meant);
                if let Some(meant) = meant.filter(|meant| !is_field || is_taken(meant).is_none()) {
                    return Some(respelt(text, (found, meant), is_field, span));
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
                return Some(respelt(text, spellings, false, 0..text.len()));
            }
            // RON allows `Token(…)`, but with names of Rust types that no user can know.
            Error::ExpectedDifferentStructName { found, .. }
                if value.starts_with(found.as_str()) && value.ends_with(')') =>
            {
                let start = span.end - value.len();
                return Some(without(text, start..start + found.len()));
            }
            _ => {
                let key = outline.key(node).map(|key| span.start..span.start + key.len());
                let key = key.filter(|key| key.contains(&offset));
                report(wording::wrong_type(code, &outline, node, key.is_some()));
                let part = key.unwrap_or(span.end - value.len()..span.end);
                if let Some(meant) = retyped(code, &text[part.clone()]).filter(|_| !is_guess) {
                    self.guessed = Some(node);
                    return Some(replaced(text, part, &meant));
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
        Some(without(text, outline.span(node)))
    }

    /// Reads the text, has `build` make something of it, and reports all that is found.
    pub(in crate::format) fn build<T: DeserializeOwned, Built>(
        mut self,
        problems: &mut Problems,
        build: impl Fn(T, &mut Problems, &mut Findings) -> Option<Built>,
    ) -> Option<Built> {
        let mut rounds = 0..MAX_ROUNDS;
        loop {
            let (mut own, mut findings) = (Problems::default(), Findings::default());
            let built = self.read(&mut own).and_then(|file| build(file, &mut own, &mut findings));
            if own.has_errors() || rounds.next().is_none() || !self.respell(&findings, problems) {
                self.report(findings, &mut own);
                problems.0.append(&mut own.0);
                return built;
            }
        }
    }

    /// Corrects, with a warning, each name that lacks only a sign or a mark of the one that it refers
    /// to: `"sword1"` for `"Sword +1"`. Files of version 1 may have them, as those once did not
    /// count. False if there is none.
    fn respell(&mut self, findings: &Findings, problems: &mut Problems) -> bool {
        let errors = findings.0.iter().filter(|it| it.severity == Severity::Error);
        let slips: Vec<_> =
            errors.filter_map(|it| Some((it, names::suggestion_in(&it.message)?))).collect();
        if slips.is_empty() {
            return false;
        }
        let (outline, mut edits) = (Outline::of(&self.text), Vec::new());
        for (finding, meant) in slips {
            let node = outline.find(&finding.spot.0);
            let span = outline.span(node);
            for token in tokens(&self.text[span.clone()]) {
                let token = span.start + token.start..span.start + token.end;
                let Ok(name) = ron::from_str::<String>(&self.text[token.clone()]) else { continue };
                if names::letters(&name) == names::letters(meant)
                    && !names::matches(&name, meant)
                    && finding.message.contains(&format!("\"{}\"", name.trim()))
                {
                    let why = format!("\"{name}\" is read as \"{meant}\"; write it so");
                    let problem = self.problem(&outline, node, why);
                    problems.0.push(Problem { severity: Severity::Warning, ..problem });
                    edits.push((token, to_line(&meant)));
                }
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        edits.dedup_by_key(|(span, _)| span.start);
        for (span, meant) in edits.iter().rev() {
            self.text.replace_range(span.clone(), meant);
        }
        !edits.is_empty()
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

/// The text with `found` corrected wherever it is a field's name, or else wherever it is a value.
/// The two are kept apart because `dim` is a field and `Dim` a value.
fn respelt(
    text: &str,
    (found, meant): (&str, &str),
    is_field: bool,
    within: Range<usize>,
) -> String {
    let (mut mended, mut copied) = (String::with_capacity(text.len()), 0);
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        let has_colon = tokens.peek().is_some_and(|next| text[next.clone()] == *":");
        if has_colon == is_field && within.contains(&token.start) && text[token.clone()] == *found {
            mended.extend([&text[copied..token.start], meant]);
            copied = token.end;
        }
    }
    mended + &text[copied..]
}

/// The text with a member, and the comma after it, turned into spaces.
fn without(text: &str, mut span: Range<usize>) -> String {
    let rest = &text[span.end..];
    let comma = tokens(rest).next().filter(|next| rest[next.clone()] == *",");
    span.end += comma.map_or(0, |comma| comma.end);
    let spaces: String =
        text[span.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
    replaced(text, span, &spaces)
}

/// The text with the no-break spaces between its words, which a web page leaves, as plain ones.
pub(super) fn plainly_spaced(text: &str) -> String {
    const NO_BREAK: char = '\u{a0}';
    if !text.contains(NO_BREAK) {
        return text.to_owned();
    }
    let (mut mended, mut copied) = (String::with_capacity(text.len()), 0);
    for token in tokens(text).chain(std::iter::once(text.len()..text.len())) {
        mended += &text[copied..token.start].replace(NO_BREAK, " ");
        copied = token.end;
        mended += &text[token];
    }
    mended
}

fn replaced(text: &str, span: Range<usize>, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

/// What a key or a value of the wrong type most likely stands for. Reading on with that spares
/// the user errors about everything that refers to it.
fn retyped(code: &Error, written: &str) -> Option<String> {
    let is_one_word = tokens(written).count() == 1;
    let quoted = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let is_bare = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    match code {
        Error::ExpectedString if is_one_word => Some(format!("{:?}", written.trim_matches('\''))),
        Error::ExpectedChar => {
            Some(format!("{:?}", quoted.unwrap_or(written).parse::<char>().ok()?))
        }
        Error::ExpectedArray => Some(format!("[{written}]")),
        Error::ExpectedComma | Error::ExpectedStructLikeEnd if is_fraction(written) => {
            written.split('.').next().map(str::to_owned)
        }
        Error::ExpectedInteger | Error::ExpectedBoolean | Error::ExpectedIdentifier => {
            quoted.filter(is_bare).map(str::to_owned)
        }
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            Some(format!("({})", written.strip_prefix(['[', '{'])?.strip_suffix([']', '}'])?))
        }
        _ => None,
    }
}
