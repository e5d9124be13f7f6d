//! An atlas in a save, where it is written as chunks are, and in a digest.

use std::{hash::Hash, sync::Arc};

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

impl<T: Copy + Default + Eq + Serialize> Atlas<T> {
    /// Works out its fingerprint from that of an earlier version, if they share most of their pages.
    pub(crate) fn derive_fingerprint(&self, earlier: &Self) {
        let (gained, lost) = (self.leaves_beyond(earlier), earlier.leaves_beyond(self));
        if gained.clone().count() + lost.clone().count() < self.0.len() {
            self.0.fingerprint(|_| {
                let [gained, lost] = [gained, lost].map(|it| it.map(Leaf::fingerprint).sum());
                earlier.fingerprint() + gained - lost
            });
        }
    }

    fn leaves_beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Leaf<T>> + Clone {
        self.0.iter().filter(|own| {
            !other.leaf(own.id).is_some_and(|theirs| {
                Arc::ptr_eq(&own.known, &theirs.known) && own.layers.is(&theirs.layers)
            })
        })
    }

    fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint(|leaves| leaves.iter().map(Leaf::fingerprint).sum())
    }
}

impl<T: Copy + Default + Eq + Hash + Serialize> Serialize for Atlas<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.to_chunks().serialize(serializer);
        }
        self.fingerprint().serialize(serializer)
    }
}

impl<'de, T: Copy + Default + Eq + Deserialize<'de>> Deserialize<'de> for Atlas<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Chunks::deserialize(deserializer).map(|chunks| Self::from(&chunks))
    }
}
