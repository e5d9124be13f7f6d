//! What one player calls the tokens that they have seen.
//!
//! The GM's `Goblin 3` would tell of two more, so a player has names and numbers of their own,
//! which count only what they have seen.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::platform::collections::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::names::{Key, sentence};
use super::prelude::*;

/// One viewer's lasting number for a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Handle(pub(crate) u32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Acquaintances {
    /// Each is shared with the undo steps, as there can be thousands.
    known: BTreeMap<TokenId, Arc<Acquaintance>>,
    /// How many handles have been given out.
    met: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Acquaintance {
    pub(crate) handle: Handle,
    pub(crate) name: Ident,
    /// What it was taken for when it was last seen, with the GM's number.
    true_name: Ident,
    /// Where it was first seen.
    map: MapId,
}

/// A token that is in sight.
pub(crate) struct Sighted<'a> {
    pub(crate) id: TokenId,
    /// What the one who sees it takes it for.
    pub(crate) name: Cow<'a, Ident>,
    pub(crate) position: Position,
    /// A player's token goes by its whole name.
    pub(crate) is_owned: bool,
}

/// A name without the number that tells it from its like: `Goblin` for `Goblin 3` or `Goblin (3)`.
pub(crate) fn without_number(name: &Ident) -> Ident {
    let text = name.as_str();
    let stem = text
        .trim_end_matches(|c: char| c.is_numeric() || c.is_whitespace() || "#-_.()[]".contains(c));
    let number = &text[stem.len()..];
    // The last digit of `R2-D2` counts nothing.
    let is_one_word = number.starts_with(char::is_numeric) && stem.contains(char::is_numeric);
    // Nor does the bonus of a `Sword +1` or a `Sword -1`.
    let is_signed = stem.ends_with('+')
        || number.strip_prefix(" -").is_some_and(|it| it.starts_with(char::is_numeric));
    let is_numbered = number.contains(char::is_numeric) && !is_one_word && !is_signed;
    let stem = Ident::from(stem);
    if is_numbered && !stem.is_empty() { stem } else { name.clone() }
}

/// A description as a name: `Hunched shape` for `a hunched shape`.
pub(crate) fn as_name(description: &str) -> Ident {
    let (first, rest) = description.trim().split_once(' ').unwrap_or_default();
    let has_article = ["a", "an", "the"].iter().any(|article| first.eq_ignore_ascii_case(article));
    sentence(if has_article { rest } else { description }.trim()).into()
}

impl Acquaintances {
    pub(crate) fn get(&self, token: TokenId) -> Option<&Acquaintance> {
        self.known.get(&token).map(Arc::as_ref)
    }

    pub(crate) fn is_news(&self, token: &Sighted) -> bool {
        self.get(token.id).is_none_or(|known| known.true_name.as_str() != token.name.as_str())
    }

    /// Names the tokens that [are news](Self::is_news). Nothing is given one of the `reserved` names.
    pub(crate) fn meet(&mut self, mut tokens: Vec<Sighted>, reserved: impl Iterator<Item = Key>) {
        // By place, as the order of their ids is not something that anyone sees.
        tokens.sort_by_cached_key(|it| {
            let Hex { x, y } = it.position.hex;
            (!it.is_owned, y, x, without_number(&it.name).key(), it.id)
        });
        tokens.dedup_by_key(|token| token.id);
        let mut taken: HashSet<Key> =
            self.known.values().map(|it| it.name.key()).chain(reserved).collect();
        let mut last_numbers = HashMap::new();
        for token in tokens {
            let (kind, before) = (without_number(&token.name), self.known.remove(&token.id));
            let name = match &before {
                _ if token.is_owned => Ident::clone(&token.name),
                Some(before) if without_number(&before.true_name) == kind => before.name.clone(),
                _ => {
                    let (mut name, number) =
                        (kind.clone(), last_numbers.entry(kind.key()).or_insert(1));
                    while !taken.insert(name.key()) {
                        *number += 1;
                        name = format!("{kind} {number}").into();
                    }
                    name
                }
            };
            self.met = self.met.saturating_add(before.is_none().into());
            let (handle, map) =
                before.map_or((Handle(self.met), token.position.map), |it| (it.handle, it.map));
            let true_name = Ident::clone(&token.name);
            self.known.insert(token.id, Arc::new(Acquaintance { handle, name, true_name, map }));
        }
    }

    /// Frees the names of those that were met on a map and have gone with it.
    pub(crate) fn forget_map(&mut self, map: MapId, exists: impl Fn(TokenId) -> bool) {
        self.known.retain(|id, known| known.map != map || exists(*id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_that_counts_is_dropped() {
        for name in ["Goblin", "Goblin 3", "Goblin3", "Goblin #12", "Goblin (3)", "Goblin 1-2"] {
            assert_eq!(without_number(&name.into()).as_str(), "Goblin");
        }
        for name in ["R2-D2", "7", "Ogre (wounded)", "3rd Rider"] {
            assert_eq!(without_number(&name.into()).as_str(), name);
        }
    }
}
