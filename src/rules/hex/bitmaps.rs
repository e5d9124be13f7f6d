//! A scan's canvas as two flat arrays of bits: the walls that it reads and the hexes that it lights.

use hexx::Hex;

use super::{
    PageIndex,
    beam::{Crossing, ONE, Slope, whole},
    page::SIDE,
    scan::ScanCanvas,
};

pub(super) struct Bitmaps<'a> {
    pub(super) layout: PageIndex,
    pub(super) walls: &'a [u64],
    pub(super) lit: &'a mut [u64],
}

/// The bit of a hex in its word.
#[inline(always)]
pub(super) fn bit(x: i32) -> u32 {
    (x & (SIDE - 1)) as u32
}

/// The bits from one hex to another of the same word, or none if they are the wrong way round.
#[inline(always)]
pub(super) fn between(west: i32, east: i32) -> u64 {
    u64::MAX << bit(west) & u64::MAX >> (63 - bit(east))
}

/// The bits before each bit of a word. Looking them up is quicker than shifting.
static BEFORE: [u64; 128] = {
    let (mut masks, mut bit) = ([u64::MAX; 128], 0);
    while bit < 64 {
        masks[bit] = (1 << bit) - 1;
        bit += 1;
    }
    masks
};

#[inline(always)]
fn is_in_one_word(west: i32, east: i32) -> bool {
    ((west ^ east) as u32) < SIDE as u32
}

/// For each word of a run, the `x` at which the word starts, and the run's bits in it.
fn pieces(west: i32, east: i32) -> impl DoubleEndedIterator<Item = (i32, u64)> {
    (west >> SIDE.ilog2()..(east >> SIDE.ilog2()) + 1).map(move |word| {
        let start = word * SIDE;
        (start, between(west.max(start), east.min(start + SIDE - 1)))
    })
}

impl Bitmaps<'_> {
    /// The walls in some rows of 64 hexes, from a corner east and down.
    #[inline(always)]
    pub(super) fn read<const ROWS: usize>(&self, corner: Hex) -> [u64; ROWS] {
        let (at, shift) = (self.layout.word_of(corner), bit(corner.x));
        let [west, east] = [at, at + self.layout.column].map(|at| &self.walls[at..][..ROWS]);
        std::array::from_fn(|row| west[row] >> shift | east[row] << 1 << (63 - shift))
    }

    /// Lights hexes in the same rows.
    #[inline(always)]
    pub(super) fn write<const ROWS: usize>(&mut self, corner: Hex, rows: &[u64; ROWS]) {
        let (at, shift) = (self.layout.word_of(corner), bit(corner.x));
        let (west, east) = self.lit[at..].split_at_mut(self.layout.column);
        for ((west, east), row) in west[..ROWS].iter_mut().zip(&mut east[..ROWS]).zip(rows) {
            *west |= row << shift;
            *east |= row >> 1 >> (63 - shift);
        }
    }
}

impl ScanCanvas for Bitmaps<'_> {
    #[inline(always)]
    fn first_wall(&self, y: i32, west: i32, east: i32, is_eastward: bool) -> Option<i32> {
        let first_in = |(start, bits): (i32, u64)| {
            let walls = self.walls[self.layout.word_of(Hex::new(start, y))] & bits;
            let first = || if is_eastward { walls.trailing_zeros() } else { walls.ilog2() };
            (walls != 0).then(|| start + first() as i32)
        };
        if is_in_one_word(west, east) {
            first_in((west & !(SIDE - 1), between(west, east)))
        } else if is_eastward {
            pieces(west, east).find_map(first_in)
        } else {
            pieces(west, east).rev().find_map(first_in)
        }
    }

    #[inline(always)]
    fn light(&mut self, y: i32, west: i32, east: i32) {
        let mut light = |(x, bits)| self.lit[self.layout.word_of(Hex::new(x, y))] |= bits;
        if is_in_one_word(west, east) {
            light((west, between(west, east)));
        } else {
            pieces(west, east).for_each(light);
        }
    }

    /// It goes on while the beam stays in one column of words.
    #[inline(always)]
    fn glide(&mut self, beam: Crossing, y: i32, step: i32, rows: i32) -> i32 {
        let start = Hex::new(whole(beam.touched[0]) & !(SIDE - 1), y);
        let [mut west, mut east] = beam.touched.map(|x| x - Slope::from(start.x) * ONE);
        let to_centres = [0, 1].map(|end| beam.centres[end] - beam.touched[end]);
        let run = |west: Slope, east: Slope| {
            BEFORE[whole(west) as usize % 128] ^ BEFORE[whole(east + ONE) as usize % 128]
        };
        let (mut at, lit) = (self.layout.word_of(start), &mut self.lit[..self.walls.len()]);
        for done in 0..rows {
            if (west | east) as u64 >= (Slope::from(SIDE) * ONE) as u64
                || self.walls[at] & run(west, east) != 0
            {
                return done;
            }
            lit[at] |= run(west + to_centres[0], east + to_centres[1]);
            (west, east) = (west + beam.drift[0], east + beam.drift[1]);
            at = at.wrapping_add_signed(step as isize);
        }
        rows
    }
}

/// Reads walls, and lights nothing.
pub(super) struct Unlit<'a>(pub(super) Bitmaps<'a>);

impl ScanCanvas for Unlit<'_> {
    fn first_wall(&self, y: i32, west: i32, east: i32, is_eastward: bool) -> Option<i32> {
        self.0.first_wall(y, west, east, is_eastward)
    }

    fn light(&mut self, _: i32, _: i32, _: i32) {}
}
