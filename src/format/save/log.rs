//! The log as a save holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    rules::{journey::CardPosition, names::Ident, time::Turn, token::TokenId},
    sim::{
        log::{LogEntry, Readers},
        snapshot::State,
    },
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    turn: Turn,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    gm: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<Ident>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<TokenId>,
    #[serde(default, skip_serializing)]
    audience: Option<Audience>,
    text: String,
}

/// Version 1 has this in place of the readers, and left it to the moment of reading who they were.
#[derive(Clone, Copy, Deserialize)]
enum Audience {
    Gm,
    Token(TokenId),
    TokenAlone(TokenId),
    Party,
    PartyAlone,
}

impl From<LogEntry> for Line {
    fn from(LogEntry { turn, readers: Readers { gm, tokens, players }, text }: LogEntry) -> Self {
        Self { turn, gm, players, tokens, audience: None, text }
    }
}

/// A line of version 1 goes to those who could read it when the game was saved.
pub(super) fn entries(lines: Vec<Line>, game: &State) -> Vec<LogEntry> {
    let owners = owners(game);
    let entry = |Line { turn, gm, players, tokens, audience, text }| {
        let Some(audience) = audience else {
            return LogEntry { turn, readers: Readers { gm, tokens, players }, text };
        };
        let tokens = match &audience {
            Audience::Gm => &[][..],
            Audience::Token(id) | Audience::TokenAlone(id) => std::slice::from_ref(id),
            Audience::Party | Audience::PartyAlone => &game.party.members,
        };
        let gm = !matches!(audience, Audience::TokenAlone(_) | Audience::PartyAlone);
        let mut readers = Readers { gm, ..Readers::default() };
        tokens.iter().for_each(|id| readers.add(*id, owners.get(id)));
        LogEntry { turn, readers, text }
    };
    lines.into_iter().map(entry).collect()
}

/// Version 1 did not say since when each player has been with the party, so they keep all its cards.
pub(super) fn give_cards_to_members(game: &mut State) {
    let owners = owners(game);
    let present = Vec::from_iter(game.party.members.iter().filter_map(|id| owners.get(id)));
    game.players.note_company(&present, CardPosition::default());
}

fn owners(game: &State) -> BTreeMap<TokenId, Ident> {
    game.tokens.iter().filter_map(|it| Some((it.token.id, it.side.owner.clone()?))).collect()
}
