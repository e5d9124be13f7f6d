//! Every token as sight last knew it: where it is, how it looks, and how far it perceives.

use std::mem::take;

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    rules::{
        hex::{Bounds, Hex, HexSet, PageId, ones},
        map::MapId,
        sight::{Guise, Sightlines},
        token::{Position, TokenId},
    },
    sim::tokens::Roster,
};

/// A token's place in the [`Crowd`], which is in the order of their ids.
pub(super) type Rank = usize;

/// A token as a target.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Member {
    pub(super) id: TokenId,
    pub(super) entity: Entity,
    pub(super) guise: Guise,
    /// None until it has been looked at.
    pub(super) spot: Option<Spot>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub(super) position: Position,
    /// It is off its map, where nothing is scanned, so each of its lines is walked.
    pub(super) is_stray: bool,
}

/// A token as an observer.
#[derive(Default)]
pub(super) struct Lookout {
    pub(super) lines: Sightlines,
    /// Holds all that it could perceive with no line.
    pub(super) unlined: Bounds,
}

/// A page of a map, or what lies off it.
type Quarter = (MapId, Option<PageId>);

#[derive(Resource, Default)]
pub(super) struct Crowd {
    pub(super) members: Vec<Member>,
    pub(super) lookouts: Vec<Lookout>,
    /// Nothing outside its box concerns an observer. They lie apart, as they are searched most.
    reaches: Vec<(MapId, Bounds)>,
    quarters: HashMap<Quarter, Vec<(Hex, u32)>>,
}

impl Spot {
    fn quarter(self) -> Quarter {
        (self.position.map, (!self.is_stray).then(|| PageId::of(self.position.hex)))
    }

    /// Holds whoever could perceive a token here, in the sense that it meets their reach.
    pub(super) fn bounds(self) -> Bounds {
        if self.is_stray { Bounds::EVERYWHERE } else { Bounds::around(self.position.hex, 0) }
    }
}

impl Crowd {
    /// Takes in the tokens that are new, and gives those that have gone.
    pub(super) fn enrol(&mut self, roster: &Roster) -> Vec<Member> {
        if roster.iter().eq(self.members.iter().map(|member| (member.id, member.entity))) {
            return Vec::new();
        }
        let Self { members, lookouts, reaches, .. } = take(self);
        let mut earlier = members.into_iter().zip(lookouts).zip(reaches).peekable();
        let mut gone = Vec::new();
        for (id, entity) in roster.iter() {
            let newcomer = Member { id, entity, guise: default(), spot: None };
            let mut found = ((newcomer, default()), default());
            while let Some(old) = earlier.next_if(|((member, _), _)| member.id <= id) {
                match old.0.0 {
                    member if (member.id, member.entity) == (id, entity) => found = old,
                    member => gone.push(member),
                }
            }
            let ((member, lookout), reach) = found;
            self.members.push(member);
            self.lookouts.push(lookout);
            self.reaches.push(reach);
            self.lodge(self.members.len() - 1);
        }
        gone.extend(earlier.map(|((member, _), _)| member));
        gone
    }

    pub(super) fn rank(&self, id: TokenId) -> Option<Rank> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// Notes where a token is and how it looks.
    pub(super) fn place(&mut self, rank: Rank, spot: Spot, guise: Guise) {
        let member = &mut self.members[rank];
        let before = member.spot.replace(spot);
        member.guise = guise;
        if before != Some(spot) {
            if let Some(lodgers) = before.and_then(|it| self.quarters.get_mut(&it.quarter())) {
                lodgers.retain(|(_, other)| *other as Rank != rank);
            }
            self.lodge(rank);
        }
    }

    fn lodge(&mut self, rank: Rank) {
        if let Some(spot) = self.members[rank].spot {
            self.quarters.entry(spot.quarter()).or_default().push((spot.position.hex, rank as u32));
        }
    }

    /// Notes what a token could perceive, along its lines and with none.
    pub(super) fn post(&mut self, rank: Rank, map: MapId, unlined: Bounds) {
        let lookout = &mut self.lookouts[rank];
        lookout.unlined = unlined;
        self.reaches[rank] = (map, lookout.lines.reached().with(unlined));
    }

    /// The tokens on a page of a map, or off the map, each with its hex.
    pub(super) fn on(&self, map: MapId, page: Option<PageId>) -> impl Iterator<Item = (Hex, Rank)> {
        let lodgers = self.quarters.get(&(map, page)).map_or(&[][..], Vec::as_slice);
        lodgers.iter().map(|(hex, rank)| (*hex, *rank as Rank))
    }

    /// The tokens that stand on some hexes of a map.
    pub(super) fn among(&self, map: MapId, hexes: &HexSet) -> impl Iterator<Item = Rank> {
        let on_page = hexes
            .pages()
            .flat_map(move |(id, hexes)| self.on(map, Some(id)).filter(|(hex, _)| hexes.has(*hex)));
        on_page.map(|(_, rank)| rank)
    }

    /// For each rank, a bit for each among its 64 that is the same target as it from afar, and that
    /// one shift takes from its rank to its id.
    pub(super) fn twins(&self) -> Vec<u64> {
        let mut twins = vec![0; self.members.len()];
        for (members, twins) in self.members.chunks(64).zip(twins.chunks_mut(64)) {
            let kind = |at: u32| {
                let Member { id, guise, spot, .. } = &members[at as usize];
                (id.0.wrapping_sub(at), id.0 / 64, guise, spot.map(|it| it.position.elevation))
            };
            let mut waiting = u64::MAX >> (64 - members.len());
            while let Some(first) = ones(waiting).next() {
                let is_twin = |at: &u32| {
                    *at == first
                        || !members[first as usize].guise.minds_distance && kind(*at) == kind(first)
                };
                let all = ones(waiting).filter(is_twin).fold(0, |all, at| all | 1_u64 << at);
                ones(all).for_each(|at| twins[at as usize] = all);
                waiting &= !all;
            }
        }
        twins
    }

    /// The observers whose reach meets a box.
    pub(super) fn concerned(&self, map: MapId, bounds: Bounds) -> Vec<Rank> {
        let meets =
            |(_, (own, reach)): &(Rank, &(MapId, Bounds))| (*own == map) & reach.meets(bounds);
        self.reaches.iter().enumerate().filter(meets).map(|(rank, _)| rank).collect()
    }

    pub(super) fn reach(&self, observer: Rank) -> Bounds {
        self.reaches[observer].1
    }

    /// Whether anything but distance and walls decides how an observer perceives a token there.
    pub(super) fn could_perceive(&self, observer: Rank, spot: Spot) -> bool {
        let ((map, reach), hex) = (self.reaches[observer], spot.position.hex);
        let has_line = || {
            let Lookout { lines, unlined } = &self.lookouts[observer];
            unlined.contains(hex) || lines.open().contains(hex)
        };
        map == spot.position.map && (spot.is_stray || reach.contains(hex) && has_line())
    }
}
