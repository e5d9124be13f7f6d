//! The checks of a travel day: their dice, their times, and what comes of them.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Faces, TravelRules};
use crate::rules::dice::{DiceExpr, Die};
use crate::rules::is_default;
use crate::rules::names::{self, Ident};

/// The checks whose results are the engine's own. Any other has rows.
pub(crate) const NAVIGATION: &str = "navigation";
pub(crate) const ENCOUNTER: &str = "encounter";
pub(crate) const WEATHER: &str = "weather";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Check {
    pub(crate) id: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<DiceExpr>,
    /// Navigation is at dawn or never, and the weather at dawn or in each watch.
    pub(crate) when: When,
    /// How the total must stand to the terrain's number, for the party to be lost or to meet something.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) on: Option<Threshold>,
    /// That number, where there is no terrain.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) target: Option<i32>,
    /// The navigator's modifier and advantage count.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) skilled: bool,
    /// It is the navigator's roll, and no secret of the GM's.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) open: bool,
    /// It is made only by a party that is on the march.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) marching: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rows: Vec<CheckRow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum When {
    #[default]
    Dawn,
    /// Once, at any hour of the daylight. The next two are like it.
    ByDay,
    ByNight,
    Daily,
    EachWatch,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Threshold {
    Under,
    AtMost,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CheckRow {
    pub(crate) range: Faces,
    pub(crate) brings: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Outcome {
    Nothing,
    /// A roll on the table of the party's hex.
    Encounter,
    /// The weather is rolled anew.
    Weather,
    /// The party is told this, and stops to decide.
    Sign(String),
    /// So many levels of exhaustion for each member.
    Fatigue(u8),
    Gain(Ident, DiceExpr),
    Lose(Ident, DiceExpr),
}

/// A check that has rows, once it has been made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CheckMade {
    pub(crate) check: String,
    pub(crate) total: i64,
    /// What it brought, in words.
    pub(crate) brought: String,
}

impl Check {
    /// What rules are taken to say that have no check of this id: one d20.
    fn usual(id: &str) -> Self {
        let (when, on) = match id {
            NAVIGATION => (When::Dawn, Some(Threshold::Under)),
            ENCOUNTER => (When::EachWatch, Some(Threshold::AtLeast)),
            _ => (When::EachWatch, None),
        };
        let (dice, skilled) = (Some(Die::D20.into()), id == NAVIGATION);
        Self { id: id.into(), dice, when, on, skilled, ..Self::default() }
    }

    pub(crate) fn has_rows(&self) -> bool {
        ![NAVIGATION, ENCOUNTER, WEATHER].contains(&self.id.as_str())
    }

    pub(crate) fn is_of_skill(&self) -> bool {
        self.skilled && self.when != When::Never
    }

    /// The die of one of the engine's own checks.
    pub(crate) fn die(&self) -> Die {
        self.dice.as_ref().and_then(DiceExpr::plain_die).unwrap_or(Die::D20)
    }

    pub(crate) fn times(&self, watches: u8) -> u8 {
        match self.when {
            When::Never => 0,
            When::EachWatch => watches,
            _ => 1,
        }
    }

    pub(crate) fn outcome(&self, total: i64) -> &Outcome {
        let row =
            self.rows.iter().find(|row| total.try_into().is_ok_and(|it| row.range.contains(it)));
        row.map_or(&Outcome::Nothing, |row| &row.brings)
    }

    pub(crate) fn made(&self, total: i64) -> CheckMade {
        CheckMade { check: self.id.clone(), total, brought: self.outcome(total).to_string() }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Encounter => f.write_str("an encounter"),
            Self::Weather => f.write_str("new weather"),
            Self::Sign(text) => f.write_str(text.trim_end_matches('.')),
            Self::Fatigue(levels) => write!(f, "exhaustion +{levels}"),
            Self::Gain(item, amount) => write!(f, "{item} +{amount}"),
            Self::Lose(item, amount) => write!(f, "{item} −{amount}"),
        }
    }
}

impl TravelRules {
    pub(crate) fn watches(&self) -> u8 {
        self.checks_per_day.unwrap_or(0)
    }

    /// One of the engine's own three.
    pub(crate) fn own_check(&self, id: &str) -> Cow<'_, Check> {
        let listed = self.checks.iter().find(|check| check.id == id);
        listed.map_or_else(|| Cow::Owned(Check::usual(id)), Cow::Borrowed)
    }

    /// Those that have rows, and are ever made.
    pub(crate) fn other_checks(&self) -> impl Iterator<Item = &Check> + Clone {
        self.checks.iter().filter(|check| check.has_rows() && check.when != When::Never)
    }

    pub(crate) fn all_checks(&self) -> impl Iterator<Item = Cow<'_, Check>> {
        let others = self.checks.iter().filter(|check| check.has_rows()).map(Cow::Borrowed);
        [NAVIGATION, ENCOUNTER, WEATHER].map(|id| self.own_check(id)).into_iter().chain(others)
    }

    pub(crate) fn check_called(&self, name: &str) -> Option<Cow<'_, Check>> {
        self.all_checks().find(|check| names::matches(&check.id, name))
    }
}
