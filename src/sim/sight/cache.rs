//! Every token as sight last knew it: where it is, how it looks, and where it has lines to.

use std::mem::take;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::rules::deferred::Deferred;
use crate::rules::hex::{Bounds, PageId};
use crate::rules::sight::{Appearance, Reach, Sightlines};
use crate::sim::prelude::*;

/// A token's place in the [`SightCache`], which is in the order of their ids.
pub(super) type CacheIndex = usize;

/// A token as a target.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CachedToken {
    pub(super) id: TokenId,
    pub(super) entity: Entity,
    pub(super) flag: FlagPlace,
    pub(super) appearance: Appearance,
    /// None until it has been placed.
    pub(super) spot: Option<CachedPlace>,
}

/// Where a token's bit is among those of all the cache's groups.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FlagPlace(u32);

impl FlagPlace {
    pub(super) fn group(self) -> usize {
        (self.0 / u64::BITS) as usize
    }

    pub(super) fn bit(self) -> u64 {
        1 << (self.0 % u64::BITS)
    }
}

/// The tokens whose ids share a word of [`SightFlags`].
#[derive(Clone)]
pub(super) struct Group {
    pub(super) number: u32,
    first: CacheIndex,
    present: u64,
}

impl Group {
    pub(super) fn rank(&self, bit: u32) -> CacheIndex {
        self.first + (self.present & !(u64::MAX << bit)).count_ones() as usize
    }
}

/// For each kind of target that is the same from afar, its bits in each group that has any.
pub(super) type Kinds = Vec<Vec<(usize, u64)>>;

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
    pub(super) lines: Deferred<Sightlines>,
    pub(super) reach: Reach,
}

#[derive(Resource, Default)]
pub(super) struct SightCache {
    pub(super) members: Vec<CachedToken>,
    pub(super) observers: Vec<Observer>,
    pub(super) groups: Vec<Group>,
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
            let flag = self.admit(rank, id);
            let mut found =
                (CachedToken { id, entity, flag, appearance: default(), spot: None }, default());
            while let Some(old) = earlier.next_if(|(member, _)| member.id <= id) {
                if (old.0.id, old.0.entity) == (id, entity) {
                    found = old;
                } else {
                    gone.push(old);
                }
            }
            let (member, observer) = (CachedToken { flag, ..found.0 }, found.1);
            if let Some(spot) = member.spot {
                self.index.place(rank, flag, None, spot);
                self.index.set_reach(rank, spot, observer.reach);
            }
            self.members.push(member);
            self.observers.push(observer);
        }
        gone.extend(earlier);
        gone
    }

    /// Gives the token that is next in order its place in a group.
    fn admit(&mut self, rank: CacheIndex, TokenId(id): TokenId) -> FlagPlace {
        let (number, bit) = (id / u64::BITS, id % u64::BITS);
        match self.groups.last_mut().filter(|group| group.number == number) {
            Some(group) => group.present |= 1 << bit,
            None => self.groups.push(Group { number, first: rank, present: 1 << bit }),
        }
        FlagPlace((self.groups.len() as u32 - 1) * u64::BITS + bit)
    }

    /// A copy of the tokens as targets.
    pub(super) fn without_observers(&self) -> Self {
        let (members, groups) = (self.members.clone(), self.groups.clone());
        Self { members, observers: Vec::new(), groups, index: self.index.clone() }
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
            self.index.place(rank, member.flag, before, spot);
            if let Some(observer) = self.observers.get(rank) {
                self.index.set_reach(rank, spot, observer.reach);
            }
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

    /// Those of the [`Self::onlookers`] at one end of a move to whom it may make a difference: they
    /// have no line to the `other` end, or are near enough to either for the distance to count.
    pub(super) fn onlookers_of_move(
        &self,
        (spot, lines): (Position, &Sightlines),
        other: (Position, &Sightlines),
    ) -> impl Iterator<Item = CacheIndex> {
        let buckets = lines.open().pages().filter_map(move |(id, lines)| {
            Some((self.index.buckets.get(&(spot.map, Some(id)))?, lines, other.1.open().page(id)))
        });
        let in_line = buckets.flat_map(move |(bucket, lines, others)| {
            let minds = move |(token, reach): &(&Placed, &Reach)| {
                let is_near = |end: Hex| token.hex.unsigned_distance_to(end) <= reach.ranges;
                lines.has(token.hex)
                    && (!others.is_some_and(|others| others.has(token.hex))
                        || is_near(spot.hex)
                        || is_near(other.0.hex))
            };
            bucket.tokens.iter().zip(&bucket.reaches).filter(minds).map(|it| it.0.rank())
        });
        in_line.chain(self.index.feeling(spot.map, Bounds::around(spot.hex, 0)))
    }

    pub(super) fn kinds(&self) -> Kinds {
        let (mut kinds, mut known) = (Kinds::new(), HashMap::new());
        for member in self.members.iter().filter(|it| !it.appearance.minds_distance) {
            let kind = (member.appearance, member.spot.map(|spot| spot.position.elevation.0));
            let at = *known.entry(kind).or_insert(kinds.len());
            kinds.extend((at == kinds.len()).then(Vec::new));
            match kinds[at].last_mut().filter(|(group, _)| *group == member.flag.group()) {
                Some((_, alike)) => *alike |= member.flag.bit(),
                None => kinds[at].push((member.flag.group(), member.flag.bit())),
            }
        }
        kinds
    }
}

/// A page of a map, or what lies off it.
type BucketId = (MapId, Option<PageId>);

/// A token in its bucket.
#[derive(Clone)]
pub(super) struct Placed {
    pub(super) hex: Hex,
    pub(super) flag: FlagPlace,
    rank: u32,
}

impl Placed {
    fn rank(&self) -> CacheIndex {
        self.rank as CacheIndex
    }
}

/// The tokens of one page.
#[derive(Clone, Default)]
struct Bucket {
    tokens: Vec<Placed>,
    /// One for each of the `tokens`. They lie apart, as most searches need only those.
    reaches: Vec<Reach>,
    /// Holds every reach that has been in the bucket.
    widest: Reach,
}

#[derive(Clone, Default)]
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
    fn place(
        &mut self,
        rank: CacheIndex,
        flag: FlagPlace,
        from: Option<CachedPlace>,
        to: CachedPlace,
    ) {
        if let Some(bucket) = from.and_then(|from| self.buckets.get_mut(&from.bucket())) {
            let slot = self.slots[rank];
            bucket.tokens.swap_remove(slot);
            bucket.reaches.swap_remove(slot);
            if let Some(shifted) = bucket.tokens.get(slot) {
                self.slots[shifted.rank()] = slot;
            }
        }
        let bucket = self.buckets.entry(to.bucket()).or_default();
        self.slots[rank] = bucket.tokens.len();
        bucket.tokens.push(Placed { hex: to.position.hex, flag, rank: rank as u32 });
        bucket.reaches.push(Reach::default());
    }

    fn set_reach(&mut self, rank: CacheIndex, spot: CachedPlace, reach: Reach) {
        if let Some(bucket) = self.buckets.get_mut(&spot.bucket()) {
            bucket.reaches[self.slots[rank]] = reach;
            bucket.widest = bucket.widest.with(reach);
        }
    }

    /// The tokens on a page of a map.
    pub(super) fn on(&self, map: MapId, page: PageId) -> &[Placed] {
        self.in_bucket((map, Some(page)))
    }

    /// The tokens that are off their map.
    pub(super) fn on_none(&self, map: MapId) -> &[Placed] {
        self.in_bucket((map, None))
    }

    pub(super) fn strays(&self, map: MapId) -> impl Iterator<Item = CacheIndex> {
        self.on_none(map).iter().map(Placed::rank)
    }

    /// The tokens that stand on some hexes of a map.
    pub(super) fn among(&self, map: MapId, hexes: &HexSet) -> impl Iterator<Item = CacheIndex> {
        let on_page = hexes
            .pages()
            .flat_map(move |(id, hexes)| self.on(map, id).iter().filter(|it| hexes.has(it.hex)));
        on_page.map(Placed::rank)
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
            passed.map(|(token, reach)| (token.rank(), token.hex, reach))
        })
    }

    fn in_bucket(&self, id: BucketId) -> &[Placed] {
        self.buckets.get(&id).map_or(&[], |bucket| &bucket.tokens)
    }
}
