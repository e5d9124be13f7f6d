//! Where each page of a map, and each word of a page, lies in a flat array.

use hexx::Hex;

use super::{Bounds, Cell, Grid, PageId, page::SIDE};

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
