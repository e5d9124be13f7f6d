//! Where faces come from: a seed, a host's generator or a script.

use std::collections::BTreeMap;
use std::hint::cold_path;

use rand::Rng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::generator::Generator;
use super::{DiceError, Die};

/// Anything that can throw a die.
pub trait FaceSource {
    /// The next face of `die`, from 1 to its number of sides.
    ///
    /// Rolls and expressions clamp any other answer to that range.
    fn face(&mut self, die: Die) -> u32;

    /// Throws the die only if it `is_due`. A generator can do that with no branch, which is much
    /// quicker where the last die decides it.
    #[inline]
    fn face_if(&mut self, is_due: bool, die: Die) -> Option<u32> {
        is_due.then(|| self.face(die))
    }
}

impl<S: FaceSource + ?Sized> FaceSource for &mut S {
    #[inline]
    fn face(&mut self, die: Die) -> u32 {
        (**self).face(die)
    }

    #[inline]
    fn face_if(&mut self, is_due: bool, die: Die) -> Option<u32> {
        (**self).face_if(is_due, die)
    }
}

/// Fair dice that give the same faces for the same seed, on every platform and in every release.
///
/// The generator is xoshiro256++. A saved source goes on exactly where it left off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seeded(Generator);

impl Seeded {
    /// The dice of this seed.
    pub fn new(seed: u64) -> Self {
        Self(Generator::new(seed))
    }

    /// One of many independent streams of a seed, so that rolling for one purpose or owner never
    /// changes what another will roll.
    pub fn stream(seed: u64, purpose: &str, owner: u64) -> Self {
        // The fixed-width parts come first, so no two keys share their bytes.
        let key = [&seed.to_le_bytes(), &owner.to_le_bytes(), purpose.as_bytes()].concat();
        Self::new(xxh3_64(&key))
    }

    /// Whether it would give one face for ever, as only an edited save can make it.
    pub(crate) fn is_stuck(&self) -> bool {
        self.0.is_stuck()
    }
}

impl FaceSource for Seeded {
    #[inline(always)]
    fn face(&mut self, die: Die) -> u32 {
        fair_face(die, || self.0.next_if(true))
    }

    #[inline(always)]
    fn face_if(&mut self, is_due: bool, die: Die) -> Option<u32> {
        is_due.then_some(fair_face(die, || self.0.next_if(is_due)))
    }
}

/// Throws dice with the caller's own [`rand`] generator, owned or borrowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromRng<R>(pub R);

impl<R: Rng> FaceSource for FromRng<R> {
    #[inline]
    fn face(&mut self, die: Die) -> u32 {
        fair_face(die, || self.0.next_u64())
    }
}

/// A sound generator needs a redraw less than once in 2³² throws, so this bound costs no fairness.
/// It keeps a stuck generator, such as an all-zero state in an edited save, from hanging the game.
const MAX_REDRAWS: u32 = 8;

/// Lemire's multiply-and-reject mapping. It is ours because `rand` may change its own between
/// versions, which would change every saved game.
#[inline(always)]
fn fair_face(die: Die, mut draw: impl FnMut() -> u64) -> u32 {
    let sides = u64::from(die.sides());
    let mut scaled = u128::from(draw()) * u128::from(sides);
    // This is hardly ever true, and spares the division.
    if (scaled as u64) < sides {
        cold_path();
        let (unfair, mut redraws) = (sides.wrapping_neg() % sides, 0..MAX_REDRAWS);
        while (scaled as u64) < unfair && redraws.next().is_some() {
            scaled = u128::from(draw()) * u128::from(sides);
        }
    }
    (scaled >> 64) as u32 + 1
}

/// Shows the given faces first. The dice under them are thrown all the same, so no later roll shifts.
pub(crate) struct Overlaid<S>(pub(crate) std::vec::IntoIter<u32>, pub(crate) S);

impl<S: FaceSource> FaceSource for Overlaid<S> {
    fn face(&mut self, die: Die) -> u32 {
        let thrown = self.1.face(die);
        self.0.next().unwrap_or(thrown)
    }
}

/// A list of faces for each die, looping for ever. A die with no script is thrown by the fallback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scripted {
    scripts: BTreeMap<Die, Script>,
    fallback: Seeded,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Script {
    /// Never empty once it is in use.
    faces: Vec<u32>,
    next: usize,
}

impl Scripted {
    /// Dice with no scripts yet.
    pub fn new(fallback: Seeded) -> Self {
        Self { scripts: BTreeMap::new(), fallback }
    }

    /// Adds faces to the end of a die's script. There must be some, and the die must have them all.
    pub fn with(
        mut self,
        die: Die,
        faces: impl IntoIterator<Item = u32>,
    ) -> Result<Self, DiceError> {
        let faces: Vec<u32> = faces.into_iter().collect();
        if faces.is_empty() {
            return Err(DiceError::EmptyScript(die));
        }
        if let Some(&face) = faces.iter().find(|&&face| !die.has_face(face)) {
            return Err(DiceError::NoSuchFace { die, face });
        }
        self.scripts.entry(die).or_default().faces.extend(faces);
        Ok(self)
    }
}

impl FaceSource for Scripted {
    fn face(&mut self, die: Die) -> u32 {
        let Some(script) = self.scripts.get_mut(&die) else {
            return self.fallback.face(die);
        };
        let face = script.faces[script.next];
        script.next = (script.next + 1) % script.faces.len();
        face
    }
}
