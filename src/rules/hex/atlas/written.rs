//! An atlas in a save, where it is written as chunks are, and in a digest.

use std::hash::Hash;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Atlas, Chunks, Leaf};
use crate::rules::fingerprint::Fingerprint;

impl<T: Copy + Default + Eq + Serialize> Leaf<T> {
    fn fingerprint(&self) -> Fingerprint {
        let work_out = || {
            let place = Fingerprint::of(&(self.id.0, self.id.1));
            let of_value = |(value, hexes): (T, super::Page)| {
                let bits = Fingerprint::of_bytes(hexes.0.map(u64::to_le_bytes).as_flattened());
                place.then(Fingerprint::of(&value)).then(bits)
            };
            self.values().map(of_value).sum()
        };
        // All who know the whole of a page share the work.
        if self.known == self.layers.all {
            self.layers.fingerprint(|_| work_out())
        } else {
            work_out()
        }
    }
}

impl<T: Copy + Default + Eq + Hash + Serialize> Serialize for Atlas<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.to_chunks().serialize(serializer);
        }
        self.0.fingerprint(|all| all.iter().map(Leaf::fingerprint).sum()).serialize(serializer)
    }
}

impl<'de, T: Copy + Default + Eq + Deserialize<'de>> Deserialize<'de> for Atlas<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Chunks::deserialize(deserializer).map(|chunks| Self::from(&chunks))
    }
}
