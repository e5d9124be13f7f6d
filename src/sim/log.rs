//! What has happened, in words, with who may read each line.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use crate::rules::prelude::*;
use crate::rules::viewer::everyone;
use crate::rules::wording::{News, Reader};

/// Who may read a line. It is fixed when the line is written.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Readers {
    /// False if the GM is given a fuller line.
    pub(crate) gm: bool,
    /// The tokens that it happened to, or that witnessed it.
    pub(crate) tokens: Vec<TokenId>,
    /// Their owners at the time.
    pub(crate) players: Vec<Ident>,
    /// It is the line for the screen that all the players look at.
    pub(crate) everyone: bool,
}

impl Readers {
    pub(crate) const GM: Self =
        Self { gm: true, tokens: Vec::new(), players: Vec::new(), everyone: false };

    pub(crate) fn add(&mut self, token: TokenId, owner: Option<&Ident>) {
        self.tokens.push(token);
        self.players.extend(owner.filter(|owner| !self.players.contains(owner)).cloned());
    }
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(crate) struct LogEntry {
    pub(crate) turn: Turn,
    pub(crate) readers: Readers,
    pub(crate) text: String,
    /// The dice and the sums behind it, if there are any.
    pub(crate) figures: String,
}

/// Every line since the game began.
#[derive(Resource, Clone, Debug, Default, Reflect)]
#[reflect(Resource)]
pub(crate) struct Log {
    pub(crate) entries: Vec<LogEntry>,
    /// How many of the latest lines the host has yet to be told of.
    pub(crate) unannounced: usize,
}

impl Log {
    pub(crate) fn write(&mut self, turn: Turn, readers: Readers, text: String) {
        self.push(LogEntry { turn, readers, text, figures: String::new() });
    }

    pub(crate) fn push(&mut self, entry: LogEntry) {
        self.unannounced += 1;
        self.entries.push(entry);
    }

    /// Removes the latest lines.
    pub(crate) fn take_back(&mut self, lines: usize) {
        self.entries.truncate(self.entries.len().saturating_sub(lines));
        self.unannounced = self.unannounced.saturating_sub(lines);
    }

    /// The latest lines, or all if there are fewer.
    pub(crate) fn latest(&self, lines: usize) -> impl Iterator<Item = &LogEntry> {
        self.entries[self.entries.len().saturating_sub(lines)..].iter()
    }
}

#[derive(Resource)]
struct Hush;

/// Makes a change that is routine, and so writes nothing in the log.
pub(crate) fn quietly<R>(world: &mut World, change: impl FnOnce(&mut World) -> R) -> R {
    let was_hushed = world.contains_resource::<Hush>();
    world.insert_resource(Hush);
    let outcome = change(world);
    if !was_hushed {
        world.remove_resource::<Hush>();
    }
    outcome
}

/// Writes a line that only the GM reads.
pub(crate) fn tell_gm(world: &mut World, text: String) {
    tell_each(world, &[], &text.into(), &"".into());
}

/// Writes news for the GM and for the owners of some tokens, each in their own words and figures.
pub(crate) fn tell_each(
    world: &mut World,
    tokens: &[(TokenId, Option<Ident>)],
    news: &News,
    figures: &News,
) {
    if world.contains_resource::<Hush>() {
        return;
    }
    let mut lines = Vec::new();
    let words = |reader| [news, figures].map(|it| it.read(reader));
    for (token, owner) in tokens {
        readers_of(&mut lines, words(Reader::Player(owner.as_ref()))).add(*token, owner.as_ref());
    }
    if tokens.iter().any(|(_, owner)| owner.is_some()) {
        readers_of(&mut lines, words(Reader::Player(Some(everyone())))).everyone = true;
    }
    readers_of(&mut lines, words(Reader::Gm)).gm = true;
    let turn = world.resource::<Clock>().now();
    for (words, readers) in lines.into_iter().filter(|([text, _], _)| !text.is_empty()) {
        let [text, figures] = words.map(str::to_owned);
        world.resource_mut::<Log>().push(LogEntry { turn, readers, text, figures });
    }
}

fn readers_of<T: PartialEq>(lines: &mut Vec<(T, Readers)>, words: T) -> &mut Readers {
    let at = lines.iter().position(|(own, _)| *own == words).unwrap_or_else(|| {
        lines.push((words, Readers::default()));
        lines.len() - 1
    });
    &mut lines[at].1
}
