//! How each kind of terrain is travelled.

use crate::rules::{
    Ruleset,
    map::{Terrain, Tile},
    montage::Land,
    names::Key,
};

impl Ruleset {
    /// How a tile is travelled, if its terrain is an overland one.
    pub(crate) fn land_of(&self, tile: Tile) -> Option<&Land> {
        self.land_called(self.terrain_of(tile)?)
    }

    /// Only overland terrain has one.
    pub(crate) fn land_called(&self, terrain: &Terrain) -> Option<&Land> {
        self.travel.land(terrain.land.as_ref().unwrap_or(&terrain.id).as_str()).ok()
    }
}

/// The land of every kind of terrain, looked up once, for code that reads many hexes.
#[derive(Clone)]
pub(crate) struct Lands<'r>(Vec<Option<&'r Land>>);

impl<'r> Lands<'r> {
    pub(crate) fn of(rules: &'r Ruleset) -> Self {
        let ids = rules.terrain.iter().map(|terrain| terrain.land.as_ref().unwrap_or(&terrain.id));
        let lands = &rules.travel.terrain;
        let keys: Vec<Key> = lands.iter().map(|land| Key::of(&land.id)).collect();
        Self(ids.map(|id| lands.get(keys.iter().position(|key| *key == id.key())?)).collect())
    }

    /// In the order of the ruleset's terrain.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Option<&'r Land>> {
        self.0.iter().copied()
    }

    pub(crate) fn get(&self, tile: Tile) -> Option<&'r Land> {
        *self.0.get(tile.terrain.position()?)?
    }
}
