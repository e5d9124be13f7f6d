//! Keeps each token's fog up to date.

use std::mem::{replace, take};

use bevy::prelude::*;

use super::MapOptics;
use super::cache::{CacheIndex, SightCache};
use super::stale::Stale;
use crate::rules::hex::PageId;
use crate::rules::journey::country;
use crate::rules::journey::country::Visibility;
use crate::rules::map::{Mark, Site};
use crate::rules::sight::{Optics, Senses, Sightlines};
use crate::sim::ecs::each_in_parallel;
use crate::sim::prelude::*;

/// One token's fog, taken out of the world so that any thread can work on it.
struct FogJob<'a> {
    entity: Entity,
    position: Position,
    senses: &'a Senses,
    lines: &'a Sightlines,
    /// Its entries in [`Stale::fog`].
    stale: &'a [(CacheIndex, Option<PageId>)],
    fog: Fog,
    has_changed: bool,
}

pub(super) fn update(
    mut fogs: Query<(&mut Fog, &mut Chart)>,
    observers: Query<(&Position, &Senses)>,
    (cache, mut stale, optics): (Res<SightCache>, ResMut<Stale>, Res<MapOptics>),
    (maps, rules): (Res<Maps>, Res<Rules>),
) {
    stale.fog.sort();
    stale.fog.dedup();
    let mut jobs = Vec::new();
    for stale in stale.fog.chunk_by(|a, b| a.0 == b.0) {
        let (rank, _) = stale[0];
        let (entity, lines) = (cache.members[rank].entity, &cache.observers[rank].lines);
        let Ok((&position, senses)) = observers.get(entity) else { continue };
        let Ok((mut fog, _)) = fogs.get_mut(entity) else { continue };
        let fog = take(fog.bypass_change_detection());
        jobs.push(FogJob { entity, position, senses, lines, stale, fog, has_changed: false });
    }
    each_in_parallel(&mut jobs, |job| {
        job.run(maps.get(job.position.map), optics.get(job.position.map), &rules);
    });
    for job in jobs {
        let Ok((mut fog, mut chart)) = fogs.get_mut(job.entity) else { continue };
        *fog.bypass_change_detection() = job.fog;
        if job.has_changed {
            fog.set_changed();
            // What was taken while it was away is missed only now, as is what another party drew wrongly.
            let (map, is_local) = (maps.get(fog.map), !maps.get(fog.map).is_overland());
            let is_gone = |mark: &&Mark| {
                mark.icon.is_some()
                    && (is_local && fog.in_view.contains(mark.hex) || mark.hex == job.position.hex)
                    && map.sites_at(mark.hex).next().is_none()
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
}

impl FogJob<'_> {
    fn run(&mut self, map: &HexMap, optics: &Optics, rules: &Rules) {
        let (in_view, marks) = self.overland(map, optics, rules).unzip();
        let is_whole = in_view.is_some() || self.stale[0].1.is_none();
        let pages = self.stale.iter().filter_map(|(_, page)| *page).filter(|_| !is_whole);
        let pages = self.lines.with_walls_lit_from(pages, optics, self.senses);
        let (fog, pages) = (&mut self.fog, pages.iter().copied());
        let seen = match in_view {
            Some(in_view) => in_view,
            None if is_whole => self.lines.in_view(optics, self.senses),
            None => self.lines.in_view_on(pages.clone(), optics, self.senses),
        };

        let mut has_changed = replace(&mut fog.map, self.position.map) != fog.map;
        let memory = fog.memory.entry(fog.map).or_insert_with(|| {
            has_changed = true;
            default()
        });
        has_changed |= memory.copy_from(optics.atlas(), &seen);
        has_changed |= match is_whole {
            true => replace(&mut fog.in_view, seen) != fog.in_view,
            false => fog.in_view.copy_pages(&seen, pages),
        };
        let marks = marks.unwrap_or_else(|| {
            let shows = |site: &&Site| site.range().is_some() && fog.in_view.contains(site.hex);
            map.sites.iter().filter(shows).map(Site::mark).collect()
        });
        self.has_changed =
            has_changed | (replace(&mut fog.marks_in_view, marks) != fog.marks_in_view);
    }

    /// Overland, what is in view follows from the sky and the lie of the land.
    fn overland(
        &self,
        map: &HexMap,
        optics: &Optics,
        rules: &Rules,
    ) -> Option<(HexSet, Vec<Mark>)> {
        let is_blinded = self.senses.is_blinded();
        let visibility = Visibility { sky: optics.ambient(), haze: optics.haze(), is_blinded };
        let is_overland = map.grid.scale.is_overland();
        let looks = is_overland && !self.senses.is_down;
        looks.then(|| country::view_from(map, rules, self.position.hex, visibility))?
    }
}
