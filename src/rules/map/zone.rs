//! Kinds of area that lie over the terrain, as a ruleset defines them.

use std::ops::{BitAnd, BitOr};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::{
    light::Light,
    names::{Ident, Named},
};

/// A kind of area laid over the terrain: fog, a thicket, magical darkness.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Zone {
    pub(crate) id: Ident,
    /// The condition that tokens inside have, at level 1.
    pub(crate) lends: Option<Ident>,
    /// Cuts the line of every sense that does not beat that condition.
    pub(crate) cuts_line: bool,
    /// Replaces the light inside, whatever shines there.
    pub(crate) light: Option<Light>,
}

impl Named for Zone {
    fn id(&self) -> &Ident {
        &self.id
    }
}

/// Some of the ruleset's kinds of zone, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ZoneSet(u8);

impl ZoneSet {
    pub(crate) const CAPACITY: usize = u8::BITS as usize;
    pub(crate) const NONE: Self = Self(0);

    /// The kinds among `zones` that pass a test.
    pub(crate) fn select(zones: &[Zone], test: impl Fn(&Zone) -> bool) -> Self {
        let numbered = zones.iter().take(Self::CAPACITY).enumerate();
        Self(numbered.filter(|(_, zone)| test(zone)).fold(0, |bits, (bit, _)| bits | 1 << bit))
    }

    pub(crate) fn of(self, zones: &[Zone]) -> impl Iterator<Item = &Zone> + Clone {
        let numbered = zones.iter().take(Self::CAPACITY).enumerate();
        numbered.filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, zone)| zone)
    }

    /// A different number for each set, and no greater than that of a set which holds it.
    pub(crate) fn number(self) -> usize {
        self.0.into()
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for ZoneSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for ZoneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
