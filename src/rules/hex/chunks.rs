//! Sparse storage in chunks of 8 by 8 hexes, so that a copy costs only what later changes.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::iter::repeat;
use std::ops::Range;

use bevy::platform::collections::HashMap;
use hexx::Hex;
use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use smallvec::SmallVec;

use super::{Bounds, HexSet, Page, PageId, ones};
use crate::rules::fingerprint::Fingerprint;
use crate::rules::limits::Limit;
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
type Block<T> = ChunkTable<Chunk<T>>;

/// A value for each hex; hexes never written hold the default. Clones share their chunks, and the
/// blocks that list the chunks, so an edit copies one of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chunks<T>(ChunkTable<Block<T>>);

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
        self.those(|value| *value != T::default())
    }

    /// Every hex whose value passes a test, which the default must fail.
    pub(crate) fn those(&self, test: impl Fn(&T) -> bool + Copy) -> impl Iterator<Item = (Hex, T)> {
        self.chunks().flat_map(move |(id, chunk)| {
            let slots = chunk.iter().rev().fold(0, |slots, it| slots << 1 | u64::from(test(it)));
            ones(slots).map(|slot| (id.hex(slot as usize), chunk[slot as usize]))
        })
    }

    /// Takes over the values that `source` has for these hexes.
    pub(crate) fn copy_from(&mut self, source: &Self, hexes: &HexSet) {
        let chunks = hexes.pages().flat_map(|(page, on)| ChunkId::all_on(page).zip(repeat(on)));
        for (id, slots) in chunks.map(|(id, on)| (id, id.slots_on(on))) {
            let Some(theirs) = source.chunk(id).filter(|_| slots != 0) else { continue };
            let slots = ones(slots).map(|slot| slot as usize);
            let differs = |ours: &Chunk<T>| slots.clone().any(|slot| ours[slot] != theirs[slot]);
            if self.chunk(id).is_none_or(differs) {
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

    fn lay_row(&mut self, start: Hex, row: &str, legend: &BTreeMap<char, T>) -> Result<(), String> {
        let Hex { x, y } = start;
        let length = row.chars().count();
        if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST || length > Limit::MAP_SIDE.max {
            return Err(format!("the row at ({x}, {y}) lies beyond the largest map"));
        }
        let value_of = |symbol| match legend.get(&symbol) {
            Some(value) => Ok(*value),
            None if symbol == GAP => Ok(T::default()),
            None => Err(format!("the symbol '{symbol}' at ({x}, {y}) is not in the legend")),
        };
        let values = row.chars().map(value_of).collect::<Result<Vec<T>, String>>()?;
        let mut done = 0;
        while done < length {
            let (id, slot) = ChunkId::of(Hex::new(x + done as i32, y));
            let piece = &values[done..length.min(done + SIDE as usize - slot % SIDE as usize)];
            if piece.iter().any(|value| *value != T::default()) {
                self.chunk_mut(id)[slot..][..piece.len()].copy_from_slice(piece);
            }
            done += piece.len();
        }
        Ok(())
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

/// A hex with nothing on it.
const GAP: char = ' ';
/// No axial coordinate of the largest map lies further from 0.
const FARTHEST: u32 = 2 * Limit::MAP_SIDE.max as u32;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<T> {
    legend: BTreeMap<char, T>,
    /// The axial `x` and `y` of a hex, and the symbols from there on as `x` grows.
    rows: Vec<(i32, i32, String)>,
}

fn symbols() -> impl Iterator<Item = char> {
    ".#~^*+=:%&@".chars().chain('a'..='z').chain('A'..='Z').chain('0'..='9').chain('À'..=char::MAX)
}

impl<T: Copy + Default + Eq + Hash + Serialize> Chunks<T> {
    fn written(&self) -> Option<Written<T>> {
        let mut chunks: Vec<_> = self.chunks().collect();
        chunks.sort_by_key(|(id, _)| (id.1, id.0));
        let (mut known, mut unused) = (HashMap::<T, char>::from([(T::default(), GAP)]), symbols());
        let (mut legend, mut rows, mut last) = (BTreeMap::new(), Vec::new(), (T::default(), GAP));
        for band in chunks.chunk_by(|(a, _), (b, _)| ChunkId(a.0 + 1, a.1) == **b) {
            for slot in (0..AREA).step_by(SIDE as usize) {
                let mut row = String::new();
                for value in band.iter().flat_map(|(_, chunk)| &chunk[slot..][..SIDE as usize]) {
                    if *value != last.0 {
                        let symbol = known.get(value).copied().or_else(|| unused.next())?;
                        if known.insert(*value, symbol).is_none() {
                            legend.insert(symbol, *value);
                        }
                        last = (*value, symbol);
                    }
                    row.push(last.1);
                }
                if let Some(indent) = row.find(|symbol| symbol != GAP) {
                    let start = band[0].0.hex(slot);
                    rows.push((start.x + indent as i32, start.y, row.trim_matches(GAP).to_owned()));
                }
            }
        }
        Some(Written { legend, rows })
    }

    /// Only the chunks that were edited since the last call are hashed again.
    fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint(|blocks| blocks.values().map(block_fingerprint).sum())
    }
}

fn block_fingerprint<T: Copy + Default + Eq + Serialize>(block: &Block<T>) -> Fingerprint {
    let of_chunk = |id: &ChunkId, values: &[T; AREA]| {
        kinds(values).iter().map(|(kind, slots)| Fingerprint::of(&(id.0, id.1, kind, slots))).sum()
    };
    block.fingerprint(|chunks| {
        chunks.iter().map(|(id, chunk)| chunk.fingerprint(|values| of_chunk(id, values))).sum()
    })
}

impl<T: Copy + Default + Eq + Hash + Serialize> Serialize for Chunks<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return self.fingerprint().serialize(serializer);
        }
        let too_many = || ser::Error::custom("a map has more kinds of hex than there are symbols");
        self.written().ok_or_else(too_many)?.serialize(serializer)
    }
}

impl<'de, T: Copy + Default + Eq + Deserialize<'de>> Deserialize<'de> for Chunks<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Written { legend, rows } = Written::deserialize(deserializer)?;
        let mut chunks = Self::default();
        for (x, y, symbols) in rows {
            chunks.lay_row(Hex::new(x, y), &symbols, &legend).map_err(de::Error::custom)?;
        }
        Ok(chunks)
    }
}
