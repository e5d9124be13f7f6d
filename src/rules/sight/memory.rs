//! What a token remembers of each map.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize, Serializer};

use crate::rules::hex::Atlas;
use crate::rules::map::{MapId, Tile};

type Atlases = BTreeMap<MapId, Atlas<Tile>>;

/// The tiles of each map as they were last seen.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Memory {
    atlases: Atlases,
    /// It holds just what its token has in view, which follows from the rest of the game. So it is
    /// empty in a save and in a digest. Borrowing the atlases mutably ends that.
    #[serde(skip)]
    is_implied: bool,
}

impl Memory {
    /// That of a token which is yet to look around, and is implied until its view changes.
    pub(crate) const IMPLIED: Self = Self { atlases: Atlases::new(), is_implied: true };

    /// That of a token which has only these tiles in view.
    pub(crate) fn implied_by(map: MapId, in_view: Atlas<Tile>) -> Self {
        Self { atlases: [(map, in_view)].into(), is_implied: true }
    }

    pub(crate) fn is_implied(&self) -> bool {
        self.is_implied
    }

    /// Without what is implied.
    pub(crate) fn as_saved(&self) -> &Self {
        static IMPLIED: Memory = Memory::IMPLIED;
        if self.is_implied { &IMPLIED } else { self }
    }
}

impl Deref for Memory {
    type Target = Atlases;

    fn deref(&self) -> &Atlases {
        &self.atlases
    }
}

impl DerefMut for Memory {
    fn deref_mut(&mut self) -> &mut Atlases {
        self.is_implied = false;
        &mut self.atlases
    }
}

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        self.is_implied == other.is_implied && (self.is_implied || self.atlases == other.atlases)
    }
}

impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_saved().atlases.serialize(serializer)
    }
}
