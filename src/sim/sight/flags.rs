//! The visibility system: writes each observer's sight flags.

use std::{cell::LazyCell, collections::BTreeMap};

use bevy::{ecs::query::QueryData, prelude::*};

use super::{MapOptics, SightWork};
use crate::{
    rules::{
        map::MapId,
        sight::{Conditions, Pair, Senses, Settings, Sight, Subject},
        stats::Stats,
        token::{Position, Side, SightSwitches, TokenId},
    },
    sim::{
        ruleset::Rules,
        tokens::{Roster, Token, TokenRef},
    },
};

/// How one token is perceived.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct Sighting {
    /// Seen or sensed.
    pub sight: Sight,
    /// How it looks to this observer, if not as itself.
    pub image: Option<String>,
}

/// The other tokens that an observer sees or senses. All the rest are unseen.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct SightFlags(BTreeMap<TokenId, Sighting>);

impl SightFlags {
    /// The flag for another token.
    pub fn sight(&self, target: TokenId) -> Sight {
        self.0.get(&target).map_or(Sight::Unseen, |sighting| sighting.sight)
    }

    /// The tokens that are seen or sensed, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (TokenId, &Sighting)> {
        self.0.iter().map(|(id, sighting)| (*id, sighting))
    }
}

impl<'w> TokenRef<'w> {
    /// The foes that it sees or senses and that are still standing.
    pub(crate) fn perceived_foes(self) -> impl Iterator<Item = (TokenRef<'w>, Sight)> {
        self.get::<SightFlags>().iter().filter_map(move |(id, sighting)| {
            let other = TokenRef::of(self.world, id)?;
            let is_threat =
                other.get::<Side>().is_foe_of(self.get()) && !other.get::<Stats>().is_down();
            is_threat.then_some((other, sighting.sight))
        })
    }
}

#[derive(QueryData)]
pub(super) struct Facts {
    token: &'static Token,
    position: Ref<'static, Position>,
    side: Ref<'static, Side>,
    switches: Ref<'static, SightSwitches>,
    senses: Ref<'static, Senses>,
    conditions: Ref<'static, Conditions>,
}

impl FactsItem<'_, '_> {
    fn has_changed(&self) -> bool {
        self.position.is_changed() || self.side.is_changed() || self.switches.is_changed()
    }

    fn subject(&self) -> Subject<'_> {
        Subject {
            id: self.token.id,
            name: &self.token.name,
            position: &self.position,
            side: &self.side,
            switches: &self.switches,
            senses: &self.senses,
            conditions: &self.conditions,
        }
    }
}

/// With more tokens than this, it is cheaper to find how far one can perceive than to judge all.
const CROWD: usize = 200;

/// Every token, in the order of its map and then its hex's `x`.
struct Crowd<'w, 's>(Vec<FactsItem<'w, 's>>);

impl<'w, 's> Crowd<'w, 's> {
    fn place(position: &Position) -> (MapId, i64) {
        (position.map, position.hex.x.into())
    }

    fn of(tokens: impl Iterator<Item = FactsItem<'w, 's>>) -> Self {
        let mut tokens: Vec<_> = tokens.collect();
        tokens.sort_by_key(|token| Self::place(&token.position));
        Self(tokens)
    }

    fn within(&self, reach: u32, of: Position) -> impl Iterator<Item = &FactsItem<'w, 's>> {
        let (map, x) = Self::place(&of);
        let before = |x| self.0.partition_point(|token| Self::place(&token.position) < (map, x));
        let band = &self.0[before(x - i64::from(reach))..before(x + i64::from(reach) + 1)];
        band.iter().filter(move |token| token.position.hex.unsigned_distance_to(of.hex) <= reach)
    }
}

pub(super) fn update(
    tokens: Query<Facts>,
    mut observers: Query<(Facts, &mut SightFlags)>,
    (optics, rules, settings, roster): (Res<MapOptics>, Res<Rules>, Res<Settings>, Res<Roster>),
    mut work: ResMut<SightWork>,
) {
    let everyone = rules.is_changed() || settings.is_changed();
    let looks_different = |target: &FactsItem| {
        let is_relit = optics.disturbance(target.position.map).is_near(target.position.hex, 0);
        target.has_changed() || target.conditions.is_changed() || is_relit
    };
    let changed_targets: Vec<FactsItem> = tokens.iter().filter(looks_different).collect();
    let crowd = LazyCell::new(|| Crowd::of(tokens.iter()));
    let is_crowded = tokens.iter().len() > CROWD;

    for (observer, mut flags) in &mut observers {
        if roster.is_changed() {
            flags.0.retain(|id, _| roster.entity(*id).is_some());
        }
        let map = observer.position.map;
        let looks_afresh = everyone
            || observer.has_changed()
            || observer.senses.is_changed()
            || optics.disturbance(map).tiles_changed;
        let is_choosy = is_crowded && (looks_afresh || changed_targets.len() > CROWD);
        // Whoever it perceived may have gone out of reach.
        let known: Vec<TokenId> =
            if is_choosy { flags.0.keys().copied().collect() } else { Vec::new() };
        let mut judge = |target: &FactsItem| {
            if target.token.id == observer.token.id {
                return;
            }
            let pair = Pair {
                observer: observer.subject(),
                target: target.subject(),
                optics: optics.get(map),
                rules: &rules.sight,
                settings: &settings,
            };
            let verdict = pair.judge();
            let sighting = (verdict.sight != Sight::Unseen)
                .then_some(Sighting { sight: verdict.sight, image: verdict.image });
            work.pairs_judged += 1;
            // Written only when different, so that `Changed<SightFlags>` means something.
            if flags.0.get(&target.token.id) != sighting.as_ref() {
                match sighting {
                    Some(sighting) => flags.0.insert(target.token.id, sighting),
                    None => flags.0.remove(&target.token.id),
                };
            }
        };
        if is_choosy {
            // A wider scan would cost more than judging everyone.
            let give_up = crowd.0.len().isqrt() as u32;
            let reach = optics.get(map).farthest(observer.position.hex, &observer.senses, give_up);
            let is_new = |target: &&FactsItem| known.binary_search(&target.token.id).is_err();
            crowd.within(reach, *observer.position).filter(is_new).for_each(&mut judge);
            let known = known.iter().filter_map(|id| tokens.get(roster.entity(*id)?).ok());
            known.for_each(|target| judge(&target));
        } else if looks_afresh {
            tokens.iter().for_each(|target| judge(&target));
        } else {
            changed_targets.iter().for_each(judge);
        }
    }
}
