//! How many creatures an entry has.

use super::faces;
use crate::{format::import::data::DATA, rules::dice::DiceExpr};

const COUNTS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Takes the number out of a text that starts with one, or out of `Goblins (2d6)`.
pub(super) fn split_number(text: &str) -> (Option<DiceExpr>, String) {
    let bracketed = || {
        let (before, rest) = text.split_once('(')?;
        let (inside, after) = rest.split_once(')')?;
        Some((number(inside)?, format!("{}{after}", before.trim_end())))
    };
    let leading = leading_number(text).map(|(number, rest)| (number, rest.to_owned()));
    leading.or_else(bracketed).map_or((None, text.to_owned()), |(it, rest)| (Some(it), rest))
}

/// The number and the rest of `2d6 goblins`, `1d4 + 1 goblins`, `two goblins` or `a pair of goblins`.
pub(super) fn leading_number(text: &str) -> Option<(DiceExpr, &str)> {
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
    (dice.min() >= 1 && dice.max() <= MAX).then_some(dice)
}
