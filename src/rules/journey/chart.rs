//! The sites and labels that one token knows of.

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};

use crate::rules::{
    MapId,
    map::{HexMap, Mark, Site},
};

/// The sites and labels that a token knows of.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub(crate) struct Chart(pub(crate) Vec<(MapId, Mark)>);

impl Chart {
    pub(crate) fn on(&self, map: MapId) -> impl Iterator<Item = &Mark> {
        self.0.iter().filter(move |(own, _)| *own == map).map(|(_, mark)| mark)
    }

    pub(crate) fn has(&self, map: MapId, mark: &Mark) -> bool {
        self.on(map).any(|own| own == mark)
    }

    pub(crate) fn add(&mut self, map: MapId, mark: &Mark) {
        if !self.has(map, mark) {
            self.0.push((map, mark.clone()));
        }
    }

    /// Adds the sites that every traveller has heard of.
    pub(crate) fn add_known(&mut self, id: MapId, map: &HexMap) {
        map.sites.iter().filter(|site| site.known).map(Site::mark).for_each(|it| self.add(id, &it));
    }

    pub(crate) fn remove(&mut self, map: MapId, mark: &Mark) {
        self.0.retain(|(own, known)| (*own, known) != (map, mark));
    }

    pub(crate) fn forget_map(&mut self, map: MapId) {
        self.0.retain(|(own, _)| *own != map);
    }
}
