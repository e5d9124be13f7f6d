//! Reads an entry such as `2d6 goblins, setting snares` as a number, a creature and a remark,
//! whether it is a phrase or a sentence.

use std::collections::HashMap;

use super::odds;
use super::odds::DASHES;
use crate::format::import::markup::without_markup;
use crate::format::import::vocabulary::{counted_word, singular, singulars, spellings};
use crate::format::import::{DATA, Remarks, Vocabulary, pattern};
use crate::format::prelude::*;
use crate::rules::dice::DiceExpr;
use crate::rules::montage::EncounterEntry;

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
    words: Option<&'a Vocabulary<'a>>,
}

impl<'a> Bestiary<'a> {
    pub(super) fn new(rules: &'a Ruleset, words: Option<&'a Vocabulary<'a>>) -> Self {
        let own = rules.creatures.iter().map(|it| (essence(it.id.as_str()), it.id.as_str()));
        Self {
            creatures: own.collect(),
            links: words.iter().flat_map(|it| it.links.clone()).collect(),
            words,
        }
    }

    /// The equally likely entries of a row, and no more than `room` of them: several for `wolves or
    /// a bear`, or with a list inside it. Their ranges are for the table to give.
    pub(super) fn entries(
        &self,
        text: &str,
        sublist: &[String],
        room: usize,
        remarks: &mut Remarks,
    ) -> Vec<EncounterEntry> {
        let (whole, items) =
            (self.entry(text), Vec::from_iter(sublist.iter().map(|it| without_markup(it))));
        let with = |more: &str| {
            let doing = [whole.doing.as_str(), more].iter().filter(|it| !it.is_empty()).join(", ");
            EncounterEntry { doing, ..whole.clone() }
        };
        let of_item = |item: &String| {
            Some(self.entry(item))
                .filter(|it| self.has(it) && !self.has(&whole))
                .unwrap_or_else(|| with(item))
        };
        let several = if items.is_empty() {
            self.alternatives(text)
        } else {
            Some(items.iter().map(of_item).collect())
        };
        let entries = several
            .filter(|it: &Vec<_>| it.len() <= room)
            .unwrap_or_else(|| vec![with(&items.join(" or "))]);
        for entry in entries.iter().filter(|it| !self.has(it) && it.creature != NAMELESS) {
            remarks.meet_unknown(&entry.creature);
        }
        entries
    }

    fn entry(&self, text: &str) -> EncounterEntry {
        match self.of_phrase(text).or_else(|| self.of_sentence(text)) {
            Some(first) if !self.has(&first) => self.named_second(text).unwrap_or(first),
            Some(entry) => entry,
            None => EncounterEntry { doing: text.into(), ..EncounterEntry::of(NAMELESS) },
        }
    }

    /// Reads `1d4 panthers or 1 tiger`, and not `2 bandits, drunk or asleep`.
    fn alternatives(&self, text: &str) -> Option<Vec<EncounterEntry>> {
        let (most, last) = text.rsplit_once(" or ")?;
        let parts =
            most.split(" or ").flat_map(|it| it.split(", ")).map(|it| it.trim_end_matches(','));
        let read = |part: &str| {
            let is_counted =
                part.starts_with(|c: char| c.is_ascii_digit()) && leading_number(part).is_some();
            self.of_phrase(part).filter(|it| self.has(it) || is_counted)
        };
        parts.map(|it| read(it).filter(|it| it.doing.is_empty())).chain([read(last)]).collect()
    }

    /// Reads `Pedlar and 2 wolves` as the wolves, if only they are known.
    fn named_second(&self, text: &str) -> Option<EncounterEntry> {
        let found = pattern!(r"^([^,;:.]{1,40}?) (?:and|with|plus|&|\+) (.+)$").captures(text)?;
        let entry = self.of_phrase(&found[2]).filter(|it| self.has(it))?;
        let doing = format!("with {}, {}", found[1].to_lowercase(), entry.doing);
        Some(EncounterEntry { doing: doing.trim_end_matches([',', ' ']).into(), ..entry })
    }

    /// Turns `Spider, Giant` and `Wolf (dire)` round, if that names a creature.
    fn turned_round(&self, text: &str) -> Option<String> {
        let found = pattern!(r"^([^,(]{1,40}?)(?:, | ?\()([^,;:.()]{1,40})(?:\)|$|([,;:.(]))(.*)")
            .captures(text)?;
        let (after, stop) = (
            Vec::from_iter(found[2].split_whitespace()),
            found.get(3).map_or("", |it| it.as_str()),
        );
        (1..=after.len().min(3)).rev().find_map(|length| {
            let name = format!("{} {}", after[..length].join(" "), &found[1]);
            let rest = format!("{} {stop}{}", after[length..].join(" "), &found[4]);
            self.knows(&[&name]).then(|| format!("{name}, {}", rest.trim_start_matches([' ', ','])))
        })
    }

    /// An entry that was read with no creature, if it names one of these.
    pub(super) fn link(&self, old: &EncounterEntry) -> Option<EncounterEntry> {
        if self.has(old) {
            return None;
        }
        let is_about_it = subject(&old.doing).is_some_and(|subject| {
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
        let rest = self.turned_round(&rest).unwrap_or(rest);
        let words: Vec<&str> = rest.split_whitespace().collect();
        let is_one = number.as_ref().is_some_and(|number| number.max() == 1);
        let mut ends = (1..=words.len().min(LONGEST_NAME)).filter(|end| can_end_name(&words, *end));
        let is_phrase = words.len() <= LONGEST_PHRASE && !is_about_the_party(text)
            || text.starts_with(|c: char| c.is_ascii_digit());
        let is_sentence = text.split(' ').count() > LONGEST_PHRASE
            && !text.starts_with(|c: char| c.is_ascii_digit());
        let is_end = |end: &usize| {
            can_end_name(&words, *end) || !is_sentence && is_before_verb(&words, *end, is_one)
        };
        let known = (1..=words.len().min(LONGEST_NAME))
            .rev()
            .filter(is_end)
            .find(|end| self.knows(&words[..*end]));
        let end = known.or_else(|| ends.find(|end| is_phrase && surely_ends_name(&words, *end)))?;
        let doing = words[end..].join(" ").trim_start_matches(DASHES).trim().to_owned();
        self.named(&words[..end], number, doing)
    }

    /// Keeps the whole text as what its subject is doing.
    fn of_sentence(&self, text: &str) -> Option<EncounterEntry> {
        let SentenceSubject { number, words } = subject(text)?;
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
        let link = find(&self.links, words);
        link.iter().zip(self.words).for_each(|((word, _), words)| words.meet(word));
        let like = link.map(|(_, like)| like).filter(|like| !names::matches(like, &name));
        let known = find(&self.creatures, words).map(|(_, id)| id).filter(|_| like.is_none());
        let single = EncounterEntry::of(known.unwrap_or(&name));
        let number = number.unwrap_or(single.number);
        let entry = EncounterEntry { number, doing, like: like.map(String::from), ..single };
        Some(entry).filter(|entry| !essence(&entry.creature).is_empty())
    }

    fn knows(&self, words: &[&str]) -> bool {
        find(&self.links, words).or_else(|| find(&self.creatures, words)).is_some()
    }
}

/// The form of the name that is in the index, and its creature.
fn find<'a>(index: &CreatureIndex<'a>, words: &[&str]) -> Option<(String, &'a str)> {
    let name = words.join(" ").to_lowercase();
    // "Swarms of bats" is plural in its first word.
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let head = essence(head);
    let guess = essence(&singular(&name));
    let forms = singulars(&head).map(|head| head + &essence(tail));
    forms.chain([guess]).find_map(|form| index.get(&form).map(|id| (form, *id)))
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

/// True of `bandits demand a toll` and `a troll guards the bridge`, but not of `wolf tracks`.
fn is_before_verb(words: &[&str], end: usize, is_one: bool) -> bool {
    let has_object = words.get(end + 1).is_some_and(|it| ["a", "an", "the"].contains(it));
    let is_verb = |next: &&str| {
        has_s_ending(next.trim_end_matches(STOPS)) && (is_one || has_object) || next.ends_with("ed")
    };
    let is_plural = has_s_ending(words[end - 1]) || words[end - 1].ends_with("men");
    is_plural && !is_one || words.get(end).is_some_and(is_verb)
}

/// In `giant flying squirrel`, the name goes on.
fn surely_ends_name(words: &[&str], end: usize) -> bool {
    words.get(end).is_none_or(|next| !next.ends_with("ing"))
        || words[end - 1].ends_with(|last| last == 's' || STOPS.contains(&last))
}

/// Takes the number out of a text that starts with one, or out of `Goblins (2d6)`.
fn split_number(text: &str) -> (Option<DiceExpr>, String) {
    let bracketed = || {
        let (before, rest) = text.split_once('(')?;
        let (inside, after) = rest.split_once(')')?;
        Some((number(inside)?, format!("{}{after}", before.trim_end())))
    };
    let leading = leading_number(text).map(|(number, rest)| (number, rest.to_owned()));
    leading.or_else(bracketed).map_or((None, text.to_owned()), |(it, rest)| (Some(it), rest))
}

/// The number and the rest of `2d6 goblins`, `1d4 + 1 goblins`, `two goblins` or `a pair of goblins`.
fn leading_number(text: &str) -> Option<(DiceExpr, &str)> {
    const MAX_WORDS: usize = 5;
    let spaces: Vec<_> = text.match_indices(' ').map(|(at, _)| at).take(MAX_WORDS).collect();
    spaces.into_iter().rev().find_map(|at| {
        let (words, rest) = (&text[..at], &text[at + 1..]);
        let Some(size) = group(words) else { return Some((number(words)?, rest)) };
        // "A herd of 50 elk" says how many it is.
        let counted = rest.split_once(' ').and_then(|(count, rest)| Some((number(count)?, rest)));
        counted.or(Some((size, rest)))
    })
}

/// The size of `a pack of` or `a lost band of`.
fn group(text: &str) -> Option<DiceExpr> {
    let text = text.to_lowercase();
    let words = text.strip_prefix("a ").or(text.strip_prefix("an "))?.strip_suffix(" of")?;
    let noun = words.rsplit(' ').next()?;
    let (size, _) = DATA.groups.iter().find(|(_, nouns)| nouns.iter().any(|it| it == noun))?;
    Some(size.clone())
}

/// Dice that our tables accept as a number of creatures.
fn number(text: &str) -> Option<DiceExpr> {
    const MAX: i64 = 10_000;
    let text = odds::with_english_dice(text);
    let text = text.trim_matches(['x', '×', ' ']);
    let dice = match (counted_word(text), odds::parse(text).as_deref()) {
        _ if ["a", "an"].contains(&text) => "1".into(),
        (Some(count), _) => count.to_string(),
        (_, Some([(1, most @ 2..)])) => format!("1d{most}"),
        (_, Some([(least @ 1.., most)])) if least < most => {
            format!("1d{}+{}", most - least + 1, least - 1)
        }
        _ => text.to_owned(),
    };
    let dice: DiceExpr = dice.parse().ok()?;
    (dice.min() >= 1 && dice.max() <= MAX).then_some(dice)
}

/// The most words in a creature's name.
const LONGEST_NAME: usize = 5;

const STOPS: [char; 6] = [',', ';', ':', '.', '!', '?'];

/// Words after which the party comes upon something.
const MEETINGS: &str = "see sees find finds meet meets encounter encounters hear hears notice \
    notices spot spots approach approaches catch catches discover discovers across upon";

/// Words that come after a name, and are never part of it.
const JOINING_WORDS: &str = "a across after against along an and are around as at be behind beneath beside \
    between but by can for from had has have her his in inside into is its just led made may named \
    near of off on or out over plus that the their through to under up was were which who will with \
    without";

/// Words that show that a phrase is about the party itself.
const THE_PARTY: [&str; 3] = ["party", "player", "players"];

/// What a sentence is about, and how many of it there are.
struct SentenceSubject<'a> {
    number: DiceExpr,
    /// Any adjectives, and then the noun.
    words: Vec<&'a str>,
}

/// Whether it starts like `You see` or `The party finds`.
fn is_about_the_party(text: &str) -> bool {
    let text = text.to_lowercase();
    ["you ", "the party ", "as the party ", "a party member "].iter().any(|it| text.starts_with(it))
}

fn is_link(word: &str) -> bool {
    JOINING_WORDS.split_whitespace().any(|link| link == word)
}

/// The first thing that is counted where a clause begins, or that the party comes upon.
fn subject(text: &str) -> Option<SentenceSubject<'_>> {
    let opens_phrase = |word: &str| {
        word.ends_with(STOPS) || MEETINGS.split_whitespace().any(|meeting| meeting == word)
    };
    let starts = text.split(' ').scan(0, |end, word| {
        *end += word.len() + 1;
        Some(opens_phrase(word).then_some(*end))
    });
    [0].into_iter().chain(starts.flatten()).find_map(|start| {
        let (number, rest) = leading_number(text.get(start..)?)?;
        let words = noun_phrase(rest, number.max() > 1)?;
        let is_the_party = words.iter().any(|word| THE_PARTY.contains(&essence(word).as_str()));
        (!is_the_party).then_some(SentenceSubject { number, words })
    })
}

/// The words up to the verb, or to whatever else ends a name. None if there are too many.
fn noun_phrase(text: &str, is_plural: bool) -> Option<Vec<&str>> {
    let (mut phrase, mut words) = (Vec::new(), text.split(' ').peekable());
    while let Some(word) = words.next().filter(|_| phrase.len() <= LONGEST_NAME) {
        let bare = word.trim_end_matches(STOPS);
        // The first word may be a participle, as in "a travelling caravan".
        let is_verb = !phrase.is_empty()
            && (bare.ends_with("ing") && !bare.ends_with("ling")
                || bare.ends_with("ed") && words.peek().is_some_and(|next| is_link(next))
                || !is_plural && has_s_ending(bare));
        if is_verb || is_link(bare) || !bare.starts_with(char::is_alphabetic) {
            break;
        }
        phrase.push(bare);
        if bare != word || is_plural && has_s_ending(bare) {
            break;
        }
    }
    Some(phrase).filter(|phrase| (1..=LONGEST_NAME).contains(&phrase.len()))
}

/// Whether it ends as a plural noun does, or a verb in the singular.
fn has_s_ending(word: &str) -> bool {
    word.ends_with('s') && !["ss", "us", "'s", "’s"].iter().any(|ending| word.ends_with(ending))
}
