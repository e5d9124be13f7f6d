//! Whom one observer sees or senses, with a bit for each token.

use std::fmt;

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
        self.words.chunk_by(|a, b| a.group == b.group).flat_map(move |words| {
            ones(words.iter().fold(0, |all, word| all | word.tokens)).map(move |bit| {
                let id = TokenId(words[0].group * u64::BITS + bit);
                (id, self.among(words, 1 << bit))
            })
        })
    }

    fn of(&self, target: TokenId) -> &Sighting {
        let (group, bit) = place(target);
        let [first, end] =
            [group, group + 1].map(|it| self.words.partition_point(|word| word.group < it));
        self.among(&self.words[first..end], bit)
    }

    fn among(&self, words: &[Word], bit: u64) -> &Sighting {
        let look = words.iter().find(|word| word.tokens & bit != 0).map_or(UNSEEN, |it| it.look);
        PLAIN.get(look as usize).unwrap_or_else(|| &self.with_images[look as usize - PLAIN.len()])
    }

    /// Whether it has this flag for a token already. No verdict means unseen.
    pub(crate) fn agrees(&self, target: TokenId, verdict: Option<&Verdict>) -> bool {
        let Sighting { sight, image } = self.of(target);
        verdict.map_or(*sight == Sight::Unseen, |it| it.sight == *sight && it.image == *image)
    }

    pub(crate) fn set(&mut self, target: TokenId, verdict: Option<Verdict>) {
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

impl PartialEq for SightFlags {
    fn eq(&self, other: &Self) -> bool {
        if self.with_images == other.with_images {
            self.words == other.words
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
