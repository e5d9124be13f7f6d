//! The record of a game: how it opened, each command since with the digest after it, and the log.

use std::collections::BTreeMap;
use std::fmt;
use std::mem::take;

use crate::format::prelude::*;
use crate::format::version::VERSION;
use crate::rules::fingerprint::Fingerprint;
use crate::rules::journey::{CardPosition, PartyId};
use crate::sim::log::{LogEntry, Readers};

/// The first 16 digits of a digest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ShortDigest(u64);

impl From<Fingerprint> for ShortDigest {
    fn from(digest: Fingerprint) -> Self {
        Self((digest.0 >> 64) as u64)
    }
}

impl TryFrom<String> for ShortDigest {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = Some(text.trim()).filter(|digits| digits.len() == 16);
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map(Self).ok_or_else(|| format!("\"{text}\" is not 16 hexadecimal digits"))
    }
}

impl From<ShortDigest> for String {
    fn from(digest: ShortDigest) -> Self {
        digest.to_string()
    }
}

impl fmt::Display for ShortDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A command and its digest. As text, it is a line of a script with the digest for a comment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct RecordEntry {
    pub(crate) command: String,
    pub(crate) digest: Option<ShortDigest>,
}

impl From<String> for RecordEntry {
    fn from(line: String) -> Self {
        if let Some((command, comment)) = line.rsplit_once('#')
            && let Ok(digest) = comment.to_owned().try_into()
        {
            return Self { command: command.trim_end().to_owned(), digest: Some(digest) };
        }
        Self { command: line, digest: None }
    }
}

impl From<RecordEntry> for String {
    fn from(entry: RecordEntry) -> Self {
        entry.to_string()
    }
}

impl fmt::Display for RecordEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        self.digest.map_or(Ok(()), |digest| write!(f, "  # {digest}"))
    }
}

/// The commands that lead from an opening to the game as it is. Undone ones are not among them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    /// The format version of the release that began it, whose rules it was played by.
    #[serde(default = "first_version")]
    version: u32,
    pub(crate) commands: Vec<RecordEntry>,
    /// The digest before the first command.
    pub(crate) from: ShortDigest,
    pub(crate) opening: State,
}

fn first_version() -> u32 {
    1
}

impl Record {
    pub(crate) fn starting(from: ShortDigest, opening: State) -> Self {
        Self { version: VERSION, commands: Vec::new(), from, opening }
    }

    /// Whether rules have been corrected since it was begun, so that it may now play out otherwise.
    pub(crate) fn predates_these_rules(&self) -> bool {
        self.version < VERSION
    }
    /// The digest after so many commands.
    pub(crate) fn digest_after(&self, commands: usize) -> Option<ShortDigest> {
        commands.checked_sub(1).map_or(Some(self.from), |last| self.commands.get(last)?.digest)
    }

    pub(crate) fn ends_at(&self, digest: ShortDigest) -> bool {
        self.digest_after(self.commands.len()) == Some(digest)
    }

    /// Empties the opening's rules and maps where the game still has the same, to save them once.
    pub(super) fn drop_shared(&mut self, game: &State) {
        if Fingerprint::of(&self.opening.rules) == Fingerprint::of(&game.rules) {
            take(&mut self.opening.rules);
        }
        if Fingerprint::of(&self.opening.maps) == Fingerprint::of(&game.maps) {
            take(&mut self.opening.maps);
        }
    }

    /// Undoes [`Self::drop_shared`].
    pub(super) fn restore_shared(&mut self, game: &State) {
        if *self.opening.rules == Ruleset::default() {
            self.opening.rules = game.rules.clone();
        }
        if self.opening.maps.0.is_empty() {
            self.opening.maps = game.maps.clone();
        }
    }
}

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    everyone: bool,
    #[serde(default, skip_serializing)]
    audience: Option<Audience>,
    text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    figures: String,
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
    fn from(LogEntry { turn, readers, text, figures }: LogEntry) -> Self {
        let Readers { gm, tokens, players, everyone } = readers;
        Self { turn, gm, players, tokens, everyone, audience: None, text, figures }
    }
}

/// A line of version 1 goes to those who could read it when the game was saved.
pub(super) fn entries(lines: Vec<Line>, game: &State) -> Vec<LogEntry> {
    let owners = owners(game);
    let entry = |Line { turn, gm, players, tokens, everyone, audience, text, figures }| {
        let Some(audience) = audience else {
            return LogEntry {
                turn,
                readers: Readers { gm, tokens, players, everyone },
                text,
                figures,
            };
        };
        let tokens = match &audience {
            Audience::Gm => &[][..],
            Audience::Token(id) | Audience::TokenAlone(id) => std::slice::from_ref(id),
            Audience::Party | Audience::PartyAlone => &game.party.members,
        };
        let gm = !matches!(audience, Audience::TokenAlone(_) | Audience::PartyAlone);
        let mut readers = Readers { gm, ..Readers::default() };
        tokens.iter().for_each(|id| readers.add(*id, owners.get(id)));
        readers.everyone = !readers.players.is_empty();
        LogEntry { turn, readers, text, figures }
    };
    lines.into_iter().map(entry).collect()
}

/// Version 1 did not say since when each player has been with the party, so they keep all its cards.
pub(super) fn give_cards_to_members(game: &mut State) {
    let owners = owners(game);
    let present =
        Vec::from_iter(game.party.members.iter().filter_map(|id| owners.get(id).cloned()));
    game.players.note_company(PartyId::FIRST, &present, CardPosition::default());
}

fn owners(game: &State) -> BTreeMap<TokenId, Ident> {
    game.tokens.iter().filter_map(|it| Some((it.token.id, it.side.owner.clone()?))).collect()
}
