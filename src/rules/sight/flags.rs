//! Whom one observer sees or senses, with a bit for each token.

use std::fmt;

use bevy::prelude::*;

use super::{Sight, Verdict};
use crate::rules::deferred::Deferred;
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

static PLAIN: [Sighting; 3] = [
    Sighting { sight: Sight::Unseen, image: None },
    Sighting { sight: Sight::Sensed, image: None },
    Sighting { sight: Sight::Seen, image: None },
];

/// One of an observer's ways of perceiving: the [`PLAIN`] ones, and then those with an image.
pub(crate) type Look = u32;
pub(crate) const UNSEEN: Look = Sight::Unseen as Look;

/// Of 64 tokens whose ids follow each other, those that are perceived in one way.
#[derive(Clone, Copy, PartialEq, Reflect)]
struct Word {
    group: u32,
    look: Look,
    tokens: u64,
}

/// The other tokens that an observer sees or senses. All the rest are unseen.
#[derive(Component, Default, Reflect)]
#[reflect(Component)]
pub struct SightFlags {
    /// In the order of group and look. None is empty or unseen.
    words: Vec<Word>,
    with_images: Vec<Sighting>,
    /// Stands in for the other fields until the first `set`.
    #[reflect(ignore)]
    deferred: Option<Box<Deferred<SightFlags>>>,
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

    /// The tokens that it sees, and did not in `earlier` flags.
    pub(crate) fn newly_seen<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = TokenId> {
        let is_seen = |flags: &Self, word: &Word| flags.sighting(word.look).sight == Sight::Seen;
        let (now, earlier) = (self.read(), earlier.read());
        now.words.iter().filter(move |word| is_seen(now, word)).flat_map(move |word| {
            let before = earlier.in_group(word.group).iter().filter(|it| is_seen(earlier, it));
            let new = before.fold(word.tokens, |new, before| new & !before.tokens);
            ones(new).map(|bit| TokenId(word.group * u64::BITS + bit))
        })
    }

    /// `work_out` must give the flags of the moment at which they are first read.
    pub(crate) fn deferred(work_out: impl Fn() -> Self + Send + Sync + 'static) -> Self {
        Self { deferred: Some(Box::new(Deferred::new(work_out))), ..default() }
    }

    /// Whether they are yet to be worked out, and so need not be kept up to date.
    pub(crate) fn are_unread(&self) -> bool {
        self.deferred.as_ref().is_some_and(|it| it.at_hand().is_none())
    }

    fn read(&self) -> &Self {
        self.deferred.as_ref().map_or(self, |deferred| deferred)
    }

    fn of(&self, target: TokenId) -> &Sighting {
        let (flags, (group, bit)) = (self.read(), place(target));
        flags.among(flags.in_group(group), bit)
    }

    fn in_group(&self, group: u32) -> &[Word] {
        let [first, end] =
            [group, group + 1].map(|it| self.words.partition_point(|word| word.group < it));
        &self.words[first..end]
    }

    fn among(&self, words: &[Word], bit: u64) -> &Sighting {
        self.sighting(words.iter().find(|word| word.tokens & bit != 0).map_or(UNSEEN, |it| it.look))
    }

    fn sighting(&self, look: Look) -> &Sighting {
        PLAIN.get(look as usize).unwrap_or_else(|| &self.with_images[look as usize - PLAIN.len()])
    }

    /// Whether it has this flag for a token already. No verdict means unseen.
    pub(crate) fn agrees(&self, target: TokenId, verdict: Option<&Verdict>) -> bool {
        let Sighting { sight, image } = self.of(target);
        verdict.map_or(*sight == Sight::Unseen, |it| it.sight == *sight && it.image == *image)
    }

    pub(crate) fn set(&mut self, target: TokenId, verdict: Option<Verdict>) {
        if self.deferred.is_some() {
            *self = self.clone();
        }
        let (group, bit) = place(target);
        self.words.iter_mut().filter(|word| word.group == group).for_each(|it| it.tokens &= !bit);
        self.words.retain(|word| word.tokens != 0);
        let look = verdict.map_or(UNSEEN, |verdict| self.look(verdict));
        self.add(Word { group, look, tokens: bit });
    }

    fn look(&mut self, Verdict { sight, image, .. }: Verdict) -> Look {
        if image.is_none() {
            return sight as Look;
        }
        let sighting = Sighting { sight, image };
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
        self.0.look(verdict)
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

/// A copy does not follow the game, so it cannot be deferred.
impl Clone for SightFlags {
    fn clone(&self) -> Self {
        let Self { words, with_images, .. } = self.read();
        Self { words: words.clone(), with_images: with_images.clone(), deferred: None }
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
