//! The game's dice: a separate saved stream for each purpose and token, so that one more roll
//! here changes no roll there.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::dice::{Die, Overlaid, Seeded};
use crate::rules::is_default;
use crate::rules::shared::Shared;
use crate::rules::token::TokenId;

#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
pub(crate) struct Dice {
    seed: u64,
    #[reflect(ignore)]
    streams: Shared<BTreeMap<(String, Option<TokenId>), Seeded>>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub(crate) typed: TypedDice,
}

/// The purposes that `ask` and `roll` know, besides the checks of the rules.
pub(crate) mod purpose {
    pub(crate) const PACE: &str = "pace";
    pub(crate) const DIRECTION: &str = "direction";
    pub(crate) const TABLE: &str = "table";
    pub(crate) const REACTION: &str = "reaction";
    pub(crate) const FORAGE: &str = "forage";
    pub(crate) const SKILL: &str = "skill";
    pub(crate) const SAVE: &str = "save";
    pub(crate) const ATTACK: &str = "attack";
    pub(crate) const DAMAGE: &str = "damage";
}

/// The dice that people roll themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TypedDice {
    /// The purposes for which the game stops and asks.
    pub(crate) asked: BTreeSet<String>,
    /// For each purpose, the faces of its next dice.
    pub(crate) faces: BTreeMap<String, Vec<u32>>,
    pub(crate) wanted: Option<Wanted>,
}

/// A roll that the game waits for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wanted {
    pub(crate) purpose: String,
    /// Whose roll it is. With none, or one that has no player, it is the GM's.
    pub(crate) roller: Option<TokenId>,
    pub(crate) dice: Vec<Die>,
    /// What it is for, in words that the roller may read.
    pub(crate) about: String,
    /// None until what needed it has been taken back.
    pub(crate) redo: Option<Redo>,
}

/// What is done again once the dice are there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Redo {
    Turn,
    Command { seat: String, line: String },
}

/// Faces that have been typed in for one roll. There may be fewer than it has dice, or none.
#[derive(Default)]
pub(crate) struct TypedFaces(pub(crate) Vec<u32>);

impl TypedFaces {
    /// Takes those that have been given. If the game asks for this purpose and some are missing, they
    /// are wanted; the caller goes on regardless, and is taken back.
    pub(crate) fn take(
        world: &mut World,
        purpose: &str,
        roller: Option<TokenId>,
        dice: &[Die],
        about: impl FnOnce(&World) -> String,
    ) -> Self {
        let typed = &world.resource::<Dice>().typed;
        let (is_asked, given) = (typed.asked.contains(purpose), typed.faces.get(purpose));
        if !is_asked && given.is_none() || dice.is_empty() {
            return Self::default();
        }
        let fitting =
            given.into_iter().flatten().zip(dice).take_while(|(face, die)| die.has_face(**face));
        let faces = Vec::from_iter(fitting.map(|(face, _)| *face));
        let wanted = (is_asked && faces.len() < dice.len() && typed.wanted.is_none()).then(|| {
            let (purpose, dice) = (purpose.into(), dice[faces.len()..].into());
            Wanted { purpose, roller, dice, about: about(world), redo: None }
        });
        let typed = &mut world.resource_mut::<Dice>().into_inner().typed;
        typed.faces.get_mut(purpose).into_iter().for_each(|given| drop(given.drain(..faces.len())));
        typed.faces.retain(|_, given| !given.is_empty());
        typed.wanted = typed.wanted.take().or(wanted);
        Self(faces)
    }

    /// For a roll that keeps one of two dice, so that one face is enough to say what it comes to.
    pub(crate) fn for_both(mut self, dice: &[Die]) -> Self {
        self.0.extend(self.0.first().copied().filter(|_| self.0.len() < dice.len()));
        self
    }

    pub(crate) fn over<S>(self, dice: S) -> Overlaid<S> {
        Overlaid(self.0.into_iter(), dice)
    }
}

impl Dice {
    /// The purpose of the stream that a party's days are rolled from.
    pub(crate) const DAYS: &str = "travel";

    /// Dice that are thrown away after use, and so need no saving.
    pub(crate) fn once(&self, purpose: &str, key: u64) -> Seeded {
        Seeded::stream(self.seed, purpose, key)
    }

    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, ..default() }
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
