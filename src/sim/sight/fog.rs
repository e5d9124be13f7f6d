//! Brings one token's fog and chart up to date.

use std::mem::replace;

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::rules::hex::PageId;
use crate::rules::journey::country;
use crate::rules::journey::country::Visibility;
use crate::rules::map::{Mark, Site};
use crate::rules::sight::{Memory, Optics, Senses, Sightlines};
use crate::sim::prelude::*;

/// All that decides what a token has in view.
pub(super) struct Looking<'a> {
    pub(super) position: Position,
    pub(super) senses: &'a Senses,
    pub(super) lines: &'a Sightlines,
    pub(super) map: &'a HexMap,
    pub(super) optics: &'a Optics,
    pub(super) rules: &'a Ruleset,
}

impl Looking<'_> {
    /// Renews some pages of a fog, or all, and says whether it has changed.
    pub(super) fn renew(&self, fog: &mut Fog, pages: Option<SmallVec<[PageId; 16]>>) -> bool {
        let Self { senses, lines, optics, .. } = *self;
        let (in_view, marks) = self.overland().unzip();
        let pages = pages.filter(|_| in_view.is_none());
        let pages = pages.map(|pages| lines.with_walls_lit_from(pages, optics, senses));
        let seen = in_view.unwrap_or_else(|| match &pages {
            Some(pages) => lines.in_view_on(pages.iter().copied(), optics, senses),
            None => lines.in_view(optics, senses),
        });

        let mut has_changed = replace(&mut fog.map, self.position.map) != fog.map;
        let is_implied = fog.memory.is_implied();
        if !is_implied {
            has_changed |= !fog.memory.contains_key(&fog.map);
            has_changed |= fog.memory.entry(fog.map).or_default().copy_from(optics.atlas(), &seen);
        }
        has_changed |= match pages {
            Some(pages) => fog.in_view.copy_pages(&seen, pages.into_iter()),
            None => *replace(&mut fog.in_view, seen.into()) != *fog.in_view,
        };
        if is_implied {
            has_changed |= self.renew_implied(fog);
        }
        let marks = marks.unwrap_or_else(|| landmarks(self.map, &fog.in_view));
        has_changed | (replace(&mut fog.marks_in_view, marks) != fog.marks_in_view)
    }

    /// A memory stays implied for as long as the same hexes are in view.
    fn renew_implied(&self, fog: &mut Fog) -> bool {
        let (truth, before) = (self.optics.atlas(), fog.memory.get(&fog.map));
        let now = truth.part(&fog.in_view);
        let has_changed = before != Some(&now);
        if fog.memory.is_empty() || before.is_some_and(|before| before.covers_the_same(&now)) {
            fog.memory = Memory::implied_by(fog.map, now);
        } else {
            fog.memory.entry(fog.map).or_default().copy_from(truth, &fog.in_view);
        }
        has_changed
    }

    /// Overland, what is in view follows from the sky and the lie of the land.
    fn overland(&self) -> Option<(HexSet, Vec<Mark>)> {
        let Self { senses, map, optics, .. } = *self;
        let is_blinded = senses.is_blinded();
        let visibility = Visibility { sky: optics.ambient(), haze: optics.haze(), is_blinded };
        let looks = map.is_overland() && !senses.is_down;
        looks.then(|| country::view_from(map, self.rules, self.position.hex, visibility))?
    }
}

/// The landmarks of a local map that are on some hexes.
pub(super) fn landmarks(map: &HexMap, in_view: &HexSet) -> Vec<Mark> {
    let shows = |site: &&Site| site.range().is_some() && in_view.contains(site.hex);
    map.sites.iter().filter(shows).map(Site::mark).collect()
}

/// Draws on a token's chart the marks that its fog has in view.
pub(super) fn chart(
    mut fog: Mut<Fog>,
    mut chart: Mut<Chart>,
    has_changed: bool,
    own: Hex,
    maps: &Maps,
) {
    if has_changed {
        fog.set_changed();
        // What was taken while it was away is missed only now, as is what another party drew wrongly.
        let map = maps.get(fog.map);
        let is_gone = |mark: &&Mark| {
            mark.icon.is_some()
                && map.sites_at(mark.hex).next().is_none()
                && (mark.hex == own || !map.is_overland() && fog.in_view.contains(mark.hex))
        };
        for mark in Vec::from_iter(chart.on(fog.map).filter(is_gone).cloned()) {
            chart.remove(fog.map, &mark);
        }
    }
    // Even with no change, or a load would chart what a command has just rubbed out.
    for mark in &fog.marks_in_view {
        if !chart.has(fog.map, mark) {
            chart.add(fog.map, mark);
        }
    }
}
