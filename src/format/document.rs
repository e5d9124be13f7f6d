//! Reads a RON text into a type without giving up at the first fault.
//!
//! `serde` stops at one error. So each fault is reported and then mended in a copy of the text,
//! by correcting a name or blanking a field, and the copy is read again. No line moves.

use std::ops::Range;

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{
    Problem, Problems, Severity, VERSION,
    outline::{Node, Outline, tokens},
};
use crate::rules::{findings::Findings, names};

/// Past this many faults, the rest are likely more of the same.
const MOST_FAULTS: usize = 100;

/// A file's name and its text, as mended.
pub(super) struct Document {
    file: String,
    text: String,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text)
}

impl Document {
    pub(super) fn new(file: &str, text: &str) -> Self {
        Self { file: file.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    /// The value with its faulty parts left out, or nothing if too little is left.
    pub(super) fn read<T: DeserializeOwned>(&mut self, problems: &mut Problems) -> Option<T> {
        let mut error = match parse(&self.text) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        if let Some(fatal) = self.fatal_problem() {
            problems.0.push(fatal);
            return None;
        }
        let mut blanked = Vec::new();
        for _ in 0..MOST_FAULTS {
            self.text = self.mend(&error, &mut blanked, problems)?;
            error = match parse(&self.text) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
        }
        problems
            .0
            .extend(Problems::of_file(&self.file, "there are more faults than can be listed").0);
        None
    }

    /// A fault after which nothing else can be trusted: broken syntax, or a later format.
    fn fatal_problem(&self) -> Option<Problem> {
        let outline = Outline::of(&self.text);
        if let Some(version) = outline.top_value("version").and_then(|version| version.parse().ok())
            && version > VERSION
        {
            return Some(self.problem(
                &outline,
                outline.find(&["version".into()]),
                version_fault(version)?,
            ));
        }
        if tokens(&self.text).next().is_none() {
            return Problems::of_file(&self.file, "the file is empty").0.pop();
        }
        let SpannedError { code, span } = parse::<IgnoredAny>(&self.text).err()?;
        let offset = outline.offset(span.end.line, span.end.col);
        let found =
            tokens(&self.text[offset..]).next().map(|token| excerpt(&self.text[offset..][token]));
        let cause = sentence(&code)
            + &found.map_or_else(
                || " at the end of the file".into(),
                |found| format!(" before {found}"),
            );
        let problem =
            self.problem(&outline, outline.at(offset), format!("this is not valid RON: {cause}"));
        Some(Problem { position: Some((span.end.line, span.end.col)), ..problem })
    }

    /// Reports one fault, and returns the text without it.
    fn mend(
        &self,
        error: &SpannedError,
        blanked: &mut Vec<(usize, String)>,
        problems: &mut Problems,
    ) -> Option<String> {
        let outline = Outline::of(&self.text);
        let (start, end) = (
            outline.offset(error.span.start.line, error.span.start.col),
            outline.offset(error.span.end.line, error.span.end.col),
        );
        let node = match error.code {
            Error::MissingStructField { .. } => outline.at(end),
            _ => outline.at(self.text[start.min(end)..end]
                .find(|c: char| !c.is_whitespace() && c != ',')
                .map_or(end, |at| start + at)),
        };
        let mut report = |message| problems.0.push(self.problem(&outline, node, message));
        match &error.code {
            Error::NoSuchStructField { expected, found, .. }
            | Error::NoSuchEnumVariant { expected, found, .. } => {
                let meant = names::nearest(found, expected.iter().copied());
                if let Some(meant) = meant.filter(|meant| names::matches(meant, found)) {
                    return Some(self.respelt(found, meant, 0..self.text.len()));
                }
                let what = if matches!(error.code, Error::NoSuchStructField { .. }) {
                    "field"
                } else {
                    "value"
                };
                let hint = meant.map_or_else(
                    || format!("expected one of {}", expected.join(", ")),
                    |meant| format!("did you mean \"{meant}\"?"),
                );
                report(format!("unknown {what} \"{found}\"; {hint}"));
                let has_it_already = |meant: &&str| {
                    outline
                        .parent(node)
                        .is_some_and(|parent| outline.child(parent, meant).is_some())
                };
                if let Some(meant) = meant.filter(|meant| !has_it_already(meant)) {
                    return Some(self.respelt(found, meant, outline.span(node)));
                }
            }
            Error::MissingStructField { field, .. } => {
                if !blanked.contains(&(outline.span(node).start, (*field).to_owned())) {
                    report(format!("the field \"{field}\" is missing"));
                }
            }
            Error::DuplicateStructField { field, .. } => {
                report(format!("the field \"{field}\" is given twice"))
            }
            Error::Message(message) => report(message.clone()),
            Error::ExpectedBoolean
                if ["true", "false"].contains(&outline.value(node).to_lowercase().as_str()) =>
            {
                let found = outline.value(node);
                return Some(self.respelt(found, &found.to_lowercase(), 0..self.text.len()));
            }
            code => {
                let holder = std::iter::successors(Some(node), |node| outline.parent(*node))
                    .find_map(|node| outline.key(node));
                report(format!(
                    "{} cannot be {}: {}",
                    holder.unwrap_or("the file"),
                    excerpt(outline.value(node)),
                    sentence(code)
                ));
            }
        }
        // Half a pair such as `(3, x)` would only be a second fault.
        let is_in_pair =
            |parent: &Node| outline.key(node).is_none() && outline.value(*parent).ends_with(')');
        let node = outline.parent(node).filter(is_in_pair).unwrap_or(node);
        blanked.push((
            outline.span(outline.parent(node)?).start,
            outline.key(node).unwrap_or_default().to_owned(),
        ));
        Some(self.without(outline.span(node)))
    }

    fn respelt(&self, found: &str, meant: &str, within: Range<usize>) -> String {
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for token in tokens(&self.text)
            .filter(|token| within.contains(&token.start) && self.text[token.clone()] == *found)
        {
            text.extend([&self.text[copied..token.start], meant]);
            copied = token.end;
        }
        text + &self.text[copied..]
    }

    /// The text with a member, and the comma after it, turned into spaces.
    fn without(&self, mut span: Range<usize>) -> String {
        let rest = &self.text[span.end..];
        span.end += tokens(rest)
            .next()
            .filter(|next| rest[next.clone()] == *",")
            .map_or(0, |comma| comma.end);
        let spaces: String =
            self.text[span.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
        [&self.text[..span.start], &spaces, &self.text[span.end..]].concat()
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
        problems.0.extend(findings.0.into_iter().map(|finding| Problem {
            severity: finding.severity,
            ..self.problem(&outline, outline.find(&finding.spot.0), finding.message)
        }));
    }
}

/// What is wrong with a file's `version`, if anything.
pub(super) fn version_fault(version: u32) -> Option<String> {
    match version {
        VERSION => None,
        0 => Some(format!("there is no format version 0; write version: {VERSION}")),
        _ => Some(format!(
            "format version {version} needs a newer Hexwatch; this one reads version {VERSION}"
        )),
    }
}

fn sentence(code: &Error) -> String {
    let text = match code {
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. }
        | Error::ExpectedStructLike => "Expected opening `(`".into(),
        Error::ExpectedIdentifier => "Expected a name without quotes".into(),
        Error::ExpectedString => "Expected text in double quotes".into(),
        Error::ExpectedChar => "Expected one character in single quotes".into(),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => {
            "Expected a whole number".into()
        }
        Error::IntegerOutOfBounds => "The number is out of range".into(),
        code => code.to_string(),
    };
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}

fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.lines().next().unwrap_or_default().chars().take(LONGEST).collect();
    if start.len() < text.len() { start + "…" } else { start }
}
