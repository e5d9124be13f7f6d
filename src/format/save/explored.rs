//! What a crowd of tokens remember truly, written as which hexes they are and not what is on them.
//!
//! Rows of symbols take a byte or more for each hex that each token remembers. A small game keeps
//! them, as people can read them.

use std::collections::BTreeMap;

use crate::format::prelude::*;
use crate::rules::hex::Atlas;
use crate::rules::sight::Memory;
use crate::sim::ecs::map_in_parallel;

/// With more pages than this in all memories together, rows of symbols would be too long.
const MANY_PAGES: usize = 256;

/// Stands for the hexes of an [implied](Memory::IMPLIED) memory.
const IN_VIEW: &str = "in view";

/// For each token and map, the hexes that it remembers as they are on the map now.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Explored(Vec<(TokenId, MapId, String)>);

fn atlases(state: &State) -> BTreeMap<MapId, Atlas<Tile>> {
    state.maps.iter().map(|(id, map)| (id, Atlas::from(&map.tiles))).collect()
}

impl Explored {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Leaves in the tokens' memories only what is no longer so.
    pub(super) fn take_from(state: &mut State) -> Self {
        let implied = state.tokens.iter().filter(|it| it.memory.is_implied());
        let mut explored =
            Vec::from_iter(implied.map(|it| (it.token.id, it.position.map, IN_VIEW.into())));
        let memories = state.tokens.iter().flat_map(|token| token.memory.as_saved().values());
        if memories.map(Atlas::pages).sum::<usize>() <= MANY_PAGES {
            return Self(explored);
        }
        let atlases = atlases(state);
        let parts = map_in_parallel(&state.tokens, |token| {
            let memories = token.memory.as_saved().iter();
            let known = memories.filter_map(|(map, it)| Some((map, it, atlases.get(map)?)));
            Vec::from_iter(known.map(|(map, memory, truth)| (*map, memory.split(truth))))
        });
        for (token, parts) in state.tokens.iter_mut().zip(parts) {
            for (map, (agreed, rest)) in parts {
                token.memory.insert(map, rest);
                explored.push((token.token.id, map, agreed));
            }
        }
        Self(explored)
    }

    /// Undoes [`Self::take_from`].
    pub(super) fn give_back(self, state: &mut State) -> Result<(), String> {
        if self.is_empty() {
            return Ok(());
        }
        let atlases = atlases(state);
        let mut tokens: BTreeMap<_, _> =
            state.tokens.iter_mut().map(|it| (it.token.id, it)).collect();
        for (id, map, agreed) in self.0 {
            let token = tokens.get_mut(&id).ok_or(format!("there is no token {}", id.0))?;
            let truth = atlases.get(&map).ok_or(format!("there is no map {}", map.0))?;
            if agreed == IN_VIEW && token.memory.is_empty() {
                token.memory = Memory::IMPLIED;
                continue;
            }
            let joined = token.memory.entry(map).or_default().join(&agreed, truth);
            joined
                .map_err(|fault| format!("in what {} has explored, {fault}", token.token.name))?;
        }
        Ok(())
    }
}
