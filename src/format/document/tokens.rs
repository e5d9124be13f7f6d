//! Splits a RON text into its words and marks, without judging them.

use std::ops::Range;

pub(super) const MAX_NESTING: isize = 32;
/// The most words and marks in a scene or a ruleset.
pub(super) const MAX_TOKENS: usize = 4_000_000;

/// The words, quoted texts and marks of a RON text, without its comments and attributes.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_start();
            let start = text.len() - rest.len();
            let through = |from: usize, end: &str| {
                rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
            };
            let is_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
            let hashes =
                rest.strip_prefix('r').map(|raw| raw.len() - raw.trim_start_matches('#').len());
            let (length, is_token) = match rest.chars().next()? {
                '/' if rest.starts_with("//") => (through(0, "\n"), false),
                '/' if rest.starts_with("/*") => (through(2, "*/"), false),
                '#' if rest.starts_with("#!") => (through(0, "]"), false),
                'r' if let Some(hashes) =
                    hashes.filter(|hashes| rest[1 + hashes..].starts_with('"')) =>
                {
                    (through(hashes + 2, &format!("\"{}", "#".repeat(hashes))), true)
                }
                quote @ ('"' | '\'') => (quoted_length(rest, quote), true),
                c if is_word(c) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
                c => (c.len_utf8(), true),
            };
            at = start + length;
            if is_token {
                return Some(start..at);
            }
        }
    })
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text.char_indices().skip(1).find(|(_, c)| {
        let closes = *c == quote && !is_escaped;
        is_escaped = *c == '\\' && !is_escaped;
        closes
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}

/// Each field of the outermost brackets, with the first word of its value. It reads only as far
/// as it is asked to, and keeps nothing.
pub(in crate::format) fn top_fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut before, mut has_opened) = (0_isize, ["", ""], false);
    let fields = tokens(text).take(MAX_TOKENS).enumerate().map_while(move |(count, token)| {
        let word = &text[token];
        let field = (depth == 1 && before[1] == ":").then_some((before[0], word));
        depth += nesting_change(word);
        before = [before[1], word];
        has_opened |= depth > 0;
        // The brackets may follow a name, and a text that has none by then is not RON.
        (depth <= MAX_NESTING && (has_opened || count < 8)).then_some(field)
    });
    fields.flatten()
}

pub(in crate::format) fn top_field<'a>(text: &'a str, field: &str) -> Option<&'a str> {
    top_fields(text).find(|(name, _)| name.eq_ignore_ascii_case(field)).map(|(_, value)| value)
}

pub(super) fn nesting_change(word: &str) -> isize {
    match word {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}
