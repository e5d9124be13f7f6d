//! Reads an entry such as `2d6 goblins, setting snares` as a number, a creature and what it is doing.

use std::collections::HashMap;

use super::faces::{self, DASHES};
use crate::{
    format::import::{Remarks, vocabulary::singulars, writing::one_line},
    rules::{
        Ruleset,
        dice::DiceExpr,
        montage::EncounterEntry,
        names::{essence, sentence},
    },
};

/// The most words in a creature's name.
const LONGEST_NAME: usize = 5;

/// An entry with more words is a sentence, unless it starts with a number or a known creature.
const LONGEST_PHRASE: usize = 10;

/// The creature of an entry that is a sentence.
const NAMELESS: &str = "Something";

const COUNTS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Words that come after a creature's name, and are never part of it.
const LINKS: [&str; 14] = [
    "and", "or", "with", "in", "on", "at", "from", "near", "led", "who", "that", "plus", "is",
    "are",
];

const STOPS: [char; 5] = [',', ';', ':', '.', '!'];

/// The ruleset's creatures, by the essence of their names.
pub(super) struct Bestiary<'a>(HashMap<String, &'a str>);

impl<'a> Bestiary<'a> {
    /// `links` are further names, each with the creature that it stands for.
    pub(super) fn new(rules: &'a Ruleset, links: &[(String, &'a str)]) -> Self {
        let own = rules.creatures.iter().map(|it| (essence(it.id.as_str()), it.id.as_str()));
        Self(own.chain(links.iter().cloned()).collect())
    }

    /// An entry that was read with no creature, if it names one of these.
    pub(super) fn link(&self, old: &EncounterEntry) -> Option<EncounterEntry> {
        if self.0.contains_key(&essence(&old.creature)) {
            return None;
        }
        // Its name may have been made singular by a guess: `Harpie`.
        let texts = match old.creature.as_str() {
            NAMELESS => vec![old.doing.clone()],
            name => ["", "s"].map(|ending| format!("{name}{ending} {}", old.doing)).to_vec(),
        };
        let mut entries = texts.iter().map(|text| self.entry(text, &mut Remarks::default()));
        let new = entries.find(|entry| self.0.contains_key(&essence(&entry.creature)))?;
        let number = if old.creature == NAMELESS { new.number } else { old.number.clone() };
        Some(EncounterEntry { range: old.range, number, ..new })
    }

    /// Its range is for the table to give.
    pub(super) fn entry(&self, written: &str, remarks: &mut Remarks) -> EncounterEntry {
        let text = without_markup(written);
        let (number, rest) = split_number(&text);
        let words: Vec<&str> = rest.split_whitespace().collect();
        let mut ends = (1..=words.len().min(LONGEST_NAME)).filter(|end| can_end_name(&words, *end));
        let known =
            ends.clone().rev().find_map(|end| Some((end, self.find(&words[..end])?.to_owned())));
        let unknown = || {
            let is_sure = |end: &usize| {
                words.get(*end).is_none_or(|next| !next.ends_with("ing"))
                    || words[end - 1].ends_with(|last| last == 's' || STOPS.contains(&last))
            };
            let end = ends.find(is_sure)?;
            let is_counted = text.starts_with(|c: char| c.is_ascii_digit());
            if words.len() > LONGEST_PHRASE && !is_counted {
                return None;
            }
            let name = words[..end].join(" ");
            let name = name.trim_end_matches(STOPS);
            let name = sentence(&if number.as_ref().is_some_and(|it| it.max() > 1) {
                singular(name)
            } else {
                name.into()
            });
            remarks.meet_unknown(&name);
            Some((end, name)).filter(|(_, name)| !essence(name).is_empty())
        };
        let Some((end, creature)) = known.or_else(unknown) else {
            return EncounterEntry { doing: text, ..EncounterEntry::of(NAMELESS) };
        };
        let doing = words[end..].join(" ");
        let doing = doing.trim_start_matches(DASHES).trim().to_owned();
        let single = EncounterEntry { doing, ..EncounterEntry::of(&creature) };
        EncounterEntry { number: number.unwrap_or(single.number), ..single }
    }

    fn find(&self, words: &[&str]) -> Option<&'a str> {
        let name = words.join(" ").to_lowercase();
        // "Swarms of bats" is plural in its first word.
        let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
        let head = essence(head);
        singulars(&head).find_map(|head| self.0.get(&(head + &essence(tail))).copied())
    }
}

fn can_end_name(words: &[&str], end: usize) -> bool {
    words.get(end).is_none_or(|next| {
        words[end - 1].ends_with(STOPS)
            || !next.starts_with(char::is_alphabetic)
            || next.ends_with("ing")
            || LINKS.contains(next)
    })
}

/// The singular of a name that the ruleset cannot vouch for.
fn singular(name: &str) -> String {
    const ENDINGS: [(&str, &str); 9] = [
        ("lves", "lf"),
        ("rves", "rf"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let changed = ENDINGS
        .iter()
        .find_map(|(many, one)| Some(format!("{}{one}{tail}", head.strip_suffix(many)?)));
    changed.unwrap_or_else(|| name.to_owned())
}

/// Takes the number out of `2d6 goblins`, `1d4 + 1 goblins`, `two goblins` or `Goblins (2d6)`.
fn split_number(text: &str) -> (Option<DiceExpr>, String) {
    let spaces = text.match_indices(' ').map(|(at, _)| at).take(5).collect::<Vec<_>>();
    let leading =
        spaces.iter().rev().find_map(|at| Some((number(&text[..*at])?, text[at + 1..].to_owned())));
    let bracketed = || {
        let (before, rest) = text.split_once('(')?;
        let (inside, after) = rest.split_once(')')?;
        Some((number(inside)?, format!("{}{after}", before.trim_end())))
    };
    leading
        .or_else(bracketed)
        .map_or((None, text.to_owned()), |(number, rest)| (Some(number), rest))
}

/// Dice that our tables accept as a number of creatures.
fn number(text: &str) -> Option<DiceExpr> {
    const MOST: i64 = 10_000;
    let text = text.to_lowercase();
    let text = text.trim_matches(['x', '×', ' ']);
    let counted = COUNTS.iter().position(|count| *count == text).map(|at| at + 1);
    let dice = match (counted, faces::parse(text).as_deref()) {
        _ if ["a", "an"].contains(&text) => "1".into(),
        (Some(count), _) => count.to_string(),
        (_, Some([(1, most @ 2..)])) => format!("1d{most}"),
        (_, Some([(least @ 1.., most)])) if least < most => {
            format!("1d{}+{}", most - least + 1, least - 1)
        }
        _ => text.to_owned(),
    };
    let dice: DiceExpr = dice.parse().ok()?;
    (dice.min() >= 1 && dice.max() <= MOST).then_some(dice)
}

/// The text that is left of HTML, Markdown, and Foundry's and Obsidian's links and rolls.
fn without_markup(text: &str) -> String {
    let mut text = replace_between(text, "<", ">", |tag| {
        if tag.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic()) {
            " ".into()
        } else {
            format!("<{tag}>")
        }
    });
    text = replace_between(&text, "[[", "]]", |inside| {
        let shown = inside.rsplit('|').next().unwrap_or(inside);
        shown
            .strip_prefix('/')
            .and_then(|roll| roll.split_once(' '))
            .map_or(shown, |it| it.1)
            .into()
    });
    text = replace_between(&text, "@", "}", |link| {
        link.split_once("]{").map_or_else(|| format!("@{link}}}"), |(_, label)| label.into())
    });
    text = replace_between(&text, "[", ")", |link| {
        link.split_once("](").map_or_else(|| format!("[{link})"), |(label, _)| label.into())
    });
    let entities = [("&nbsp;", " "), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    for (markup, plain) in [("**", ""), ("`", ""), ("dice: ", "")].into_iter().chain(entities) {
        text = text.replace(markup, plain);
    }
    one_line(&text)
}

fn replace_between(mut text: &str, open: &str, close: &str, by: impl Fn(&str) -> String) -> String {
    let mut result = String::new();
    while let Some((before, rest)) = text.split_once(open)
        && let Some((inside, after)) = rest.split_once(close)
    {
        result += before;
        result += &by(inside);
        text = after;
    }
    result + text
}
