//! Reads a RON text into a type without giving up at the first fault.
//!
//! `serde` stops at one error. So each fault is reported and then mended in a copy of the text,
//! by correcting it or blanking its field, and the copy is read again. No line moves.

mod edits;
mod size;
mod wording;

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{
    Problem, Problems, Severity,
    outline::{MOST_TOKENS, Node, Outline, tokens},
    version,
};
use crate::rules::{
    findings::{Finding, Findings},
    names,
};

/// Past this many faults, the rest are likely more of the same.
const MOST_FAULTS: usize = 100;
/// Each fault costs one more reading, so a large file has fewer of them listed.
const MOST_BYTES_REREAD: usize = 4 << 20;
/// Each name that is written in another letter case costs a reading too.
const MOST_READINGS: usize = 500;

/// A file's name and its text, as mended.
pub(super) struct Document {
    file: String,
    text: String,
    holes: Vec<Hole>,
    /// The member whose type was last guessed at. A second fault in it is the guess's.
    guessed: Option<Node>,
}

/// A member that was blanked. Whatever misses it is not a fault of its own.
struct Hole {
    /// Where the entry or list that held it starts.
    holder: usize,
    key: Option<String>,
    /// The name, in quotes, of an entry that went with it.
    name: Option<String>,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text)
}

impl Document {
    pub(super) fn new(file: &str, text: &str) -> Self {
        let text = version::upgraded(edits::plainly_spaced(text.trim_start_matches('\u{feff}')));
        Self { file: file.to_owned(), text, holes: Vec::new(), guessed: None }
    }

    /// The value with its faulty parts left out, or nothing if too little is left.
    pub(super) fn read<T: DeserializeOwned>(&mut self, problems: &mut Problems) -> Option<T> {
        if let Some(excess) = self.excess(MOST_TOKENS) {
            problems.0.push(excess);
            return None;
        }
        let most_faults = (MOST_BYTES_REREAD / self.text.len().max(1)).clamp(1, MOST_FAULTS);
        let known = problems.0.len();
        let value = self.read_mending(most_faults, problems);
        if value.is_some() {
            self.report_repeated_keys(problems);
        } else if problems.0.len() - known >= most_faults {
            let rest = Problems::of_file(&self.file, "there may be more faults than are listed");
            problems.0.extend(rest.0);
        }
        value
    }

    /// The value, unless there is any fault but letter case. A sound text is read just once.
    pub(super) fn read_whole<T: DeserializeOwned>(&mut self, problems: &mut Problems) -> Option<T> {
        self.read_mending(1, problems)
    }

    fn read_mending<T: DeserializeOwned>(
        &mut self,
        most_faults: usize,
        problems: &mut Problems,
    ) -> Option<T> {
        let known = problems.0.len();
        for reading in 0..MOST_READINGS {
            let error = match parse(&self.text) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            if let Some(fatal) = (reading == 0).then(|| self.fatal_problem()).flatten() {
                problems.0.push(fatal);
                return None;
            }
            self.text = self.mend(&error, problems)?;
            if problems.0.len() - known >= most_faults {
                return None;
            }
        }
        problems.0.extend(Problems::of_file(&self.file, "there are too many faults to list").0);
        None
    }

    /// Refuses a text in a later format, whatever else it holds.
    pub(super) fn version_problem(&self) -> Option<Problem> {
        let fault = version::fault_of(&self.text)?;
        if self.excess(MOST_TOKENS).is_some() {
            return Problems::of_file(&self.file, fault).0.pop();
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
            return Problems::of_file(&self.file, "the file is empty").0.pop();
        }
        let SpannedError { code, span } = parse::<IgnoredAny>(&self.text).err()?;
        let outline = Outline::of(&self.text);
        let offset = outline.offset(span.end.line, span.end.col);
        let cause = wording::broken_syntax(&code, &self.text, &outline, offset);
        let problem = self.problem(&outline, outline.at(offset), cause);
        Some(Problem { position: Some((span.end.line, span.end.col)), ..problem })
    }

    /// Reports one fault, and returns the text without it.
    fn mend(&mut self, error: &SpannedError, problems: &mut Problems) -> Option<String> {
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

    fn problem(&self, outline: &Outline, node: Node, message: String) -> Problem {
        let position = Some(outline.position(outline.span(node).start));
        Problem {
            severity: Severity::Error,
            file: self.file.clone(),
            position,
            within: outline.within(node),
            message,
        }
    }

    /// Gives each finding its place in this file.
    pub(super) fn report(&self, findings: Findings, problems: &mut Problems) {
        if findings.0.is_empty() {
            return;
        }
        let outline = Outline::of(&self.text);
        for Finding { severity, spot, message } in findings.0 {
            let node = outline.find(&spot.0);
            let follows_from = |hole: &Hole| {
                hole.holder == outline.span(node).start
                    || hole.name.as_ref().is_some_and(|name| message.contains(name))
            };
            if !self.holes.iter().any(follows_from) {
                problems.0.push(Problem { severity, ..self.problem(&outline, node, message) });
            }
        }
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
