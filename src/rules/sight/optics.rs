//! What one map does to sight: where lines are blocked and how each hex is lit.
//!
//! It is derived from the map as pages of bits, because sight reads hexes by the million.

use std::sync::{Arc, OnceLock};

use super::lights::{LightSource, Lights};
use super::{Sense, Senses};
use crate::rules::hex::{Atlas, Chunks, Feet, Grid, Hex, HexSet, Page, PageId, PageIndex, Walls};
use crate::rules::journey::Lands;
use crate::rules::light::{Glow, Light};
use crate::rules::map::{HexMap, Label, Site, Tile, ZoneSet};
use crate::rules::ruleset::Ruleset;
use crate::rules::shared::Shared;

/// The levels of light that some hexes can lack. Every hex has at least magical darkness.
const LEVELS: [Light; 3] = [Light::Bright, Light::Dim, Light::Dark];

/// One page of the map.
#[derive(Clone, Debug, Default)]
struct PageOptics {
    roofed: Page,
    /// The hexes in each combination of zones, and its light, which overrides all other.
    zoned: Vec<(ZoneSet, Option<Light>, Page)>,
    /// For each of the [`LEVELS`], the hexes that are no darker.
    lit: [Page; 3],
    /// For each level, whether all of the page is that well lit, and no wall is in shade.
    is_evenly_lit: [bool; 3],
}

/// Where sight may have changed.
#[derive(Debug, Default)]
pub(crate) struct Disturbance {
    /// Any line on the map may have.
    pub(crate) is_total: bool,
    /// The weather changed, or something else that reaches further than lines do.
    pub(crate) is_widespread: bool,
    pub(crate) has_sky_changed: bool,
    pub(crate) retiled: HexSet,
    /// For each level of light from the brightest, the hexes that gained or lost it.
    pub(crate) relit: [HexSet; 3],
}

impl Disturbance {
    pub(crate) fn is_any(&self) -> bool {
        let is_local = self.relit.iter().chain([&self.retiled]).any(|hexes| !hexes.is_empty());
        self.is_total || self.is_widespread || self.has_sky_changed || is_local
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Optics {
    grid: Grid,
    layout: PageIndex,
    pages: Vec<PageOptics>,
    walls: Walls,
    /// For each set of zones, the walls with those zones added. They are made as they are needed.
    walls_with: Vec<OnceLock<Box<Walls>>>,
    /// Every kind of zone that is, or has been, somewhere on the map.
    zones: ZoneSet,
    /// How many hexes one sees from each kind of terrain, on an overland map.
    outlooks: Vec<Option<u8>>,
    ambient: Light,
    /// How far the weather lets one see, where there is no roof.
    haze: Option<Feet>,
    tiles: Chunks<Tile>,
    atlas: Atlas<Tile>,
    lights: Lights,
    /// What shows from afar.
    marks: (Shared<Vec<Site>>, Vec<Label>),
}

impl Optics {
    /// Catches up with the map and the sky, and says where that showed. With no `sources`, neither
    /// the map nor any light has changed.
    pub(crate) fn update(
        &mut self,
        map: &HexMap,
        rules: &Ruleset,
        (ambient, haze): (Light, Option<Feet>),
        sources: Option<&[LightSource]>,
    ) -> Disturbance {
        let is_new = self.grid != map.grid;
        if is_new {
            *self = Self::blank(map.grid, rules);
        }
        let (zones, scale) = (self.zones, self.grid.scale);
        let retiled = self.read_tiles(map, rules);
        let mut pages: Vec<PageId> = retiled.pages().map(|(id, _)| id).collect();
        if !retiled.is_empty() {
            pages.extend(self.lights.retile(&retiled, &self.walls, scale));
        }
        let mut has_other_marks = false;
        if let Some(sources) = sources {
            has_other_marks = (&self.marks.0, &self.marks.1) != (&map.sites, &map.labels);
            if has_other_marks {
                self.marks = (map.sites.clone(), map.labels.clone());
            }
            pages.extend(self.lights.replace(sources, &self.walls, scale));
        }
        let (has_sky_changed, has_haze_changed) = (self.ambient != ambient, self.haze != haze);
        (self.ambient, self.haze) = (ambient, haze);
        if is_new || has_sky_changed {
            pages = self.layout.pages().collect();
        }
        pages.sort_unstable();
        pages.dedup();
        Disturbance {
            is_total: is_new || self.zones != zones,
            // Overland, what is in view follows from the sky and the lie of the land.
            is_widespread: has_haze_changed
                || has_other_marks
                || scale.is_overland() && (has_sky_changed || !retiled.is_empty()),
            has_sky_changed,
            retiled,
            relit: self.relight(&pages),
        }
    }

    fn blank(grid: Grid, rules: &Ruleset) -> Self {
        let layout = PageIndex::of(grid.bounds());
        let lands = grid.scale.is_overland().then(|| Lands::of(rules));
        let lands = lands.iter().flat_map(Lands::iter);
        Self {
            grid,
            layout,
            pages: vec![PageOptics::default(); layout.pages().count()],
            walls: Walls::new(grid, []),
            outlooks: lands.map(|land| Some(land?.sight.try_into().unwrap_or(u8::MAX))).collect(),
            ..Self::default()
        }
    }

    fn read_tiles(&mut self, map: &HexMap, rules: &Ruleset) -> HexSet {
        let chunks = map.tiles.changed_since(&self.tiles);
        self.tiles = map.tiles.clone();
        let changed = self.atlas.copy_chunks(&map.tiles, chunks);
        for (id, _) in changed.pages() {
            let Some(number) = self.layout.number(id) else { continue };
            let (page, mut walls) = (&mut self.pages[number], Page::EMPTY);
            (page.roofed, page.zoned) = Default::default();
            for (tile, hexes) in self.atlas.values_on(id) {
                let Some(terrain) = rules.terrain_of(tile) else { continue };
                if terrain.blocks_sight {
                    walls.add_all(&hexes);
                }
                if terrain.roofed {
                    page.roofed.add_all(&hexes);
                }
                let zones = rules.zones_of(tile);
                if zones != ZoneSet::NONE {
                    page.zoned.push((zones, rules.forced_light(tile), hexes));
                    self.zones = self.zones | zones;
                }
            }
            self.walls.edit(id, |_| walls);
        }
        if !changed.is_empty() {
            self.walls_with = vec![OnceLock::new(); self.zones.number() + 1];
        }
        changed
    }

    fn relight(&mut self, pages: &[PageId]) -> [HexSet; 3] {
        let mut relit = <[HexSet; 3]>::default();
        if pages.is_empty() {
            return relit;
        }
        for (id, [bright, any]) in pages.iter().zip(self.lights.on(pages, self.grid.scale)) {
            let Some(number) = self.layout.number(*id) else { continue };
            let page = &mut self.pages[number];
            for (level, mut lit) in LEVELS.into_iter().zip([bright, any, Page::FULL]) {
                if self.ambient <= level {
                    lit.add_all(&Page::FULL.without(&page.roofed));
                }
                for (_, forced, hexes) in &page.zoned {
                    match forced {
                        Some(forced) if *forced <= level => lit.add_all(hexes),
                        Some(_) => lit = lit.without(hexes),
                        None => {}
                    }
                }
                page.is_evenly_lit[level as usize] = lit == Page::FULL
                    && (level == Light::Dark || self.ambient <= level && page.roofed.is_empty());
                let before = &mut page.lit[level as usize];
                if *before != lit {
                    relit[level as usize].add_page(*id, Arc::new(before.xor(&lit)));
                    *before = lit;
                }
            }
        }
        relit
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    pub(crate) fn zones(&self) -> ZoneSet {
        self.zones
    }

    pub(crate) fn ambient(&self) -> Light {
        self.ambient
    }

    pub(crate) fn haze(&self) -> Option<Feet> {
        self.haze
    }

    /// The map's tiles, in the form in which tokens remember them.
    pub(crate) fn atlas(&self) -> &Atlas<Tile> {
        &self.atlas
    }

    /// How far a sense reaches from one hex to another, if the weather, the land or its range limits it.
    pub(crate) fn range(&self, sense: &Sense, from: Hex, to: Hex) -> Option<Feet> {
        let is_outdoors = || !(self.is_roofed(from) && self.is_roofed(to));
        let haze = self.haze.filter(|_| !sense.overrides_blindness && is_outdoors());
        sense.range.into_iter().chain(haze).chain(self.outlook(from)).min()
    }

    /// Every distance at which one of these senses may stop.
    pub(super) fn limits(&self, senses: &Senses, from: Hex) -> impl Iterator<Item = Feet> {
        senses.working().filter_map(|sense| sense.range).chain(self.haze).chain(self.outlook(from))
    }

    /// Whether a sense reaches all that is in line on a page, whatever the distance.
    pub(super) fn shows_all(&self, sense: &Sense, id: PageId) -> bool {
        let page = self.layout.number(id).map(|number| &self.pages[number]);
        sense.range.is_none()
            && (self.haze.is_none() || sense.overrides_blindness)
            && sense.cut_by & self.zones == ZoneSet::NONE
            && page.is_some_and(|it| it.is_evenly_lit.get(sense.works_in as usize) != Some(&false))
    }

    /// How far the land lets one see from a hex of an overland map.
    fn outlook(&self, from: Hex) -> Option<Feet> {
        let terrain = (!self.outlooks.is_empty()).then(|| self.tiles.get(from).terrain)?;
        Some(self.grid.scale.length((*self.outlooks.get(terrain.position()?)?)?.into()))
    }

    /// How strongly the sources shine on each hex, for a picture.
    pub(crate) fn glow(&self) -> Chunks<Glow> {
        self.lights.glow(self.grid.scale)
    }

    pub(crate) fn light(&self, hex: Hex) -> Light {
        let Some(number) = self.layout.page_of(hex) else { return self.ambient };
        let mut levels = LEVELS.into_iter().zip(&self.pages[number].lit);
        levels.find(|(_, lit)| lit.has(hex)).map_or(Light::MagicalDark, |(level, _)| level)
    }

    /// The hexes of a page that are no darker than this.
    pub(super) fn lit(&self, id: PageId, level: Light) -> &Page {
        let page = self.layout.number(id).map(|number| &self.pages[number]);
        page.and_then(|page| page.lit.get(level as usize)).unwrap_or(&Page::FULL)
    }

    /// The walls of a page that neither the sky nor a zone lights this well. Light does not pass
    /// through one, so it shows only where the ground before it is lit.
    pub(super) fn shaded_walls(&self, id: PageId, level: Light) -> Option<Page> {
        let page = &self.pages[self.layout.number(id).filter(|_| level < Light::Dark)?];
        let mut walls = self.walls.on(id);
        if self.ambient <= level {
            walls = walls.and(&page.roofed);
        }
        for (.., hexes) in page.zoned.iter().filter(|(_, forced, _)| forced.is_some()) {
            walls = walls.without(hexes);
        }
        Some(walls).filter(|walls| !walls.is_empty())
    }

    /// Whether open ground beside a wall is lit this well, on the side that is `in_line`.
    pub(super) fn is_face_lit(
        &self,
        wall: Hex,
        level: Light,
        in_line: impl Fn(Hex) -> bool,
    ) -> bool {
        let is_lit = |side: Hex| {
            self.walls.is_on_map(side) && !self.walls.contains(side) && self.light(side) <= level
        };
        wall.all_neighbors().into_iter().any(|side| is_lit(side) && in_line(side))
    }

    pub(super) fn roofed(&self, id: PageId) -> &Page {
        self.layout.number(id).map_or(&Page::EMPTY, |number| &self.pages[number].roofed)
    }

    pub(super) fn is_roofed(&self, hex: Hex) -> bool {
        self.roofed(PageId::of(hex)).has(hex)
    }

    /// What blocks the line of a sense that these zones cut.
    pub(crate) fn walls(&self, cut_by: ZoneSet) -> &Walls {
        let cut_by = cut_by & self.zones;
        if cut_by == ZoneSet::NONE {
            return &self.walls;
        }
        self.walls_with[cut_by.number()].get_or_init(|| {
            let mut walls = self.walls.clone();
            for (id, page) in self.layout.pages().zip(&self.pages) {
                for (.., hexes) in page.zoned.iter().filter(|it| it.0 & cut_by != ZoneSet::NONE) {
                    walls.edit(id, |walls| walls.or(hexes));
                }
            }
            Box::new(walls)
        })
    }

    pub(crate) fn line_is_clear(&self, from: Hex, to: Hex, cut_by: ZoneSet) -> bool {
        self.walls(cut_by).line_is_clear(from, to)
    }
}
