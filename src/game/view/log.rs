//! The lines of the log that one viewer may read.

use bevy::prelude::World;
use serde::Serialize;

use crate::{
    game::Viewer,
    rules::time::Turn,
    sim::log::{LogEntry, Log, Readers},
};

const LOG_LINES: usize = 200;

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// When it happened.
    pub turn: Turn,
    /// What happened.
    pub text: String,
}

/// The lines of the log that are for this viewer, oldest first.
pub(in crate::game) fn readable<'a>(
    world: &'a World,
    viewer: &'a Viewer,
) -> impl DoubleEndedIterator<Item = &'a LogEntry> {
    let player = viewer.player(world);
    let is_players =
        move |readers: &Readers| player.is_none_or(|player| readers.players.contains(player));
    world.resource::<Log>().entries.iter().filter(move |LogEntry { readers, .. }| match viewer {
        Viewer::Gm => readers.gm,
        Viewer::Player(_) => is_players(readers),
        // Its owner is not given what it read under another.
        Viewer::Token(id) => readers.tokens.contains(id) && is_players(readers),
    })
}

pub(super) fn latest(world: &World, viewer: &Viewer) -> Vec<LogLine> {
    let mut lines: Vec<_> = readable(world, viewer)
        .rev()
        .take(LOG_LINES)
        .map(|entry| LogLine { turn: entry.turn, text: entry.text.clone() })
        .collect();
    lines.reverse();
    lines
}
