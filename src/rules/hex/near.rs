//! The view close by, from tables of the shadow that each hex casts.
//!
//! Near the origin, beams split and end at every step. Laying each wall's ready-made shadow over
//! the others is quicker, as it takes no decisions. What is left open is then followed as beams.

use std::array;
use std::sync::LazyLock;

use itertools::Itertools;

use super::ones;
use super::scan::{Beam, Slope, Wedge, slope};

/// The rings that the tables cover: the most for which a wedge fits in eight words.
pub(super) const NEAR: i32 = 30;
const ROWS: usize = NEAR as usize + 1;

/// The rows from an origin's own outwards, below it or above. Each starts at ring [`NEAR`] in the west.
pub(super) type Rows = [u64; ROWS];

/// A bit for each hex of a wedge, row after row.
type Triangle = [u64; 8];

/// What one wall, or several, do to two words of a [`Triangle`].
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Shade {
    /// The hexes whose line is cut when it is nudged to the low side.
    lower: [u64; 2],
    /// And to the high side. A hex is out of view when both are.
    higher: [u64; 2],
    /// The hexes whose whole shadow is in this one, so that a wall there adds nothing.
    moot: [u64; 2],
}

/// A bit for each gap between two of a table's `edges`.
type Gaps = [u64; 6];

struct ShadowTable {
    shades: Box<[[Shade; 4]; 512]>,
    shaded_gaps: Box<[Gaps; 512]>,
    /// Every slope at which a shadow starts or ends, in order.
    edges: Vec<Slope>,
}

static TABLES: LazyLock<[ShadowTable; 3]> = LazyLock::new(|| Wedge::ALL.map(ShadowTable::of));

/// A wedge's part of one row.
#[derive(Clone, Copy)]
struct RowRun {
    row: usize,
    length: usize,
    /// Its first bit among the [`Rows`], and in a [`Triangle`].
    first: usize,
    start: usize,
}

impl Wedge {
    #[inline(always)]
    fn run(self, row: usize) -> RowRun {
        let growing = row * (row + 1) / 2;
        let shrinking = row * (ROWS + 1) - growing;
        match self {
            Self::West => RowRun { row, length: ROWS - row, first: 0, start: shrinking },
            Self::Middle => RowRun { row, length: row + 1, first: ROWS - 1 - row, start: growing },
            Self::East => RowRun { row, length: ROWS - row, first: ROWS - 1, start: shrinking },
        }
    }

    #[inline(always)]
    fn for_each_run(self, mut visit: impl FnMut(RowRun)) {
        // Written out, so that every shift is by a constant. A loop takes twice as long in all.
        macro_rules! rows {
            ($($row:literal)*) => { $(visit(self.run($row));)* };
        }
        rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30);
    }
}

/// The walls of a wedge that hide anything.
pub(super) struct Obstacles {
    table: &'static ShadowTable,
    walls: Triangle,
}

/// Adds to `in_view` the hexes of one wedge that `walls` do not hide.
#[inline(always)]
pub(super) fn look(wedge: Wedge, walls: &Rows, in_view: &mut Rows) -> Obstacles {
    let mut obstacles = Obstacles { table: &TABLES[wedge as usize], walls: Triangle::default() };
    wedge.for_each_run(
        #[inline(always)]
        |RowRun { row, length, first, start }| {
            let run = walls[row] >> first & ((1 << length) - 1);
            obstacles.walls[start / 64] |= run << (start % 64);
            if start % 64 + length > 64 {
                obstacles.walls[start / 64 + 1] |= run >> (64 - start % 64);
            }
        },
    );
    let hidden = obstacles.cast();
    wedge.for_each_run(
        #[inline(always)]
        |RowRun { row, length, first, start }| {
            let mut run = hidden[start / 64] >> (start % 64);
            if start % 64 + length > 64 {
                run |= hidden[start / 64 + 1] << (64 - start % 64);
            }
            in_view[row] |= (!run & ((1 << length) - 1)) << first;
        },
    );
    obstacles
}

impl Obstacles {
    /// The hexes that the walls hide. Walls that are moot are dropped on the way.
    #[inline(never)]
    fn cast(&mut self) -> Triangle {
        let mut all = [Shade::default(); 4];
        self.cast_pair::<0>(&mut all);
        self.cast_pair::<1>(&mut all);
        self.cast_pair::<2>(&mut all);
        self.cast_pair::<3>(&mut all);
        array::from_fn(|word| all[word / 2].lower[word % 2] & all[word / 2].higher[word % 2])
    }

    /// Shadows fall on later rows and on the wall's own, which may start in the pair before.
    #[inline(always)]
    fn cast_pair<const PAIR: usize>(&mut self, all: &mut [Shade; 4]) {
        for word in 2 * PAIR..2 * PAIR + 2 {
            self.walls[word] &= !all[PAIR].moot[word % 2];
            let mut walls = self.walls[word];
            while walls != 0 {
                let shade = &self.table.shades[word * 64 + walls.trailing_zeros() as usize];
                (PAIR.saturating_sub(1)..4).for_each(|pair| all[pair].add(&shade[pair]));
                walls &= walls - 1;
            }
        }
    }

    /// The directions that no wall shades.
    #[inline(never)]
    pub(super) fn beams(&self) -> impl Iterator<Item = Beam> + use<> {
        let (edges, mut shaded) = (&self.table.edges, Gaps::default());
        for (gaps, walls) in self.table.shaded_gaps.as_chunks::<64>().0.iter().zip(self.walls) {
            for gaps in ones(walls).map(|wall| &gaps[wall as usize]) {
                shaded = array::from_fn(|word| shaded[word] | gaps[word]);
            }
        }
        let seek = move |from: usize, flip: u64| {
            (from / 64..shaded.len()).find_map(|word| {
                let gaps = (shaded[word] ^ flip) & u64::MAX << from.saturating_sub(word * 64);
                (gaps != 0).then(|| word * 64 + gaps.trailing_zeros() as usize)
            })
        };
        let (mut end, last) = (0, edges.len() - 1);
        std::iter::from_fn(move || {
            let first = seek(end, u64::MAX).filter(|first| *first < last)?;
            end = seek(first, 0).unwrap_or(last);
            Some(Beam { low: edges[first], high: edges[end] })
        })
    }
}

impl Shade {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        let or = |a: [u64; 2], b: [u64; 2]| [a[0] | b[0], a[1] | b[1]];
        self.lower = or(self.lower, other.lower);
        self.higher = or(self.higher, other.higher);
        self.moot = or(self.moot, other.moot);
    }
}

/// A hex of a wedge, as a table is built from it.
struct Slot {
    bit: usize,
    ring: i32,
    centre: Slope,
    shadow: Beam,
}

impl Slot {
    /// None for the origin.
    fn of(wedge: Wedge, run: RowRun, offset: usize) -> Option<Self> {
        let (row, bit, offset) = (run.row as i32, run.start + offset, offset as i32);
        let (ring, place) = match wedge {
            Wedge::West => (NEAR - offset, NEAR - offset),
            Wedge::Middle => (row, offset),
            Wedge::East => (row + offset, row + offset),
        };
        let centre = if row == 0 { Slope::MAX - 1 } else { slope(place, row) };
        (ring > 0).then(|| Self { bit, ring, centre, shadow: wedge.shadow(row, place) })
    }
}

impl ShadowTable {
    fn of(wedge: Wedge) -> Self {
        let runs = (0..ROWS).map(|row| wedge.run(row));
        let slots =
            runs.flat_map(|run| (0..run.length).flat_map(move |at| Slot::of(wedge, run, at)));
        let mut slots: Vec<Slot> = slots.collect();
        slots.sort_by_key(|slot| slot.centre);
        let shadows = slots.iter().map(|slot| slot.shadow.within(wedge.whole()));
        let edges = shadows.flat_map(|it| [it.low, it.high]).sorted_unstable().dedup();
        let edges: Vec<Slope> = edges.collect();

        let mut shades = Box::new([[Shade::default(); 4]; 512]);
        let mut shaded_gaps = Box::new([Gaps::default(); 512]);
        for wall in &slots {
            let Beam { low, high } = wall.shadow;
            let behind = slots[slots.partition_point(|slot| slot.centre < low)..].iter();
            let behind = behind.take_while(|hex| hex.centre <= high);
            for hex in behind.filter(|hex| hex.ring > wall.ring) {
                let (shade, word) = (&mut shades[wall.bit][hex.bit / 128], hex.bit / 64 % 2);
                let bit = |is_set: bool| u64::from(is_set) << (hex.bit % 64);
                let shadow = hex.shadow.within(wedge.whole());
                shade.lower[word] |= bit(hex.centre > low);
                shade.higher[word] |= bit(hex.centre < high);
                shade.moot[word] |= bit(low <= shadow.low && shadow.high <= high);
            }
            let [first, end] = [low, high].map(|slope| edges.partition_point(|edge| *edge < slope));
            for gap in first..end.min(edges.len() - 1) {
                shaded_gaps[wall.bit][gap / 64] |= 1 << (gap % 64);
            }
        }
        Self { shades, shaded_gaps, edges }
    }
}
