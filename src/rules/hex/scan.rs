//! Field of view, as a ring-by-ring shadow scan in integers.

use hexx::Hex;

use super::sextant;

/// A direction inside a sextant, as a fraction from 0 to 1.
#[derive(Clone, Copy)]
struct Slope {
    over: u32,
    under: u32,
}

impl Slope {
    fn is_below(self, other: Self) -> bool {
        self.over * other.under < other.over * self.under
    }
}

/// The directions between two slopes, not yet in any shadow.
#[derive(Clone, Copy)]
struct Beam {
    low: Slope,
    high: Slope,
}

/// Keeps the products of slopes within `u32`.
const FURTHEST_RING: u32 = 20_000;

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
    let (mut beams, mut passed) = (Vec::with_capacity(16), Vec::with_capacity(16));
    for (outward, along) in (0..6).map(sextant) {
        beams.clear();
        beams.push(Beam { low: Slope { over: 0, under: 1 }, high: Slope { over: 1, under: 1 } });
        for ring in 1..=radius.min(FURTHEST_RING) {
            let corner = origin + outward * ring as i32;
            let hex_at = |place: u32| corner + along * place as i32;
            for beam in &beams {
                beam.lit_centres(ring).for_each(|place| visit(hex_at(place)));
                beam.pass(ring, |place| blocks(hex_at(place)), &mut passed);
            }
            std::mem::swap(&mut beams, &mut passed);
            passed.clear();
            furthest = furthest.max(ring);
            if beams.is_empty() {
                break;
            }
        }
    }
    furthest
}

impl Beam {
    /// The hexes of a ring whose centres are in the beam. Hex `ring` is the next sextant's.
    #[inline]
    fn lit_centres(self, ring: u32) -> std::ops::Range<u32> {
        let first = (self.low.over * ring).div_ceil(self.low.under);
        let last = self.high.over * ring / self.high.under;
        first..(last + 1).min(ring)
    }

    /// Collects what is left of the beam behind a ring, whose hex `i` shades `(2i ± 1) / 2r`.
    #[inline]
    fn pass(self, ring: u32, blocks: impl Fn(u32) -> bool, passed: &mut Vec<Self>) {
        let Self { mut low, high } = self;
        let first = (2 * low.over * ring + low.under) / (2 * low.under);
        let last = (2 * high.over * ring + high.under - 1) / (2 * high.under);
        for place in first..last + 1 {
            if blocks(place) {
                let edge = Slope { over: (2 * place).saturating_sub(1), under: 2 * ring };
                if low.is_below(edge) {
                    passed.push(Self { low, high: edge });
                }
                low = Slope { over: 2 * place + 1, under: 2 * ring };
            }
        }
        if low.is_below(high) {
            passed.push(Self { low, high });
        }
    }
}
