//! The figures of movement and blows on a local map.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::rules::{
    hex::Feet,
    names::Ident,
    ruleset::read_built_in,
    stats::{StatPath, Stats},
};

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
    #[serde(default, skip_serializing_if = "Tuning::is_standard")]
    pub(crate) tuning: Tuning,
}

impl ConflictRules {
    pub(crate) fn is_absent(&self) -> bool {
        *self == Self::default()
    }
}

/// Figures that few rulesets change. One that leaves them out has those of the built-in one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    /// The hexes of movement that opening a door costs, on top of the step through it.
    pub(crate) door_cost: u8,
    /// How many hexes a creature searches around the spot where it lost its foe.
    pub(crate) search_radius: u8,
    /// How many moves creatures that nobody has noticed get, to come upon the party or go by.
    pub(crate) approach_moves: u8,
    /// The hit points of a fallen member who is brought round.
    pub(crate) revived_hp: u8,
}

impl Tuning {
    fn is_standard(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Tuning {
    fn default() -> Self {
        #[derive(Deserialize)]
        struct Section {
            tuning: Tuning,
        }
        #[derive(Deserialize)]
        struct File {
            conflict: Section,
        }
        static STANDARD: LazyLock<File> = LazyLock::new(|| {
            read_built_in(include_str!("../../../assets/rulesets/dnd5e/creatures.ron"))
        });
        STANDARD.conflict.tuning
    }
}
