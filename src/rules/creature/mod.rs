//! Creatures: what kinds there are, how they behave, and the little that conflict needs.

mod mind;

pub(crate) use mind::{Aim, Behaviour, Mind, Mood, Order, Percept, Response};
use serde::{Deserialize, Serialize};

use super::{
    effect::EffectDef,
    hex::Feet,
    names::{Ident, Named},
    stats::{StatPath, Stats},
};

/// A kind of creature, from which encounters and scenes make tokens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Creature {
    pub(crate) id: Ident,
    pub(crate) img: Option<String>,
    pub(crate) behaviour: Option<Ident>,
    pub(crate) speed: Option<u32>,
    pub(crate) elevation: Feet,
    pub(crate) stats: Stats,
    pub(crate) ready: Vec<Ident>,
    pub(crate) effects: Vec<EffectDef>,
}

impl Named for Creature {
    fn id(&self) -> &Ident {
        &self.id
    }
}

/// The stats that movement and blows read, and the figures for a token that lacks them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConflictRules {
    /// Feet a turn.
    pub(crate) movement: StatPath,
    pub(crate) armour: StatPath,
    pub(crate) to_hit: StatPath,
    /// In feet. Any token can strike a neighbour.
    pub(crate) range: StatPath,
    /// Damage is so many dice of so many sides, plus a bonus.
    pub(crate) dice: StatPath,
    pub(crate) sides: StatPath,
    pub(crate) damage: StatPath,
    pub(crate) disadvantage: StatPath,
    pub(crate) usual: Stats,
    /// What a stealthy pace adds to movement on a local map.
    pub(crate) sneaking: Feet,
    /// The percentage of its food that a party drops when it runs from an encounter.
    pub(crate) flight_cost: u8,
    /// The creature that stands in for one that the rules lack.
    pub(crate) stand_in: Ident,
    /// The most creatures that one encounter puts on its map.
    pub(crate) most_creatures: u32,
}

impl ConflictRules {
    pub(crate) fn is_absent(&self) -> bool {
        *self == Self::default()
    }
}
