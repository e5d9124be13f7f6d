//! Line of sight and field of view, as a shadow scan in integers.
//!
//! Light leaves the origin in beams, which are followed row by row. In a row a beam covers one run
//! of hexes, so walls are looked for and hexes are lit a word of bits at a time.

use hexx::Hex;
use smallvec::SmallVec;

use super::Bounds;

/// What a scan reads and writes. Runs go from `west` to `east` inclusive, and may be empty.
pub(super) trait ScanCanvas {
    /// The `x` of the first wall in a run, coming from its west or its east end.
    fn first_wall(&self, y: i32, west: i32, east: i32, is_eastward: bool) -> Option<i32>;

    fn light(&mut self, y: i32, west: i32, east: i32);

    /// Lights a beam from row `y` on, for as many of `rows` rows as hold no wall and are easy to
    /// do, and says how many that was.
    fn glide(&mut self, _beam: Crossing, _y: i32, _step: i32, _rows: i32) -> i32 {
        0
    }
}

/// The rows below an origin, or those above it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Half {
    Below,
    Above,
}

impl Half {
    pub(super) const BOTH: [Self; 2] = [Self::Below, Self::Above];

    /// From place 0 of one of a wedge's rows to that of the next.
    #[inline(always)]
    fn step(self, wedge: Wedge) -> Hex {
        match (self, wedge) {
            (Self::Below, Wedge::West) => Hex::new(0, 1),
            (Self::Below, _) => Hex::new(-1, 1),
            (Self::Above, Wedge::West) => Hex::new(1, -1),
            (Self::Above, _) => Hex::new(0, -1),
        }
    }
}

/// One look around.
pub(super) struct Scan<C> {
    pub(super) canvas: C,
    /// Holds every hex that has been looked at.
    pub(super) reached: Bounds,
    origin: Hex,
    radius: i32,
    /// Nothing outside it is read or lit. It holds the origin.
    limits: Bounds,
    /// What walls in the origin's own row leave of each wedge.
    open: [Beam; 3],
    /// Each beam is followed outwards until it ends. Those that split off it wait here, with their row.
    waiting: SmallVec<[(Beam, i32); 32]>,
}

impl<C: ScanCanvas> Scan<C> {
    /// Starts by lighting the origin's own row.
    #[inline(always)]
    pub(super) fn new(mut canvas: C, origin: Hex, radius: u32, limits: Bounds) -> Self {
        let radius = radius.min(FURTHEST);
        let limits = limits.within(Bounds::around(origin, radius));
        let Hex { x, y } = origin;
        let west = canvas.first_wall(y, limits.min.x, x - 1, false);
        let east = canvas.first_wall(y, x + 1, limits.max.x, true);
        let [min, max] =
            [west.unwrap_or(limits.min.x), east.unwrap_or(limits.max.x)].map(|x| Hex::new(x, y));
        canvas.light(y, min.x, max.x);
        let past = |wedge: Wedge, wall: Option<i32>| match wall {
            Some(wall) => Beam { high: wedge.shadow(0, (wall - x).abs()).low, ..wedge.whole() },
            None => wedge.whole(),
        };
        let open = [past(Wedge::West, west), Wedge::Middle.whole(), past(Wedge::East, east)];
        let (reached, radius) = (Bounds { min, max }, radius as i32);
        Self { canvas, reached, origin, radius, limits, open, waiting: SmallVec::new() }
    }

    /// Lights what a beam shows from `ring` outwards. It must be clear of the shadows of nearer rings.
    #[inline(always)]
    pub(super) fn shine(&mut self, half: Half, wedge: Wedge, beam: Beam, ring: i32) {
        self.follow(half, wedge, beam, ring, None);
    }

    /// Whether any beam gets as far as a hex, so that a wall there could make a difference.
    pub(super) fn touches(mut self, hex: Hex) -> bool {
        let (offset, own_row) = (hex - self.origin, self.reached);
        let (half, row) = (if offset.y > 0 { Half::Below } else { Half::Above }, offset.y.abs());
        let is_touched_in = |wedge: Wedge| {
            let eastward = offset.x - half.step(wedge).x * row;
            let place = if wedge == Wedge::West { -eastward } else { eastward };
            (if wedge == Wedge::Middle { (0..=row).contains(&place) } else { place >= row })
                && self.follow(half, wedge, wedge.shadow(row, place), 1, Some(row))
        };
        if row == 0 { own_row.contains(hex) } else { Wedge::ALL.into_iter().any(is_touched_in) }
    }

    /// With a `goal` it stops, and says so, if any part of the beam gets to that row.
    #[inline(always)]
    fn follow(
        &mut self,
        half: Half,
        wedge: Wedge,
        beam: Beam,
        ring: i32,
        goal: Option<i32>,
    ) -> bool {
        let beam = beam.within(self.open[wedge as usize]);
        if !beam.is_open() {
            return false;
        }
        let (origin, step, Bounds { min, max }) = (self.origin, half.step(wedge), self.limits);
        let rows = if half == Half::Below { max.y - origin.y } else { origin.y - min.y };
        let (is_flank, is_eastward) = (wedge != Wedge::Middle, wedge != Wedge::West);
        let first_row = if is_flank { (Slope::from(ring) * ONE / beam.high) as i32 } else { ring };
        let (mut next, mut last_row, mut widest) = (Some((beam, first_row.max(1))), 0, 0);
        // A glide keeps to no radius and no goal.
        let may_glide = self.radius == FURTHEST as i32 && goal.is_none();
        self.waiting.clear();
        while let Some((mut beam, mut row)) = next {
            'beam: while row <= rows {
                if goal == Some(row) {
                    return true;
                }
                if may_glide {
                    let Hex { x, y } = origin + step * row;
                    let crossing = wedge.crossing(beam, row).on_map(x, step.x, is_eastward);
                    if (min.x..=max.x).contains(&whole(crossing.touched[0])) {
                        row += self.canvas.glide(crossing, y, step.y, rows - row);
                    }
                }
                let Hex { x, y } = origin + step * row;
                let run =
                    |from, to| if is_eastward { (x + from, x + to) } else { (x - to, x - from) };
                let least = if is_flank { 0 } else { min.x - x };
                let most = if is_eastward { max.x - x } else { x - min.x }.min(self.radius);
                let [first, last] = wedge.crossing(beam, row).touched.map(whole);
                (last_row, widest) = (last_row.max(row), widest.max(last));
                let (mut first, last) = (first.max(least), last.min(most));
                if first > last {
                    break;
                }
                // The hexes on the wedges' borders are the flanks' to light.
                let (least, most) =
                    if is_flank { (least, most) } else { (least.max(1), most.min(row - 1)) };
                loop {
                    let (west, east) = run(first, last);
                    let wall = self.canvas.first_wall(y, west, east, is_eastward);
                    let wall = wall.map(|wall| (wall - x).abs());
                    let [from, to] = wedge.crossing(beam, row).centres.map(whole);
                    let (west, east) = run(from.max(least), to.min(most).min(wall.unwrap_or(to)));
                    self.canvas.light(y, west, east);
                    let Some(wall) = wall else { break };
                    let shadow = wedge.shadow(row, wall);
                    if beam.low < shadow.low {
                        self.waiting.push((Beam { high: shadow.low, ..beam }, row + 1));
                    }
                    (beam.low, first) = (shadow.high, wall + 1);
                    if !beam.is_open() {
                        break 'beam;
                    }
                }
                row += 1;
            }
            next = self.waiting.pop();
        }
        for corner in [step * last_row, Hex::new(if is_eastward { widest } else { -widest }, 0)] {
            self.reached =
                self.reached.with(Bounds::around(origin + corner, 0).within(self.limits));
        }
        false
    }
}

/// Calls `visit` once for each hex within `radius` (20,000 at most) to which
/// [`line_is_clear`](super::line_is_clear), the origin and blocking hexes included.
///
/// This asks about one hex at a time. On a map, [`Walls`](super::Walls) is several times quicker.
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
    visit: impl FnMut(Hex),
) {
    let mut scan = Scan::new((blocks, visit), origin, radius, Bounds::EVERYWHERE);
    for half in Half::BOTH {
        Wedge::ALL.into_iter().for_each(|wedge| scan.shine(half, wedge, wedge.whole(), 1));
    }
}

impl<B: Fn(Hex) -> bool, V: FnMut(Hex)> ScanCanvas for (B, V) {
    fn first_wall(&self, y: i32, west: i32, east: i32, is_eastward: bool) -> Option<i32> {
        let mut walls = (west..east + 1).filter(|x| self.0(Hex::new(*x, y)));
        if is_eastward { walls.next() } else { walls.next_back() }
    }

    fn light(&mut self, y: i32, west: i32, east: i32) {
        (west..east + 1).for_each(|x| self.1(Hex::new(x, y)));
    }
}

/// Whether one of the two hex lines between the centres, one nudged to each side, has no
/// blocking hex strictly between its ends. The answer is the same in both directions.
pub fn line_is_clear(from: Hex, to: Hex, blocks: impl Fn(Hex) -> bool) -> bool {
    let rings = from.distance_to(to);
    let found = (0..6).map(sextant).find_map(|(outward, along)| {
        let rest = to - from - outward * rings;
        (along * rest.length() == rest && rest.length() <= rings)
            .then(|| (outward, along, rest.length()))
    });
    let Some((outward, along, offset)) = found else { return true };
    // The line crosses ring `r` at `offset * r / rings`; the nudge decides how a half rounds.
    let is_clear = |nudge: i64| {
        (1..rings).all(|ring| {
            let twice = 2 * i64::from(offset) * i64::from(ring) + i64::from(rings) - nudge;
            let place = (twice / (2 * i64::from(rings))) as i32;
            !blocks(from + outward * ring + along * place)
        })
    };
    is_clear(0) || is_clear(1)
}

/// The step out along the edge of one of the six wedges around a hex, and the step along a ring
/// inside it. Hex `i` of ring `r` is `outward * r + along * i`.
fn sextant(number: usize) -> (Hex, Hex) {
    (Hex::NEIGHBORS_COORDS[number], Hex::NEIGHBORS_COORDS[(number + 2) % 6])
}

/// A direction inside a wedge: places along a row for each row outwards, in units of [`ONE`].
///
/// Every slope is a fraction rounded down. Up to [`FURTHEST`], different fractions stay different,
/// and a slope times a row is out by less than [`SLACK`], so the arithmetic is exact.
pub(super) type Slope = i64;

const BITS: u32 = 32;
pub(super) const ONE: Slope = 1 << BITS;
const SLACK: Slope = 1 << 15;
const FURTHEST: u32 = 20_000;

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
    fn crossing(self, Beam { low, high }: Beam, row: i32) -> Crossing {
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
    fn on_map(self, x: i32, step: i32, is_eastward: bool) -> Self {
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
    fn is_open(self) -> bool {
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
