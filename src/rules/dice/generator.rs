//! The generator of seeded dice: Blackman and Vigna's xoshiro256++.
//!
//! `rand` has it too, and a test compares the two. Its state is private there, so it cannot be
//! stepped with no branch, which halves the time of a montage.

use std::{array, hint::select_unpredictable};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Generator {
    #[serde(rename = "s")]
    state: [u64; 4],
}

impl Generator {
    /// The seed is spread over the state by SplitMix64.
    pub(super) fn new(seed: u64) -> Self {
        let mix = |word: u64, shift: u32, factor: u64| (word ^ word >> shift).wrapping_mul(factor);
        let word = |number: usize| {
            let word = seed.wrapping_add(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(number as u64 + 1));
            mix(mix(mix(word, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
        };
        Self { state: array::from_fn(word) }
    }

    /// The next number. Unless it `is_taken`, it will be the next again.
    #[inline(always)]
    pub(super) fn next_if(&mut self, is_taken: bool) -> u64 {
        let [a, b, c, d] = self.state;
        let step = |after, before| select_unpredictable(is_taken, after, before);
        self.state = [
            step(a ^ b ^ d, a),
            step(a ^ b ^ c, b),
            step(a ^ c ^ b << 17, c),
            step((b ^ d).rotate_left(45), d),
        ];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// Whether the state is all zeros, which it never leaves and never reaches itself.
    pub(super) fn is_stuck(&self) -> bool {
        self.state == [0; 4]
    }
}
