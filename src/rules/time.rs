//! Turns, spans of turns, moves, and the time of day.

use std::fmt;
use std::str::FromStr;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// A moment on the game clock. A scene starts at turn 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
#[serde(transparent)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn(pub i64);

impl Turn {
    /// The moment `span` later, unless that is past the end of the clock.
    pub fn checked_add(self, span: Turns) -> Option<Self> {
        self.0.checked_add(span.0).map(Self)
    }

    /// The moment `span` later, or the end of the clock.
    pub(crate) fn plus(self, span: Turns) -> Self {
        Self(self.0.saturating_add(span.0))
    }

    /// The span from `earlier` to this moment.
    pub fn since(self, earlier: Self) -> Turns {
        Turns(self.0.saturating_sub(earlier.0))
    }
}

/// A span of six-second turns.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Turns(pub i64);

impl Turns {
    /// A single turn.
    pub const ONE: Self = Self(1);
    /// Ten turns.
    pub const MINUTE: Self = Self(10);
    /// 600 turns.
    pub const HOUR: Self = Self(600);
    /// 14,400 turns.
    pub const DAY: Self = Self(14_400);
}

/// `Turns::HOUR * 8`. It stops at the longest span that can be counted.
impl std::ops::Mul<i64> for Turns {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// Reads as a person would say it, in the two largest units: `8 h`, `1 min 30 s`.
impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.0 / Self::DAY.0, "d"),
            (self.0 % Self::DAY.0 / Self::HOUR.0, "h"),
            (self.0 % Self::HOUR.0 / Self::MINUTE.0, "min"),
            (self.0 % Self::MINUTE.0 * 60 / Self::MINUTE.0, "s"),
        ];
        let mut largest = parts.into_iter().skip_while(|(count, _)| *count == 0);
        match (largest.next(), largest.next()) {
            (None, _) => f.write_str("0 s"),
            (Some((count, unit)), None | Some((0, _))) => write!(f, "{count} {unit}"),
            (Some((a, a_unit)), Some((b, b_unit))) => write!(f, "{a} {a_unit} {b} {b_unit}"),
        }
    }
}

/// An amount of work. A token of the usual speed does 100 in a turn.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Moves(pub i64);

impl Moves {
    /// What a turn is worth to work that goes by time alone.
    pub const PER_TURN: Self = Self(100);

    /// The work that this much a turn comes to, or the most that can be counted.
    pub(crate) fn over(self, span: Turns) -> Self {
        Self(self.0.saturating_mul(span.0))
    }

    pub(crate) fn less(self, done: Self) -> Self {
        Self(self.0.saturating_sub(done.0))
    }

    /// How long this much work takes, unless the rate is 0.
    pub(crate) fn turns_at(self, rate: Self) -> Option<Turns> {
        Some(Turns(self.0.saturating_sub(1).checked_div(rate.0)? + 1))
    }
}

/// A time of day, written `"18:30"`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct TimeOfDay(i64);

impl TimeOfDay {
    /// The time of day `span` later.
    pub(crate) fn after(self, span: Turns) -> Self {
        Self((self.0 + span.0 % Turns::DAY.0).rem_euclid(Turns::DAY.0))
    }

    /// How long until it is next `time`: a whole day if it is that time now.
    pub(crate) fn until(self, time: Self) -> Turns {
        Turns((time.0 - self.0 - 1).rem_euclid(Turns::DAY.0) + 1)
    }

    pub(crate) fn since_midnight(self) -> Turns {
        Turns(self.0)
    }
}

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse::<i64>().ok();
        let parts = text.split_once(':').map(|(hour, minute)| (number(hour), number(minute)));
        match parts {
            Some((Some(hour @ 0..24), Some(minute @ 0..60))) => {
                Ok(Self(hour * Turns::HOUR.0 + minute * Turns::MINUTE.0))
            }
            _ => Err(format!("\"{text}\" is not a time of day such as \"18:30\"")),
        }
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = self.0 / Turns::MINUTE.0;
        write!(f, "{:02}:{:02}", minutes / 60, minutes % 60)
    }
}
