//! Which table is rolled where and when, and the rows that bring no creature.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{EncounterEntry, EncounterTable, TABLE_DIE, TravelRules};
use crate::rules::dice::{DiceExpr, FaceSource, Throw};
use crate::rules::inventory::Stack;
use crate::rules::is_default;
use crate::rules::names::Ident;

/// What a table asks of the place and the time, or what they are. One that asks nothing is rolled only
/// where it is named.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Circumstance {
    /// Any of these.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) terrain: Vec<Ident>,
    /// The site whose table would be rolled otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) region: Option<Ident>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) road: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) season: Option<Ident>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hour: Option<Hour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Hour {
    Day,
    Night,
}

impl Circumstance {
    fn holds_in(&self, now: &Self) -> bool {
        (self.terrain.is_empty() || self.terrain.iter().any(|it| now.terrain.contains(it)))
            && (self.region.is_none() || self.region == now.region)
            && (!self.road || now.road)
            && (self.season.is_none() || self.season == now.season)
            && (self.hour.is_none() || self.hour == now.hour)
    }

    /// Of two that hold, the greater is rolled.
    fn precedence(&self) -> [bool; 5] {
        [
            self.region.is_some(),
            self.road,
            !self.terrain.is_empty(),
            self.season.is_some(),
            self.hour.is_some(),
        ]
    }
}

/// Such as `forest, on a road, by night`.
impl fmt::Display for Circumstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.terrain.iter().chain(&self.region).chain(&self.season).map(Ident::as_str);
        let hour = self.hour.map(|hour| if hour == Hour::Day { "by day" } else { "by night" });
        f.write_str(
            &Vec::from_iter(places.chain(self.road.then_some("on a road")).chain(hour)).join(", "),
        )
    }
}

/// What a row brings in place of creatures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Happening {
    /// A roll on the table of this id.
    Table(String),
    /// Something to be told of.
    Sign(String),
    /// Whoever fails a save takes the damage.
    Hazard {
        text: String,
        dc: i32,
        damage: DiceExpr,
    },
    Find {
        text: String,
        loot: Vec<Stack>,
    },
}

impl Happening {
    pub(crate) fn text(&self) -> &str {
        let (Self::Table(text)
        | Self::Sign(text)
        | Self::Hazard { text, .. }
        | Self::Find { text, .. }) = self;
        text
    }
}

impl EncounterEntry {
    /// The id of the table that it rolls on.
    pub(crate) fn next_table(&self) -> Option<&str> {
        if let Some(Happening::Table(id)) = &self.brings { Some(id) } else { None }
    }
}

impl TravelRules {
    /// How many tables one roll can pass through.
    pub(crate) const MAX_DEPTH: usize = 16;

    /// The table that says most about these circumstances. A `regional` one gives way only to
    /// another for its region, and the terrain's own to any.
    pub(crate) fn table_for(
        &self,
        now: &Circumstance,
        regional: Option<&str>,
        own: Option<&str>,
    ) -> Option<&EncounterTable> {
        let fitting =
            self.tables.iter().filter(|it| !is_default(&it.when) && it.when.holds_in(now));
        let best = fitting.max_by_key(|it| it.when.precedence());
        let named = |id: Option<&str>| self.table(id?).ok();
        best.filter(|it| it.when.region.is_some()).or(named(regional)).or(best).or(named(own))
    }

    /// The row that a face brings, once any further tables have been rolled.
    pub(crate) fn row_for(
        &self,
        table: &str,
        face: u32,
        dice: &mut impl FaceSource,
    ) -> Option<&EncounterEntry> {
        let mut row = self.table(table).ok()?.entry(face)?;
        for _ in 0..Self::MAX_DEPTH {
            let Some(next) = row.next_table() else { return Some(row) };
            row = self.table(next).ok()?.entry(Throw::plain(TABLE_DIE, dice).kept)?;
        }
        None
    }
}
