//! Sparse storage in chunks of 8 by 8 hexes, so that a copy costs only what later changes.

use std::{collections::BTreeMap, sync::Arc};

use bevy::platform::collections::HashMap;
use hexx::Hex;
use serde::{Deserialize, Serialize};

use super::Region;

const SIDE: i32 = 8;
const AREA: usize = (SIDE * SIDE) as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ChunkId(i32, i32);

impl ChunkId {
    /// The chunk of a hex, and the hex's slot in it.
    #[inline]
    fn of(hex: Hex) -> (Self, usize) {
        let slot = hex.y.rem_euclid(SIDE) * SIDE + hex.x.rem_euclid(SIDE);
        (Self(hex.x.div_euclid(SIDE), hex.y.div_euclid(SIDE)), slot as usize)
    }

    fn hex(self, slot: usize) -> Hex {
        Hex::new(self.0 * SIDE + slot as i32 % SIDE, self.1 * SIDE + slot as i32 / SIDE)
    }

    pub(crate) fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..AREA).map(move |slot| self.hex(slot))
    }

    /// A disc that covers the chunk.
    pub(crate) fn region(self) -> Region {
        Region { centre: self.hex(0) + Hex::splat(SIDE / 2), radius: SIDE as u32 }
    }
}

/// A value for each hex; hexes never written hold the default. Clones share their chunks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Chunks<T>(Arc<BTreeMap<ChunkId, Arc<[T]>>>);

impl<T: Copy + Default + Eq> Chunks<T> {
    pub(crate) fn get(&self, hex: Hex) -> T {
        let (id, slot) = ChunkId::of(hex);
        self.0.get(&id).map_or_else(T::default, |chunk| chunk[slot])
    }

    pub(crate) fn set(&mut self, hex: Hex, value: T) {
        if self.get(hex) != value {
            let (id, slot) = ChunkId::of(hex);
            self.chunk_mut(id)[slot] = value;
        }
    }

    fn chunk_mut(&mut self, id: ChunkId) -> &mut [T] {
        let chunks = Arc::make_mut(&mut self.0);
        Arc::make_mut(chunks.entry(id).or_insert_with(|| Arc::from([T::default(); AREA])))
    }

    /// Every hex that holds something other than the default.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Hex, T)> + '_ {
        let all = self.0.iter().flat_map(|(id, chunk)| id.hexes().zip(chunk.iter().copied()));
        all.filter(|(_, value)| *value != T::default())
    }

    /// Takes over the values that `source` has for these hexes.
    pub(crate) fn copy_from(&mut self, source: &Self, hexes: &HexSet) {
        for (id, bits) in &hexes.0 {
            let Some(theirs) = source.0.get(id) else { continue };
            let ours = self.0.get(id);
            if ours.is_none_or(|ours| slots(*bits).any(|slot| ours[slot] != theirs[slot])) {
                let ours = self.chunk_mut(*id);
                slots(*bits).for_each(|slot| ours[slot] = theirs[slot]);
            }
        }
    }

    /// The chunks in which this differs from an earlier version of itself.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<ChunkId> {
        if Arc::ptr_eq(&self.0, &earlier.0) {
            return Vec::new();
        }
        let differs = |id: &&ChunkId| match (self.0.get(id), earlier.0.get(id)) {
            (Some(now), Some(then)) => !Arc::ptr_eq(now, then) && now != then,
            _ => true,
        };
        let gone = earlier.0.keys().filter(|id| !self.0.contains_key(id));
        self.0.keys().filter(differs).chain(gone).copied().collect()
    }
}

fn slots(bits: u64) -> impl Iterator<Item = usize> {
    (0..AREA).filter(move |slot| bits >> slot & 1 == 1)
}

/// A set of hexes, a bit for each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HexSet(HashMap<ChunkId, u64>);

impl HexSet {
    #[inline]
    pub(crate) fn insert(&mut self, hex: Hex) {
        let (id, slot) = ChunkId::of(hex);
        *self.0.entry(id).or_default() |= 1 << slot;
    }

    pub(crate) fn contains(&self, hex: Hex) -> bool {
        let (id, slot) = ChunkId::of(hex);
        self.0.get(&id).is_some_and(|bits| bits >> slot & 1 == 1)
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        for (id, bits) in &other.0 {
            *self.0.entry(*id).or_default() |= bits;
        }
    }

    /// The hexes, in no fixed order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Hex> + '_ {
        self.0.iter().flat_map(|(id, bits)| slots(*bits).map(|slot| id.hex(slot)))
    }
}
