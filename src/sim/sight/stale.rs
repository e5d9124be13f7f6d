//! Works out whose lines, fog and flags a change has outdated.

use std::mem::take;

use bevy::prelude::*;

use super::cache::{CacheIndex, CachedPlace, CachedToken, SightCache};
use super::deferred_views::look_ahead;
use super::{Facts, MapOptics};
use crate::rules::deferred::Deferred;
use crate::rules::hex::{Bounds, PageId};
use crate::rules::map::ZoneSet;
use crate::rules::sight::{Appearance, Disturbance, Optics, Reach, Settings, Sightlines};
use crate::sim::prelude::*;
use crate::sim::tokens::changes::Changes;

/// With more changed hexes than this, it is cheaper to scan again than to ask if each matters.
const FEW_HEXES: usize = 16;
/// With light changed on more pages than this, it is cheaper to redo fog than to ask who sees it.
const FEW_PAGES: usize = 16;
/// Once one token in this many has changed, it is cheaper for everyone to judge everyone.
pub(super) const MANY: usize = 16;

/// What is left to do in this update. Once [`find`] has run, each list of ranks is in order.
#[derive(Resource, Default)]
pub(super) struct Stale {
    /// Observers whose lines a change to the map may have cut or opened.
    pub(super) lines: Vec<CacheIndex>,
    /// Observers who have moved or whose senses have changed, so that all they know is outdated.
    pub(super) outlooks: Vec<CacheIndex>,
    /// An observer's fog on one page, or on all.
    pub(super) fog: Vec<(CacheIndex, Option<PageId>)>,
    /// Observers who must judge everyone again.
    pub(super) flags: Vec<CacheIndex>,
    /// Tokens that have come or moved, or that look different.
    targets: Vec<CacheIndex>,
    /// Tokens that have only moved on their map, each with where it was and its lines from there.
    moved: Vec<(CacheIndex, Position, Deferred<Sightlines>)>,
    /// An observer, and one token that it must judge again, which may have gone.
    pub(super) pairs: Vec<(CacheIndex, TokenId)>,
    /// Tokens that may look different.
    pub(super) appearances: Vec<CacheIndex>,
}

pub(super) fn find(
    (mut cache, mut stale): (ResMut<SightCache>, ResMut<Stale>),
    (changes, optics, roster): (Res<Changes>, Res<MapOptics>, Res<Roster>),
    (rules, settings): (Res<Rules>, Res<Settings>),
    tokens: Query<Facts>,
) {
    let (cache, stale) = (&mut *cache, &mut *stale);
    *stale = Stale::default();
    let mut gone = Vec::new();
    if roster.is_changed() {
        gone = cache.enrol(&roster);
        stale.renew((0..cache.members.len()).filter(|rank| cache.members[*rank].spot.is_none()));
    }
    if rules.is_changed() || settings.is_changed() {
        stale.renew(0..cache.members.len());
    }
    let rank = |entity: &Entity| cache.rank(tokens.get(*entity).ok()?.token.id);
    stale.outlooks.extend(changes.position.iter().chain(&changes.senses).filter_map(rank));
    stale.flags.extend(changes.side.iter().chain(&changes.switches).filter_map(rank));
    stale.appearances.extend(changes.conditions.iter().filter_map(rank));
    for (map, optics, disturbance) in optics.disturbed() {
        stale.follow_map(cache, map, optics, disturbance);
    }
    stale.spread();

    let left = stale.place_targets(cache, &tokens, &optics);
    if stale.targets.len() + gone.len() > MANY.max(cache.members.len() / MANY) {
        (stale.flags, stale.targets) = (Vec::from_iter(0..cache.members.len()), Vec::new());
        return;
    }
    // Those who could perceive a token where it was are found now, while it has its old lines.
    for (rank, before) in left {
        let (Some(spot), lines) = (before.spot, &cache.observers[rank].lines) else { continue };
        if has_only_moved(&before, &cache.members[rank]) {
            look_ahead(lines);
            stale.moved.push((rank, spot.position, lines.clone()));
        } else {
            stale.show(cache, before.id, spot, lines);
        }
    }
    for (member, observer) in gone {
        member.spot.into_iter().for_each(|at| stale.show(cache, member.id, at, &observer.lines));
    }
}

/// Whether a token is the same target as before to whoever is far from it and still has a line.
fn has_only_moved(before: &CachedToken, now: &CachedToken) -> bool {
    let level = |token: &CachedToken| {
        token.spot.filter(|it| !it.is_stray).map(|it| (it.position.map, it.position.elevation))
    };
    before.appearance == now.appearance
        && !now.appearance.minds_distance
        && level(before).is_some_and(|before| level(now) == Some(before))
}

impl Stale {
    /// The stale pairs whose observer has not just judged everyone. All lines must be up to date.
    pub(super) fn take_pairs(&mut self, cache: &SightCache) -> Vec<(CacheIndex, TokenId)> {
        let mut moved = take(&mut self.moved).into_iter().peekable();
        for rank in take(&mut self.targets) {
            let CachedToken { id, spot: Some(spot), .. } = cache.members[rank] else { continue };
            let lines = &*cache.observers[rank].lines;
            if let Some((_, from, old_lines)) = moved.next_if(|(own, ..)| *own == rank) {
                let (from, to) = ((from, &*old_lines), (spot.position, lines));
                let all =
                    cache.onlookers_of_move(from, to).chain(cache.onlookers_of_move(to, from));
                self.pairs.extend(all.map(|observer| (observer, id)));
            } else {
                self.show(cache, id, spot, lines);
            }
        }
        let mut pairs = take(&mut self.pairs);
        pairs.sort();
        pairs.dedup();
        pairs.retain(|(observer, target)| {
            cache.members[*observer].id != *target && self.flags.binary_search(observer).is_err()
        });
        pairs
    }

    /// Has a token judged again by all who could perceive it at a spot, from which it has `lines`.
    fn show(&mut self, cache: &SightCache, token: TokenId, spot: CachedPlace, lines: &Sightlines) {
        self.pairs.extend(cache.onlookers(spot, lines).map(|observer| (observer, token)));
    }

    /// Has everything about some observers worked out from nothing.
    fn renew(&mut self, observers: impl Iterator<Item = CacheIndex>) {
        for rank in observers {
            self.lines.push(rank);
            self.outlooks.push(rank);
        }
    }

    /// Each kind of change outdates all that the next kind does.
    fn spread(&mut self) {
        self.fog.extend(self.outlooks.iter().map(|rank| (*rank, None)));
        self.flags.extend(&self.outlooks);
        self.fog.sort();
        self.fog.dedup();
        self.appearances.extend(&self.flags);
        for list in [&mut self.lines, &mut self.outlooks, &mut self.flags, &mut self.appearances] {
            list.sort();
            list.dedup();
        }
    }

    fn follow_map(
        &mut self,
        cache: &SightCache,
        map: MapId,
        optics: &Optics,
        change: &Disturbance,
    ) {
        let (index, Disturbance { retiled, relit, .. }) = (&cache.index, change);
        if change.is_total {
            return self.renew(index.everyone(map));
        }
        if change.is_widespread {
            self.outlooks.extend(index.everyone(map));
        }
        if change.has_sky_changed || !retiled.is_empty() {
            // Nobody's lines tell what a change means for those who are off the map.
            self.outlooks.extend(index.strays(map));
            self.targets.extend(index.strays(map));
        }
        if !retiled.is_empty() {
            self.follow_tiles(cache, map, optics, retiled);
        }
        for (level, hexes) in relit.iter().enumerate().filter(|(_, hexes)| !hexes.is_empty()) {
            self.appearances.extend(index.among(map, hexes));
            if change.has_sky_changed || hexes.pages().len() > FEW_PAGES {
                let observers = index.whose_reach(map, |reach| reach.needs_light[level]);
                self.fog.extend(observers.map(|(rank, ..)| (rank, None)));
            } else {
                self.follow_light(cache, map, level, hexes);
            }
        }
    }

    fn follow_tiles(&mut self, cache: &SightCache, map: MapId, optics: &Optics, retiled: &HexSet) {
        // A roof overhead decides how far one sees in bad weather.
        self.outlooks.extend(cache.index.among(map, retiled));
        let (boxes, walls) = (retiled.boxes(), optics.walls(ZoneSet::NONE));
        let few = (retiled.len() <= FEW_HEXES).then(|| Vec::from_iter(retiled.iter()));
        let meets = |area: Bounds| boxes.iter().any(|it| it.meets(area));
        for (rank, origin, reach) in cache.index.whose_reach(map, |reach| meets(reach.all())) {
            let matters = |hex: &_| reach.lines.contains(*hex) && walls.matters_to(origin, *hex);
            let is_in_line = few.as_ref().is_none_or(|few| few.iter().any(matters));
            if is_in_line {
                self.lines.push(rank);
            }
            if is_in_line || meets(reach.through_walls) {
                let pages = retiled.pages().filter(|(id, _)| reach.all().meets(id.bounds()));
                self.fog.extend(pages.map(|(id, _)| (rank, Some(id))));
            }
        }
    }

    /// Follows the hexes that have gained or lost one level of light.
    fn follow_light(&mut self, cache: &SightCache, map: MapId, level: usize, relit: &HexSet) {
        for (id, hexes) in relit.pages() {
            let area = hexes.bounds(id).unwrap_or_default();
            let is_near = |reach: &Reach| reach.needs_light[level] && reach.all().meets(area);
            // Each step is a loop of its own, so that the processor fetches many observers at once.
            let near = Vec::from_iter(cache.index.whose_reach(map, is_near));
            let lines = Vec::from_iter(near.iter().map(|it| cache.observers[it.0].lines.open()));
            let lines = Vec::from_iter(lines.into_iter().map(|lines| lines.page(id)));
            let sees = lines.into_iter().map(|it| it.is_some_and(|it| it.meets_in(hexes, area)));
            for ((rank, _, reach), sees) in near.into_iter().zip(Vec::from_iter(sees)) {
                if sees || reach.through_walls.meets(area) {
                    self.fog.push((rank, Some(id)));
                }
            }
        }
    }

    /// Brings the cache up to date as targets, and gives each changed one as it was.
    fn place_targets(
        &mut self,
        cache: &mut SightCache,
        tokens: &Query<Facts>,
        optics: &MapOptics,
    ) -> Vec<(CacheIndex, CachedToken)> {
        let mut left = Vec::new();
        for &rank in &self.appearances {
            let before = cache.members[rank];
            let Ok(facts) = tokens.get(before.entity) else { continue };
            let (position, optics) = (*facts.position, optics.get(facts.position.map));
            let is_stray = !optics.walls(ZoneSet::NONE).is_on_map(position.hex);
            let appearance = Appearance::of(facts.subject(), optics);
            cache.place(rank, CachedPlace { position, is_stray }, appearance);
            if cache.members[rank] != before {
                self.targets.push(rank);
                left.push((rank, before));
            }
        }
        left
    }
}
