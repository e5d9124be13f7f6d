//! The game's dice: a separate saved stream for each purpose and token, so that one more roll
//! here changes no roll there.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{dice::Seeded, token::TokenId};

#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
pub(crate) struct Dice {
    seed: u64,
    #[reflect(ignore)]
    streams: BTreeMap<(String, Option<TokenId>), Seeded>,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }

    /// The purpose of a stream that would show the same face for ever, if there is one.
    pub(crate) fn stuck_stream(&self) -> Option<&str> {
        self.streams.iter().find(|(_, dice)| dice.is_stuck()).map(|((purpose, _), _)| &**purpose)
    }

    pub(crate) fn stream(&mut self, purpose: &str, token: Option<TokenId>) -> &mut Seeded {
        let owner = token.map_or(0, |id| u64::from(id.0) + 1);
        self.streams
            .entry((purpose.to_owned(), token))
            .or_insert_with(|| Seeded::stream(self.seed, purpose, owner))
    }
}
