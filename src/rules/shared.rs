//! A value that snapshots share, and that a digest reads only once.

use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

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
