//! A box of hexes in axial coordinates, for ruling things out cheaply.

use hexx::Hex;

use super::PageId;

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
