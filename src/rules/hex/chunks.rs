//! Sparse storage in chunks of 8 by 8 hexes, so that a copy costs only what later changes.

mod written;

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use hexx::Hex;

use super::Region;
use crate::rules::shared::Shared;

const SIDE: i32 = 8;
const AREA: usize = (SIDE * SIDE) as usize;
/// How many chunks lie along the side of a block.
const BLOCK_SIDE: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ChunkId(i32, i32);

impl ChunkId {
    /// The chunk of a hex, and the hex's slot in it.
    #[inline]
    fn of(hex: Hex) -> (Self, usize) {
        let slot = hex.y.rem_euclid(SIDE) * SIDE + hex.x.rem_euclid(SIDE);
        (Self(hex.x.div_euclid(SIDE), hex.y.div_euclid(SIDE)), slot as usize)
    }

    fn block(self) -> Self {
        Self(self.0.div_euclid(BLOCK_SIDE), self.1.div_euclid(BLOCK_SIDE))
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

type Chunk<T> = Shared<[T; AREA]>;
type Table<V> = Shared<BTreeMap<ChunkId, V>>;

/// A value for each hex; hexes never written hold the default. Clones share their chunks, and the
/// blocks that list the chunks, so an edit copies one of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chunks<T>(Table<Table<Chunk<T>>>);

impl<T: Copy + Default + Eq> Chunks<T> {
    pub(crate) fn get(&self, hex: Hex) -> T {
        let (id, slot) = ChunkId::of(hex);
        self.chunk(id).map_or_else(T::default, |chunk| chunk[slot])
    }

    pub(crate) fn set(&mut self, hex: Hex, value: T) {
        if self.get(hex) != value {
            let (id, slot) = ChunkId::of(hex);
            self.chunk_mut(id)[slot] = value;
        }
    }

    fn chunk(&self, id: ChunkId) -> Option<&Chunk<T>> {
        self.0.get(&id.block())?.get(&id)
    }

    fn chunk_mut(&mut self, id: ChunkId) -> &mut [T; AREA] {
        let block = self.0.edit().entry(id.block()).or_default();
        let blank = || Shared::new([T::default(); AREA]);
        block.edit().entry(id).or_insert_with(blank).edit()
    }

    fn chunks(&self) -> impl Iterator<Item = (&ChunkId, &Chunk<T>)> {
        self.0.values().flat_map(|block| block.iter())
    }

    /// Every hex that holds something other than the default.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Hex, T)> + '_ {
        let all = self.chunks().flat_map(|(id, chunk)| id.hexes().zip(chunk.iter().copied()));
        all.filter(|(_, value)| *value != T::default())
    }

    /// Takes over the values that `source` has for these hexes.
    pub(crate) fn copy_from(&mut self, source: &Self, hexes: &HexSet) {
        for (id, bits) in &hexes.0 {
            let Some(theirs) = source.chunk(*id) else { continue };
            let ours = self.chunk(*id);
            if ours.is_none_or(|ours| slots(*bits).any(|slot| ours[slot] != theirs[slot])) {
                let ours = self.chunk_mut(*id);
                slots(*bits).for_each(|slot| ours[slot] = theirs[slot]);
            }
        }
    }

    /// The chunks in which this differs from an earlier version of itself.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<ChunkId> {
        let nothing = Table::default();
        let mut changed = Vec::new();
        for (_, now, then) in unshared(&self.0, &earlier.0) {
            let chunks = unshared(now.unwrap_or(&nothing), then.unwrap_or(&nothing));
            let differing = chunks.filter(|(_, now, then)| now != then);
            changed.extend(differing.map(|(id, ..)| id));
        }
        changed
    }

    /// About how much memory this takes beyond what it shares with `other`.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        const ENTRY: usize = 2 * size_of::<(ChunkId, usize)>();
        let nothing = Table::default();
        let blocks = unshared(&self.0, &other.0).filter_map(|(_, own, theirs)| {
            let chunks = unshared(own?, theirs.unwrap_or(&nothing));
            let chunks = chunks.filter(|(_, own, _)| own.is_some()).count();
            Some(own?.len() * ENTRY + chunks * size_of::<[T; AREA]>())
        });
        blocks.reduce(|a, b| a + b).map_or(0, |bytes| bytes + self.0.len() * ENTRY)
    }
}

impl<T: Copy + Default + Eq> PartialEq for Chunks<T> {
    fn eq(&self, other: &Self) -> bool {
        self.changed_since(other).is_empty()
    }
}

/// The entries that two tables do not share, as each of them has it.
fn unshared<'a, V>(
    a: &'a Table<Shared<V>>,
    b: &'a Table<Shared<V>>,
) -> impl Iterator<Item = (ChunkId, Option<&'a Shared<V>>, Option<&'a Shared<V>>)> {
    let ids = a.keys().chain(b.keys().filter(|id| !a.contains_key(id)));
    let ids = (!a.is(b)).then_some(ids).into_iter().flatten();
    let pairs = ids.map(|id| (*id, a.get(id), b.get(id)));
    pairs.filter(|(_, a, b)| !a.zip(*b).is_some_and(|(a, b)| a.is(b)))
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
