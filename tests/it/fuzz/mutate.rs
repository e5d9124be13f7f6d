//! Changes a text in ways that mostly keep its syntax, so as to reach what is behind the parser.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

pub type Rng = Xoshiro256PlusPlus;

const SMALL: &str = "0 0 0 1 1 1 2 2 3 4 7 20 64 100 -1";
const EXTREME: &str = "255 256 4000 4001 14400 65535 65536 1000000 2147483647 -2147483648 \
    4294967295 92233720368547758 9223372036854775807 -9223372036854775808 18446744073709551615";
const MARKS: &str = "( ) [ ] { } [[ , : \" ' \\ # // /* r#\" “ @ @0 = += + - – * × % d . | é 龍 \
    \u{feff} \0 \n 00 1.5 1e308 1e999 2147483647,-2147483648 none None null true for on name () [] \
    \"\" ATCV.";

/// One to three changes, mostly one. Entries and names come from the text or from `donor`.
pub fn mutated(text: &str, donor: &str, rng: &mut Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..*[1, 1, 1, 1, 1, 2, 2, 3].choose(rng).unwrap() {
        let own = pieces(&text);
        let other = if rng.random() { own.clone() } else { pieces(donor) };
        if let Some((span, new)) = (0..20).find_map(|_| change(&own, &other, rng)) {
            text = own[..span.start].concat() + &new + &own[span.end..].concat();
        }
    }
    text
}

/// Numbers, words, runs of spaces, and single marks.
fn pieces(text: &str) -> Vec<&str> {
    let kinds: [fn(char) -> bool; 3] =
        [|c| c.is_ascii_digit(), |c| c.is_alphabetic() || c == '_', |c| c == ' '];
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match kinds.iter().find(|is_of_kind| is_of_kind(first)) {
            Some(is_of_kind) => rest.find(|c| !is_of_kind(c)).unwrap_or(rest.len()),
            None => first.len_utf8(),
        };
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    pieces
}

/// Some pieces and what takes their place, unless the text has nothing for this kind of change.
fn change(own: &[&str], other: &[&str], rng: &mut Rng) -> Option<(Range<usize>, String)> {
    let one_of = |list: &str, rng: &mut Rng| {
        Vec::from_iter(list.split(' ')).choose(rng).unwrap().to_string()
    };
    let single = |at: usize| at..at + 1;
    let (span, new) = match rng.random_range(0..24) {
        kind @ 0..10 => {
            let at = place(own, rng, |at| is_number(own[at]))?;
            (single(at), one_of(if kind < 5 { SMALL } else { EXTREME }, rng))
        }
        // What follows the same words elsewhere is likely to make sense here.
        10..15 => {
            let at = place(own, rng, |at| is_word(own[at]) || is_number(own[at]))?;
            let is_alike = |it| {
                let fits = if is_word(own[at]) { is_word } else { is_number };
                fits(other[it]) && other[it] != own[at] && lead(other, it).eq(lead(own, at))
            };
            (single(at), other[place(other, rng, is_alike)?].to_owned())
        }
        15 => {
            let at = place(own, rng, |at| is_word(own[at]))?;
            let new = match own[at] {
                "true" => "false",
                "false" => "true",
                _ => other[place(other, rng, |at| is_word(other[at]))?],
            };
            (single(at), new.to_owned())
        }
        16 => (quoted(own, rng)?, other[quoted(other, rng)?].concat()),
        kind @ 17..22 => {
            let span = entry(own, rng, None)?;
            let (old, opener) = (own[span.clone()].concat(), own[span.start - 1]);
            let new = match kind {
                17 | 18 => String::new(),
                19 if opener.trim().is_empty() || old.ends_with(',') => old.repeat(2),
                19 => format!("{old},{old}"),
                _ => other[entry(other, rng, Some(opening(own, span.start)))?].concat(),
            };
            (span, new)
        }
        kind => {
            let at = place(own, rng, |_| true)?;
            (single(at), one_of(MARKS, rng) + if kind == 22 { own[at] } else { "" })
        }
    };
    (own[span.clone()].concat() != new).then_some((span, new))
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|c: char| c.is_ascii_digit())
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(char::is_alphabetic)
}

fn place(pieces: &[&str], rng: &mut Rng, is_fit: impl Fn(usize) -> bool) -> Option<usize> {
    Vec::from_iter((0..pieces.len()).filter(|at| is_fit(*at))).choose(rng).copied()
}

/// The pieces just before one.
fn lead<'a>(pieces: &[&'a str], at: usize) -> impl Iterator<Item = &'a str> {
    pieces[..at].iter().copied().rev().filter(|it| !matches!(it.trim(), "" | "\"")).take(2)
}

/// The mark before an entry, and its first word or mark: entries with the same are of one kind.
fn opening<'a>(pieces: &[&'a str], start: usize) -> [&'a str; 2] {
    let first = pieces[start..].iter().find(|it| !it.trim().is_empty() && **it != "\"");
    [pieces[start - 1], first.copied().unwrap_or_default()]
}

/// What is between a pair of quotes.
fn quoted(pieces: &[&str], rng: &mut Rng) -> Option<Range<usize>> {
    let quotes = Vec::from_iter((0..pieces.len()).filter(|at| pieces[*at] == "\""));
    quotes.as_chunks().0.choose(rng).map(|[open, close]| open + 1..*close)
}

/// A line, a field, an item of a list or a word of a command, with its brackets and its separator.
fn entry(pieces: &[&str], rng: &mut Rng, like: Option<[&str; 2]>) -> Option<Range<usize>> {
    let is_command = !pieces.contains(&"\n") && !matches!(pieces.first(), Some(&"[" | &"{"));
    let opens = |piece| matches!(piece, "(" | "[" | "{" | "," | "\n") || is_command && piece == " ";
    let is_fit = |at| opens(pieces[at]) && like.is_none_or(|it| it == opening(pieces, at + 1));
    let start = place(pieces, rng, is_fit)? + 1;
    let separator = Some(pieces[start - 1]).filter(|it| it.trim().is_empty()).unwrap_or(",");
    let mut depth = 0;
    for (at, piece) in pieces.iter().enumerate().skip(start) {
        match *piece {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return Some(start..at),
            ")" | "]" | "}" => depth -= 1,
            piece if piece == separator && depth == 0 => return Some(start..at + 1),
            _ => {}
        }
    }
    Some(start..pieces.len())
}
