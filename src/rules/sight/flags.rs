//! Whom one observer sees or senses, with a bit for each token.

use std::fmt;
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{Sight, Verdict};
use crate::rules::hex::ones;
use crate::rules::token::TokenId;

/// How one token is perceived.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct Sighting {
    /// Seen or sensed.
    pub sight: Sight,
    /// How it looks to this observer, if not as itself.
    pub image: Option<String>,
}

impl Sighting {
    fn of(Verdict { sight, image, .. }: Verdict) -> Self {
        Self { sight, image }
    }
}

static PLAIN: [Sighting; 3] = [
    Sighting { sight: Sight::Unseen, image: None },
    Sighting { sight: Sight::Sensed, image: None },
    Sighting { sight: Sight::Seen, image: None },
];

/// One of an observer's ways of perceiving: the [`PLAIN`] ones, and then those with an image.
pub(crate) type Look = u32;
pub(crate) const UNSEEN: Look = 0;

/// Of 64 tokens whose ids follow each other, those that are perceived in one way.
#[derive(Clone, Copy, PartialEq, Reflect)]
struct Word {
    group: u32,
    look: Look,
    tokens: u64,
}

/// The other tokens that an observer sees or senses. All the rest are unseen.
#[derive(Component, Clone, Default, Reflect)]
#[reflect(Component)]
pub struct SightFlags {
    /// In the order of group and look. None is empty or unseen.
    words: Vec<Word>,
    with_images: Vec<Sighting>,
    /// It stands in for the `words` until they are first changed after being read.
    #[reflect(ignore)]
    deferred: Option<Box<DeferredFlags>>,
}

/// After so many changes, deferred flags take more room than plain ones.
const MANY_CHANGES: usize = 1_024;

/// Flags that are worked out when they are first read.
#[derive(Clone)]
struct DeferredFlags {
    first: Arc<dyn Fn() -> SightFlags + Send + Sync>,
    /// The changes since, with the looks of the flags that hold this.
    since: Vec<(TokenId, Look)>,
    read: OnceLock<SightFlags>,
}

/// A token's group, and its bit there.
fn place(id: TokenId) -> (u32, u64) {
    (id.0 / u64::BITS, 1 << (id.0 % u64::BITS))
}

impl SightFlags {
    /// The flag for another token.
    pub fn sight(&self, target: TokenId) -> Sight {
        self.of(target).sight
    }

    /// The tokens that are seen or sensed, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (TokenId, &Sighting)> {
        let flags = self.read();
        flags.words.chunk_by(|a, b| a.group == b.group).flat_map(move |words| {
            ones(words.iter().fold(0, |all, word| all | word.tokens)).map(move |bit| {
                let id = TokenId(words[0].group * u64::BITS + bit);
                (id, flags.among(words, 1 << bit))
            })
        })
    }

    pub(crate) fn deferred(first: impl Fn() -> Self + Send + Sync + 'static) -> Self {
        let deferred = DeferredFlags { first: Arc::new(first), since: default(), read: default() };
        Self { deferred: Some(Box::new(deferred)), ..default() }
    }

    /// Whether reading them would mean working them out.
    pub(crate) fn are_unread(&self) -> bool {
        self.deferred.as_ref().is_some_and(|it| it.read.get().is_none())
    }

    fn read(&self) -> &Self {
        let Some(deferred) = &self.deferred else { return self };
        deferred.read.get_or_init(|| {
            let mut flags = (deferred.first)();
            for (target, look) in &deferred.since {
                let look = flags.look(self.sighting(*look).clone());
                flags.set_look(*target, look);
            }
            flags
        })
    }

    fn of(&self, target: TokenId) -> &Sighting {
        let (flags, (group, bit)) = (self.read(), place(target));
        let [first, end] =
            [group, group + 1].map(|it| flags.words.partition_point(|word| word.group < it));
        flags.among(&flags.words[first..end], bit)
    }

    fn among(&self, words: &[Word], bit: u64) -> &Sighting {
        self.sighting(words.iter().find(|word| word.tokens & bit != 0).map_or(UNSEEN, |it| it.look))
    }

    fn sighting(&self, look: Look) -> &Sighting {
        PLAIN.get(look as usize).unwrap_or_else(|| &self.with_images[look as usize - PLAIN.len()])
    }

    /// Whether it is known to have this flag for a token already. No verdict means unseen.
    pub(crate) fn agrees(&self, target: TokenId, verdict: Option<&Verdict>) -> bool {
        !self.are_unread() && {
            let Sighting { sight, image } = self.of(target);
            verdict.map_or(*sight == Sight::Unseen, |it| it.sight == *sight && it.image == *image)
        }
    }

    pub(crate) fn set(&mut self, target: TokenId, verdict: Option<Verdict>) {
        let is_due = |it: &DeferredFlags| it.read.get().is_some() || it.since.len() >= MANY_CHANGES;
        if self.deferred.as_deref().is_some_and(is_due) {
            *self = self.read().clone();
        }
        let look = verdict.map_or(UNSEEN, |verdict| self.look(Sighting::of(verdict)));
        match &mut self.deferred {
            Some(deferred) => deferred.since.push((target, look)),
            None => self.set_look(target, look),
        }
    }

    fn set_look(&mut self, target: TokenId, look: Look) {
        let (group, bit) = place(target);
        self.words.iter_mut().filter(|word| word.group == group).for_each(|it| it.tokens &= !bit);
        self.words.retain(|word| word.tokens != 0);
        self.add(Word { group, look, tokens: bit });
    }

    fn look(&mut self, sighting: Sighting) -> Look {
        if sighting.image.is_none() {
            return sighting.sight as Look;
        }
        let known = self.with_images.iter().position(|known| *known == sighting);
        let at = known.unwrap_or_else(|| {
            self.with_images.push(sighting);
            self.with_images.len() - 1
        });
        (PLAIN.len() + at) as Look
    }

    #[inline]
    fn add(&mut self, word: Word) {
        if word.look == UNSEEN || word.tokens == 0 {
            return;
        }
        let order = |word: &Word| (word.group, word.look);
        match self.words.last() {
            Some(last) if order(last) >= order(&word) => {
                match self.words.binary_search_by_key(&order(&word), order) {
                    Ok(at) => self.words[at].tokens |= word.tokens,
                    Err(at) => self.words.insert(at, word),
                }
            }
            _ => self.words.push(word),
        }
    }
}

/// Builds flags from nothing. It is quickest if tokens come in the order of their ids.
#[derive(Default)]
pub(crate) struct FlagsBuilder(SightFlags);

impl FlagsBuilder {
    pub(crate) fn look(&mut self, verdict: Verdict) -> Look {
        self.0.look(Sighting::of(verdict))
    }

    /// Adds some of the 64 tokens whose ids start at 64 times `group`.
    #[inline]
    pub(crate) fn add(&mut self, group: u32, tokens: u64, look: Look) {
        self.0.add(Word { group, look, tokens });
    }

    pub(crate) fn finish(mut self) -> SightFlags {
        self.0.words.shrink_to_fit();
        self.0
    }
}

impl PartialEq for SightFlags {
    fn eq(&self, other: &Self) -> bool {
        let (own, theirs) = (self.read(), other.read());
        if own.with_images == theirs.with_images {
            own.words == theirs.words
        } else {
            self.iter().eq(other.iter())
        }
    }
}

impl fmt::Debug for SightFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
