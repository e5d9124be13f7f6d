//! Says what `ron` found wrong, in words for someone who does not know Rust.

use ron::Error;

use super::outline::{Node, Outline, tokens};

/// Why a text is not RON at all, given the byte at which reading stopped.
pub(super) fn broken_syntax(code: &Error, text: &str, outline: &Outline, offset: usize) -> String {
    let found = tokens(&text[offset..]).next().map(|token| &text[offset..][token]);
    let line_of = |offset| outline.position(offset).line;
    let runaway = tokens(text).find(|token| {
        let lines = line_of(token.start)..=line_of(token.end);
        lines.start() != lines.end() && lines.contains(&line_of(offset))
    });
    let cause = match (code, found, runaway) {
        (Error::InvalidEscape(_), ..) => "write / or \\\\ for a backslash in a text".into(),
        (.., Some(runaway)) => {
            format!("a quote on line {} is never closed", line_of(runaway.start))
        }
        (Error::ExpectedChar, ..) => "single quotes hold one character, and text needs \"".into(),
        (Error::TrailingCharacters, Some(found), _) => {
            format!("{} comes after the last closing bracket", excerpt(found))
        }
        (_, Some("#"), _) => "# is not expected here; a comment starts with //".into(),
        (_, Some("="), _) => "= is not expected here; a field is written name: value".into(),
        (_, Some(curly @ ("“" | "”" | "‘" | "’")), _) => {
            format!("{curly} is a curly quote; write a straight one")
        }
        (Error::ExpectedComma, Some(found), _) => {
            format!("expected a comma or the right closing bracket before {}", excerpt(found))
        }
        (
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) | Error::UnexpectedChar(_),
            Some(found),
            _,
        ) => format!("{} is not expected here; is a bracket missing?", excerpt(found)),
        (_, Some(found), _) => format!("{} before {}", sentence(code), excerpt(found)),
        (_, None, _) => "the file ends before every bracket is closed".into(),
    };
    format!("this is not valid RON: {cause}")
}

/// Why a member is of the wrong type: its key if `in_key`, or else its value.
pub(super) fn wrong_type(code: &Error, outline: &Outline, node: Node, in_key: bool) -> String {
    let holder = outline.around(node).find_map(|node| outline.key(node)).unwrap_or("the file");
    let value = outline.value(node);
    let cause = match code {
        Error::ExpectedComma | Error::ExpectedStructLikeEnd if is_fraction(value) => {
            sentence(&Error::ExpectedInteger)
        }
        Error::ExpectedStructLikeEnd => "there are too many values in the brackets".into(),
        Error::SuggestRawIdentifier(_) if holder == "scale" => {
            "expected a unit too, as in Feet(5) or Miles(10)".into()
        }
        code => sentence(code),
    };
    if in_key {
        format!("the key cannot be {}: {cause}", excerpt(holder))
    } else {
        format!("{holder} cannot be {}: {cause}", excerpt(value))
    }
}

pub(super) fn unknown(is_field: bool, found: &str, meant: Option<&str>, known: &[&str]) -> String {
    let what = if is_field { "field" } else { "value" };
    match meant {
        Some(meant) => format!("unknown {what} \"{found}\"; did you mean \"{meant}\"?"),
        None => format!("unknown {what} \"{found}\"; expected one of {}", known.join(", ")),
    }
}

pub(super) fn is_fraction(value: &str) -> bool {
    value.contains('.') && value.parse::<f64>().is_ok()
}

fn sentence(code: &Error) -> String {
    let text = match code {
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. }
        | Error::ExpectedStructLike => "Expected opening `(`".into(),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            "Expected a name without quotes".into()
        }
        Error::ExpectedBoolean => "Expected true or false".into(),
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
