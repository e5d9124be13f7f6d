//! Creatures that act by themselves, tokens that follow orders, and the blows between them.
//!
//! On each turn everyone with something to do takes it in the order of their speeds: a move, and
//! then a blow if a foe is in range. Creatures are still while no player's token is on their map.

mod blows;
mod commands;
pub(crate) mod paths;

use std::{cmp::Reverse, collections::BTreeSet};

use bevy::prelude::*;
pub(crate) use blows::give_away;
pub(crate) use commands::give;

use super::{
    activity::WorkSystems,
    clock::{Clock, Perceive, Stride, Tick, TickSystems, planner},
    command::Verbs,
    require,
    ruleset::Rules,
    sight::SightFlags,
    tokens::{Token, TokenHandle, TokenRef},
    travel::{Journeying, TravelCorePlugin},
};
use crate::rules::{
    activity::Activity,
    creature::{Aim, Behaviour, Mind, Mood, Order, Percept},
    names,
    sight::Sight,
    stats::{StatPath, Stats},
    token::Side,
};

#[derive(Default)]
pub(crate) struct ConflictPlugin;

impl Plugin for ConflictPlugin {
    fn build(&self, app: &mut App) {
        require::<TravelCorePlugin>(app);
        app.register_type::<(Mind, Order)>();
        let acting = take_turns.in_set(TickSystems::Work).after(WorkSystems).before(Journeying);
        app.add_systems(Tick, (planner(plan), acting));
        Verbs::add(app, commands::VERBS);
    }
}

type Actors = QueryState<(Entity, &'static Token), Or<(With<Mind>, With<Order>)>>;

/// Those who may act, fastest first.
fn actors(world: &World, query: &mut Actors) -> Vec<TokenHandle> {
    let mut actors: Vec<TokenRef> =
        query.iter(world).filter_map(|(_, it)| TokenRef::of(world, it.id)).collect();
    if !actors.is_empty() {
        let owned = TokenRef::whose(world, |side: &Side| side.owner.is_some());
        let watched: BTreeSet<_> = owned.into_iter().map(|token| token.position().map).collect();
        actors.retain(|it| it.try_get::<Order>().is_some() || watched.contains(&it.position().map));
    }
    actors.sort_by_cached_key(|actor| (Reverse(actor.live_speed()), actor.id));
    actors.into_iter().map(TokenRef::handle).collect()
}

impl<'w> TokenRef<'w> {
    /// A stat that conflict reads, or the ruleset's usual figure with the token's effects.
    pub(crate) fn fighting_stat(self, path: &StatPath) -> i64 {
        let usual = self.world.resource::<Rules>().conflict.usual.get(path);
        let lacking = usual.filter(|_| self.get::<Stats>().get(path).is_none());
        self.stat(path).saturating_add(lacking.unwrap_or(0))
    }

    pub(crate) fn behaviour(self) -> Option<&'w Behaviour> {
        let behaviours = &self.world.resource::<Rules>().behaviours;
        behaviours.get(names::position(behaviours, &self.try_get::<Mind>()?.behaviour)?)
    }

    fn can_act(self) -> bool {
        !self.get::<Stats>().is_down()
            && self.try_get::<Activity>().is_none()
            && !self.map().grid.scale.is_overland()
    }

    /// Its mind after one more turn's thought, and what it then means to do.
    pub(crate) fn thought(self) -> Option<(Mind, Aim)> {
        let mut mind =
            self.try_get::<Mind>().filter(|it| !it.is_taken_over && self.can_act())?.clone();
        let (here, turn) = (self.position().hex, self.world.resource::<Clock>().now());
        let percepts = self.perceived_foes().map(|(foe, sight)| Percept {
            foe: foe.id,
            hex: foe.position().hex,
            is_seen: sight == Sight::Seen,
            turn,
        });
        let nearest = percepts.min_by_key(|it| (here.distance_to(it.hex), !it.is_seen, it.foe));
        let health = (self.get::<Stats>().get(&StatPath::hp()), self.most_hp());
        let aim = mind.think(self.behaviour()?, here, nearest, health);
        Some((mind, aim))
    }

    /// Itself, and the tokens on its map that have the same owner. They tell each other what they see.
    pub(crate) fn companions(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        let owner = self.get::<Side>().owner.as_ref();
        TokenRef::all(self.world).filter(move |other| {
            other.id == self.id
                || owner.is_some()
                    && other.get::<Side>().owner.as_ref() == owner
                    && other.position().map == self.position().map
        })
    }

    /// What its order comes to on this turn, unless nothing is left of it.
    fn ordered_aim(self, order: Order) -> Option<Aim> {
        let target = match order {
            Order::Go(hex) => return Some(Aim::Go(hex)),
            Order::Leave => return Some(Aim::Leave),
            Order::Attack(target) => target,
        };
        let is_known = |other: &TokenRef| {
            self.companions().any(|it| it.get::<SightFlags>().sight(other.id) != Sight::Unseen)
        };
        let chosen = target
            .and_then(|id| TokenRef::of(self.world, id))
            .filter(|it| !it.get::<Stats>().is_down());
        let nearest = || {
            let foes = self.companions().flat_map(TokenRef::perceived_foes).map(|(foe, _)| foe);
            foes.min_by_key(|foe| (self.position().hex.distance_to(foe.position().hex), foe.id))
        };
        let foe = if target.is_some() { chosen.filter(is_known) } else { nearest() }?;
        Some(Aim::Attack(foe.id, foe.position().hex))
    }
}

fn plan(world: &mut World, query: &mut Actors) {
    let is_busy = |actor: TokenHandle| {
        let token = actor.read(world);
        let stirs = |(mind, aim): (Mind, Aim)| aim != Aim::Stay || Some(&mind) != token.try_get();
        token.try_get::<Order>().is_some() || token.thought().is_some_and(stirs)
    };
    let (actors, now) = (actors(world, query), world.resource::<Clock>().now());
    if actors.iter().copied().any(is_busy) {
        world.resource_mut::<Stride>().stop_at(now);
    } else if !actors.is_empty() {
        world.resource_mut::<Stride>().watch_daylight();
    }
}

fn take_turns(world: &mut World, query: &mut Actors) {
    for actor in actors(world, query) {
        act(world, actor, true);
    }
}

/// One token's turn. Without `may_strike` it only moves.
pub(crate) fn act(world: &mut World, actor: TokenHandle, may_strike: bool) {
    let Some(token) = TokenRef::of(world, actor.id) else { return };
    let order = token.try_get::<Order>().copied();
    let (mind, aim) = match (order, token.thought()) {
        (Some(order), _) => (None, token.ordered_aim(order).filter(|_| token.can_act())),
        (None, Some((mind, aim))) => (Some(mind), Some(aim)),
        (None, None) => return,
    };
    let has_arrived = aim.is_none_or(|aim| paths::walk(world, actor, aim));
    if let Some(Aim::Attack(foe, _)) = aim.filter(|_| may_strike) {
        blows::strike_if_able(world, actor, foe);
    }
    let token = actor.read(world);
    let is_at_edge = token.map().is_edge(token.position().hex);
    match mind {
        Some(mind)
            if mind.is_passing
                && is_at_edge
                && matches!(mind.mood, Mood::Calm | Mood::Fleeing | Mood::GivingUp) =>
        {
            world.despawn(actor.entity);
        }
        Some(mut mind) => {
            if has_arrived && aim != Some(Aim::Stay) {
                mind.arrive(world.resource::<Clock>().now());
            }
            actor.edit::<Mind>(world).set_if_neq(mind);
        }
        None => {
            let is_done = match order {
                Some(Order::Go(_)) => has_arrived,
                Some(Order::Leave) => aim.is_none() || has_arrived && !is_at_edge,
                _ => aim.is_none(),
            };
            if is_done {
                world.entity_mut(actor.entity).remove::<Order>();
            }
        }
    }
    if aim.is_some_and(|aim| aim != Aim::Stay) {
        world.run_schedule(Perceive);
    }
}
