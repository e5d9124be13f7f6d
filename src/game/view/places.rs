//! Finds the tokens of a view by where they are.

use super::{HexBlock, TokenView};
use crate::rules::hex::Hex;

/// The hex of each token as `(y, x)`, with the token's place in the view's list. It is sorted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Places(Vec<(i32, i32, usize)>);

impl Places {
    pub(super) fn of(tokens: &[TokenView]) -> Self {
        let places = tokens.iter().enumerate().map(|(at, token)| (token.hex.y, token.hex.x, at));
        let mut places: Vec<_> = places.collect();
        places.sort_unstable();
        Self(places)
    }

    pub(super) fn shift(&mut self, at: usize, from: Hex, to: Hex) {
        if from != to
            && let Ok(old) = self.0.binary_search(&(from.y, from.x, at))
        {
            self.0.remove(old);
            let new = self.0.partition_point(|place| *place < (to.y, to.x, at));
            self.0.insert(new, (to.y, to.x, at));
        }
    }

    /// Those of one hex come together, in the order of the list.
    pub(super) fn within(&self, (low, high): HexBlock) -> impl Iterator<Item = usize> + Clone {
        let (first, last) =
            (self.0.first().map_or(1, |it| it.0), self.0.last().map_or(0, |it| it.0));
        (low.y.max(first)..=high.y.min(last)).flat_map(move |y| {
            let start = self.0.partition_point(|place| (place.0, place.1) < (y, low.x));
            let row =
                self.0[start..].iter().take_while(move |place| place.0 == y && place.1 <= high.x);
            row.map(|place| place.2)
        })
    }
}
