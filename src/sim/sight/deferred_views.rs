//! Leaves the lines and fog of a crowd in the open until something reads them.
//!
//! Among sparse walls one view takes 100 KB and a long scan, and most of a crowd's are never read.

use std::sync::{Arc, LazyLock};

use super::cache::{CachedPlace, Observer};
use crate::rules::deferred::Deferred;
use crate::rules::hex::PageId;
use crate::rules::map::ZoneSet;
use crate::rules::sight::{Fog, Memory, Optics, Reach, Sightlines, Subject};
use crate::sim::ecs::in_background;
use crate::sim::prelude::*;

/// Where at most one hex in this many is a wall, views are wide.
const SPARSE: usize = 16;

/// Whether a token has yet to look around, and would see far.
pub(super) fn may_wait(fog: &Fog, spot: CachedPlace, optics: &Optics) -> bool {
    let (walls, page) = (optics.walls(ZoneSet::NONE), PageId::of(spot.position.hex));
    let is_sparse = |ground: &Arc<_>| walls.on(page).and(ground).count() * SPARSE <= ground.count();
    fog.memory.is_implied()
        && fog.memory.is_empty()
        && !spot.is_stray
        && !optics.grid().scale.is_overland()
        && walls.ground(page).is_some_and(is_sparse)
}

/// A token's lines and fog as they are now, to be worked out if anything reads them.
pub(super) fn look_later(subject: Subject, map: &HexMap, optics: &Arc<Optics>) -> (Observer, Fog) {
    let (position, senses) = (*subject.position, subject.senses);
    let reach = Reach::at_most(position.hex, optics, senses);
    let (then, senses) = (optics.clone(), senses.clone());
    let look = move || {
        let lines = Sightlines::scan(&then, position.hex, &senses);
        (lines.in_view(&then, &senses), lines)
    };
    // Landmarks go on its chart, which cannot wait.
    let has_landmarks = map.sites.iter().any(|site| site.range().is_some());
    let marks_in_view = has_landmarks.then(|| super::fog::landmarks(map, &look().0));

    let both = Arc::new(LazyLock::new(look));
    let same = both.clone();
    let in_view = Deferred::new(move || both.0.clone());
    let lines = Deferred::new(move || same.1.clone());
    let memory = Memory::implied_by(position.map, optics.atlas().part_later(in_view.clone()));
    let marks_in_view = marks_in_view.unwrap_or_default();
    let fog = Fog { map: position.map, in_view, marks_in_view, memory };
    (Observer { map: position.map, lines, reach }, fog)
}

/// Starts on deferred lines that will soon be read. Their clones share the scan.
pub(super) fn look_ahead(lines: &Deferred<Sightlines>) {
    if lines.at_hand().is_none() {
        let lines = lines.clone();
        in_background(move || _ = lines.open());
    }
}
