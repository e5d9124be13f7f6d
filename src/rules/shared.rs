//! Values and lists that snapshots share, and that a digest reads only once.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fingerprint::Fingerprint;

/// Clones share the value until one of them edits it. In a save and in a digest it is the value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared<V>(Arc<(V, OnceLock<Fingerprint>)>);

impl<V> Shared<V> {
    pub(crate) fn new(value: V) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }

    pub(crate) fn edit(&mut self) -> &mut V
    where
        V: Clone,
    {
        let (value, fingerprint) = Arc::make_mut(&mut self.0);
        fingerprint.take();
        value
    }

    /// Whether the two are clones that neither has edited.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn fingerprint(&self, work_out: impl FnOnce(&V) -> Fingerprint) -> Fingerprint {
        *self.0.1.get_or_init(|| work_out(self))
    }
}

impl<V> From<V> for Shared<V> {
    fn from(value: V) -> Self {
        Self::new(value)
    }
}

impl<V> Deref for Shared<V> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.0.0
    }
}

impl<V: Clone> DerefMut for Shared<V> {
    fn deref_mut(&mut self) -> &mut V {
        self.edit()
    }
}

impl<V: PartialEq> PartialEq for Shared<V> {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || **self == **other
    }
}

impl<V: Serialize> Serialize for Shared<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            (**self).serialize(serializer)
        } else {
            self.fingerprint(Fingerprint::of).serialize(serializer)
        }
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Shared<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        V::deserialize(deserializer).map(Self::new)
    }
}

/// Adding an item copies at most this many.
const BLOCK: usize = 64;

/// Copying it, adding to it and taking its digest cost next to nothing, however long it is. In a
/// save and in a digest it is a plain list.
#[derive(Clone, Debug)]
pub(crate) struct SharedList<T> {
    /// Each item, with the fingerprint of the list that ends on it. Only the last block has room.
    blocks: Vec<Arc<Vec<(T, Fingerprint)>>>,
}

impl<T> SharedList<T> {
    pub(crate) fn len(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.blocks.iter().flat_map(|block| block.iter().map(|(item, _)| item))
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.iter().next_back()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.blocks.last().and_then(|block| block.last()).map_or(Fingerprint::BLANK, |last| last.1)
    }
}

impl<T: Clone + Serialize> SharedList<T> {
    pub(crate) fn push(&mut self, item: T) {
        let fingerprint = self.fingerprint().then(Fingerprint::of(&item));
        match self.blocks.last_mut().filter(|last| last.len() < BLOCK) {
            Some(last) => Arc::make_mut(last).push((item, fingerprint)),
            None => self.blocks.push(Arc::new(vec![(item, fingerprint)])),
        }
    }

    /// Changes the latest items, at the cost of only those.
    pub(crate) fn edit_latest(&mut self, count: usize, edit: impl FnOnce(&mut Vec<T>)) {
        let first = self.len().saturating_sub(count);
        let blocks = self.blocks.split_off(first / BLOCK);
        let mut kept =
            Vec::from_iter(blocks.iter().flat_map(|it| it.iter().map(|it| it.0.clone())));
        let mut latest = kept.split_off(first % BLOCK);
        edit(&mut latest);
        self.extend(kept.into_iter().chain(latest));
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self { blocks: Vec::new() }
    }
}

impl<T> PartialEq for SharedList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint()
    }
}

impl<T: Clone + Serialize> Extend<T> for SharedList<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T: Clone + Serialize> FromIterator<T> for SharedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        list.extend(items);
        list
    }
}

impl<T: Serialize> Serialize for SharedList<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            Vec::from_iter(self.iter()).serialize(serializer)
        } else {
            self.fingerprint().serialize(serializer)
        }
    }
}

impl<'de, T: Clone + Serialize + Deserialize<'de>> Deserialize<'de> for SharedList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_the_items_and_the_digest_of_a_plain_list_after_any_edit() {
        for (length, edited) in [(0, 0), (5, 9), (64, 0), (64, 1), (130, 2), (200, 137)] {
            let mut plain = Vec::from_iter(0..length);
            let mut list = SharedList::from_iter(plain.clone());
            let copy = list.clone();
            list.edit_latest(edited, |latest| latest.retain(|it| it % 3 != 0));
            plain.retain(|it| it % 3 != 0 || *it + edited < length);
            assert!(list.iter().eq(&plain) && list.len() == plain.len());
            assert_eq!(Fingerprint::of(&list), Fingerprint::of(&plain));
            assert!(copy.iter().copied().eq(0..length));
        }
    }
}
