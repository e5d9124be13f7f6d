//! Work that a token has begun, and what interrupts it.

use std::collections::BTreeMap;

use bevy::prelude::{Component, Reflect, ReflectComponent};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::rules::names::listed;
use crate::rules::prelude::*;
use crate::rules::wording::{News, Reader, Wording};

/// The work that a token is doing. A token that is idle has none.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Activity {
    /// The id of its definition.
    pub id: Ident,
    /// What sets it apart from other work of its kind.
    pub params: Params,
    /// How much there was to do.
    pub moves: Moves,
    /// How much there is still to do.
    pub moves_left: Moves,
    /// How long it has been worked on.
    pub worked: Turns,
    /// What `ignore` was answered to.
    pub(crate) muted: Vec<Cause>,
    /// None until the token has looked around, which it does before the command ends.
    #[serde(rename = "vigil")]
    pub(crate) awareness: Option<Awareness>,
}

impl Activity {
    pub(crate) fn new(id: Ident, params: Params, moves: Moves) -> Self {
        let (worked, muted) = (Turns(0), Vec::new());
        Self { id, params, moves, moves_left: moves, worked, muted, awareness: None }
    }

    pub(crate) fn is_same_work(&self, other: &Self) -> bool {
        self.id == other.id && self.params == other.params
    }

    /// Whether its question is open.
    pub fn is_asking(&self) -> bool {
        !self.interruptions().is_empty()
    }

    /// The reasons of its open question.
    pub fn interruptions(&self) -> &[Interruption] {
        self.awareness.as_ref().map_or(&[], |awareness| &awareness.asking)
    }
}

/// The parameters of a piece of work. They are saved with it, and handlers may use them freely.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Params {
    /// A place in a list, from 1: which recipe.
    pub index: Option<usize>,
    /// A position in the inventory, from 1: which material.
    pub slot: Option<usize>,
    /// What is read or trained.
    pub name: Option<Ident>,
    /// For crafting, the first is the number of batches.
    pub numbers: Vec<i64>,
    /// For a watch, the sleepers to wake; with none, all of them.
    pub strings: Vec<String>,
    /// Where the work belongs.
    pub placement: Option<Placement>,
    /// How long it is to last.
    pub span: Option<Span>,
}

/// The hex that work is done to.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// The map that it is on.
    pub map: MapId,
    /// The hex.
    pub hex: Hex,
}

/// How long work lasts that has no length of its own.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Span {
    /// So many turns.
    For(Turns),
    /// Until the next dawn.
    UntilDawn,
}

/// The work that a token has set aside, oldest first.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Backlog(pub(crate) Vec<Activity>);

impl Backlog {
    /// Each entry, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Activity> + ExactSizeIterator {
        self.0.iter()
    }

    pub(crate) fn position(&self, work: &Activity) -> Option<usize> {
        self.0.iter().position(|entry| entry.is_same_work(work))
    }
}

/// A kind of reason. `ignore` mutes kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The party found an entry of the key.
    Discovery,
    /// The party saw figures, a fire or tracks.
    Signs,
    /// An event of the calendar came.
    Event,
    /// Food or water ran out.
    Supplies,
    /// Light, materials or the place are lacking. It cannot be muted or passed over.
    Obstacle,
}

impl Cause {
    /// What is no longer stopped for, once these have been ignored.
    pub(crate) fn in_words(causes: &[Self]) -> String {
        let words = causes.iter().filter_map(|cause| {
            Some(match cause {
                Self::Hurt => "wounds",
                Self::FoeNoticed => "foes in sight",
                Self::FoeNear => "foes nearby",
                Self::Alarm => "alarms",
                Self::Weather => "foul weather",
                Self::Encounter => "any encounter",
                Self::Found => "finding the way",
                Self::Discovery => "what it finds",
                Self::Signs => "signs of others",
                Self::Event => "the calendar",
                Self::Supplies => "hunger and thirst",
                Self::Obstacle => return None,
            })
        });
        listed(&Vec::from_iter(words.unique()))
    }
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
    /// A vague sense tells it of others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) suspects: bool,
    pub(crate) hp: Option<i64>,
    /// The reasons of its open question.
    pub(crate) asking: Vec<Interruption>,
}
