//! The hexes to which one observer has a clear line, and which of them its senses reach.
//!
//! Lines depend only on walls and zones. So they are kept, and a change of light or another token's
//! step is answered with no new scan.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Optics, Sense, Senses};
use crate::rules::{
    hex::{Bounds, Feet, Hex, HexSet, Page, PageId},
    map::ZoneSet,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sightlines {
    origin: Hex,
    /// Past walls alone, and then for each set of zones that cuts the line of one of its senses.
    by_cut: SmallVec<[(ZoneSet, HexSet); 1]>,
    /// No wall or zone outside it could change a line.
    reached: Bounds,
}

impl Sightlines {
    pub(crate) fn scan(optics: &Optics, origin: Hex, senses: &Senses) -> Self {
        let (open, reached) = optics.walls(ZoneSet::NONE).look(origin, u32::MAX);
        let mut lines = Self { origin, by_cut: [(ZoneSet::NONE, open)].into(), reached };
        for cut_by in optics.cuts(senses) {
            if lines.past(cut_by).is_none() {
                let mut cut = optics.walls(cut_by).field_of_view(origin, u32::MAX);
                cut.share_with(lines.open());
                lines.by_cut.push((cut_by, cut));
            }
        }
        lines
    }

    /// Whether they are all that these senses need here, given that the map has not changed.
    pub(crate) fn serve(&self, optics: &Optics, origin: Hex, senses: &Senses) -> bool {
        self.origin == origin
            && !self.by_cut.is_empty()
            && optics.cuts(senses).all(|cut_by| self.past(cut_by).is_some())
    }

    pub(crate) fn reached(&self) -> Bounds {
        self.reached
    }

    /// The hexes that no wall hides. From off the map there are none.
    pub(crate) fn open(&self) -> &HexSet {
        static NONE: HexSet = HexSet::NONE;
        self.by_cut.first().map_or(&NONE, |(_, hexes)| hexes)
    }

    /// The hexes that no wall hides, nor any of these zones, if those were scanned for.
    pub(super) fn past(&self, cut_by: ZoneSet) -> Option<&HexSet> {
        self.by_cut.iter().find(|(zones, _)| *zones == cut_by).map(|(_, hexes)| hexes)
    }

    /// What is left of the open lines by each set of zones.
    pub(super) fn cut(&self) -> &[(ZoneSet, HexSet)] {
        self.by_cut.get(1..).unwrap_or_default()
    }

    /// The hexes that the precise senses reach.
    pub(crate) fn in_view(&self, optics: &Optics, senses: &Senses) -> HexSet {
        let mut in_view = HexSet::with_room(self.open().pages().len());
        for sense in senses.working().filter(|sense| !sense.imprecise) {
            let around = Bounds::around(self.origin, optics.hexes_in(sense.range));
            let mut add = |id: PageId, usable: &Arc<Page>| {
                if around.meets(id.bounds())
                    && !in_view.page(id).is_some_and(|seen| Arc::ptr_eq(seen, usable))
                    && let Some(reached) = self.reached_by(sense, optics, id, usable)
                {
                    in_view.add_page(id, reached);
                }
            };
            if sense.through_walls {
                let walls = optics.walls(ZoneSet::NONE);
                let pages = around.within(optics.grid().bounds()).pages();
                pages.for_each(|id| walls.ground(id).into_iter().for_each(|all| add(id, all)));
            } else {
                let lines = self.past(sense.cut_by & optics.zones()).into_iter();
                lines.flat_map(HexSet::pages).for_each(|(id, in_line)| add(id, in_line));
            }
        }
        in_view.insert(self.origin);
        in_view
    }

    /// Those of some hexes that are in a sense's range, and in light that it works in.
    fn reached_by(
        &self,
        sense: &Sense,
        optics: &Optics,
        id: PageId,
        usable: &Arc<Page>,
    ) -> Option<Arc<Page>> {
        let disc = |range| Page::disc(id, self.origin, optics.hexes_in(range));
        let haze = optics.haze().filter(|_| !sense.overrides_blindness);
        let mut reached = usable.and(optics.lit(id, sense.works_in));
        if sense.range.is_some() {
            reached = reached.and(&disc(sense.range));
        }
        if haze.is_some() {
            let indoors =
                if optics.is_roofed(self.origin) { optics.roofed(id) } else { &Page::EMPTY };
            reached = reached.and(&disc(haze).or(indoors));
        }
        if reached == **usable {
            Some(usable.clone())
        } else {
            (!reached.is_empty()).then(|| Arc::new(reached))
        }
    }
}

impl Optics {
    /// The zones of this map that cut the line of each sense that needs one.
    fn cuts(&self, senses: &Senses) -> impl Iterator<Item = ZoneSet> {
        let zones = self.zones();
        senses.working().filter(|sense| !sense.through_walls).map(move |sense| sense.cut_by & zones)
    }

    fn hexes_in(&self, range: Option<Feet>) -> u32 {
        range.map_or(u32::MAX, |range| self.grid().scale.hexes_in(range))
    }

    /// A box around all that is within range of a sense that goes through walls.
    pub(crate) fn through_walls(&self, origin: Hex, senses: &Senses) -> Bounds {
        let radii =
            senses.working().filter(|it| it.through_walls).map(|it| self.hexes_in(it.range));
        radii.max().map_or(Bounds::NOWHERE, |radius| Bounds::around(origin, radius))
    }
}
