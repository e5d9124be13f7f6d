//! Creatures: what kinds there are, how they behave, and the little that conflict needs.

mod behaviour;
mod conflict;
mod mind;
mod order;

pub(crate) use behaviour::{Behaviour, Response};
pub(crate) use conflict::ConflictRules;
pub(crate) use mind::{Mind, Mood, Percept, Situation};
pub(crate) use order::{Aim, Order};
use serde::{Deserialize, Serialize};

use super::{
    effect::EffectDef,
    hex::Feet,
    names::{Ident, Named},
    stats::Stats,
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
