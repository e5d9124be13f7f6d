//! A value for each of some hexes, kept as a page of bits for each different value.
//!
//! This is how a token remembers a map. What it remembers truly it shares with the map's own atlas,
//! so remembering costs a bit a hex, and a whole page that is known costs two pointers.

use std::fmt::Write;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use hexx::Hex;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::chunks::ChunkId;
use super::page::union;
use super::{Chunks, HexSet, Page, PageId, ones};
use crate::rules::deferred::Deferred;
use crate::rules::fingerprint::Fingerprint;
use crate::rules::shared::Shared;

/// Hexes that it does not know read as the default. Clones share all that neither has changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Atlas<T>(
    /// In the order of their pages, and none is empty.
    Shared<Deferred<Vec<Leaf<T>>>>,
);

#[derive(Clone, Debug)]
struct Leaf<T> {
    id: PageId,
    known: Arc<Page>,
    /// Right for the hexes that are known. It may hold others too.
    layers: Shared<Layers<T>>,
}

/// Each value on one page with the hexes that have it. None is the default, and none is empty.
#[derive(Clone, Debug, Default)]
struct Layers<T> {
    each: Vec<(T, Page)>,
    all: Arc<Page>,
    /// For each value, the fingerprint of the page's place and that value.
    headings: OnceLock<Vec<Fingerprint>>,
}

impl<T: Copy + Default + Eq> Layers<T> {
    fn of(&self, value: T) -> &Page {
        self.each.iter().find(|(own, _)| *own == value).map_or(&Page::EMPTY, |(_, hexes)| hexes)
    }

    fn of_mut(&mut self, value: T) -> &mut Page {
        let at = self.each.iter().position(|(own, _)| *own == value).unwrap_or_else(|| {
            self.each.push((value, Page::EMPTY));
            self.each.len() - 1
        });
        &mut self.each[at].1
    }

    /// The hexes that have a value here, and another or none in `other`.
    fn unlike(&self, other: &Self) -> Page {
        let mut unlike = Page::EMPTY;
        for (value, hexes) in &self.each {
            unlike.add_all(&hexes.without(other.of(*value)));
        }
        unlike
    }

    /// Gives some hexes the values that `paint` adds to the layers.
    fn repaint(&mut self, hexes: &Page, paint: impl FnOnce(&mut Self)) {
        self.each.iter_mut().for_each(|(_, own)| *own = own.without(hexes));
        self.headings.take();
        paint(self);
        self.each.retain(|(value, hexes)| *value != T::default() && !hexes.is_empty());
        let mut all = Page::EMPTY;
        self.each.iter().for_each(|(_, hexes)| all.add_all(hexes));
        if all != *self.all {
            self.all = Arc::new(all);
        }
    }
}

impl<T: Copy + Default + Eq> Leaf<T> {
    fn blank(id: PageId) -> Self {
        Self { id, known: Arc::default(), layers: Shared::default() }
    }

    /// This leaf once it has seen some hexes of the truth, if that makes a difference.
    fn having_seen(&self, seen: &Arc<Page>, truth: &Self) -> Option<Self> {
        let known = union(&self.known, seen);
        let mut layers = truth.layers.clone();
        if !self.layers.is(&layers) {
            let outdated = self.layers.unlike(&layers).and(&self.known).without(seen);
            if !outdated.is_empty() {
                if layers.unlike(&self.layers).meets(seen) {
                    layers.edit().repaint(&outdated, |layers| {
                        for (value, hexes) in &self.layers.each {
                            layers.of_mut(*value).add_all(&hexes.and(&outdated));
                        }
                    });
                } else {
                    layers = self.layers.clone();
                }
            }
        }
        let is_same = Arc::ptr_eq(&known, &self.known) && layers.is(&self.layers);
        (!is_same).then_some(Self { id: self.id, known, layers })
    }

    /// Each value with the known hexes that have it.
    fn values(&self) -> impl Iterator<Item = (T, Page)> {
        let known = self.layers.each.iter().map(|(value, hexes)| (*value, hexes.and(&self.known)));
        known.filter(|(_, hexes)| !hexes.is_empty())
    }

    /// The hexes that differ from another leaf of the same page.
    fn unlike(&self, other: &Self) -> Page {
        let unknown = self.known.xor(&other.known);
        if self.layers.is(&other.layers) {
            return unknown;
        }
        unknown.or(&self.layers.unlike(&other.layers).and(&self.known))
    }
}

impl<T: Copy + Default + Eq> Atlas<T> {
    /// How many pages it knows anything of.
    pub(crate) fn pages(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn knows(&self, hex: Hex) -> bool {
        self.leaf(PageId::of(hex)).is_some_and(|leaf| leaf.known.has(hex))
    }

    pub(crate) fn get(&self, hex: Hex) -> T {
        let leaf = self.leaf(PageId::of(hex)).filter(|leaf| leaf.known.has(hex));
        let found = leaf.and_then(|leaf| leaf.layers.each.iter().find(|(_, hexes)| hexes.has(hex)));
        found.map_or_else(T::default, |(value, _)| *value)
    }

    pub(crate) fn set(&mut self, hex: Hex, value: T) {
        if self.get(hex) != value {
            let mut only = Page::EMPTY;
            only.add(hex);
            self.repaint(PageId::of(hex), &only, |layers| layers.of_mut(value).add(hex));
        }
    }

    /// Each value on a page, with the hexes that have it.
    pub(crate) fn values_on(&self, id: PageId) -> impl Iterator<Item = (T, Page)> {
        self.leaf(id).into_iter().flat_map(Leaf::values)
    }

    /// Takes over the values that `truth` has for these hexes, and says whether any was new.
    pub(crate) fn copy_from(&mut self, truth: &Self, hexes: &HexSet) -> bool {
        let mut has_changed = false;
        for (id, seen) in hexes.pages() {
            let Some(truth) = truth.leaf(id) else { continue };
            let seen = match seen {
                seen if !seen.is_within(&truth.known) => Arc::new(seen.and(&truth.known)),
                seen => seen.clone(),
            };
            match self.find(id) {
                Ok(at) => match self.0[at].having_seen(&seen, truth) {
                    Some(leaf) => self.0.edit()[at] = leaf,
                    None => continue,
                },
                Err(_) if seen.is_empty() => continue,
                Err(at) => {
                    let leaves = &mut **self.0.edit();
                    leaves.reserve_exact(hexes.pages().len().saturating_sub(leaves.len()));
                    leaves.insert(at, Leaf { id, known: seen, layers: truth.layers.clone() });
                }
            }
            has_changed = true;
        }
        has_changed
    }

    /// What it has on some hexes.
    pub(crate) fn part(&self, hexes: &HexSet) -> Self {
        let mut part = Self::default();
        part.copy_from(self, hexes);
        part
    }

    /// The same, worked out when it is first read.
    pub(crate) fn part_later(&self, hexes: Deferred<HexSet>) -> Self
    where
        T: Send + Sync + 'static,
    {
        let whole = self.clone();
        Self(Deferred::new(move || whole.part(&hexes).0.to_vec()).into())
    }

    /// Whether the two know the same hexes, whatever they have on them.
    pub(crate) fn covers_the_same(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|it| it.0.iter().map(|leaf| (leaf.id, &leaf.known)));
        own.eq(theirs)
    }

    /// Takes on what `other` knows, and where both know a hex, its value if it `is_better`.
    pub(crate) fn merge(&mut self, other: &Self, is_better: impl Fn(T, T) -> bool) {
        let mut taken = HexSet::default();
        for theirs in other.0.iter() {
            let mut hexes = (*theirs.known).clone();
            if let Some(own) = self.leaf(theirs.id) {
                let mut kept = Page::EMPTY;
                let disputed = own.unlike(theirs).and(&own.known).and(&theirs.known);
                let is_kept = |hex: &Hex| !is_better(self.get(*hex), other.get(*hex));
                disputed.hexes(own.id).filter(is_kept).for_each(|hex| kept.add(hex));
                hexes = hexes.without(&kept);
            }
            taken.add_page(theirs.id, Arc::new(hexes));
        }
        self.copy_from(other, &taken);
    }

    pub(crate) fn forget(&mut self, hexes: &HexSet) {
        for (id, hexes) in hexes.pages() {
            if let Some(at) = self.find(id).ok().filter(|at| self.0[*at].known.meets(hexes)) {
                let known = &mut self.0.edit()[at].known;
                *known = Arc::new(known.without(hexes));
                if known.is_empty() {
                    self.0.edit().remove(at);
                }
            }
        }
    }

    /// Takes over whole chunks, and gives the hexes that this changed.
    pub(crate) fn copy_chunks(&mut self, source: &Chunks<T>, mut chunks: Vec<ChunkId>) -> HexSet {
        chunks.sort_by_key(|chunk| chunk.page());
        let mut changed = HexSet::default();
        for chunks in chunks.chunk_by(|a, b| a.page() == b.page()) {
            let (id, mut area) = (chunks[0].page(), Page::EMPTY);
            let before = self.leaf(id).cloned().unwrap_or_else(|| Leaf::blank(id));
            chunks.iter().for_each(|chunk| chunk.mark(u64::MAX, &mut area));
            self.repaint(id, &area, |layers| {
                for chunk in chunks {
                    for (value, slots) in source.kinds_in(*chunk) {
                        chunk.mark(slots, layers.of_mut(value));
                    }
                }
            });
            let unlike = self.leaf(id).map_or((*before.known).clone(), |now| now.unlike(&before));
            changed.add_page(id, Arc::new(unlike));
        }
        changed
    }

    pub(crate) fn to_chunks(&self) -> Chunks<T> {
        self.to_chunks_as(|value| value)
    }

    /// With each value changed into another.
    pub(crate) fn to_chunks_as(&self, change: impl Fn(T) -> T) -> Chunks<T> {
        let mut chunks = Chunks::default();
        for leaf in self.0.iter() {
            let values = leaf.values().map(|(value, hexes)| (change(value), hexes));
            chunks.lay_page(leaf.id, &Vec::from_iter(values));
        }
        chunks
    }

    /// About how much memory this takes beyond what it shares with `other`.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        let beyond = |leaf: &Leaf<T>| {
            let theirs = other.leaf(leaf.id);
            let own_known = theirs.is_none_or(|theirs| !Arc::ptr_eq(&theirs.known, &leaf.known));
            let own_layers = theirs.is_some_and(|theirs| !theirs.layers.is(&leaf.layers));
            let pages = usize::from(own_known) + usize::from(own_layers) * leaf.layers.each.len();
            size_of::<Leaf<T>>() + pages * size_of::<Page>()
        };
        if self.0.is(&other.0) { 0 } else { self.0.iter().map(beyond).sum() }
    }

    fn repaint(&mut self, id: PageId, hexes: &Page, paint: impl FnOnce(&mut Layers<T>)) {
        let at = self.find(id).unwrap_or_else(|at| {
            self.0.edit().insert(at, Leaf::blank(id));
            at
        });
        let Leaf { known, layers, .. } = &mut self.0.edit()[at];
        layers.edit().repaint(hexes, paint);
        let now = known.or(hexes).and(&layers.all);
        *known = if now == *layers.all { layers.all.clone() } else { Arc::new(now) };
        if known.is_empty() {
            self.0.edit().remove(at);
        }
    }

    fn leaf(&self, id: PageId) -> Option<&Leaf<T>> {
        self.find(id).ok().map(|at| &self.0[at])
    }

    fn find(&self, id: PageId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |leaf| leaf.id)
    }
}

impl<T: Copy + Default + Eq> From<&Chunks<T>> for Atlas<T> {
    fn from(chunks: &Chunks<T>) -> Self {
        let mut atlas = Self::default();
        atlas.copy_chunks(chunks, chunks.changed_since(&Chunks::default()));
        atlas
    }
}

impl<T: Copy + Default + Eq> PartialEq for Atlas<T> {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Leaf<T>, &Leaf<T>)| a.id == b.id && a.unlike(b).is_empty();
        self.0.is(&other.0)
            || self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).all(is_alike)
    }
}

impl<T: Copy + Default + Eq + Serialize> Leaf<T> {
    fn fingerprint(&self) -> Fingerprint {
        let (Layers { each, all, headings }, known) = (&*self.layers, &*self.known);
        let work_out = || {
            let headings = headings.get_or_init(|| {
                let place = Fingerprint::of(&(self.id.0, self.id.1));
                each.iter().map(|(value, _)| place.then(Fingerprint::of(value))).collect()
            });
            let of_value = |((_, hexes), heading): (&(T, Page), &Fingerprint)| {
                let hexes = Some(hexes.and(known)).filter(|hexes| !hexes.is_empty())?;
                Some(
                    heading
                        .then(Fingerprint::of_bytes(hexes.0.map(u64::to_le_bytes).as_flattened())),
                )
            };
            each.iter().zip(headings).filter_map(of_value).sum()
        };
        // All who know the whole of a page share the work.
        if *known == **all { self.layers.fingerprint(|_| work_out()) } else { work_out() }
    }
}

impl<T: Copy + Default + Eq + Serialize> Atlas<T> {
    /// Works out its fingerprint from that of an earlier version, if they share most of their pages.
    pub(crate) fn derive_fingerprint(&self, earlier: &Self) {
        if self.0.is(&earlier.0) {
            return;
        }
        let (gained, lost) = (self.leaves_beyond(earlier), earlier.leaves_beyond(self));
        if gained.clone().count() + lost.clone().count() < self.0.len() {
            self.0.fingerprint(|_| {
                let [gained, lost] = [gained, lost].map(|it| it.map(Leaf::fingerprint).sum());
                earlier.fingerprint() + gained - lost
            });
        }
    }

    fn leaves_beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Leaf<T>> + Clone {
        self.0.iter().filter(|own| {
            !other.leaf(own.id).is_some_and(|theirs| {
                Arc::ptr_eq(&own.known, &theirs.known) && own.layers.is(&theirs.layers)
            })
        })
    }

    fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint(|leaves| leaves.iter().map(Leaf::fingerprint).sum())
    }
}

impl<T: Copy + Default + Eq + Hash + Serialize> Serialize for Atlas<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.to_chunks().serialize(serializer);
        }
        self.fingerprint().serialize(serializer)
    }
}

impl<'de, T: Copy + Default + Eq + Deserialize<'de>> Deserialize<'de> for Atlas<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Chunks::deserialize(deserializer).map(|chunks| Self::from(&chunks))
    }
}

/// A number is written in fives of bits, highest first. Each but the last is from the second half.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";

impl<T: Copy + Default + Eq> Atlas<T> {
    /// The text of the hexes on which it agrees with `truth`, and an atlas of the rest.
    ///
    /// The text has a word `X,Y:RUNS` for each page. The runs are the numbers of hexes that are
    /// left out and put in by turns, row after row. With no runs, it is all that `truth` knows of
    /// the page.
    pub(crate) fn split(&self, truth: &Self) -> (String, Self) {
        let (mut text, mut rest) = (String::new(), Vec::new());
        for leaf in self.0.iter() {
            let truth = truth.leaf(leaf.id);
            let agreed = truth.map_or(Page::EMPTY, |truth| leaf.known.without(&leaf.unlike(truth)));
            if !agreed.is_empty() {
                let space = if text.is_empty() { "" } else { " " };
                write!(text, "{space}{},{}:", leaf.id.0, leaf.id.1).ok();
                if truth.is_some_and(|truth| *truth.known != agreed) {
                    write_runs(&agreed, &mut text);
                }
            }
            if agreed != *leaf.known {
                rest.push(Leaf { known: Arc::new(leaf.known.without(&agreed)), ..leaf.clone() });
            }
        }
        (text, Self(Shared::new(rest.into())))
    }

    /// Undoes [`Self::split`].
    pub(crate) fn join(&mut self, text: &str, truth: &Self) -> Result<(), String> {
        let mut agreed = HexSet::default();
        for word in text.split_whitespace() {
            let page = word.split_once(':').and_then(|(id, runs)| {
                let (x, y) = id.split_once(',')?;
                let leaf = truth.leaf(PageId(x.parse().ok()?, y.parse().ok()?))?;
                let hexes =
                    if runs.is_empty() { leaf.known.clone() } else { Arc::new(read_runs(runs)?) };
                hexes.is_within(&leaf.known).then_some((leaf.id, hexes))
            });
            let (id, hexes) =
                page.ok_or_else(|| format!("\"{word:.20}\" is no part of the map"))?;
            agreed.add_page(id, hexes);
        }
        self.copy_from(truth, &agreed);
        Ok(())
    }
}

fn write_runs(page: &Page, text: &mut String) {
    let (mut was_in, mut start) = (0, 0);
    for (row, hexes) in page.0.iter().enumerate() {
        for end in ones(hexes ^ (hexes << 1 | was_in)).map(|bit| row * 64 + bit as usize) {
            let run = end - std::mem::replace(&mut start, end);
            let leading = [run >> 10, run >> 5].into_iter().filter(|high| *high > 0);
            let digits = leading.map(|high| 32 + high % 32).chain([run % 32]);
            text.extend(digits.map(|digit| char::from(DIGITS[digit])));
        }
        was_in = hexes >> 63;
    }
}

fn read_runs(text: &str) -> Option<Page> {
    // First the hexes at which a run starts, and then those after an odd number of them.
    let (mut page, mut at, mut run) = (Page::EMPTY, 0, 0);
    for symbol in text.bytes() {
        let digit = DIGITS.iter().position(|digit| *digit == symbol)?;
        run = Some(run * 32 + digit % 32).filter(|run| at + run < Page::AREA)?;
        if digit < 32 {
            at += std::mem::take(&mut run);
            page.0[at / 64] ^= 1 << (at % 64);
        }
    }
    let mut is_in = false;
    for row in &mut page.0 {
        let starts = *row ^ u64::from(is_in);
        *row = [1, 2, 4, 8, 16, 32].into_iter().fold(starts, |row, by| row ^ row << by);
        is_in = *row >> 63 == 1;
    }
    Some(page)
}
