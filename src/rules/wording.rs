//! One piece of news, in the words that each reader may have.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::names::Ident;

/// Who the words are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reader<'a> {
    Gm,
    /// A seat with no player's name is that of a token with no owner.
    Player(Option<&'a Ident>),
}

/// What some readers have in place of the text that the players are told.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wording {
    /// The GM's.
    pub(crate) truth: Option<String>,
    /// For players who each perceived something else.
    pub(crate) by_player: Vec<(Ident, String)>,
}

impl Wording {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn read<'a>(&'a self, told: &'a str, reader: Reader) -> &'a str {
        let other = match reader {
            Reader::Gm => self.truth.as_ref(),
            Reader::Player(player) => own_of(&self.by_player, player),
        };
        other.map_or(told, String::as_str)
    }
}

/// A player's entry in a list that has one for each.
pub(crate) fn own_of<'a, T>(by_player: &'a [(Ident, T)], player: Option<&Ident>) -> Option<&'a T> {
    by_player.iter().find(|(own, _)| Some(own) == player).map(|(_, entry)| entry)
}

/// Something that has happened, of which the players may not know the whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct News {
    /// If it is empty, they are told nothing.
    pub(crate) told: String,
    pub(crate) others: Wording,
}

impl News {
    pub(crate) fn new(told: String, truth: String) -> Self {
        let truth = Some(truth).filter(|truth| *truth != told);
        Self { told, others: Wording { truth, by_player: Vec::new() } }
    }

    /// With a name before each version of it, unless the name is blank.
    pub(crate) fn headed(mut self, name: &Ident) -> Self {
        let own = self.others.by_player.iter_mut().map(|(_, text)| text);
        for text in own
            .chain(&mut self.others.truth)
            .chain([&mut self.told])
            .filter(|it| !it.is_empty() && !name.is_empty())
        {
            *text = format!("{name}: {text}");
        }
        self
    }

    pub(crate) fn read(&self, reader: Reader) -> &str {
        self.others.read(&self.told, reader)
    }
}

impl<T: std::fmt::Display> From<T> for News {
    fn from(text: T) -> Self {
        Self { told: text.to_string(), others: Wording::default() }
    }
}
