//! Light levels, light sources and daylight.

use std::fmt;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::hex::Feet;
use super::time::{TimeOfDay, Turns};

/// How well lit a hex is. A greater value is darker.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Light {
    /// Daylight, or near a flame.
    #[default]
    Bright,
    /// Twilight, or the edge of a flame's reach.
    Dim,
    /// No light.
    Dark,
    /// Darkness that no light source lifts.
    MagicalDark,
}

impl fmt::Display for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bright => "bright light",
            Self::Dim => "dim light",
            Self::Dark => "darkness",
            Self::MagicalDark => "magical darkness",
        })
    }
}

/// The light of a map before any source raises it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ambient {
    /// Always bright.
    #[default]
    Bright,
    /// Always dim.
    Dim,
    /// Always dark.
    Dark,
    /// Follows the time of day.
    Daylight,
}

/// How far a light source reaches. Both radii are measured from the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Radiance {
    /// Bright light reaches this far.
    pub bright: Feet,
    /// Dim light reaches this far.
    pub dim: Feet,
}

impl Radiance {
    pub(crate) fn reach(self) -> Feet {
        self.bright.max(self.dim)
    }

    /// The strength of the light at a distance within its reach.
    pub(crate) fn glow_at(self, distance: Feet) -> Glow {
        let fade = |from: Feet, to: Feet| {
            let gone = i128::from(distance.0) - i128::from(from.0);
            let whole = (i128::from(to.0) - i128::from(from.0)).max(1);
            (gone * 110 / whole).clamp(0, 110) as u8
        };
        if distance <= self.bright && self.bright.0 > 0 {
            Glow(u8::MAX - fade(Feet(0), self.bright))
        } else {
            Glow(Glow::STRONGEST_DIM - fade(self.bright, self.dim))
        }
    }
}

/// The strength of the light that sources throw on a hex. The rules read only its level; the
/// finer steps let a picture show the light falling off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Glow(pub(crate) u8);

impl Glow {
    const STRONGEST_DIM: u8 = 140;

    /// The light on a hex with this glow, under a sky or a roof.
    pub(crate) fn under(self, sky: Light, is_roofed: bool) -> Light {
        if is_roofed { self.level() } else { sky.min(self.level()) }
    }

    pub(crate) fn level(self) -> Light {
        match self.0 {
            0 => Light::Dark,
            1..=Self::STRONGEST_DIM => Light::Dim,
            _ => Light::Bright,
        }
    }
}

/// The hours at which daylight changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Daylight {
    pub(crate) first_light: TimeOfDay,
    pub(crate) dawn: TimeOfDay,
    pub(crate) dusk: TimeOfDay,
    pub(crate) nightfall: TimeOfDay,
}

impl Daylight {
    pub(crate) fn changes(&self) -> [TimeOfDay; 4] {
        [self.first_light, self.dawn, self.dusk, self.nightfall]
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        self.changes()
            .is_sorted()
            .then_some(())
            .ok_or("first_light, dawn, dusk and nightfall must come in that order")
    }

    pub(crate) fn light(&self, ambient: Ambient, time: TimeOfDay) -> Light {
        match ambient {
            Ambient::Bright => Light::Bright,
            Ambient::Dim => Light::Dim,
            Ambient::Daylight if (self.dawn..self.dusk).contains(&time) => Light::Bright,
            Ambient::Daylight if (self.first_light..self.nightfall).contains(&time) => Light::Dim,
            Ambient::Daylight | Ambient::Dark => Light::Dark,
        }
    }

    /// How long until there is more daylight than there is now, if there ever is.
    pub(crate) fn next_lighter(&self, time: TimeOfDay) -> Option<Turns> {
        let is_lighter = |change: &TimeOfDay| {
            self.light(Ambient::Daylight, *change) < self.light(Ambient::Daylight, time)
        };
        self.changes().into_iter().filter(is_lighter).map(|change| time.until(change)).min()
    }

    pub(crate) fn next_change(&self, time: TimeOfDay) -> Turns {
        self.changes().into_iter().map(|change| time.until(change)).fold(Turns::DAY, Turns::min)
    }
}
