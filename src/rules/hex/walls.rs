//! The hexes of a map that block sight, with a bit for each, and the flat arrays in which a scan
//! reads them.

use std::cell::RefCell;
use std::sync::Arc;

use hexx::Hex;

use super::near::{NEAR, Obstacles, Rows};
use super::page::SIDE;
use super::scan::{Crossing, Half, ONE, Scan, ScanCanvas, Slope, Wedge, whole};
use super::{Bounds, Grid, HexSet, Page, PageId, PageIndex, line_is_clear, near};

/// The rows that the tables cover.
const ACROSS: usize = 2 * NEAR as usize + 1;

/// A map's walls, from which fields of view are scanned 64 hexes at a time.
///
/// ```
/// use hexwatch::rules::hex::{Grid, Hex, Walls};
///
/// let grid = Grid { width: 9, height: 9, ..Default::default() };
/// let walls = Walls::new(grid, [Hex::new(0, 1)]);
/// let in_view = walls.field_of_view(Hex::ZERO, 30);
/// assert!(in_view.contains(Hex::new(0, 1)) && !in_view.contains(Hex::new(0, 2)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Walls {
    /// Around the map.
    bounds: Bounds,
    /// It has a margin, so that what is near any hex of the map can be read with no check.
    layout: PageIndex,
    /// The outside of the map is wall too, so that no line slips round the end of one.
    words: Vec<u64>,
    /// For each page, the hexes that are on the map.
    ground: Vec<Arc<Page>>,
    /// The same, as a set.
    all: Arc<HexSet>,
    /// How many walls there are. With none, as overland, all of the map is in line.
    count: usize,
    /// No two hexes of the map are further apart.
    span: u32,
}

thread_local! {
    /// What a scan lights. It is all zeros between scans.
    static LIT: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

impl Walls {
    /// A map with these walls. Any that are off it are left out.
    pub fn new(grid: Grid, walls: impl IntoIterator<Item = Hex>) -> Self {
        let bounds = grid.bounds();
        if bounds == Bounds::NOWHERE {
            return Self::default();
        }
        let (min, max) = (bounds.min - Hex::splat(NEAR), bounds.max + Hex::new(SIDE, NEAR));
        let layout = PageIndex::of(Bounds { min, max });
        let (full, empty) = (Arc::new(Page::FULL), Arc::new(Page::EMPTY));
        let ground = |id| match on_map(grid, id) {
            page if page == Page::FULL => full.clone(),
            page if page.is_empty() => empty.clone(),
            page => Arc::new(page),
        };
        let ground: Vec<_> = layout.pages().map(ground).collect();
        let mut words = Vec::from_iter(ground.iter().flat_map(|page| page.0).map(|row| !row));
        let mut count = 0;
        for hex in walls.into_iter().filter(|hex| bounds.contains(*hex) && grid.contains(*hex)) {
            let word = &mut words[layout.word_of(hex)];
            count += usize::from(*word >> bit(hex.x) & 1 == 0);
            *word |= 1 << bit(hex.x);
        }
        let mut all = HexSet::with_room(ground.len());
        layout.pages().zip(&ground).for_each(|(id, page)| all.add_page(id, page.clone()));
        Self { bounds, layout, words, ground, all: all.into(), count, span: grid.span() }
    }

    /// All of the map, if it has no wall.
    pub(crate) fn open_ground(&self) -> Option<&Arc<HexSet>> {
        (self.count == 0).then_some(&self.all)
    }

    /// Whether a hex of the map blocks sight.
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        self.blocks(hex) && self.is_on_map(hex)
    }

    /// Whether a hex is a wall, or off the map.
    #[inline]
    fn blocks(&self, hex: Hex) -> bool {
        !self.bounds.contains(hex) || self.words[self.layout.word_of(hex)] >> bit(hex.x) & 1 == 1
    }

    /// The walls among some hexes of the map.
    pub(crate) fn among(&self, hexes: &HexSet) -> HexSet {
        let mut walls = HexSet::default();
        hexes.pages().for_each(|(id, page)| walls.add_page(id, Arc::new(page.and(&self.on(id)))));
        walls
    }

    /// The hexes of a page that are walls, or off the map.
    pub(crate) fn on(&self, id: PageId) -> Page {
        self.layout.number(id).map_or(Page::FULL, |number| Page(self.words.as_chunks().0[number]))
    }

    /// The map's hexes within `radius` to which [`line_is_clear`], the origin and walls included.
    /// The outside of the map blocks a line as a wall does, and from there no hex is in view.
    pub fn field_of_view(&self, origin: Hex, radius: u32) -> HexSet {
        self.look(origin, radius).0
    }

    /// A field of view, and a box outside which no wall could change it.
    pub(crate) fn look(&self, origin: Hex, radius: u32) -> (HexSet, Bounds) {
        if !self.is_on_map(origin) {
            return (HexSet::default(), Bounds::NOWHERE);
        }
        if radius <= NEAR as u32 {
            let rows = self.look_near(origin, radius as i32, |_, _, _| {});
            return (self.paginate(&rows, origin), Bounds::around(origin, radius));
        }
        if self.count == 0 && radius >= self.span {
            return ((*self.all).clone(), self.bounds);
        }
        LIT.with_borrow_mut(|lit| {
            lit.resize(lit.len().max(self.words.len()), 0);
            let reached = self.look_far(lit, origin, radius);
            (self.gather(lit.as_chunks_mut().0, reached), reached)
        })
    }

    /// The view within the rings that the tables cover. `onward` is shown each wedge's walls.
    #[inline(always)]
    fn look_near(
        &self,
        origin: Hex,
        radius: i32,
        mut onward: impl FnMut(Half, Wedge, Obstacles),
    ) -> [u64; ACROSS] {
        let around: [u64; ACROSS] = self.unlit().read(origin - Hex::splat(NEAR));
        let (middle, mut lit) = (NEAR as usize, [0; ACROSS]);
        for half in Half::BOTH {
            // The rows above are slid west, which makes them the mirror image of those below.
            let place =
                |row| if half == Half::Below { (middle + row, 0) } else { (middle - row, row) };
            let walls: Rows = std::array::from_fn(|row| around[place(row).0] >> place(row).1);
            let mut in_view = Rows::default();
            // Called by name, so that each call is compiled for its own wedge.
            onward(half, Wedge::West, near::look(Wedge::West, &walls, &mut in_view));
            onward(half, Wedge::Middle, near::look(Wedge::Middle, &walls, &mut in_view));
            onward(half, Wedge::East, near::look(Wedge::East, &walls, &mut in_view));
            if radius < NEAR {
                for (row, hexes) in (0..).zip(&mut in_view) {
                    let (west, east) = (NEAR - radius, NEAR + radius - row);
                    *hexes &= if row <= radius { between(west, east) } else { 0 };
                }
            }
            for (row, hexes) in in_view.into_iter().enumerate() {
                lit[place(row).0] = hexes << place(row).1;
            }
        }
        lit
    }

    /// Lights the view near by, and follows the beams that leave it. Gives a box around them.
    fn look_far(&self, lit: &mut [u64], origin: Hex, radius: u32) -> Bounds {
        let canvas = Bitmaps { layout: self.layout, walls: &self.words, lit };
        let mut scan = Scan::new(canvas, origin, radius, self.bounds);
        let near = self.look_near(
            origin,
            NEAR,
            #[inline(always)]
            |half, wedge, obstacles| {
                for beam in obstacles.beams() {
                    scan.shine(half, wedge, beam, NEAR + 1);
                }
            },
        );
        scan.canvas.write(origin - Hex::splat(NEAR), &near);
        scan.reached.with(Bounds::around(origin, NEAR as u32))
    }

    /// Cuts the rows around an origin into the pages that they lie on.
    fn paginate(&self, rows: &[u64; ACROSS], origin: Hex) -> HexSet {
        let (corner, mut in_view) = (origin - Hex::splat(NEAR), HexSet::with_room(4));
        for id in Bounds::around(origin, NEAR as u32).pages() {
            let Hex { x, y } = corner - id.corner();
            let (first, shifts) = (y.max(0) as usize, [x.max(0), (-x).max(0)]);
            let rows = &rows[(-y).max(0) as usize..ACROSS.min((SIDE - y) as usize)];
            let shifted = |row: &u64| row << shifts[0] >> shifts[1];
            let is_lit = shifted(&rows.iter().fold(0, |any, row| any | row)) != 0;
            let Some(ground) = self.ground(id).filter(|_| is_lit) else { continue };
            let mut page = Page::EMPTY;
            let on_ground = page.0[first..].iter_mut().zip(&ground.0[first..]);
            for ((hexes, ground), row) in on_ground.zip(rows) {
                *hexes = shifted(row) & ground;
            }
            in_view.add_page(id, Arc::new(page));
        }
        in_view
    }

    /// Takes what is lit out of the pages that a box touches.
    fn gather(&self, lit: &mut [[u64; SIDE as usize]], reached: Bounds) -> HexSet {
        let mut in_view = HexSet::with_room(reached.pages().count());
        for (id, number) in reached.pages().filter_map(|id| Some((id, self.layout.number(id)?))) {
            let (lit, ground) = (&mut lit[number], &self.ground[number]);
            if lit.iter().fold(0, |any, row| any | row) == 0 {
                continue;
            }
            // On open ground every view is made of the map's own pages.
            if ground.0.iter().zip(&*lit).all(|(ground, lit)| ground & !lit == 0) {
                in_view.add_page(id, ground.clone());
            } else {
                let page = Page(std::array::from_fn(|row| lit[row] & ground.0[row]));
                in_view.add_page(id, Arc::new(page));
            }
            *lit = Page::EMPTY.0;
        }
        in_view
    }

    /// Whether a hex is in view from `origin`, or a wall on it could hide one that is.
    pub(crate) fn matters_to(&self, origin: Hex, hex: Hex) -> bool {
        self.is_on_map(origin)
            && Scan::new(Unlit(self.unlit()), origin, u32::MAX, self.bounds).touches(hex)
    }

    #[inline(always)]
    fn unlit(&self) -> Bitmaps<'_> {
        Bitmaps { layout: self.layout, walls: &self.words, lit: &mut [] }
    }

    pub(crate) fn line_is_clear(&self, from: Hex, to: Hex) -> bool {
        if self.is_on_map(from) && self.is_on_map(to) {
            line_is_clear(from, to, |hex| self.blocks(hex))
        } else {
            line_is_clear(from, to, |hex| self.contains(hex))
        }
    }

    #[inline]
    pub(crate) fn is_on_map(&self, hex: Hex) -> bool {
        self.layout.page_of(hex).is_some_and(|number| self.ground[number].has(hex))
    }

    /// The hexes of a page that are on the map.
    pub(crate) fn ground(&self, id: PageId) -> Option<&Arc<Page>> {
        self.layout.number(id).map(|number| &self.ground[number])
    }

    /// Changes the walls of one page.
    pub(crate) fn edit(&mut self, id: PageId, change: impl FnOnce(&Page) -> Page) {
        if let Some(number) = self.layout.number(id) {
            let words = &mut self.words.as_chunks_mut().0[number];
            let ground = &self.ground[number];
            let before = Page(*words).and(ground);
            let now = change(&before).and(ground);
            self.count = self.count + now.count() - before.count();
            *words = now.or(&Page::FULL.without(ground)).0;
        }
    }
}

fn on_map(grid: Grid, id: PageId) -> Page {
    let Bounds { min, max } = id.bounds();
    let corners = [min, max, Hex::new(min.x, max.y), Hex::new(max.x, min.y)];
    if corners.into_iter().all(|hex| grid.contains(hex)) {
        return Page::FULL;
    }
    let mut page = Page::EMPTY;
    let Bounds { min, max } = id.bounds().within(grid.bounds());
    let hexes = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Hex::new(x, y)));
    hexes.filter(|hex| grid.contains(*hex)).for_each(|hex| page.add(hex));
    page
}

struct Bitmaps<'a> {
    layout: PageIndex,
    walls: &'a [u64],
    lit: &'a mut [u64],
}

/// The bit of a hex in its word.
#[inline(always)]
fn bit(x: i32) -> u32 {
    (x & (SIDE - 1)) as u32
}

/// The bits from one hex to another of the same word, or none if they are the wrong way round.
#[inline(always)]
fn between(west: i32, east: i32) -> u64 {
    u64::MAX << bit(west) & u64::MAX >> (63 - bit(east))
}

/// The bits before each bit of a word. Looking them up is quicker than shifting.
static BEFORE: [u64; 128] = {
    let (mut masks, mut bit) = ([u64::MAX; 128], 0);
    while bit < 64 {
        masks[bit] = (1 << bit) - 1;
        bit += 1;
    }
    masks
};

#[inline(always)]
fn is_in_one_word(west: i32, east: i32) -> bool {
    ((west ^ east) as u32) < SIDE as u32
}

/// For each word of a run, the `x` at which the word starts, and the run's bits in it.
fn pieces(west: i32, east: i32) -> impl DoubleEndedIterator<Item = (i32, u64)> {
    (west >> SIDE.ilog2()..(east >> SIDE.ilog2()) + 1).map(move |word| {
        let start = word * SIDE;
        (start, between(west.max(start), east.min(start + SIDE - 1)))
    })
}

impl Bitmaps<'_> {
    /// The walls in some rows of 64 hexes, from a corner east and down.
    #[inline(always)]
    fn read<const ROWS: usize>(&self, corner: Hex) -> [u64; ROWS] {
        let (at, shift) = (self.layout.word_of(corner), bit(corner.x));
        let [west, east] = [at, at + self.layout.column].map(|at| &self.walls[at..][..ROWS]);
        std::array::from_fn(|row| west[row] >> shift | east[row] << 1 << (63 - shift))
    }

    /// Lights hexes in the same rows.
    #[inline(always)]
    fn write<const ROWS: usize>(&mut self, corner: Hex, rows: &[u64; ROWS]) {
        let (at, shift) = (self.layout.word_of(corner), bit(corner.x));
        let (west, east) = self.lit[at..].split_at_mut(self.layout.column);
        for ((west, east), row) in west[..ROWS].iter_mut().zip(&mut east[..ROWS]).zip(rows) {
            *west |= row << shift;
            *east |= row >> 1 >> (63 - shift);
        }
    }
}

impl ScanCanvas for Bitmaps<'_> {
    #[inline(always)]
    fn first_wall(&self, y: i32, west: i32, east: i32, is_eastward: bool) -> Option<i32> {
        let first_in = |(start, bits): (i32, u64)| {
            let walls = self.walls[self.layout.word_of(Hex::new(start, y))] & bits;
            let first = || if is_eastward { walls.trailing_zeros() } else { walls.ilog2() };
            (walls != 0).then(|| start + first() as i32)
        };
        if is_in_one_word(west, east) {
            first_in((west & !(SIDE - 1), between(west, east)))
        } else if is_eastward {
            pieces(west, east).find_map(first_in)
        } else {
            pieces(west, east).rev().find_map(first_in)
        }
    }

    #[inline(always)]
    fn light(&mut self, y: i32, west: i32, east: i32) {
        let mut light = |(x, bits)| self.lit[self.layout.word_of(Hex::new(x, y))] |= bits;
        if is_in_one_word(west, east) {
            light((west, between(west, east)));
        } else {
            pieces(west, east).for_each(light);
        }
    }

    /// It goes on while the beam stays in one column of words.
    #[inline(always)]
    fn glide(&mut self, beam: Crossing, y: i32, step: i32, rows: i32) -> i32 {
        let start = Hex::new(whole(beam.touched[0]) & !(SIDE - 1), y);
        let [mut west, mut east] = beam.touched.map(|x| x - Slope::from(start.x) * ONE);
        let to_centres = [0, 1].map(|end| beam.centres[end] - beam.touched[end]);
        let run = |west: Slope, east: Slope| {
            BEFORE[whole(west) as usize % 128] ^ BEFORE[whole(east + ONE) as usize % 128]
        };
        let (mut at, lit) = (self.layout.word_of(start), &mut self.lit[..self.walls.len()]);
        for done in 0..rows {
            if (west | east) as u64 >= (Slope::from(SIDE) * ONE) as u64
                || self.walls[at] & run(west, east) != 0
            {
                return done;
            }
            lit[at] |= run(west + to_centres[0], east + to_centres[1]);
            (west, east) = (west + beam.drift[0], east + beam.drift[1]);
            at = at.wrapping_add_signed(step as isize);
        }
        rows
    }
}

/// Reads walls, and lights nothing.
struct Unlit<'a>(Bitmaps<'a>);

impl ScanCanvas for Unlit<'_> {
    fn first_wall(&self, y: i32, west: i32, east: i32, is_eastward: bool) -> Option<i32> {
        self.0.first_wall(y, west, east, is_eastward)
    }

    fn light(&mut self, _: i32, _: i32, _: i32) {}
}
