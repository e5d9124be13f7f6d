//! Why work is interrupted, and what a worker keeps in mind so as not to be asked twice.

use std::collections::BTreeMap;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::{
    token::TokenId,
    wording::{News, Reader, Wording},
};

/// A kind of reason. `ignore` mutes kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The worker lost hit points.
    Hurt,
    /// It sees or senses a foe that it did not know of.
    FoeNoticed,
    /// A foe that it perceives has come near.
    FoeNear,
    /// Someone on watch woke it.
    Alarm,
    /// The weather turned foul.
    Weather,
    /// The party met creatures.
    Encounter,
    /// A lost party learnt where it is.
    Found,
    /// Food or water ran out.
    Supplies,
    /// Light, materials or the place are lacking. It cannot be muted or passed over.
    Obstacle,
}

/// One reason of a question, in words that tell only what the worker perceived.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interruption {
    /// Its kind.
    pub cause: Cause,
    /// A sentence for the player.
    pub text: String,
    #[serde(default, skip_serializing_if = "Wording::is_empty")]
    pub(crate) others: Wording,
}

impl Interruption {
    pub(crate) fn new(cause: Cause, news: impl Into<News>) -> Self {
        let News { told, others } = news.into();
        Self { cause, text: told, others }
    }

    /// With one reader's words, and no others.
    pub(crate) fn as_read_by(&self, reader: Reader) -> Self {
        Self::new(self.cause, self.others.read(&self.text, reader))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize)]
pub(crate) enum Nearness {
    Far,
    Near,
}

/// What a worker already knows of.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Awareness {
    /// The foes that it perceives, each at the nearest that it has come since it was noticed.
    pub(crate) foes: BTreeMap<TokenId, Nearness>,
    pub(crate) hp: Option<i64>,
    /// The reasons of its open question.
    pub(crate) asking: Vec<Interruption>,
}
