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

/// Who had noticed whom when an encounter opened.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub(crate) ours: Notice,
    pub(crate) theirs: Notice,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub(crate) has_noticed: bool,
    pub(crate) why: String,
}
