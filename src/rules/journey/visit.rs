//! A visit of the party to a local map: a site, or the place of an encounter.

use std::mem::take;

use bevy::reflect::Reflect;
use serde::Deserialize;
use serde::Serialize;

use crate::rules::MapId;
use crate::rules::names::Ident;
use crate::rules::wording::Reader;
use crate::rules::wording::own_of;

/// The local map that the party is on.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub(crate) map: MapId,
    /// The site, or as much of the creatures as the party made out.
    pub(crate) name: String,
    pub(crate) encounter: Option<Encounter>,
}

impl Visit {
    /// With one reader's words, and no others.
    pub(crate) fn as_read_by(&self, reader: Reader) -> Self {
        let mut own = self.clone();
        let Some(encounter) = &mut own.encounter else { return own };
        let (truth, by_player) = (encounter.truth.take(), take(&mut encounter.by_player));
        let sighting = match reader {
            Reader::Gm => own_of_gm(truth, encounter),
            Reader::Player(player) => own_of(&by_player, player).cloned(),
        };
        if let Some(FirstSight { name, ours, theirs }) = sighting {
            (own.name, encounter.ours, encounter.theirs) = (name, ours, theirs);
        }
        own
    }
}

fn own_of_gm(truth: Option<TrueOpening>, told: &Encounter) -> Option<FirstSight> {
    let TrueOpening { name, our_why, their_why, was_noticed, .. } = truth?;
    let ours = Noticed { why: our_why, ..told.ours };
    let theirs = Noticed { has_noticed: was_noticed || told.theirs.has_noticed, why: their_why };
    Some(FirstSight { name, ours, theirs })
}

/// What one reader is told of how an encounter opened.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct FirstSight {
    pub(crate) name: String,
    pub(crate) ours: Noticed,
    pub(crate) theirs: Noticed,
}

/// Who had noticed whom when an encounter opened.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub(crate) ours: Noticed,
    pub(crate) theirs: Noticed,
    /// None if the party saw all that there was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) truth: Option<TrueOpening>,
    /// In a party of several players, what each made out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_player: Vec<(Ident, FirstSight)>,
}

/// The words of an encounter's opening as the GM is given them, with every creature named.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct TrueOpening {
    pub(crate) name: String,
    /// The first news of them.
    pub(crate) news: String,
    pub(crate) our_why: String,
    pub(crate) their_why: String,
    /// Whether any creature noticed the party, seen or not.
    #[serde(default)]
    pub(crate) was_noticed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Noticed {
    pub(crate) has_noticed: bool,
    /// Empty if the reader cannot tell whether it has.
    pub(crate) why: String,
}
