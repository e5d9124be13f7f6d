//! Chunks in a save, as rows of symbols with a legend, and in a digest.

use std::{collections::BTreeMap, hash::Hash};

use bevy::platform::collections::HashMap;
use hexx::Hex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{AREA, ChunkId, Chunks, SIDE, Shared, ChunkTable, kinds};
use crate::rules::{fingerprint::Fingerprint, limits::Limit};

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

fn block_fingerprint<T>(block: &ChunkTable<Shared<[T; AREA]>>) -> Fingerprint
where
    T: Copy + Default + Eq + Serialize,
{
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

impl<T: Copy + Default + Eq> Chunks<T> {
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
