//! The game's dice: a separate saved stream for each purpose and token, so that one more roll
//! here changes no roll there.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ruleset::Rules, tokens::TokenHandle};
use crate::{
    rules::{
        dice::{Die, RollOptions, Seeded, roll},
        fingerprint::Fingerprint,
        shared::Shared,
        stats::StatPath,
        token::TokenId,
    },
    sim::{clock::Clock, players::Players, tokens::Roster},
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
pub(crate) struct Dice {
    seed: u64,
    #[reflect(ignore)]
    streams: Shared<BTreeMap<(String, Option<TokenId>), Seeded>>,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, streams: default() }
    }

    /// The purpose of a stream that would show the same face for ever, if there is one.
    pub(crate) fn stuck_stream(&self) -> Option<&str> {
        self.streams.iter().find(|(_, dice)| dice.is_stuck()).map(|((purpose, _), _)| &**purpose)
    }

    /// The days of the journey. They are the days that `hexwatch montage` rolls from the same seed.
    pub(crate) fn montage_stream(&mut self) -> &mut Seeded {
        self.streams.entry(("travel".into(), None)).or_insert_with(|| Seeded::new(self.seed))
    }

    pub(crate) fn stream(&mut self, purpose: &str) -> &mut Seeded {
        self.streams
            .entry((purpose.to_owned(), None))
            .or_insert_with(|| Seeded::stream(self.seed, purpose, 0))
    }

    /// Drops the streams of tokens that have left the game.
    pub(crate) fn drop_spent(&mut self, roster: &Roster) {
        let is_live = |token: &Option<TokenId>| token.is_none_or(|id| roster.entity(id).is_some());
        if !self.streams.keys().all(|(_, token)| is_live(token)) {
            self.streams.retain(|(_, token), _| is_live(token));
        }
    }
}

/// A token's own stream for a purpose. It is not seeded by the token's id, as then a creature that
/// nobody has perceived would change what the players roll and see.
pub(crate) fn dice_of<'w>(
    world: &'w mut World,
    token: TokenHandle,
    purpose: &str,
) -> &'w mut Seeded {
    let owner = match world.resource::<Players>().place_of(token.id) {
        Some(place) => place as u64 + 1,
        None => {
            Fingerprint::of(&(token.read(world).name, world.resource::<Clock>().now())).0 as u64
        }
    };
    let Dice { seed, streams } = world.resource_mut::<Dice>().into_inner();
    streams
        .entry((purpose.to_owned(), Some(token.id)))
        .or_insert_with(|| Seeded::stream(*seed, purpose, owner))
}

/// Rolls a d20 for a token, from the stream of the stat that modifies it, and gives the total.
pub(crate) fn roll_check(world: &mut World, token: TokenHandle, modifier: &StatPath) -> i64 {
    let hindrance = world.resource::<Rules>().work.check_disadvantage.clone();
    roll_d20(world, token, modifier, &hindrance)
}

/// The roll has disadvantage while the stat `hindrance` is above 0.
pub(crate) fn roll_d20(
    world: &mut World,
    token: TokenHandle,
    modifier: &StatPath,
    hindrance: &StatPath,
) -> i64 {
    let (bonus, disadvantage) =
        (token.read(world).stat(modifier), token.read(world).stat(hindrance) > 0);
    let stream = dice_of(world, token, &modifier.as_str().to_lowercase());
    roll(Die::D20, RollOptions { disadvantage, ..default() }, stream).total().saturating_add(bonus)
}
