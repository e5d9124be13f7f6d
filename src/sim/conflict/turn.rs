//! Who takes a turn, in which order, and what comes of it.

use std::{cmp::Reverse, collections::BTreeSet};

use bevy::prelude::*;

use super::{blows, walker};
use crate::{
    rules::{
        creature::{Aim, Mind, Mood, Order},
        token::{Position, Side},
    },
    sim::{
        clock::{Clock, Effort, Perceive, Stride},
        tokens::{Roster, Token, TokenHandle, TokenRef},
    },
};

pub(super) type Actors = QueryState<(Entity, &'static Token), Or<(With<Mind>, With<Order>)>>;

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

pub(super) fn plan(world: &mut World, query: &mut Actors) {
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

pub(super) fn take_turns(world: &mut World, query: &mut Actors) {
    for actor in actors(world, query) {
        act(world, actor, Allowed::MoveAndStrike);
    }
}

/// What a token may do with a turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Allowed {
    Move,
    MoveAndStrike,
}

/// One token's turn. An order comes before a mind of its own.
pub(crate) fn act(world: &mut World, actor: TokenHandle, allowed: Allowed) {
    let Some(token) = TokenRef::of(world, actor.id) else { return };
    let aim = if let Some(&order) = token.try_get::<Order>() {
        let aim = token.ordered_aim(order).filter(|_| token.can_act());
        follow_order(world, actor, order, aim, allowed);
        aim
    } else if let Some((mind, aim)) = token.thought() {
        follow_mind(world, actor, mind, aim, allowed);
        Some(aim)
    } else {
        None
    };
    // Each turn passes over all tokens a few times.
    Effort::spend(world, 2 + world.resource::<Roster>().count() as u64 / 8);
    if aim.is_some_and(|aim| aim != Aim::Stay) {
        // The more tokens there are, the more sight there is to bring up to date.
        Effort::spend(
            world,
            8 * (world.resource::<Roster>().count() as u64).saturating_sub(1).min(15),
        );
        world.run_schedule(Perceive);
    }
}

/// Moves and strikes, and says whether the token is as near to its aim as it can get.
fn pursue(world: &mut World, actor: TokenHandle, aim: Aim, allowed: Allowed) -> bool {
    let has_arrived = walker::walk(world, actor, aim);
    if let (Aim::Attack(foe, _), Allowed::MoveAndStrike) = (aim, allowed) {
        blows::strike_if_able(world, actor, foe);
    }
    has_arrived
}

fn follow_order(
    world: &mut World,
    actor: TokenHandle,
    order: Order,
    aim: Option<Aim>,
    allowed: Allowed,
) {
    let is_done = aim.is_none_or(|aim| {
        let has_arrived = pursue(world, actor, aim, allowed);
        match order {
            Order::Go(goal) => {
                let token = actor.read(world);
                let is_short = has_arrived && token.position().hex.distance_to(goal) > 1;
                let cell = token.map().grid.cell(goal);
                // The party's members stop around their goal, as only one can stand on it.
                if is_short
                    && !token.companions().any(|it| it.position().hex.distance_to(goal) <= 1)
                {
                    actor.log(world, format_args!("can get no nearer to {cell}"));
                }
                has_arrived
            }
            // One that has reached the edge waits there for the rest.
            Order::Leave => {
                let token = actor.read(world);
                let is_there = if let Aim::Go(fallen) = aim {
                    token.position().hex.distance_to(fallen) <= 1
                } else {
                    token.is_at_edge()
                };
                has_arrived && !is_there
            }
            Order::Attack(_) => false,
        }
    });
    if is_done {
        world.entity_mut(actor.entity).remove::<Order>();
    }
}

fn follow_mind(world: &mut World, actor: TokenHandle, mut mind: Mind, aim: Aim, allowed: Allowed) {
    if let Aim::Attack(foe, _) = aim
        && let Some(height) =
            TokenRef::of(world, foe).and_then(|foe| actor.read(world).swoop_at(foe))
    {
        actor.edit::<Position>(world).elevation = height;
    }
    let has_arrived = pursue(world, actor, aim, allowed);
    let has_no_business = matches!(mind.mood, Mood::Calm | Mood::Fleeing | Mood::GivingUp);
    if mind.is_passing && has_no_business && actor.read(world).is_at_edge() {
        return actor.retire(world);
    }
    if has_arrived && aim != Aim::Stay {
        mind.arrive(world.resource::<Clock>().now());
    }
    actor.edit::<Mind>(world).set_if_neq(mind);
}
