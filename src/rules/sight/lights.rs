//! The light sources of one map, and the hexes that each shines on.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::{Mutex, PoisonError};

use bevy::platform::collections::HashMap;

use crate::rules::hex::{Bounds, Chunks, Feet, Hex, HexSet, Page, PageId, Scale, Walls};
use crate::rules::light::{Glow, Radiance};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LightSource {
    pub(crate) hex: Hex,
    pub(crate) radiance: Radiance,
}

/// The pool of light around one source.
#[derive(Clone, Debug)]
struct Pool {
    source: LightSource,
    lit: HexSet,
    /// No wall outside it could change what is lit.
    reached: Bounds,
}

#[derive(Debug, Default)]
pub(super) struct Lights {
    pools: Vec<Pool>,
    /// Only a view asks for it, so it is brought up to date only then.
    picture: Mutex<LightMap>,
}

impl Clone for Lights {
    fn clone(&self) -> Self {
        let picture = self.picture.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Self { pools: self.pools.clone(), picture: picture.into() }
    }
}

#[derive(Clone, Debug, Default)]
struct LightMap {
    glow: Chunks<Glow>,
    outdated: BTreeSet<PageId>,
}

impl Pool {
    fn of(source: LightSource, walls: &Walls, scale: Scale) -> Self {
        let (lit, reached) = walls.look(source.hex, scale.hexes_in(source.radiance.reach()));
        Self { source, lit, reached }
    }

    fn pages(&self) -> impl Iterator<Item = PageId> {
        self.lit.pages().map(|(id, _)| id)
    }
}

impl Lights {
    /// Shines again where tiles have changed, and lists the pages on which that may show.
    pub(super) fn retile(&mut self, changed: &HexSet, walls: &Walls, scale: Scale) -> Vec<PageId> {
        let (boxes, mut pages) = (changed.boxes(), Vec::new());
        for pool in self.pools.iter_mut().filter(|it| boxes.iter().any(|at| at.meets(it.reached))) {
            pages.extend(pool.pages());
            *pool = Pool::of(pool.source, walls, scale);
            pages.extend(pool.pages());
        }
        self.outdate(pages)
    }

    /// Takes these sources in place of its own, and lists the pages on which that may show.
    pub(super) fn replace(
        &mut self,
        sources: &[LightSource],
        walls: &Walls,
        scale: Scale,
    ) -> Vec<PageId> {
        // Most of the list is as it was, before and after the source that changed.
        let is_kept = |(old, new): &(&Pool, &LightSource)| old.source == **new;
        let head = self.pools.iter().zip(sources).take_while(is_kept).count();
        let backwards = self.pools[head..].iter().rev().zip(sources[head..].iter().rev());
        let tail = backwards.take_while(is_kept).count();
        let middle = head..self.pools.len() - tail;
        let sources = &sources[head..sources.len() - tail];

        let mut spare: HashMap<_, _> = self.pools.drain(middle).map(|it| (it.source, it)).collect();
        let mut pages = Vec::new();
        let pool = |source: &LightSource| {
            spare.remove(source).unwrap_or_else(|| {
                let pool = Pool::of(*source, walls, scale);
                pages.extend(pool.pages());
                pool
            })
        };
        self.pools.splice(head..head, sources.iter().map(pool));
        pages.extend(spare.values().flat_map(Pool::pages));
        self.outdate(pages)
    }

    /// For each of some pages, which are in order: the hexes that are lit brightly, and at all.
    pub(super) fn on(&self, pages: &[PageId], scale: Scale) -> Vec<[Page; 2]> {
        let mut levels = vec![[Page::EMPTY; 2]; pages.len()];
        let around = pages.iter().map(|id| id.bounds()).fold(Bounds::NOWHERE, Bounds::with);
        for Pool { source, lit, .. } in self.pools_near(around) {
            for (id, lit) in lit.pages() {
                let Ok(at) = pages.binary_search(&id) else { continue };
                let [bright, any] = &mut levels[at];
                any.add_all(lit);
                if source.radiance.bright > Feet(0) {
                    let radius = scale.hexes_in(source.radiance.bright);
                    bright.add_all(&Page::disc(id, source.hex, radius).and(lit));
                }
            }
        }
        levels
    }

    /// The strongest glow on each hex.
    pub(super) fn glow(&self, scale: Scale) -> Chunks<Glow> {
        let mut picture = self.picture.lock().unwrap_or_else(PoisonError::into_inner);
        for id in take(&mut picture.outdated) {
            let mut page = [Glow::default(); Page::AREA];
            for Pool { source, lit, .. } in self.pools_near(id.bounds()) {
                for hex in lit.page(id).into_iter().flat_map(|lit| lit.hexes(id)) {
                    let distance = scale.length(source.hex.unsigned_distance_to(hex));
                    let glow = &mut page[Page::slot(hex)];
                    *glow = source.radiance.glow_at(distance).max(*glow);
                }
            }
            picture.glow.fill(id.bounds(), |hex| page[Page::slot(hex)]);
        }
        picture.glow.clone()
    }

    fn pools_near(&self, area: Bounds) -> impl Iterator<Item = &Pool> {
        self.pools.iter().filter(move |pool| pool.reached.meets(area))
    }

    fn outdate(&mut self, pages: Vec<PageId>) -> Vec<PageId> {
        self.picture.get_mut().unwrap_or_else(PoisonError::into_inner).outdated.extend(&pages);
        pages
    }
}
