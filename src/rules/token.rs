//! The plain facts about a token that the rules read.

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};

use super::prelude::*;

/// A token's lasting number. Whatever is done to several tokens is done in this order.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub struct TokenId(pub u32);

/// Where a token is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Position {
    /// The map that it is on.
    pub map: MapId,
    /// Its hex; [`Grid`] turns that into a column and a row.
    pub hex: Hex,
    /// Its height above the ground.
    pub elevation: Feet,
}

impl Position {
    /// On the ground, in a hex of a map.
    pub fn new(map: MapId, hex: Hex) -> Self {
        Self { map, hex, elevation: Feet(0) }
    }
}

/// How a token stands towards the party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Disposition {
    /// One of the party, or an ally.
    Friendly,
    /// Neither.
    #[default]
    Neutral,
    /// The foe of every token that is not hostile.
    Hostile,
}

/// Whose a token is, and whose side it is on.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Side {
    /// The player who owns it.
    pub owner: Option<Ident>,
    /// How it stands towards the party.
    pub disposition: Disposition,
}

impl Side {
    /// Nobody's, and the foe of every token that is not hostile.
    pub const HOSTILE: Self = Self { owner: None, disposition: Disposition::Hostile };

    /// A friendly token of this player's. When its work is interrupted, it asks what to do.
    pub fn player(owner: impl Into<Ident>) -> Self {
        Self { owner: Some(owner.into()), disposition: Disposition::Friendly }
    }

    pub(crate) fn is_hostile(&self) -> bool {
        self.disposition == Disposition::Hostile
    }

    /// Two tokens are foes when exactly one of them is hostile.
    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.is_hostile() != other.is_hostile()
    }
}

/// The GM's switches on how one token sees and is seen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[non_exhaustive]
pub struct SightSwitches {
    /// When off, the token sees whoever it has a clear line to, whatever their conditions.
    pub vision: bool,
    /// Only the GM's view shows the token.
    pub gm_hidden: bool,
    /// Whoever has a clear line sees the token.
    pub force_visible: bool,
    /// The token is always trying not to be noticed.
    pub use_stealth_passive: bool,
}

impl Default for SightSwitches {
    fn default() -> Self {
        Self { vision: true, gm_hidden: false, force_visible: false, use_stealth_passive: false }
    }
}
