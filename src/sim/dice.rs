//! The game's dice: a separate saved stream for each purpose and token, so that one more roll
//! here changes no roll there.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ruleset::Rules, tokens::TokenHandle};
use crate::rules::{
    dice::{Die, RollOptions, Seeded, roll},
    shared::Shared,
    stats::StatPath,
    token::TokenId,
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

    pub(crate) fn stream(&mut self, purpose: &str, token: Option<TokenId>) -> &mut Seeded {
        let owner = token.map_or(0, |id| u64::from(id.0) + 1);
        self.streams
            .entry((purpose.to_owned(), token))
            .or_insert_with(|| Seeded::stream(self.seed, purpose, owner))
    }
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
    let mut dice = world.resource_mut::<Dice>();
    let stream = dice.stream(&modifier.as_str().to_lowercase(), Some(token.id));
    roll(Die::D20, RollOptions { disadvantage, ..default() }, stream).total().saturating_add(bonus)
}
