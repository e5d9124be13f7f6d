//! Reads an entry such as `2d6 goblins, setting snares` as a number, a creature and what it is doing.

use std::collections::HashMap;

use super::{
    count::split_number,
    faces::DASHES,
    markup::without_markup,
    sentence::{self, LONGEST_NAME, STOPS},
};
use crate::{
    format::import::{
        Remarks,
        plurals::{singular, singulars, spellings},
    },
    rules::{
        Ruleset,
        dice::DiceExpr,
        montage::EncounterEntry,
        names::{self, essence},
    },
};

/// An entry with more words is a sentence, unless it starts with a number or a known creature.
const LONGEST_PHRASE: usize = 10;

/// The creature of a sentence that is about nothing in particular.
const NAMELESS: &str = "Something";

/// Words that part a creature's name from what it is doing.
const LINKS: [&str; 14] = [
    "and", "or", "with", "in", "on", "at", "from", "near", "led", "who", "that", "plus", "is",
    "are",
];

/// Creatures of the rules, by the essence of a name.
type CreatureIndex<'a> = HashMap<String, &'a str>;

pub(super) struct Bestiary<'a> {
    creatures: CreatureIndex<'a>,
    /// The names that the user has said are like one of them.
    links: CreatureIndex<'a>,
}

impl<'a> Bestiary<'a> {
    pub(super) fn new(rules: &'a Ruleset, links: &[(String, &'a str)]) -> Self {
        let own = rules.creatures.iter().map(|it| (essence(it.id.as_str()), it.id.as_str()));
        Self { creatures: own.collect(), links: links.iter().cloned().collect() }
    }

    /// Its range is for the table to give.
    pub(super) fn entry(&self, written: &str, remarks: &mut Remarks) -> EncounterEntry {
        let text = without_markup(written);
        let Some(entry) = self.of_phrase(&text).or_else(|| self.of_sentence(&text)) else {
            return EncounterEntry { doing: text, ..EncounterEntry::of(NAMELESS) };
        };
        if !self.has(&entry) {
            remarks.meet_unknown(&entry.creature);
        }
        entry
    }

    /// An entry that was read with no creature, if it names one of these.
    pub(super) fn link(&self, old: &EncounterEntry) -> Option<EncounterEntry> {
        if self.has(old) {
            return None;
        }
        let is_about_it = sentence::subject(&old.doing).is_some_and(|subject| {
            names::matches(&name_of(&subject.words, Some(&subject.number)), &old.creature)
        });
        // Its name may have been made singular by a wrong guess: `Cyclope`.
        let phrases = spellings(&old.creature).map(|name| format!("{name} {}", old.doing));
        let new = if is_about_it {
            self.of_sentence(&old.doing).filter(|new| self.has(new))?
        } else {
            phrases.filter_map(|text| self.of_phrase(&text)).find(|new| self.has(new))?
        };
        Some(EncounterEntry { range: old.range, number: old.number.clone(), ..new })
    }

    fn has(&self, entry: &EncounterEntry) -> bool {
        self.creatures.contains_key(&essence(entry.kind()))
    }

    /// Reads a text that starts with its creature.
    fn of_phrase(&self, text: &str) -> Option<EncounterEntry> {
        let (number, rest) = split_number(text);
        let words: Vec<&str> = rest.split_whitespace().collect();
        let mut ends = (1..=words.len().min(LONGEST_NAME)).filter(|end| can_end_name(&words, *end));
        let known = ends.clone().rev().find(|end| self.knows(&words[..*end]));
        let is_phrase = words.len() <= LONGEST_PHRASE && !sentence::is_about_the_party(text)
            || text.starts_with(|c: char| c.is_ascii_digit());
        let end = known.or_else(|| ends.find(|end| is_phrase && surely_ends_name(&words, *end)))?;
        let doing = words[end..].join(" ").trim_start_matches(DASHES).trim().to_owned();
        self.named(&words[..end], number, doing)
    }

    /// Keeps the whole text as what its subject is doing.
    fn of_sentence(&self, text: &str) -> Option<EncounterEntry> {
        let sentence::SentenceSubject { number, words } = sentence::subject(text)?;
        // "A massive mastiff" is a mastiff.
        let known = (0..words.len()).map(|start| &words[start..]).find(|tail| self.knows(tail));
        self.named(known.unwrap_or(&words), Some(number), text.to_owned())
    }

    /// None if the words are no name.
    fn named(
        &self,
        words: &[&str],
        number: Option<DiceExpr>,
        doing: String,
    ) -> Option<EncounterEntry> {
        let name = name_of(words, number.as_ref());
        let like = find(&self.links, words).filter(|like| !names::matches(like, &name));
        let known = find(&self.creatures, words).filter(|_| like.is_none());
        let single = EncounterEntry::of(known.unwrap_or(&name));
        let number = number.unwrap_or(single.number);
        let entry = EncounterEntry { number, doing, like: like.map(String::from), ..single };
        Some(entry).filter(|entry| !essence(&entry.creature).is_empty())
    }

    fn knows(&self, words: &[&str]) -> bool {
        find(&self.links, words).or_else(|| find(&self.creatures, words)).is_some()
    }
}

fn find<'a>(index: &CreatureIndex<'a>, words: &[&str]) -> Option<&'a str> {
    let name = words.join(" ").to_lowercase();
    // "Swarms of bats" is plural in its first word.
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let head = essence(head);
    let guess = essence(&singular(&name));
    let forms = singulars(&head).map(|head| head + &essence(tail));
    forms.chain([guess]).find_map(|form| index.get(&form).copied())
}

/// The name of one of so many creatures.
fn name_of(words: &[&str], number: Option<&DiceExpr>) -> String {
    let name = words.join(" ");
    let name = name.trim_end_matches(STOPS);
    let is_plural = number.is_some_and(|number| number.max() > 1);
    names::sentence(&if is_plural { singular(name) } else { name.into() })
}

fn can_end_name(words: &[&str], end: usize) -> bool {
    words.get(end).is_none_or(|next| {
        words[end - 1].ends_with(STOPS)
            || !next.starts_with(char::is_alphabetic)
            || next.ends_with("ing")
            || LINKS.contains(next)
    })
}

/// In `giant flying squirrel`, the name goes on.
fn surely_ends_name(words: &[&str], end: usize) -> bool {
    words.get(end).is_none_or(|next| !next.ends_with("ing"))
        || words[end - 1].ends_with(|last| last == 's' || STOPS.contains(&last))
}
