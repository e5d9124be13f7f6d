//! What the dice have brought, while only the GM knows of it.

use serde::{Deserialize, Serialize};

use crate::rules::montage::{Meeting, NavigationCheck, WeatherCheck};
use crate::rules::prelude::*;

/// A roll that waits for the GM to show it, change it, roll again or drop it. Nothing of it has
/// happened yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruling {
    pub(crate) rolled: Rolled,
    /// What the GM has written for the players, in place of the game's own words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) words: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rolled {
    /// With its place among the day's checks, unless the GM asked for it.
    Encounter(Meeting, Option<usize>),
    /// That of the watch which is about to begin.
    Weather(WeatherCheck),
    /// This member has finished searching this hex.
    Search(TokenId, Hex),
    /// The landmark of this name is in sight.
    Find(Ident),
    /// Someone has heard the rumour of this name.
    Rumour(Ident),
    /// The calendar's event of this name is due.
    Event(Ident),
    /// The day's check of a party that is lost.
    Navigation(NavigationCheck),
}
