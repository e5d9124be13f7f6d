//! What one hex of a map holds, and the kinds of ground and zone that a ruleset defines.

use std::collections::BTreeMap;
use std::ops::{BitAnd, BitOr};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::names::Key;
use crate::rules::prelude::*;

/// What is on one hex, or what a token remembers there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Tile {
    pub(crate) terrain: TerrainId,
    /// Zones laid over the hex, besides the terrain's own.
    pub(crate) zones: ZoneSet,
    pub(crate) road: Links,
    pub(crate) river: Links,
    /// Counts changes, so that of two memories of a door the later one is known.
    pub(crate) revision: u16,
}

impl Tile {
    /// Bare ground.
    pub(crate) fn of(terrain: TerrainId) -> Self {
        Self { terrain, ..Self::default() }
    }

    pub(crate) fn links(mut self, way: Way) -> Links {
        *self.links_mut(way)
    }

    pub(crate) fn links_mut(&mut self, way: Way) -> &mut Links {
        if way == Way::Road { &mut self.road } else { &mut self.river }
    }

    pub(crate) fn is_known(self) -> bool {
        self.terrain != TerrainId::default()
    }
}

/// A kind of terrain, by its place in the ruleset counted from 1. The default is "not known".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct TerrainId(u8);

impl TerrainId {
    pub(crate) const CAPACITY: usize = u8::MAX as usize;

    pub(crate) fn from_position(position: usize) -> Option<Self> {
        u8::try_from(position + 1).ok().map(Self)
    }

    pub(crate) fn position(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

/// A road or a river.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Road,
    River,
}

/// The neighbours that a road or a river runs on to, a bit for each of [`Hex::NEIGHBORS_COORDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Links(u8);

impl Links {
    fn bit(step: Hex) -> u8 {
        Hex::NEIGHBORS_COORDS.iter().position(|own| *own == step).map_or(0, |at| 1 << at)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn runs(self, step: Hex) -> bool {
        self.0 & Self::bit(step) != 0
    }

    pub(crate) fn with(self, step: Hex) -> Self {
        Self(self.0 | Self::bit(step))
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = Hex> + Clone {
        Hex::NEIGHBORS_COORDS.into_iter().filter(move |step| self.runs(*step))
    }
}

/// A kind of hex. A door is terrain too: opening it turns it into another kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Terrain {
    pub(crate) id: Ident,
    pub(crate) blocks_sight: bool,
    /// Cannot be walked into.
    pub(crate) solid: bool,
    /// Walking in costs this many hexes of movement.
    pub(crate) cost: u8,
    /// Gives enough cover to hide in.
    pub(crate) cover: bool,
    /// Shuts out the map's own light, and the weather.
    pub(crate) roofed: bool,
    /// A zone that every such hex is in.
    pub(crate) zone: Option<Ident>,
    /// What everyone but the GM takes it for.
    pub(crate) looks_like: Option<Ident>,
    /// What it turns into, by what is done to it: `"open"`, `"unlock"`, `"find"`.
    pub(crate) becomes: BTreeMap<String, Ident>,
    /// The overland terrain that it is travelled as, if not the one of its own id.
    pub(crate) land: Option<Ident>,
    pub(crate) colour: Colour,
    pub(crate) pattern: Pattern,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            id: Ident::default(),
            blocks_sight: false,
            solid: false,
            cost: 1,
            cover: false,
            roofed: false,
            zone: None,
            looks_like: None,
            becomes: BTreeMap::new(),
            land: None,
            colour: Colour([138, 132, 120]),
            pattern: Pattern::Plain,
        }
    }
}

impl Terrain {
    /// What this turns into when `deed` is done to it.
    pub(crate) fn after(&self, deed: &Ident) -> Option<&Ident> {
        self.becomes.iter().find(|(name, _)| Key::of(name) == deed.key()).map(|(_, result)| result)
    }
}

/// The drawing on a hex, so that terrain does not depend on colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Pattern {
    Plain,
    Flagstones,
    Grass,
    Dirt,
    Water,
    Bushes,
    Tree,
    Stones,
    Boulders,
    Wall,
    CrackedWall,
    Pillar,
    Door,
    LockedDoor,
    OpenDoor,
    Carcass,
    Bones,
    Beach,
    Meadow,
    Forest,
    Jungle,
    Marsh,
    Hills,
    Mountains,
    Peaks,
    Dunes,
    Snow,
    Waves,
    /// Overland, bare paper: the hex is no part of the map.
    Blank,
}

impl Pattern {
    pub(crate) fn is_water(self) -> bool {
        matches!(self, Self::Water | Self::Waves)
    }
}

/// An sRGB colour, written `"#8a8478"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = Some(text.trim().trim_start_matches('#'))
            .filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let wrong = || format!("\"{text}\" is not a colour such as \"#8a8478\"");
        let [_, red, green, blue] = number.ok_or_else(wrong)?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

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
