//! The game's dice: a separate saved stream for each purpose and token, so that one more roll
//! here changes no roll there.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::dice::Seeded;
use crate::rules::shared::Shared;
use crate::rules::token::TokenId;

#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
pub(crate) struct Dice {
    seed: u64,
    #[reflect(ignore)]
    streams: Shared<BTreeMap<(String, Option<TokenId>), Seeded>>,
}

impl Dice {
    /// The purpose of the stream that a party's days are rolled from.
    pub(crate) const DAYS: &str = "travel";

    /// Dice that are thrown away after use, and so need no saving.
    pub(crate) fn once(&self, purpose: &str, key: u64) -> Seeded {
        Seeded::stream(self.seed, purpose, key)
    }

    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, streams: default() }
    }

    /// The purpose of a stream that would show the same face for ever, if there is one.
    pub(crate) fn stuck_stream(&self) -> Option<&str> {
        self.streams.iter().find(|(_, dice)| dice.is_stuck()).map(|((purpose, _), _)| &**purpose)
    }

    /// The days of the journey. They are the days that `hexwatch montage` rolls from the same seed.
    pub(crate) fn montage_stream(&mut self) -> &mut Seeded {
        self.streams.entry((Self::DAYS.into(), None)).or_insert_with(|| Seeded::new(self.seed))
    }

    pub(crate) fn stream(&mut self, purpose: &str) -> &mut Seeded {
        let stream = self.streams.entry((purpose.to_owned(), None));
        stream.or_insert_with(|| Seeded::stream(self.seed, purpose, 0))
    }

    /// `owner` seeds the stream, if it is new.
    pub(crate) fn token_stream(&mut self, purpose: &str, id: TokenId, owner: u64) -> &mut Seeded {
        let stream = self.streams.entry((purpose.to_owned(), Some(id)));
        stream.or_insert_with(|| Seeded::stream(self.seed, purpose, owner))
    }

    /// Drops the streams of tokens that have left the game.
    pub(crate) fn drop_spent(&mut self, is_in_game: impl Fn(TokenId) -> bool) {
        let is_live = |token: &Option<TokenId>| token.is_none_or(&is_in_game);
        if !self.streams.keys().all(|(_, token)| is_live(token)) {
            self.streams.retain(|(_, token), _| is_live(token));
        }
    }
}
