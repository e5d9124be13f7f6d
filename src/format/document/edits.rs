//! The edits that take one fault out of a text. None of them moves a line.

use std::ops::Range;

use ron::Error;

use super::{tokens::tokens, wording::is_fraction};

/// The text with `found` corrected wherever it is a field's name, or else wherever it is a value.
/// The two are kept apart because `dim` is a field and `Dim` a value.
pub(super) fn respelt(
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
pub(super) fn without(text: &str, mut span: Range<usize>) -> String {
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

pub(super) fn replaced(text: &str, span: Range<usize>, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

/// What a key or a value of the wrong type most likely stands for. Reading on with that spares
/// the user errors about everything that refers to it.
pub(super) fn retyped(code: &Error, written: &str) -> Option<String> {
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
