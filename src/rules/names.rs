//! Loose name matching: `See Invisible`, `see-invisible` and `seeinvisible` are one name.
//! `Sword +1` and `Sword -1` are two.

use std::borrow::Borrow;
use std::fmt;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A sign, where a hyphen may only part two words.
const MINUS: char = '−';

/// Whether a character is part of a word: a letter, a digit, or a mark such as a tone or a virama.
pub(crate) fn is_in_word(c: char) -> bool {
    // These choose how the character before them is drawn, and spell nothing.
    let is_style = matches!(c, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{20e3}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    c.is_alphanumeric() || !c.is_ascii() && is_combining_mark(c) && !is_style
}

/// The part of a name that counts, in lower case: its words, of any script, its plus signs, and
/// whatever changes how a number reads. It is a spelling of the same name.
pub(crate) fn essence(name: &str) -> String {
    // Some systems save ë as e and a separate mark. Joining them is slow, and ASCII has none.
    let kept = match name.is_ascii() {
        true => essence_of(name.bytes().map(|it| it.to_ascii_lowercase().into()), name.len()),
        false => essence_of(name.nfc().flat_map(char::to_lowercase).map(usual_form), name.len()),
    };
    if kept.contains(char::is_alphanumeric) { kept } else { String::new() }
}

fn essence_of(lower_case: impl Iterator<Item = char>, length: usize) -> String {
    let mut kept = String::with_capacity(length);
    // The last character that was dropped, and whether it is all that follows the last word.
    let mut gap: Option<(char, bool)> = None;
    for c in lower_case {
        // The Turkish capital İ leaves its dot behind.
        if c == '\u{307}' && kept.ends_with('i') {
            continue;
        }
        if !is_in_word(c) && !matches!(c, '+' | '±') {
            gap = Some((c, gap.is_none() && !kept.is_empty()));
            continue;
        }
        if let Some((last, joins)) = gap.take().filter(|_| c.is_numeric()) {
            let follows_digit = kept.ends_with(char::is_numeric);
            kept.extend(match last {
                MINUS => Some(MINUS),
                '-' if !joins => Some(MINUS),
                '.' | ',' | '/' | ':' if joins && follows_digit => Some(last),
                _ => follows_digit.then_some('_'),
            });
        }
        kept.push(c);
    }
    kept
}

/// One character for all that stand for it.
fn usual_form(c: char) -> char {
    match c {
        // Greek has two lower-case sigmas and one capital.
        'ς' => 'σ',
        '‐'..='—' | '－' => '-',
        '＋' => '+',
        '．' => '.',
        '⁄' | '／' => '/',
        _ => c,
    }
}

/// Only the letters and digits of a name, which is all that its near misses have in common.
pub(crate) fn letters(name: &str) -> String {
    essence(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// A name as one step of a stat's path, which has no signs: `sword_plus_1`.
pub(crate) fn as_path_step(name: &str) -> String {
    let spelt = |c| match c {
        '+' => "_plus_".into(),
        '±' => "_plus_or_minus_".into(),
        MINUS => "_minus_".into(),
        '.' => "_point_".into(),
        ',' => "_comma_".into(),
        '/' => "_over_".into(),
        ':' => "_to_".into(),
        _ => c.to_string(),
    };
    essence(name).chars().map(spelt).collect()
}

/// Whether two names are equal once case, spaces and punctuation are dropped. Marks on letters
/// count, as do a plus, a minus before a number, and whatever parts two digits.
///
/// ```
/// use hexwatch::rules::names::matches;
///
/// assert!(matches("See Invisible", "see-invisible") && matches("Goblin #2", "goblin-2"));
/// assert!(!matches("Sword +1", "Sword -1") && !matches("Orc 1-1", "Orc 11"));
/// ```
pub fn matches(a: &str, b: &str) -> bool {
    essence(a) == essence(b)
}

/// Whether either name starts with the other, for search and completion.
///
/// An empty name matches only an empty name.
pub fn matches_prefix(a: &str, b: &str) -> bool {
    let (a, b) = (essence(a), essence(b));
    a.is_empty() == b.is_empty() && (a.starts_with(&b) || b.starts_with(&a))
}

/// The known name that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    let word: String = letters(word).chars().take(LONGEST_COMPARED).collect();
    let slips_allowed = (word.chars().count() / 3).max(1);
    let scored = known.into_iter().filter_map(|name| {
        let letters = letters(name);
        let slips = strsim::osa_distance(&word, &letters);
        let is_shortened = word.len() > 2 && matches_prefix(&word, &letters);
        // "Invisible" for "Invisibility".
        let stem = word.chars().zip(letters.chars()).take_while(|(a, b)| a == b).count();
        let ends_otherwise = stem > 4 && stem * 4 >= word.chars().count() * 3;
        (slips <= slips_allowed || is_shortened || ends_otherwise).then_some((slips, name))
    });
    scored.min_by_key(|(slips, _)| *slips).map(|(_, name)| name)
}

/// The end of an error message that suggests the nearest name, or nothing.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, known).map_or_else(String::new, |name| format!("; did you mean \"{name}\"?"))
}

/// The name that a message which ends in [`did_you_mean`] suggests.
pub(crate) fn suggestion_in(message: &str) -> Option<&str> {
    message.rsplit_once("; did you mean \"")?.1.strip_suffix("\"?")
}

/// The text with a capital first letter.
pub(crate) fn sentence(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// "A", "A and B", "A, B and C".
pub(crate) fn listed(things: &[impl Borrow<str>]) -> String {
    match things {
        [most @ .., last] if !most.is_empty() => {
            format!("{} and {}", most.join(", "), last.borrow())
        }
        _ => things.concat(),
    }
}

/// A noun with "a" or "an" before it.
pub(crate) fn with_article(noun: &str) -> String {
    let is_vowel = |c: char| "aeiou".contains(c.to_ascii_lowercase());
    format!("{} {noun}", if noun.starts_with(is_vowel) { "an" } else { "a" })
}

/// A verb as it follows a name: "opens", "smashes", "pries", "digs out".
pub(crate) fn third_person(verb: &str) -> String {
    let (word, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies{rest}"),
        _ if ["s", "x", "z", "o", "ch", "sh"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es{rest}")
        }
        _ => format!("{word}s{rest}"),
    }
}

/// A name as an integer, equal for names that match.
///
/// It is a hash, so it needs no table and does not depend on the order in which names were met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub(crate) fn of(name: &str) -> Self {
        match essence(name).as_str() {
            "" => Self::default(),
            essence => Self(xxhash_rust::xxh3::xxh3_64(essence.as_bytes())),
        }
    }
}

/// A name that keeps its spelling and compares loosely, at the cost of comparing two integers.
#[derive(Clone, Default, Eq, Reflect, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Ident {
    text: String,
    #[reflect(ignore)]
    key: Key,
}

impl Ident {
    /// The name as it was written, without spaces around it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether this is that name, as [`matches()`] compares them.
    pub fn is(&self, name: &str) -> bool {
        self.key == Key::of(name)
    }

    /// Whether the name has no letter or digit.
    pub fn is_empty(&self) -> bool {
        self.key == Key::default()
    }

    pub(crate) fn key(&self) -> Key {
        self.key
    }
}

impl PartialEq for Ident {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl From<&str> for Ident {
    fn from(text: &str) -> Self {
        Self { text: text.trim().to_owned(), key: Key::of(text) }
    }
}

impl From<String> for Ident {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl AsRef<str> for Ident {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl From<Ident> for String {
    fn from(ident: Ident) -> Self {
        ident.text
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.text)
    }
}

/// Something that a ruleset lists and that others refer to by name.
pub(crate) trait Named {
    fn id(&self) -> &Ident;
}

/// The position of the entry with this name.
pub(crate) fn position<T: Named>(entries: &[T], id: &Ident) -> Option<usize> {
    entries.iter().position(|entry| entry.id() == id)
}

/// The entry with this name, if there is one.
pub(crate) fn get<'a, T: Named>(entries: &'a [T], id: &Ident) -> Option<&'a T> {
    entries.iter().find(|entry| entry.id() == id)
}

/// The entry with this name, or a message that says what `kind` of thing is unknown.
pub(crate) fn find<'a, T: Named>(
    entries: &'a [T],
    kind: &str,
    id: &Ident,
) -> Result<&'a T, String> {
    get(entries, id).ok_or_else(|| {
        let hint = did_you_mean(id.as_str(), entries.iter().map(|entry| entry.id().as_str()));
        format!("unknown {kind} \"{id}\"{hint}")
    })
}
