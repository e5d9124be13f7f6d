//! Field of view, as a shadow scan in integers.

use std::ops::Range;

use hexx::Hex;

use super::sextant;

/// A direction inside a sextant, from 0 to [`WHOLE`].
///
/// Every slope is a fraction `k / 2r` rounded down by less than `k`. Up to [`FURTHEST_RING`] that is
/// less than [`SLACK`], and different fractions are more than twice as far apart, so the scan is
/// exact with no division in its loops.
type Slope = u64;

const BITS: u32 = 48;
const WHOLE: Slope = 1 << BITS;
const FURTHEST_RING: u32 = 20_000;
const SLACK: Slope = 2 * FURTHEST_RING as Slope + 2;

/// The directions between two slopes, not yet in any shadow.
#[derive(Clone, Copy)]
struct Beam {
    low: Slope,
    high: Slope,
}

/// Calls `visit` once for each hex within `radius` (20,000 at most) to which
/// [`line_is_clear`](super::line_is_clear), the origin and blocking hexes included.
///
/// Returns the furthest ring that was looked at: nothing beyond it can change the result.
///
/// ```
/// use hexwatch::rules::hex::{Hex, field_of_view};
///
/// let mut in_view = Vec::new();
/// field_of_view(Hex::ZERO, 2, |hex| hex == Hex::new(1, 0), |hex| in_view.push(hex));
/// assert!(in_view.contains(&Hex::new(1, 0)) && !in_view.contains(&Hex::new(2, 0)));
/// ```
pub fn field_of_view(
    origin: Hex,
    radius: u32,
    blocks: impl Fn(Hex) -> bool,
    mut visit: impl FnMut(Hex),
) -> u32 {
    visit(origin);
    let mut furthest = 0;
    let radius = radius.min(FURTHEST_RING);
    // Each beam is followed outwards until it ends; those that split off it wait here.
    let mut waiting = Vec::with_capacity(32);
    for (outward, along) in (0..6).map(sextant) {
        waiting.push((Beam { low: 0, high: WHOLE }, 1));
        while let Some((mut beam, first_ring)) = waiting.pop() {
            for ring in first_ring..radius + 1 {
                let corner = origin + outward * ring as i32;
                let hex_at = |place: u32| corner + along * place as i32;
                let (lit, touched) = beam.crosses(ring);
                lit.for_each(|place| visit(hex_at(place)));
                for place in touched {
                    if blocks(hex_at(place)) {
                        // Hex `i` of ring `r` shades the slopes `(2i ± 1) / 2r`.
                        let half_hex = WHOLE / Slope::from(2 * ring);
                        let centre = Slope::from(2 * place) * half_hex;
                        let before = Beam { high: centre.saturating_sub(half_hex), ..beam };
                        if before.is_open() {
                            waiting.push((before, ring + 1));
                        }
                        beam.low = centre + half_hex;
                    }
                }
                furthest = furthest.max(ring);
                if !beam.is_open() {
                    break;
                }
            }
        }
    }
    furthest
}

impl Beam {
    fn is_open(self) -> bool {
        self.low + SLACK < self.high
    }

    /// Of a ring: the hexes whose centres are in the beam, and those that touch it. Hex `ring` is
    /// the next sextant's, but can cast a shadow in this one.
    #[inline]
    fn crosses(self, ring: u32) -> (Range<u32>, Range<u32>) {
        let [low, high, slack] = [self.low, self.high, SLACK].map(|it| it * Slope::from(ring));
        let place = |scaled: Slope| (scaled >> BITS) as u32;
        let lit = place(low + WHOLE - 1)..(place(high + slack) + 1).min(ring);
        (lit, place(low + WHOLE / 2 + slack)..place(high + WHOLE / 2 - 1) + 1)
    }
}
