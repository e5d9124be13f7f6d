//! Pages of 64 by 64 hexes with a bit for each hex, on which sight works a word at a time, and the
//! boxes that they cover.

use std::array;
use std::iter::successors;
use std::sync::Arc;

use hexx::Hex;

use super::{Cell, Grid};

pub(super) const SIDE: i32 = 64;

/// A page's place among the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PageId(pub(super) i32, pub(super) i32);

impl PageId {
    #[inline]
    pub(crate) fn of(hex: Hex) -> Self {
        Self(hex.x >> SIDE.ilog2(), hex.y >> SIDE.ilog2())
    }

    #[inline]
    pub(super) fn corner(self) -> Hex {
        Hex::new(self.0 * SIDE, self.1 * SIDE)
    }

    /// The pages that have a neighbour of one of its hexes.
    pub(crate) fn neighbours(self) -> [Self; 6] {
        Hex::NEIGHBORS_COORDS.map(|step| Self(self.0 + step.x, self.1 + step.y))
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds { min: self.corner(), max: self.corner() + Hex::splat(SIDE - 1) }
    }
}

/// Some of the hexes of one page: a word for each `y`, and in it a bit for each `x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page(pub(super) [u64; SIDE as usize]);

impl Default for Page {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Page {
    pub(crate) const EMPTY: Self = Self([0; SIDE as usize]);
    pub(crate) const FULL: Self = Self([u64::MAX; SIDE as usize]);

    pub(crate) const AREA: usize = (SIDE * SIDE) as usize;

    /// A hex's number on its page, row by row.
    pub(crate) fn slot(hex: Hex) -> usize {
        ((hex.y & (SIDE - 1)) * SIDE + (hex.x & (SIDE - 1))) as usize
    }

    /// The hexes of a page that are within `radius` of `centre`.
    pub(crate) fn disc(id: PageId, centre: Hex, radius: u32) -> Self {
        let [x, y] = [(centre.x, id.corner().x), (centre.y, id.corner().y)]
            .map(|(centre, corner)| i64::from(centre) - i64::from(corner));
        let radius = i64::from(radius);
        let from = |first: i64| u64::MAX.unbounded_shl(first.clamp(0, SIDE.into()) as u32);
        let mut disc = Self::EMPTY;
        for row in (y - radius).max(0)..(y + radius + 1).min(SIDE.into()) {
            let down = row - y;
            disc.0[row as usize] =
                from(x - radius - down.min(0)) & !from(x + radius - down.max(0) + 1);
        }
        disc
    }

    /// The hex must lie on this page.
    #[inline]
    pub(crate) fn has(&self, hex: Hex) -> bool {
        self.0[(hex.y & (SIDE - 1)) as usize] >> (hex.x & (SIDE - 1)) & 1 == 1
    }

    #[inline]
    pub(crate) fn add(&mut self, hex: Hex) {
        self.0[(hex.y & (SIDE - 1)) as usize] |= 1 << (hex.x & (SIDE - 1));
    }

    #[inline]
    fn merged(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|row| merge(self.0[row], other.0[row])))
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        self.merged(other, |a, b| a & b)
    }

    pub(crate) fn or(&self, other: &Self) -> Self {
        self.merged(other, |a, b| a | b)
    }

    pub(crate) fn xor(&self, other: &Self) -> Self {
        self.merged(other, |a, b| a ^ b)
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.merged(other, |a, b| a & !b)
    }

    /// The hexes of the page that have one of these for a neighbour.
    pub(crate) fn beside(&self) -> Self {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Self(array::from_fn(|y| {
            let (above, below) = (row(y.wrapping_sub(1)), row(y + 1));
            row(y) << 1 | row(y) >> 1 | above | above >> 1 | below | below << 1
        }))
    }

    /// Those of its hexes that have a neighbour on another page.
    pub(crate) fn rim(&self) -> Self {
        let is_inner = |y: usize| y != 0 && y + 1 != self.0.len();
        Self(array::from_fn(|y| {
            self.0[y] & if is_inner(y) { 1 | 1 << (SIDE - 1) } else { u64::MAX }
        }))
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, theirs)| *own |= theirs);
    }

    // These fold where they could stop early, because the fold is vectorised.

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (a, b)| any | a & b) != 0
    }

    /// Like [`Self::meets`] where all of `other` lies in a box. It reads only the box's rows.
    pub(crate) fn meets_in(&self, other: &Self, area: Bounds) -> bool {
        let rows = (area.min.y & (SIDE - 1)) as usize..=(area.max.y & (SIDE - 1)) as usize;
        self.0[rows.clone()].iter().zip(&other.0[rows]).fold(0, |any, (a, b)| any | a & b) != 0
    }

    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (a, b)| any | a & !b) == 0
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(crate) fn hexes(&self, id: PageId) -> impl Iterator<Item = Hex> + '_ {
        let row = move |(y, bits): (i32, &u64)| {
            ones(*bits).map(move |x| id.corner() + Hex::new(x as i32, y))
        };
        (0..).zip(&self.0).flat_map(row)
    }

    pub(crate) fn bounds(&self, id: PageId) -> Option<Bounds> {
        let columns = self.0.iter().fold(0, |any, row| any | row);
        let top = self.0.iter().position(|row| *row != 0)?;
        let bottom = self.0.iter().rposition(|row| *row != 0)?;
        Some(Bounds {
            min: id.corner() + Hex::new(columns.trailing_zeros() as i32, top as i32),
            max: id.corner() + Hex::new(columns.ilog2() as i32, bottom as i32),
        })
    }
}

/// The hexes on either page. Where one holds the other it is shared, and not copied.
pub(super) fn union(a: &Arc<Page>, b: &Arc<Page>) -> Arc<Page> {
    if Arc::ptr_eq(a, b) || b.is_within(a) {
        a.clone()
    } else if a.is_within(b) {
        b.clone()
    } else {
        Arc::new(a.or(b))
    }
}

/// The numbers of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = u32> + Clone {
    let any = |word: u64| (word != 0).then_some(word);
    successors(any(word), move |word| any(word & (word - 1))).map(u64::trailing_zeros)
}

/// Numbers the pages that a box touches, column by column.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PageIndex {
    /// Of whole pages.
    bounds: Bounds,
    /// The words in a column of pages.
    pub(super) column: usize,
}

impl PageIndex {
    pub(crate) fn of(bounds: Bounds) -> Self {
        if bounds.is_empty() {
            return Self::default();
        }
        let bounds = PageId::of(bounds.min).bounds().with(PageId::of(bounds.max).bounds());
        Self { bounds, column: (bounds.max.y - bounds.min.y + 1) as usize }
    }

    /// In the order of their numbers.
    pub(crate) fn pages(self) -> impl Iterator<Item = PageId> + Clone {
        self.bounds.pages()
    }

    /// The number of a hex's page.
    #[inline]
    pub(crate) fn page_of(self, hex: Hex) -> Option<usize> {
        self.bounds.contains(hex).then(|| self.word_of(hex) / SIDE as usize)
    }

    #[inline]
    pub(crate) fn number(self, id: PageId) -> Option<usize> {
        self.page_of(id.corner())
    }

    /// The word that holds a hex of the box, counting through all pages.
    #[inline(always)]
    pub(super) fn word_of(self, hex: Hex) -> usize {
        let [x, y] = (hex - self.bounds.min).to_array().map(|it| it as u32 as usize);
        x / SIDE as usize * self.column + y
    }
}

impl Grid {
    /// The least box that holds the map.
    pub(crate) fn bounds(self) -> Bounds {
        let (right, bottom) = (i32::from(self.width) - 1, i32::from(self.height) - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(Cell::from);
        let hexes = corners.into_iter().filter_map(|cell| self.hex(cell));
        hexes.map(|hex| Bounds::around(hex, 0)).fold(Bounds::NOWHERE, Bounds::with)
    }
}

/// The hexes whose `x` and `y` both lie between those of two corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(super) min: Hex,
    pub(super) max: Hex,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::NOWHERE
    }
}

impl Bounds {
    pub(crate) const NOWHERE: Self = Self { min: Hex::splat(i32::MAX), max: Hex::splat(i32::MIN) };
    pub(crate) const EVERYWHERE: Self = Self { min: Self::NOWHERE.max, max: Self::NOWHERE.min };

    pub(crate) fn around(centre: Hex, radius: u32) -> Self {
        let Hex { x, y } = centre;
        Self {
            min: Hex::new(x.saturating_sub_unsigned(radius), y.saturating_sub_unsigned(radius)),
            max: Hex::new(x.saturating_add_unsigned(radius), y.saturating_add_unsigned(radius)),
        }
    }

    /// The least box that holds both.
    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !self.within(other).is_empty()
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        (self.min.x > self.max.x) | (self.min.y > self.max.y)
    }

    #[inline]
    pub(crate) fn contains(self, hex: Hex) -> bool {
        self.meets(Self { min: hex, max: hex })
    }

    /// The pages that it touches, in order.
    pub(crate) fn pages(self) -> impl Iterator<Item = PageId> + Clone {
        let (first, last) = (PageId::of(self.min), PageId::of(self.max));
        (first.0..last.0 + 1).flat_map(move |x| (first.1..last.1 + 1).map(move |y| PageId(x, y)))
    }
}
