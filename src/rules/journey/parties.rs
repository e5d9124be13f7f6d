//! All of a game's parties, which share one clock.

use bevy::prelude::{Reflect, ReflectResource, Resource};
use serde::{Deserialize, Serialize};

use super::Party;

/// A party's place among the game's. One that has lost its members keeps its place, and its days.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Reflect,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
pub(crate) struct PartyId(pub(crate) usize);

impl PartyId {
    pub(crate) const FIRST: Self = Self(0);
}

/// There is always a first, though it may have no members.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource)]
pub(crate) struct Parties {
    pub(crate) all: Vec<Party>,
    /// The one whose turn is being played, or whose command is being carried out.
    pub(crate) in_hand: Option<PartyId>,
}

impl Default for Parties {
    fn default() -> Self {
        Self::new(Party::default(), Vec::new())
    }
}

impl Parties {
    pub(crate) fn new(first: Party, mut all: Vec<Party>) -> Self {
        all.insert(0, first);
        Self { all, in_hand: None }
    }

    /// Those that have members.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (PartyId, &Party)> + Clone {
        (0..).map(PartyId).zip(&self.all).filter(|(_, party)| !party.members.is_empty())
    }

    /// The one in hand, or else the first that has members.
    pub(crate) fn current(&self) -> PartyId {
        let in_hand = self.in_hand.filter(|id| id.0 < self.all.len());
        in_hand.or_else(|| Some(self.iter().next()?.0)).unwrap_or_default()
    }
}
