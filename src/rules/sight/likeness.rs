//! Which targets the ladder cannot tell apart, so that it need only run for one of them.
//!
//! Whatever the ladder reads of a target must be in its [`Appearance`] or its [`Viewpoint::case`].

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::{Condition, Optics, Sightlines, Subject};
use crate::rules::hex::{Feet, HexSet};
use crate::rules::map::ZoneSet;
use crate::rules::names::{Ident, Key};
use crate::rules::token::{Position, TokenId};

/// A token as a target, to any observer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Appearance {
    /// A hash of its conditions, its side, its switches and its light.
    looks: u64,
    owner: Option<Key>,
    /// One of its conditions can be beaten only from near.
    pub(crate) minds_distance: bool,
}

impl Appearance {
    pub(crate) fn of(target: Subject, optics: &Optics) -> Self {
        let (Subject { switches, side, .. }, hex) = (target, target.position.hex);
        let hasher = &mut Bytes::default();
        let place = (optics.light(hex) as u8, optics.is_roofed(hex));
        let (is_hostile, is_down) = (side.is_hostile(), target.senses.is_down);
        (place, switches.gm_hidden, switches.force_visible, is_hostile, is_down).hash(hasher);
        for condition in target.conditions.iter() {
            let Condition {
                id,
                level,
                sources,
                index,
                within,
                same_elevation,
                passive_perception,
                source_image,
                // These only explain.
                name: _,
                origin: _,
                img: _,
                raised_from: _,
            } = condition;
            let tie = passive_perception.map(|tie| tie as u8);
            (id.key(), level, index, within, same_elevation, tie, source_image).hash(hasher);
            sources.len().hash(hasher);
            sources.iter().for_each(|source| source.key().hash(hasher));
        }
        Self {
            looks: hasher.finish(),
            owner: side.owner.as_ref().map(Ident::key),
            minds_distance: target.conditions.iter().any(|condition| condition.within.is_some()),
        }
    }
}

/// Hashes all its bytes at once, which for so few is several times quicker than a stream.
#[derive(Default)]
struct Bytes(SmallVec<[u8; 128]>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }
}

/// What of an observer decides which targets are alike to it.
pub(crate) struct Viewpoint<'a> {
    id: TokenId,
    position: Position,
    owner: Option<Key>,
    hex_size: Feet,
    /// The distances at which one of its senses may stop.
    limits: SmallVec<[Feet; 8]>,
    cut: &'a [(ZoneSet, Arc<HexSet>)],
}

impl<'a> Viewpoint<'a> {
    pub(crate) fn of(observer: Subject, lines: &'a Sightlines, optics: &Optics) -> Self {
        let mut limits: SmallVec<_> =
            optics.limits(observer.senses, observer.position.hex).collect();
        limits.sort_unstable();
        limits.dedup();
        Self {
            id: observer.id,
            position: *observer.position,
            owner: observer.side.owner.as_ref().map(Ident::key),
            hex_size: optics.grid().scale.length(1),
            limits,
            cut: lines.cut(),
        }
    }

    /// A hash that is equal for targets on the observer's map that get the same verdict from it.
    #[inline(always)]
    pub(crate) fn case(&self, appearance: &Appearance, at: &Position, has_line: bool) -> u64 {
        let mix = |hash: u64, next: u64| {
            (hash.rotate_left(26) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hexes = self.position.hex.unsigned_distance_to(at.hex);
        let height = self.position.elevation.0.saturating_sub(at.elevation.0).saturating_abs();
        let distance = self.hex_size.0.saturating_mul(hexes.into()).max(height);
        let band = match appearance.minds_distance {
            true => distance as u64,
            false => self.limits.iter().map(|limit| u64::from(distance > limit.0)).sum(),
        };
        let is_kin = self.owner.is_some() && self.owner == appearance.owner;
        let facts = u64::from(has_line) | u64::from(height == 0) << 1 | u64::from(is_kin) << 2;
        let case = mix(mix(appearance.looks, band), facts | u64::from(self.id.0) << 3);
        self.cut.iter().fold(case, |case, (_, lines)| mix(case, lines.contains(at.hex).into()))
    }
}
