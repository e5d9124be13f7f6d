//! A visit of the party to a local map: a site, or the place of an encounter.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::MapId;

/// The local map that the party is on.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Locale {
    pub(crate) map: MapId,
    /// The site, or as much of the creatures as the party made out.
    pub(crate) name: String,
    pub(crate) encounter: Option<Encounter>,
}

impl Locale {
    pub(crate) fn for_players(mut self) -> Self {
        self.encounter.iter_mut().for_each(|encounter| encounter.truth = None);
        self
    }

    pub(crate) fn for_gm(mut self) -> Self {
        if let Some(encounter) = &mut self.encounter
            && let Some(truth) = encounter.truth.take()
        {
            (self.name, encounter.ours.why, encounter.theirs.why) =
                (truth.name, truth.our_why, truth.their_why);
        }
        self
    }
}

/// Who had noticed whom when an encounter opened.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub(crate) ours: Notice,
    pub(crate) theirs: Notice,
    /// None if the party saw all that there was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) truth: Option<TrueOpening>,
}

/// The words of an encounter's opening as the GM is given them, with every creature named.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct TrueOpening {
    pub(crate) name: String,
    /// The reason of the party's question.
    pub(crate) news: String,
    pub(crate) our_why: String,
    pub(crate) their_why: String,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub(crate) has_noticed: bool,
    pub(crate) why: String,
}
