//! Kinds of ground, as a ruleset defines them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::names::{Ident, Key, Named};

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

impl Named for Terrain {
    fn id(&self) -> &Ident {
        &self.id
    }
}

/// The drawing on a hex, so that terrain does not depend on colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = number
            .ok_or_else(|| format!("\"{text}\" is not a colour such as \"#8a8478\""))?
            .to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
