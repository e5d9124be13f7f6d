//! The lines of the log that one viewer may read.

use bevy::prelude::World;

use crate::{
    game::{Viewer, journey::party_of},
    rules::time::Turn,
    sim::{
        log::{Audience, Entry, Log},
        tokens::TokenRef,
    },
};

const LOG_LINES: usize = 200;

/// One line of the log.
#[derive(Clone, Debug, PartialEq)]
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
) -> impl DoubleEndedIterator<Item = &'a Entry> {
    let is_with_party = party_of(world, viewer).is_some();
    let may_read = move |audience: Audience| match audience {
        _ if *viewer == Viewer::Gm => audience.includes_gm(),
        Audience::Gm => false,
        Audience::Party | Audience::PartyAlone => is_with_party,
        Audience::Token(id) | Audience::TokenAlone(id) => {
            TokenRef::of(world, id).is_some_and(|token| viewer.plays(token))
        }
    };
    world.resource::<Log>().entries.iter().filter(move |entry| may_read(entry.audience))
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
