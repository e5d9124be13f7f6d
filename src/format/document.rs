//! RON texts. A [`Document`] reads one into a type without giving up at the first fault, and a
//! [`Tree`] lays one out for people.
//!
//! `serde` stops at one error. So each fault is reported and then mended in a copy of the text,
//! by correcting it or blanking its field, and the copy is read again. No line moves.

mod mending;
mod outline;
pub(super) mod splice;
mod wording;

use mending::Hole;
use outline::{MAX_TOKENS, Node, Outline, tokens};
pub(super) use outline::{top_field, top_fields};
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, IgnoredAny};
pub(super) use splice::Tree;

use super::prelude::*;
use super::{Location, version};

/// Past this many faults, the rest are likely more of the same.
const MAX_FAULTS: usize = 100;
/// Each fault costs one more reading, so a large file has fewer of them listed.
const MAX_BYTES_REREAD: usize = 4 << 20;
/// Each name that is written in another letter case costs a reading too.
const MAX_READINGS: usize = 500;

/// A file's name and its text, as mended.
pub(super) struct Document {
    file: String,
    text: String,
    holes: Vec<Hole>,
    /// The member whose type was last guessed at. A second fault in it is the guess's.
    guessed: Option<Node>,
}

/// RON as all our files have it: an optional value needs no `Some(…)`.
pub(super) fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A value as RON on one line.
pub(crate) fn to_line(value: &impl Serialize) -> String {
    with_plain_marks(dialect().to_string(value).expect("RON can hold all that our files do"))
}

/// `ron` escapes the vowel signs, tones and joiners of Thai, Hindi and others, which need none.
pub(super) fn with_plain_marks(text: String) -> String {
    if !text.contains(r"\u{") {
        return text;
    }
    let mark = |escape: &str| {
        let (digits, _) = escape.strip_prefix(r"\u{")?.split_once('}')?;
        let c = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
        let is_joiner = matches!(c, '\u{200c}' | '\u{200d}');
        (names::is_in_word(c) || is_joiner).then_some((c, digits.len() + r"\u{}".len()))
    };
    let (mut plain, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some(at) = rest.find('\\') {
        plain += &rest[..at];
        rest = &rest[at..];
        if let Some((c, length)) = mark(rest) {
            plain.push(c);
            rest = &rest[length..];
        } else {
            let (kept, after) = rest.split_at(if rest.starts_with(r"\\") { 2 } else { 1 });
            plain += kept;
            rest = after;
        }
    }
    plain + rest
}

impl Document {
    pub(super) fn new(file: &str, text: &str) -> Self {
        let text = version::upgraded(mending::plainly_spaced(text.trim_start_matches('\u{feff}')));
        Self { file: file.to_owned(), text, holes: Vec::new(), guessed: None }
    }

    /// The value with its faulty parts left out, or nothing if too little is left.
    pub(super) fn read<T: DeserializeOwned>(&mut self, problems: &mut Problems) -> Option<T> {
        if let Some(excess) = self.excess(MAX_TOKENS) {
            problems.0.push(excess);
            return None;
        }
        let max_faults = (MAX_BYTES_REREAD / self.text.len().max(1)).clamp(1, MAX_FAULTS);
        let known = problems.0.len();
        let value = self.read_mending(max_faults, problems);
        if value.is_some() {
            self.report_repeated_keys(problems);
        } else if problems.0.len() - known >= max_faults {
            problems.0.push(self.file_problem("there may be more faults than are listed"));
        }
        value
    }

    /// The value, unless there is any fault but letter case. A sound text is read just once.
    pub(super) fn read_whole<T: DeserializeOwned>(&mut self, problems: &mut Problems) -> Option<T> {
        self.read_mending(1, problems)
    }

    fn read_mending<T: DeserializeOwned>(
        &mut self,
        max_faults: usize,
        problems: &mut Problems,
    ) -> Option<T> {
        let known = problems.0.len();
        for reading in 0..MAX_READINGS {
            let error = match dialect().from_str(&self.text) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            if let Some(fatal) = (reading == 0).then(|| self.fatal_problem()).flatten() {
                problems.0.push(fatal);
                return None;
            }
            self.text = self.mend(&error, problems)?;
            if problems.0.len() - known >= max_faults {
                return None;
            }
        }
        problems.0.push(self.file_problem("there are too many faults to list"));
        None
    }

    /// Refuses a text in a later format, whatever else it holds.
    pub(super) fn version_problem(&self) -> Option<Problem> {
        let fault = version::fault_of(&self.text)?;
        if self.excess(MAX_TOKENS).is_some() {
            return Some(self.file_problem(fault));
        }
        let outline = Outline::of(&self.text);
        Some(self.problem(&outline, outline.find(&["version".into()]), fault))
    }

    /// `serde` lets the last of two equal keys in `{…}` win, without a word.
    fn report_repeated_keys(&self, problems: &mut Problems) {
        let outline = Outline::of(&self.text);
        problems.0.extend(outline.repeated_keys().map(|(node, key)| Problem {
            severity: Severity::Warning,
            ..self.problem(&outline, node, format!("{key} is given twice, and the last counts"))
        }));
    }

    /// A fault after which nothing else can be trusted: broken syntax, or a later format.
    fn fatal_problem(&self) -> Option<Problem> {
        if let Some(problem) = self.excess(usize::MAX).or_else(|| self.version_problem()) {
            return Some(problem);
        }
        if tokens(&self.text).next().is_none() {
            return Some(self.file_problem("the file is empty"));
        }
        let SpannedError { code, span } = dialect().from_str::<IgnoredAny>(&self.text).err()?;
        let outline = Outline::of(&self.text);
        let offset = outline.offset(span.end.line, span.end.col);
        let cause = wording::broken_syntax(&code, &self.text, &outline, offset);
        let problem = self.problem(&outline, outline.at(offset), cause);
        let position = Some(Location { line: span.end.line, column: span.end.col });
        Some(Problem { position, ..problem })
    }

    fn problem(&self, outline: &Outline, node: Node, message: String) -> Problem {
        let position = Some(outline.position(outline.span(node).start));
        Problem { position, within: outline.within(node), ..self.file_problem(message) }
    }

    fn file_problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::of_file(&self.file, message)
    }

    /// Gives each finding its place in this file.
    pub(super) fn report(&self, findings: Findings, problems: &mut Problems) {
        if findings.0.is_empty() {
            return;
        }
        let outline = Outline::of(&self.text);
        for Finding { severity, spot, message } in findings.0 {
            let node = outline.find(&spot.0);
            if !self.holes.iter().any(|hole| hole.explains(outline.span(node).start, &message)) {
                problems.0.push(Problem { severity, ..self.problem(&outline, node, message) });
            }
        }
    }
}
