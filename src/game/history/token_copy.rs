//! One token as undo keeps it.

use std::{mem::take, sync::Arc};

use super::mirror::Measure;
use crate::{
    rules::{fingerprint::Fingerprint, hex::Atlas, sight::fog::Memory},
    sim::tokens::{TokenRef, TokenState},
};

/// Its memory is kept apart, as a door or a light changes that alone for dozens of tokens at once.
pub(super) struct TokenCopy {
    /// Remembers nothing.
    rest: Arc<(TokenState, Measure)>,
    pub(super) memory: Memory,
    /// That of the whole [`TokenState`].
    pub(super) fingerprint: Fingerprint,
}

impl TokenCopy {
    /// An `earlier` copy of the same token saves hashing the fog that they share.
    pub(super) fn of(token: TokenRef, earlier: Option<&Self>) -> Self {
        let mut state = TokenState::of(token);
        let (memory, measure) = (take(&mut state.memory), Measure::of(&state));
        Self::new(Arc::new((state, measure)), memory, earlier)
    }

    pub(super) fn remembering(&self, memory: Memory) -> Self {
        Self::new(self.rest.clone(), memory, Some(self))
    }

    fn new(rest: Arc<(TokenState, Measure)>, memory: Memory, earlier: Option<&Self>) -> Self {
        for (map, before) in earlier.iter().flat_map(|earlier| &earlier.memory) {
            memory.get(map).into_iter().for_each(|now| now.derive_fingerprint(before));
        }
        let fingerprint = rest.1.fingerprint + Fingerprint::of(&memory).as_field("memory");
        Self { rest, memory, fingerprint }
    }

    pub(super) fn into_state(self) -> TokenState {
        TokenState { memory: self.memory, ..Arc::unwrap_or_clone(self.rest).0 }
    }

    /// About how much memory this takes beyond what it shares with another copy of the token.
    pub(super) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let nothing = Atlas::default();
        let fog = self.memory.iter().map(|(map, tiles)| {
            tiles.bytes_beyond(other.and_then(|other| other.memory.get(map)).unwrap_or(&nothing))
        });
        let is_shared = other.is_some_and(|other| Arc::ptr_eq(&self.rest, &other.rest));
        size_of::<Self>() + fog.sum::<usize>() + if is_shared { 0 } else { self.rest.1.bytes }
    }
}
