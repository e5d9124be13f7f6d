//! A set of hexes, as the pages that hold any.

use std::sync::Arc;

use hexx::Hex;

use super::page::union;
use super::{Bounds, Page, PageId};

/// A set of hexes, with a bit for each. Clones share their pages of bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HexSet(
    /// In order, and none is empty.
    Vec<(PageId, Arc<Page>)>,
);

impl HexSet {
    pub(crate) const NONE: Self = Self(Vec::new());

    /// Adds a hex.
    pub fn insert(&mut self, hex: Hex) {
        let id = PageId::of(hex);
        let at = self.find(id).unwrap_or_else(|at| {
            self.0.insert(at, (id, Arc::default()));
            at
        });
        if !self.0[at].1.has(hex) {
            Arc::make_mut(&mut self.0[at].1).add(hex);
        }
    }

    /// Whether it holds a hex.
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        self.page(PageId::of(hex)).is_some_and(|page| page.has(hex))
    }

    /// How many hexes it holds.
    pub fn len(&self) -> usize {
        self.0.iter().map(|(_, page)| page.count()).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The hexes, in an order that is not promised.
    pub fn iter(&self) -> impl Iterator<Item = Hex> + '_ {
        self.0.iter().flat_map(|(id, page)| page.hexes(*id))
    }

    pub(crate) fn with_room(pages: usize) -> Self {
        Self(Vec::with_capacity(pages))
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        other.pages().for_each(|(id, page)| self.add_page(id, page.clone()));
    }

    pub(crate) fn add_page(&mut self, id: PageId, page: Arc<Page>) {
        // Most sets are built in order.
        let is_last = self.0.last().is_none_or(|(last, _)| *last < id);
        match if is_last { Err(self.0.len()) } else { self.find(id) } {
            Ok(at) => self.0[at].1 = union(&self.0[at].1, &page),
            Err(_) if page.is_empty() => {}
            Err(at) => self.0.insert(at, (id, page)),
        }
    }

    /// Adds the hexes that are in one of two sets, but not in both.
    pub(crate) fn add_differences(&mut self, a: &Self, b: &Self) {
        for (id, own) in a.pages() {
            match b.page(id) {
                Some(theirs) if theirs == own => {}
                Some(theirs) => self.add_page(id, Arc::new(own.xor(theirs))),
                None => self.add_page(id, own.clone()),
            }
        }
        let others = b.pages().filter(|(id, _)| a.page(*id).is_none());
        others.for_each(|(id, page)| self.add_page(id, page.clone()));
    }

    /// Takes what `source` has on some pages in place of its own, and says whether that differed.
    pub(crate) fn copy_pages(
        &mut self,
        source: &Self,
        pages: impl Iterator<Item = PageId>,
    ) -> bool {
        let mut has_changed = false;
        for id in pages {
            match (self.find(id), source.page(id)) {
                (Ok(at), Some(page)) if self.0[at].1 == *page => continue,
                (Ok(at), Some(page)) => self.0[at].1 = page.clone(),
                (Ok(at), None) => drop(self.0.remove(at)),
                (Err(at), Some(page)) => self.0.insert(at, (id, page.clone())),
                (Err(_), None) => continue,
            }
            has_changed = true;
        }
        has_changed
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        let mut rest = Self::default();
        for (id, own) in self.pages() {
            let left = other.page(id).map_or_else(|| own.clone(), |it| Arc::new(own.without(it)));
            rest.add_page(id, left);
        }
        rest
    }

    pub(crate) fn pages(&self) -> impl ExactSizeIterator<Item = (PageId, &Arc<Page>)> + Clone {
        self.0.iter().map(|(id, page)| (*id, page))
    }

    #[inline]
    pub(crate) fn page(&self, id: PageId) -> Option<&Arc<Page>> {
        self.find(id).ok().map(|at| &self.0[at].1)
    }

    /// A few boxes that hold all its hexes between them.
    pub(crate) fn boxes(&self) -> Vec<Bounds> {
        const MAX: usize = 8;
        let boxes = self.0.iter().filter_map(|(id, page)| page.bounds(*id));
        if self.0.len() > MAX {
            Vec::from_iter(boxes.reduce(Bounds::with))
        } else {
            boxes.collect()
        }
    }

    /// Gives up its own copy of each page that another set has too.
    pub(crate) fn share_with(&mut self, other: &Self) {
        for (id, own) in &mut self.0 {
            if let Some(theirs) = other.page(*id).filter(|theirs| *theirs == own) {
                *own = theirs.clone();
            }
        }
    }

    #[inline]
    fn find(&self, id: PageId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |(id, _)| *id)
    }
}

impl FromIterator<Hex> for HexSet {
    fn from_iter<I: IntoIterator<Item = Hex>>(hexes: I) -> Self {
        let mut set = Self::default();
        hexes.into_iter().for_each(|hex| set.insert(hex));
        set
    }
}
