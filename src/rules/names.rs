//! Loose name matching: `See Invisible`, `see-invisible` and `seeinvisible` are one name.

use std::{borrow::Borrow, fmt};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The part of a name that counts: its letters and digits, of any script, in lower case.
pub(crate) fn essence(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    }
    // Some systems save ë as e and a separate mark, which would be dropped.
    let lowered = name.nfc().flat_map(char::to_lowercase);
    // Greek has two lower-case sigmas and one capital.
    let folded = lowered.map(|c| if c == 'ς' { 'σ' } else { c });
    folded.filter(|c| c.is_alphanumeric()).collect()
}

/// Whether two names are equal once case and everything but letters and digits are dropped.
///
/// ```
/// assert!(hexwatch::rules::names::matches("See Invisible", "see-invisible"));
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
    let word: String = essence(word).chars().take(LONGEST_COMPARED).collect();
    let slips_allowed = (word.chars().count() / 3).max(1);
    let scored = known.into_iter().filter_map(|name| {
        let essence = essence(name);
        let slips = strsim::osa_distance(&word, &essence);
        let is_shortened = word.len() > 2 && matches_prefix(&word, name);
        // "Invisible" for "Invisibility".
        let stem = word.chars().zip(essence.chars()).take_while(|(a, b)| a == b).count();
        let ends_otherwise = stem > 4 && stem * 4 >= word.chars().count() * 3;
        (slips <= slips_allowed || is_shortened || ends_otherwise).then_some((slips, name))
    });
    scored.min_by_key(|(slips, _)| *slips).map(|(_, name)| name)
}

/// The end of an error message that suggests the nearest name, or nothing.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, known).map_or_else(String::new, |name| format!("; did you mean \"{name}\"?"))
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
