//! The hexes to which one observer has a clear line, and which of them its senses reach.
//!
//! Lines depend only on walls and zones. So they are kept, and a change of light or another token's
//! step is answered with no new scan.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Optics, Sense, Senses};
use crate::rules::hex::{Bounds, Feet, Hex, HexSet, Page, PageId};
use crate::rules::map::ZoneSet;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sightlines {
    origin: Hex,
    /// Past walls alone, and then for each set of zones that cuts the line of one of its senses.
    by_cut: SmallVec<[(ZoneSet, Arc<HexSet>); 1]>,
    /// No wall or zone outside it could change a line.
    reached: Bounds,
}

impl Sightlines {
    pub(crate) fn scan(optics: &Optics, origin: Hex, senses: &Senses) -> Self {
        let walls = optics.walls(ZoneSet::NONE);
        let (open, reached) = match walls.open_ground().filter(|_| walls.is_on_map(origin)) {
            Some(all) => (all.clone(), optics.grid().bounds()),
            None => {
                let (open, reached) = walls.look(origin, u32::MAX);
                (open.into(), reached)
            }
        };
        let mut lines = Self { origin, by_cut: [(ZoneSet::NONE, open)].into(), reached };
        for cut_by in optics.cuts(senses) {
            if lines.past(cut_by).is_none() {
                let mut cut = optics.walls(cut_by).field_of_view(origin, u32::MAX);
                cut.share_with(lines.open());
                lines.by_cut.push((cut_by, cut.into()));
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

    /// The hexes that no wall hides. From off the map there are none.
    pub(crate) fn open(&self) -> &HexSet {
        static NONE: HexSet = HexSet::NONE;
        self.by_cut.first().map_or(&NONE, |(_, hexes)| hexes)
    }

    /// Whether they cover the whole of a map that has no wall.
    pub(crate) fn are_unbroken(&self, optics: &Optics) -> bool {
        let all = optics.walls(ZoneSet::NONE).open_ground();
        all.is_some_and(|all| std::ptr::eq(&**all, self.open()))
    }

    /// The hexes that no wall hides, nor any of these zones, if those were scanned for.
    fn past(&self, cut_by: ZoneSet) -> Option<&HexSet> {
        self.by_cut.iter().find(|(zones, _)| *zones == cut_by).map(|(_, hexes)| &**hexes)
    }

    /// Whether one of two hexes is in line from the other, if it was scanned from either.
    pub(super) fn join(&self, [from, to]: [Hex; 2], cut_by: ZoneSet) -> Option<bool> {
        Some(self.past(cut_by)?.contains(if from == self.origin { to } else { from }))
    }

    /// What is left of the open lines by each set of zones.
    pub(super) fn cut(&self) -> &[(ZoneSet, Arc<HexSet>)] {
        self.by_cut.get(1..).unwrap_or_default()
    }

    /// The hexes that have come into one of its lines or gone out of one, since an earlier scan.
    pub(crate) fn changes_since(&self, earlier: &Self) -> HexSet {
        let mut changed = HexSet::default();
        for (cut_by, now) in &self.by_cut {
            changed.add_differences(now, earlier.past(*cut_by).unwrap_or(&HexSet::NONE));
        }
        changed
    }

    /// A box around all that is within a sense's range.
    fn in_range(&self, optics: &Optics, sense: &Sense) -> Bounds {
        Bounds::around(self.origin, optics.hexes_in(sense.range))
    }

    /// The hexes that the precise senses reach.
    pub(crate) fn in_view(&self, optics: &Optics, senses: &Senses) -> HexSet {
        let felt = senses.precise().filter(|sense| sense.through_walls);
        let felt = felt.fold(Bounds::NOWHERE, |all, sense| all.with(self.in_range(optics, sense)));
        let felt = felt.within(optics.grid().bounds()).pages().chain([PageId::of(self.origin)]);
        let mut pages: SmallVec<[PageId; 16]> = self.open().pages().map(|(id, _)| id).collect();
        pages.extend(felt.filter(|id| self.open().page(*id).is_none()));
        pages.sort();
        pages.dedup();
        self.in_view_on(pages.into_iter(), optics, senses)
    }

    /// These pages, and those next to them on which a wall may be lit from one of these.
    pub(crate) fn with_walls_lit_from(
        &self,
        mut pages: SmallVec<[PageId; 16]>,
        optics: &Optics,
        senses: &Senses,
    ) -> SmallVec<[PageId; 16]> {
        let has_shade = |id: &PageId| {
            let rim = || self.open().page(*id).map(|lines| lines.rim());
            senses.precise().any(|it| {
                let walls = optics.shaded_walls(*id, it.works_in);
                walls.zip(rim()).is_some_and(|(walls, rim)| walls.meets(&rim))
            })
        };
        let next = self.open().pages().map(|(id, _)| id).filter(|id| {
            !pages.contains(id) && id.neighbours().iter().any(|it| pages.contains(it))
        });
        let next: SmallVec<[PageId; 8]> = next.filter(has_shade).collect();
        pages.extend(next);
        pages.sort();
        pages.dedup();
        pages
    }

    /// The hexes of some pages that the precise senses reach.
    pub(crate) fn in_view_on(
        &self,
        pages: impl Iterator<Item = PageId>,
        optics: &Optics,
        senses: &Senses,
    ) -> HexSet {
        let mut in_view = HexSet::with_room(pages.size_hint().0);
        for id in pages {
            let is_felt =
                |it: &Sense| it.through_walls && self.in_range(optics, it).meets(id.bounds());
            if let Some(open) = self.open().page(id)
                && senses.precise().any(|it| optics.shows_all(it, id))
                && !senses.precise().any(is_felt)
            {
                in_view.add_page(id, open.clone());
                continue;
            }
            let mut seen = Page::EMPTY;
            senses.precise().for_each(|sense| self.add_reached(sense, optics, id, &mut seen));
            if id == PageId::of(self.origin) && !senses.is_down {
                seen.add(self.origin);
            }
            match self.open().page(id) {
                Some(open) if **open == seen => in_view.add_page(id, open.clone()),
                _ if seen.is_empty() => {}
                _ => in_view.add_page(id, Arc::new(seen)),
            }
        }
        in_view
    }

    /// Adds the hexes of a page that a sense has a way to, in its range and in light that it works in.
    fn add_reached(&self, sense: &Sense, optics: &Optics, id: PageId, seen: &mut Page) {
        let usable = match sense.through_walls {
            _ if !self.in_range(optics, sense).meets(id.bounds()) => None,
            true => optics.walls(ZoneSet::NONE).ground(id),
            false => self.past(sense.cut_by & optics.zones()).and_then(|lines| lines.page(id)),
        };
        let Some(usable) = usable.filter(|usable| !usable.is_within(seen)) else { return };
        let disc = |range| Page::disc(id, self.origin, optics.hexes_in(range));
        let haze = optics.haze().filter(|_| !sense.overrides_blindness);
        let mut reached = usable.and(optics.lit(id, sense.works_in));
        if !sense.through_walls
            && let Some(lines) = self.past(sense.cut_by & optics.zones())
            && let Some(walls) = optics.shaded_walls(id, sense.works_in)
        {
            let walls = walls.and(usable);
            let floor = reached.without(&optics.walls(ZoneSet::NONE).on(id));
            let mut faces = walls.and(&floor.beside());
            let is_lit =
                |wall: &Hex| optics.is_face_lit(*wall, sense.works_in, |it| lines.contains(it));
            walls.without(&faces).rim().hexes(id).filter(is_lit).for_each(|wall| faces.add(wall));
            reached = reached.without(&walls).or(&faces);
        }
        if sense.range.is_some() {
            reached = reached.and(&disc(sense.range));
        }
        if haze.is_some() {
            let indoors =
                if optics.is_roofed(self.origin) { optics.roofed(id) } else { &Page::EMPTY };
            reached = reached.and(&disc(haze).or(indoors));
        }
        seen.add_all(&reached);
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
}

/// Where a change could alter what one observer perceives.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// No wall or zone outside it could change one of its lines.
    pub(crate) lines: Bounds,
    /// Holds all that it could perceive with no line.
    pub(crate) through_walls: Bounds,
    /// Beyond so many hexes, where a target stands matters only for whether walls hide it.
    pub(crate) ranges: u32,
    /// For each level of light from the brightest, whether a precise sense needs at least that.
    pub(crate) needs_light: [bool; 3],
}

impl Reach {
    pub(crate) fn of(lines: &Sightlines, optics: &Optics, senses: &Senses, is_stray: bool) -> Self {
        let reach = Self { lines: lines.reached, ..Self::at_most(lines.origin, optics, senses) };
        if is_stray { Self { through_walls: Bounds::EVERYWHERE, ..reach } } else { reach }
    }

    /// Holds that of any lines from a hex of the map.
    pub(crate) fn at_most(origin: Hex, optics: &Optics, senses: &Senses) -> Self {
        let limits = optics.limits(senses, origin).map(|it| optics.hexes_in(Some(it)));
        let is_uncut = optics.cuts(senses).all(|cut_by| cut_by == ZoneSet::NONE);
        let mut reach = Self {
            lines: optics.grid().bounds(),
            through_walls: Bounds::NOWHERE,
            ranges: if is_uncut { limits.max().unwrap_or(0) } else { u32::MAX },
            ..Self::default()
        };
        for sense in senses.working() {
            if sense.through_walls {
                let in_range = Bounds::around(origin, optics.hexes_in(sense.range));
                reach.through_walls = reach.through_walls.with(in_range);
            }
            if let Some(needs) = reach.needs_light.get_mut(sense.works_in as usize) {
                *needs |= !sense.imprecise;
            }
        }
        reach
    }

    /// Holds all that is within its `ranges` of an observer.
    pub(crate) fn near(&self, origin: Hex) -> Bounds {
        Bounds::around(origin, self.ranges)
    }

    #[inline]
    pub(crate) fn all(&self) -> Bounds {
        self.lines.with(self.through_walls)
    }

    /// The least reach that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            lines: self.lines.with(other.lines),
            through_walls: self.through_walls.with(other.through_walls),
            ranges: self.ranges.max(other.ranges),
            needs_light: std::array::from_fn(|at| self.needs_light[at] | other.needs_light[at]),
        }
    }
}
