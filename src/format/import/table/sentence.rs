//! Finds who a sentence is about: the `four halflings` of `You find four halflings in a net.`

use super::count::leading_number;
use crate::rules::{dice::DiceExpr, names::essence};

/// The most words in a creature's name.
pub(super) const LONGEST_NAME: usize = 5;

pub(super) const STOPS: [char; 6] = [',', ';', ':', '.', '!', '?'];

/// Words after which the party comes upon something.
const MEETINGS: &str = "see sees find finds meet meets encounter encounters hear hears notice \
    notices spot spots approach approaches catch catches discover discovers across upon";

/// Words that come after a name, and are never part of it.
const LINKS: &str = "a across after against along an and are around as at be behind beneath beside \
    between but by can for from had has have her his in inside into is its just led made may named \
    near of off on or out over plus that the their through to under up was were which who will with \
    without";

/// Words that show that a phrase is about the party itself.
const THE_PARTY: [&str; 3] = ["party", "player", "players"];

/// What a sentence is about, and how many of it there are.
pub(super) struct SentenceSubject<'a> {
    pub(super) number: DiceExpr,
    /// Any adjectives, and then the noun.
    pub(super) words: Vec<&'a str>,
}

/// Whether it starts like `You see` or `The party finds`.
pub(super) fn is_about_the_party(text: &str) -> bool {
    let text = text.to_lowercase();
    ["you ", "the party ", "as the party ", "a party member "].iter().any(|it| text.starts_with(it))
}

fn is_link(word: &str) -> bool {
    LINKS.split_whitespace().any(|link| link == word)
}

/// The first thing that is counted where a clause begins, or that the party comes upon.
pub(super) fn subject(text: &str) -> Option<SentenceSubject<'_>> {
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
