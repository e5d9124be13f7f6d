//! The geometry of shadows: wedges around an origin, and beams of directions inside them.

/// A direction inside a wedge: places along a row for each row outwards, in units of [`ONE`].
///
/// Every slope is a fraction rounded down. Up to [`FURTHEST`], different fractions stay different,
/// and a slope times a row is out by less than [`SLACK`], so the arithmetic is exact.
pub(super) type Slope = i64;

const BITS: u32 = 32;
pub(super) const ONE: Slope = 1 << BITS;
const SLACK: Slope = 1 << 15;
pub(super) const FURTHEST: u32 = 20_000;

/// The directions between two slopes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub(super) low: Slope,
    pub(super) high: Slope,
}

/// One of the three wedges below an origin, or its mirror image above.
///
/// In the middle one, rows are rings, and the places of row `r` run from 0 in the west to `r`. On a
/// flank a hex's place is its ring, so places run from `r` outwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wedge {
    West,
    Middle,
    East,
}

impl Wedge {
    pub(super) const ALL: [Self; 3] = [Self::West, Self::Middle, Self::East];

    /// All its directions.
    pub(super) fn whole(self) -> Beam {
        match self {
            Self::Middle => Beam { low: 0, high: ONE },
            _ => Beam { low: ONE, high: 2 * Slope::from(FURTHEST) * ONE },
        }
    }

    /// A hex shades the directions that pass within half a hex of its centre, along its ring.
    #[inline(always)]
    pub(super) fn shadow(self, row: i32, place: i32) -> Beam {
        let (row, place) = (2 * row, 2 * place);
        match self {
            Self::Middle => Beam { low: slope(place - 1, row), high: slope(place + 1, row) },
            _ if row == 0 => Beam { low: slope(place, 1), high: Slope::MAX },
            _ => Beam { low: slope(place, row + 1), high: slope(place, row - 1) },
        }
    }

    /// Where a beam crosses a row.
    #[inline(always)]
    pub(super) fn crossing(self, Beam { low, high }: Beam, row: i32) -> Crossing {
        let [before, after] = if self == Self::Middle { [ONE / 2; 2] } else { [low / 2, high / 2] };
        let [from, to] = [low, high].map(|slope| slope * Slope::from(row));
        Crossing {
            touched: [from - before + SLACK + ONE, to + after - 1],
            centres: [from + ONE - 1, to + SLACK],
            drift: [low, high],
        }
    }
}

/// Two runs of a row, each as its first and its last place once rounded down by [`whole`].
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The hexes whose shadow would fall in the beam.
    pub(super) touched: [Slope; 2],
    /// The hexes whose centre is in the beam, or on its edge.
    pub(super) centres: [Slope; 2],
    /// How far the ends move from one row to the next.
    pub(super) drift: [Slope; 2],
}

impl Crossing {
    /// In place of places, the `x` of the hexes, where place 0 is at `x` and moves by `step` a row.
    #[inline(always)]
    pub(super) fn on_map(self, x: i32, step: i32, is_eastward: bool) -> Self {
        let [x, step] = [x, step].map(|it| Slope::from(it) * ONE);
        let lay = |[first, last]: [Slope; 2], zero: Slope, rounding: Slope| match is_eastward {
            true => [zero + first, zero + last],
            false => [zero + rounding - last, zero + rounding - first],
        };
        Self {
            touched: lay(self.touched, x, ONE - 1),
            centres: lay(self.centres, x, ONE - 1),
            drift: lay(self.drift, step, 0),
        }
    }
}

impl Beam {
    #[inline(always)]
    pub(super) fn is_open(self) -> bool {
        self.low < self.high
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

#[inline(always)]
pub(super) fn slope(places: i32, rows: i32) -> Slope {
    Slope::from(places) * ONE / Slope::from(rows)
}

#[inline(always)]
pub(super) fn whole(places: Slope) -> i32 {
    (places >> BITS) as i32
}
