//! How creatures take to a party that they meet.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::dice::{DiceExpr, FaceSource};
use crate::rules::map::settlement::Prices;
use crate::rules::montage::Meeting;
use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReactionRules {
    pub(crate) dice: DiceExpr,
    /// The least total for each stance.
    pub(crate) wary: i64,
    pub(crate) neutral: i64,
    pub(crate) friendly: i64,
    pub(crate) persuasion: StatPath,
    pub(crate) talk_dc: i64,
    /// Talk that misses its DC by so much makes matters worse.
    pub(crate) blunder: i64,
    pub(crate) prices: Prices,
}

impl ReactionRules {
    pub(crate) fn roll(&self, modifier: i32, dice: &mut impl FaceSource) -> Stance {
        let total = self.dice.roll(dice) + i64::from(modifier);
        let steps =
            [self.wary, self.neutral, self.friendly].into_iter().filter(|least| total >= *least);
        Stance::WORDS[steps.count()].1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stance {
    Hostile,
    Wary,
    Neutral,
    Friendly,
}

impl Stance {
    pub(crate) const WORDS: [(&str, Self); 4] = [
        ("hostile", Self::Hostile),
        ("wary", Self::Wary),
        ("neutral", Self::Neutral),
        ("friendly", Self::Friendly),
    ];

    /// So many steps friendlier.
    pub(crate) fn shifted(self, steps: isize) -> Self {
        Self::WORDS[(self as usize).saturating_add_signed(steps).min(Self::Friendly as usize)].1
    }
}

impl fmt::Display for Stance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize].0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    pub(crate) stance: Stance,
    /// They can be talked with.
    pub(crate) speaks: bool,
}

impl Meeting {
    /// Its reaction, unless it would simply be played out.
    pub(crate) fn peaceful(&self) -> Option<Reaction> {
        self.reaction.filter(|it| it.stance != Stance::Hostile)
    }
}

/// A meeting that has not come to blows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Parley {
    pub(crate) meeting: Meeting,
    pub(crate) has_talked: bool,
    pub(crate) has_asked_the_way: bool,
}

impl Parley {
    /// Whether they will trade, and tell the way.
    pub(crate) fn is_helpful(&self) -> bool {
        self.meeting.reaction.is_some_and(|it| it.speaks && it.stance >= Stance::Neutral)
    }
}
