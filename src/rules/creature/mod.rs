//! Creatures: what kinds there are, how they behave, their orders, and the figures of movement and
//! blows.

mod mind;

use std::sync::LazyLock;

use bevy::prelude::{Component, Reflect, ReflectComponent};
pub(crate) use mind::{Mind, Mood, Percept, Situation};
use serde::{Deserialize, Serialize};

use super::is_default;
use super::prelude::*;
use super::ruleset::read_built_in;

/// A kind of creature, from which encounters and scenes make tokens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Creature {
    pub(crate) id: Ident,
    pub(crate) img: Option<String>,
    /// What those who do not know it take it for.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) unknown_as: String,
    pub(crate) behaviour: Option<Ident>,
    /// It can be talked with.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) speaks: bool,
    /// Added to its reaction roll.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) reaction: i32,
    pub(crate) speed: Option<u32>,
    pub(crate) elevation: Feet,
    pub(crate) stats: Stats,
    pub(crate) ready: Vec<Ident>,
    pub(crate) effects: Vec<EffectDef>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Behaviour {
    pub(crate) id: Ident,
    pub(crate) on_seen: Response,
    pub(crate) on_sensed: Response,
    /// It ignores a foe that is more hexes away than this, until it is hurt.
    pub(crate) within: Option<u32>,
    /// How many turns it searches, or runs, after losing track.
    pub(crate) patience: u32,
    /// It flees with less than this percentage of its hit points.
    pub(crate) flees_below: u8,
    /// It gives up a chase this many hexes from its post.
    pub(crate) leash: Option<u32>,
    pub(crate) opens_doors: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Response {
    #[default]
    Ignore,
    Investigate,
    Chase,
    Flee,
}

/// What a player or the GM has told a token to do as the clock runs.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
pub(crate) enum Order {
    Go(Hex),
    /// With no target, whichever foe is nearest.
    Attack(Option<TokenId>),
    Leave,
}

/// What a token does with one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Stay,
    Go(Hex),
    Attack(TokenId, Hex),
    Avoid(Hex),
    Leave,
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
    #[serde(default, skip_serializing_if = "is_default")]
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
