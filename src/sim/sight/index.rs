//! Finds tokens by where they stand, and by how far they perceive.

use bevy::platform::collections::HashMap;

use super::cache::CacheIndex;
use super::cache::CachedPlace;
use crate::rules::{
    hex::{Bounds, Hex, HexSet, PageId},
    map::MapId,
    sight::Reach,
};

/// A page of a map, or what lies off it.
type BucketId = (MapId, Option<PageId>);

/// The tokens of one page.
#[derive(Default)]
struct Bucket {
    tokens: Vec<(Hex, u32)>,
    /// One for each of the `tokens`. They lie apart, as most searches need only those.
    reaches: Vec<Reach>,
    /// Holds every reach that has been in the bucket.
    widest: Reach,
}

#[derive(Default)]
pub(super) struct TokenIndex {
    buckets: HashMap<BucketId, Bucket>,
    /// For each rank that has been placed, its number in its bucket.
    slots: Vec<usize>,
}

impl CachedPlace {
    pub(super) fn bucket(self) -> BucketId {
        (self.position.map, (!self.is_stray).then(|| PageId::of(self.position.hex)))
    }
}

impl TokenIndex {
    pub(super) fn with_room(tokens: usize) -> Self {
        Self { buckets: HashMap::default(), slots: vec![0; tokens] }
    }

    /// Moves a token, or adds one that was nowhere. It reaches nothing until it is told otherwise.
    pub(super) fn place(&mut self, rank: CacheIndex, from: Option<CachedPlace>, to: CachedPlace) {
        if let Some(bucket) = from.and_then(|from| self.buckets.get_mut(&from.bucket())) {
            let slot = self.slots[rank];
            bucket.tokens.swap_remove(slot);
            bucket.reaches.swap_remove(slot);
            if let Some((_, shifted)) = bucket.tokens.get(slot) {
                self.slots[*shifted as CacheIndex] = slot;
            }
        }
        let bucket = self.buckets.entry(to.bucket()).or_default();
        self.slots[rank] = bucket.tokens.len();
        bucket.tokens.push((to.position.hex, rank as u32));
        bucket.reaches.push(Reach::default());
    }

    pub(super) fn set_reach(&mut self, rank: CacheIndex, spot: CachedPlace, reach: Reach) {
        if let Some(bucket) = self.buckets.get_mut(&spot.bucket()) {
            bucket.reaches[self.slots[rank]] = reach;
            bucket.widest = bucket.widest.with(reach);
        }
    }

    /// The tokens on a page of a map, each with its hex.
    pub(super) fn on(&self, map: MapId, page: PageId) -> impl Iterator<Item = (Hex, CacheIndex)> {
        self.in_bucket((map, Some(page)))
    }

    /// The tokens that are off their map.
    pub(super) fn strays(&self, map: MapId) -> impl Iterator<Item = CacheIndex> {
        self.in_bucket((map, None)).map(|(_, rank)| rank)
    }

    /// The tokens that stand on some hexes of a map.
    pub(super) fn among(&self, map: MapId, hexes: &HexSet) -> impl Iterator<Item = CacheIndex> {
        let on_page = hexes
            .pages()
            .flat_map(move |(id, hexes)| self.on(map, id).filter(|(hex, _)| hexes.has(*hex)));
        on_page.map(|(_, rank)| rank)
    }

    pub(super) fn everyone(&self, map: MapId) -> impl Iterator<Item = CacheIndex> {
        self.whose_reach(map, |_| true).map(|(rank, ..)| rank)
    }

    /// The tokens that could perceive something in a box with no line to it.
    pub(super) fn feeling(&self, map: MapId, area: Bounds) -> impl Iterator<Item = CacheIndex> {
        self.whose_reach(map, move |reach| reach.through_walls.meets(area)).map(|(rank, ..)| rank)
    }

    /// The tokens whose reach passes a test, in no order. What passes must pass if made wider.
    pub(super) fn whose_reach(
        &self,
        map: MapId,
        test: impl Fn(&Reach) -> bool + Copy,
    ) -> impl Iterator<Item = (CacheIndex, Hex, &Reach)> {
        let buckets = self.buckets.iter().filter(move |(id, it)| id.0 == map && test(&it.widest));
        buckets.flat_map(move |(_, bucket)| {
            let passed = bucket.tokens.iter().zip(&bucket.reaches).filter(move |it| test(it.1));
            passed.map(|((hex, rank), reach)| (*rank as CacheIndex, *hex, reach))
        })
    }

    fn in_bucket(&self, id: BucketId) -> impl Iterator<Item = (Hex, CacheIndex)> {
        let tokens = self.buckets.get(&id).map_or(&[][..], |bucket| &bucket.tokens);
        tokens.iter().map(|(hex, rank)| (*hex, *rank as CacheIndex))
    }
}
