//! How a kind of creature answers what it perceives, as a ruleset defines it.

use serde::{Deserialize, Serialize};

use crate::rules::names::{Ident, Named};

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

impl Named for Behaviour {
    fn id(&self) -> &Ident {
        &self.id
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Response {
    #[default]
    Ignore,
    Investigate,
    Chase,
    Flee,
}
