//! What has happened, in words, with who may read each line.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use crate::rules::{time::Turn, token::TokenId};

/// Who may read a line besides the GM. It is fixed when the line is written.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) enum Audience {
    Gm,
    /// Whoever plays this token.
    Token(TokenId),
    /// The same, but not the GM, who is given a fuller line.
    TokenAlone(TokenId),
    /// Whoever plays a member of the party.
    Party,
    /// The same, but not the GM, who is given a fuller line.
    PartyAlone,
}

impl Audience {
    pub(crate) fn includes_gm(self) -> bool {
        !matches!(self, Self::TokenAlone(_) | Self::PartyAlone)
    }
}

#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) turn: Turn,
    pub(crate) audience: Audience,
    pub(crate) text: String,
}

#[derive(Resource, Clone, Debug, Default, Reflect)]
#[reflect(Resource)]
pub(crate) struct Log {
    pub(crate) entries: VecDeque<Entry>,
    /// Counts every line written, so that undo can tell how many a command wrote.
    pub(crate) written: usize,
    /// How many of the latest lines the host has yet to be told of.
    pub(crate) unannounced: usize,
}

impl Log {
    const MOST_ENTRIES: usize = 20_000;

    pub(crate) fn write(&mut self, turn: Turn, audience: Audience, text: String) {
        self.written = self.written.wrapping_add(1);
        self.unannounced = self.unannounced.saturating_add(1);
        if self.entries.len() >= Self::MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry { turn, audience, text });
    }

    /// Removes the latest lines.
    pub(crate) fn take_back(&mut self, lines: usize) {
        self.entries.truncate(self.entries.len().saturating_sub(lines));
        self.unannounced = self.unannounced.saturating_sub(lines);
    }

    /// The latest lines, or all if there are fewer.
    pub(crate) fn latest(&self, lines: usize) -> impl Iterator<Item = &Entry> {
        self.entries.range(self.entries.len().saturating_sub(lines)..)
    }
}

#[derive(Resource)]
struct Hush;

/// Makes a change that is routine, and so writes nothing in the log.
pub(crate) fn quietly(world: &mut World, change: impl FnOnce(&mut World)) {
    let was_hushed = world.contains_resource::<Hush>();
    world.insert_resource(Hush);
    change(world);
    if !was_hushed {
        world.remove_resource::<Hush>();
    }
}

/// Writes a line at the current turn.
pub(crate) fn record(world: &mut World, audience: Audience, text: String) {
    if world.contains_resource::<Hush>() {
        return;
    }
    let now = world.resource::<Clock>().now();
    world.resource_mut::<Log>().write(now, audience, text);
}
