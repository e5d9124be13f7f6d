//! Every token as sight last knew it: where it is, how it looks, and where it has lines to.

use std::mem::take;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::rules::hex::{Bounds, PageId, ones};
use crate::rules::sight::{Appearance, Reach, Sightlines};
use crate::sim::prelude::*;

/// A token's place in the [`SightCache`], which is in the order of their ids.
pub(super) type CacheIndex = usize;

/// A token as a target.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CachedToken {
    pub(super) id: TokenId,
    pub(super) entity: Entity,
    pub(super) appearance: Appearance,
    /// None until it has been placed.
    pub(super) spot: Option<CachedPlace>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct CachedPlace {
    pub(super) position: Position,
    /// It is off its map, where nothing is scanned, so each of its lines is walked.
    pub(super) is_stray: bool,
}

/// A token as an observer.
#[derive(Default)]
pub(super) struct Observer {
    /// The map that the lines were scanned on.
    pub(super) map: MapId,
    pub(super) lines: Sightlines,
    pub(super) reach: Reach,
}

#[derive(Resource, Default)]
pub(super) struct SightCache {
    pub(super) members: Vec<CachedToken>,
    pub(super) observers: Vec<Observer>,
    pub(super) index: TokenIndex,
}

impl SightCache {
    /// Takes in the tokens that are new, and gives those that have gone.
    pub(super) fn enrol(&mut self, roster: &Roster) -> Vec<(CachedToken, Observer)> {
        if roster.iter().eq(self.members.iter().map(|member| (member.id, member.entity))) {
            return Vec::new();
        }
        let Self { members, observers, .. } = take(self);
        let (mut earlier, mut gone) = (members.into_iter().zip(observers).peekable(), Vec::new());
        self.index = TokenIndex::with_room(roster.iter().count());
        for (rank, (id, entity)) in roster.iter().enumerate() {
            let mut found =
                (CachedToken { id, entity, appearance: default(), spot: None }, default());
            while let Some(old) = earlier.next_if(|(member, _)| member.id <= id) {
                if (old.0.id, old.0.entity) == (id, entity) {
                    found = old;
                } else {
                    gone.push(old);
                }
            }
            let (member, observer) = found;
            if let Some(spot) = member.spot {
                self.index.place(rank, None, spot);
                self.index.set_reach(rank, spot, observer.reach);
            }
            self.members.push(member);
            self.observers.push(observer);
        }
        gone.extend(earlier);
        gone
    }

    pub(super) fn rank(&self, id: TokenId) -> Option<CacheIndex> {
        // Ids are given out in order, so until a token goes each is its own rank or nearly.
        let guess = id.0.wrapping_sub(self.members.first()?.id.0) as CacheIndex;
        match self.members.get(guess) {
            Some(member) if member.id == id => Some(guess),
            _ => self.members.binary_search_by_key(&id, |member| member.id).ok(),
        }
    }

    /// Notes where a token is and how it looks.
    pub(super) fn place(&mut self, rank: CacheIndex, spot: CachedPlace, appearance: Appearance) {
        let member = &mut self.members[rank];
        let before = member.spot.replace(spot);
        member.appearance = appearance;
        if before != Some(spot) {
            self.index.place(rank, before, spot);
            self.index.set_reach(rank, spot, self.observers[rank].reach);
        }
    }

    pub(super) fn set_observer(&mut self, rank: CacheIndex, observer: Observer) {
        if let Some(spot) = self.members[rank].spot {
            self.index.set_reach(rank, spot, observer.reach);
        }
        self.observers[rank] = observer;
    }

    /// Whoever could perceive a token that has these lines from this spot. Some may come twice.
    pub(super) fn onlookers(
        &self,
        spot: CachedPlace,
        lines: &Sightlines,
    ) -> impl Iterator<Item = CacheIndex> {
        let Position { map, hex, .. } = spot.position;
        let strays = spot.is_stray.then(|| self.index.everyone(map)).into_iter().flatten();
        // A line is clear both ways or neither, so nobody else's lines need be read.
        let in_line = self.index.among(map, lines.open());
        in_line.chain(self.index.feeling(map, Bounds::around(hex, 0))).chain(strays)
    }

    /// For each rank, a bit for each among its 64 that is the same target as it from afar, and that
    /// one shift takes from its rank to its id.
    pub(super) fn twins(&self) -> Vec<u64> {
        let mut twins = vec![0; self.members.len()];
        for (members, twins) in self.members.chunks(64).zip(twins.chunks_mut(64)) {
            let kind = |at: u32| {
                let CachedToken { id, appearance, spot, .. } = &members[at as usize];
                (appearance, id.0.wrapping_sub(at), id.0 / 64, spot.map(|it| it.position.elevation))
            };
            let mut waiting = u64::MAX >> (64 - members.len());
            while let Some(first) = ones(waiting).next() {
                let is_unique = members[first as usize].appearance.minds_distance;
                let is_twin = |at: &u32| *at == first || !is_unique && kind(*at) == kind(first);
                let all = ones(waiting).filter(is_twin).fold(0, |all, at| all | 1_u64 << at);
                ones(all).for_each(|at| twins[at as usize] = all);
                waiting &= !all;
            }
        }
        twins
    }
}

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
    fn with_room(tokens: usize) -> Self {
        Self { buckets: HashMap::default(), slots: vec![0; tokens] }
    }

    /// Moves a token, or adds one that was nowhere. It reaches nothing until it is told otherwise.
    fn place(&mut self, rank: CacheIndex, from: Option<CachedPlace>, to: CachedPlace) {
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

    fn set_reach(&mut self, rank: CacheIndex, spot: CachedPlace, reach: Reach) {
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
    fn feeling(&self, map: MapId, area: Bounds) -> impl Iterator<Item = CacheIndex> {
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
