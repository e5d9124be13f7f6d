//! Sparse storage in chunks of 8 by 8 hexes, so that a copy costs only what later changes.

mod written;

use std::{collections::BTreeMap, ops::Range};

use hexx::Hex;
use itertools::{EitherOrBoth, Itertools};
use smallvec::SmallVec;

use super::{Bounds, HexSet, Page, PageId, ones};
use crate::rules::shared::Shared;

const SIDE: i32 = 8;
const AREA: usize = (SIDE * SIDE) as usize;
/// How many chunks lie along the side of a block.
const BLOCK_SIDE: i32 = 8;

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

    pub(super) fn page(self) -> PageId {
        PageId::of(self.hex(0))
    }

    /// The rows of its page that it lies in, and its first bit in them.
    fn on_page(self) -> (Range<usize>, i32) {
        let Hex { x, y } = self.hex(0) - self.page().corner();
        (y as usize..(y + SIDE) as usize, x)
    }

    /// Adds some of its slots to its page.
    pub(super) fn mark(self, slots: u64, page: &mut Page) {
        let (rows, shift) = self.on_page();
        let rows = page.0[rows].iter_mut().zip(slots.to_le_bytes());
        rows.for_each(|(row, slots)| *row |= u64::from(slots) << shift);
    }

    /// Those of its slots that its page has.
    fn slots_on(self, page: &Page) -> u64 {
        let (rows, shift) = self.on_page();
        page.0[rows].iter().rev().fold(0, |slots, row| slots << SIDE | row >> shift & 0xff)
    }

    fn all_on(page: PageId) -> impl Iterator<Item = Self> {
        let (first, _) = Self::of(page.corner());
        (0..AREA as i32).map(move |at| Self(first.0 + at / SIDE, first.1 + at % SIDE))
    }
}

type Kinds<T> = SmallVec<[(T, u64); 8]>;
type Chunk<T> = Shared<[T; AREA]>;
type ChunkTable<V> = Shared<BTreeMap<ChunkId, V>>;

/// A value for each hex; hexes never written hold the default. Clones share their chunks, and the
/// blocks that list the chunks, so an edit copies one of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chunks<T>(ChunkTable<ChunkTable<Chunk<T>>>);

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
        for (id, slots) in hexes
            .pages()
            .flat_map(|(page, hexes)| ChunkId::all_on(page).map(|id| (id, id.slots_on(hexes))))
        {
            let Some(theirs) = source.chunk(id).filter(|_| slots != 0) else { continue };
            let slots = ones(slots).map(|slot| slot as usize);
            if self
                .chunk(id)
                .is_none_or(|ours| slots.clone().any(|slot| ours[slot] != theirs[slot]))
            {
                let ours = self.chunk_mut(id);
                slots.for_each(|slot| ours[slot] = theirs[slot]);
            }
        }
    }

    pub(super) fn kinds_in(&self, id: ChunkId) -> Kinds<T> {
        self.chunk(id).map(|values| kinds(values)).unwrap_or_default()
    }

    /// Sets the hexes of one page that have each of some values.
    pub(super) fn lay_page(&mut self, page: PageId, values: &[(T, Page)]) {
        let mut all = Page::EMPTY;
        values.iter().for_each(|(_, hexes)| all.add_all(hexes));
        for id in ChunkId::all_on(page).filter(|id| id.slots_on(&all) != 0) {
            let chunk = self.chunk_mut(id);
            for (value, hexes) in values {
                ones(id.slots_on(hexes)).for_each(|slot| chunk[slot as usize] = *value);
            }
        }
    }

    /// Sets every hex of the chunks that a box touches.
    pub(crate) fn fill(&mut self, bounds: Bounds, value: impl Fn(Hex) -> T) {
        let is_touched =
            |id: &ChunkId| bounds.meets(Bounds { min: id.hex(0), max: id.hex(AREA - 1) });
        for id in bounds.pages().flat_map(ChunkId::all_on).filter(is_touched) {
            let values: [T; AREA] = std::array::from_fn(|slot| value(id.hex(slot)));
            if self.chunk(id).map_or(&[T::default(); AREA], |chunk| &**chunk) != &values {
                *self.chunk_mut(id) = values;
            }
        }
    }

    /// The chunks in which this differs from an earlier version of itself.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<ChunkId> {
        let (nothing, blank) = (ChunkTable::default(), &[T::default(); AREA]);
        let mut changed = Vec::new();
        for (_, now, then) in unshared(&self.0, &earlier.0) {
            let chunks = unshared(now.unwrap_or(&nothing), then.unwrap_or(&nothing));
            let differing = chunks.filter(|(_, now, then)| {
                now.map_or(blank, |it| &**it) != then.map_or(blank, |it| &**it)
            });
            changed.extend(differing.map(|(id, ..)| id));
        }
        changed
    }

    /// About how much memory this takes beyond what it shares with `other`.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        const ENTRY: usize = 2 * size_of::<(ChunkId, usize)>();
        let nothing = ChunkTable::default();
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
    a: &'a ChunkTable<Shared<V>>,
    b: &'a ChunkTable<Shared<V>>,
) -> impl Iterator<Item = (ChunkId, Option<&'a Shared<V>>, Option<&'a Shared<V>>)> {
    let pairs = (!a.is(b)).then(|| a.iter().merge_join_by(b.iter(), |a, b| a.0.cmp(b.0)));
    pairs.into_iter().flatten().filter_map(|pair| match pair {
        EitherOrBoth::Both((id, a), (_, b)) => (!a.is(b)).then_some((*id, Some(a), Some(b))),
        EitherOrBoth::Left((id, a)) => Some((*id, Some(a), None)),
        EitherOrBoth::Right((id, b)) => Some((*id, None, Some(b))),
    })
}

/// Each different value of a chunk but the default, with the slots that hold it, a bit for each.
fn kinds<T: Copy + Default + Eq>(values: &[T; AREA]) -> Kinds<T> {
    let (mut kinds, mut rest) = (Kinds::new(), u64::MAX);
    while let Some(value) = ones(rest).next().map(|slot| values[slot as usize]) {
        let slots =
            ones(rest).fold(0, |all, slot| all | u64::from(values[slot as usize] == value) << slot);
        kinds.extend((value != T::default()).then_some((value, slots)));
        rest &= !slots;
    }
    kinds
}
