//! A token's senses and conditions, as the ladder reads them.

use std::fmt;

use bevy::prelude::{Component, Reflect, ReflectComponent, *};

use super::Tie;
use crate::rules::map::ZoneSet;
use crate::rules::prelude::*;

/// The strength of a sense or a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub enum Level {
    /// A sense beats a condition of the same rank or lower.
    Rank(i64),
    /// Above every rank. Between two of these, the condition wins.
    Unbeatable,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rank(rank) => rank.fmt(f),
            Self::Unbeatable => f.write_str("(unbeatable)"),
        }
    }
}

/// Where a sense or a condition comes from.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub(crate) enum Origin {
    Innate,
    Effect(Ident),
    Stat(StatPath),
    Zone(Ident),
    PassiveStealth,
}

/// One way in which a token perceives.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Sense {
    /// Its id in the catalog, or in the effect that grants it.
    pub id: Ident,
    /// The name to show.
    pub name: Ident,
    /// None for the innate sense, which beats nothing.
    pub level: Option<Level>,
    /// None if unlimited.
    pub range: Option<Feet>,
    pub(crate) origin: Origin,
    pub(crate) img: Option<String>,
    pub(crate) targets: Vec<Ident>,
    pub(crate) index: Option<(i64, i64)>,
    pub(crate) same_elevation: bool,
    pub(crate) overrides_blindness: bool,
    pub(crate) works_in: Light,
    pub(crate) clear_in: Light,
    pub(crate) through_walls: bool,
    pub(crate) imprecise: bool,
    pub(crate) vague: bool,
    pub(crate) target_image: Option<String>,
    /// The zones that cut its line.
    pub(crate) cut_by: ZoneSet,
}

/// One way in which a token is hard to perceive.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Condition {
    /// Its id in the catalog, or in the effect that grants it.
    pub id: Ident,
    /// The name to show.
    pub name: Ident,
    /// What a sense or passive Perception must reach.
    pub level: Level,
    pub(crate) origin: Origin,
    pub(crate) img: Option<String>,
    pub(crate) sources: Vec<Ident>,
    pub(crate) index: Option<(i64, i64)>,
    pub(crate) within: Option<Feet>,
    pub(crate) same_elevation: bool,
    pub(crate) passive_perception: Option<Tie>,
    pub(crate) source_image: Option<String>,
    /// The level that it had before passive Stealth raised it.
    pub(crate) raised_from: Option<Level>,
}

impl Sense {
    /// Whether it needs no line, but the same footing: like tremorsense, it works only on the ground.
    pub(super) fn goes_by_ground(&self) -> bool {
        self.through_walls && self.same_elevation
    }
    pub(crate) fn applies_to(&self, condition: &Condition) -> bool {
        if !self.targets.is_empty() || !condition.sources.is_empty() {
            return self.targets.contains(&condition.id) || condition.sources.contains(&self.id);
        }
        match (self.index, condition.index) {
            (Some((min, max)), Some((low, high))) => min <= low && high <= max,
            _ => true,
        }
    }

    pub(crate) fn beats(&self, condition: &Condition) -> bool {
        self.level >= Some(condition.level) && self.applies_to(condition)
    }
}

/// A token's senses. They are derived: change its effects or stats instead.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Senses {
    pub(crate) all: Vec<Sense>,
    pub(crate) blinded_by: Option<Ident>,
    pub(crate) passive_perception: i64,
    /// Its bearer is at 0 hit points, and so neither perceives nor makes a sound.
    pub(crate) is_down: bool,
}

impl Senses {
    /// Every sense, the innate one first.
    pub fn iter(&self) -> impl Iterator<Item = &Sense> {
        self.all.iter()
    }

    /// Whether only the senses that override blindness work.
    pub fn is_blinded(&self) -> bool {
        self.blinded_by.is_some()
    }

    /// The senses that blindness leaves, and that tell at least where something is.
    pub(crate) fn working(&self) -> impl Iterator<Item = &Sense> + Clone {
        self.unhindered().filter(|sense| !sense.vague)
    }

    /// Those that it leaves which tell less.
    pub(crate) fn vague(&self) -> impl Iterator<Item = &Sense> + Clone {
        self.unhindered().filter(|sense| sense.vague)
    }

    fn unhindered(&self) -> impl Iterator<Item = &Sense> + Clone {
        self.all.iter().filter(|it| !self.is_down && (it.overrides_blindness || !self.is_blinded()))
    }

    /// The working senses that show a hex, and not only that something is there.
    pub(super) fn precise(&self) -> impl Iterator<Item = &Sense> + Clone {
        self.working().filter(|sense| !sense.imprecise)
    }
}

/// A token's conditions. They are derived: change its effects or stats instead.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Conditions {
    pub(crate) all: Vec<Condition>,
    /// Those that another condition makes void.
    pub(crate) void: Vec<Condition>,
    pub(crate) passive_stealth_is_on: bool,
}

impl Conditions {
    /// Every condition that an observer must beat.
    pub fn iter(&self) -> impl Iterator<Item = &Condition> {
        self.all.iter()
    }
}

/// The zones on a token's hex, kept so that an ordinary step derives nothing anew.
#[derive(Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct InZones(pub(crate) ZoneSet);
