//! Who takes a turn and in which order, what each means to do, and what comes of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{blows, walker};
use crate::rules::activity::Activity;
use crate::rules::creature::{Aim, Mind, Mood, Order, Percept, Situation};
use crate::rules::sight::Sight;
use crate::sim::clock::{Effort, Perceive, Stride};
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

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

impl<'w> TokenRef<'w> {
    pub(super) fn can_act(self) -> bool {
        !self.is_down() && self.try_get::<Activity>().is_none() && !self.map().is_overland()
    }

    /// Its mind after one more turn's thought, and what it then means to do.
    pub(crate) fn thought(self) -> Option<(Mind, Aim)> {
        let mut mind = self
            .try_get::<Mind>()
            .filter(|it| !it.is_taken_over && self.can_act() && !self.is_gm_hidden())?
            .clone();
        let (here, turn) = (self.position().hex, self.world.resource::<Clock>().now());
        let percepts = self.perceived_foes().map(|(foe, sight)| Percept {
            foe: foe.id,
            hex: foe.position().hex,
            is_seen: sight == Sight::Seen,
            turn,
        });
        let percept = percepts.min_by_key(|it| (here.distance_to(it.hex), !it.is_seen, it.foe));
        let situation = Situation { here, percept, hp: self.hp(), max_hp: self.max_hp() };
        let aim = mind.think(self.behaviour()?, self.rules().conflict.tuning, situation);
        Some((mind, aim))
    }

    /// Where a fallen member lies, if this one is to bring it round before the party leaves a site.
    pub(crate) fn fallen_to_fetch(self) -> Option<Hex> {
        let party = PartyRef::find(self.world).filter(|it| it.visit.is_some())?;
        let is_here = |it: &TokenRef| it.position().map == self.position().map;
        let leavers = party
            .standing()
            .filter(is_here)
            .filter(|it| it.try_get() == Some(&Order::Leave) && it.hexes_a_turn() > 0);
        let mut fallen = party
            .fallen()
            .filter(is_here)
            .filter(|_| !party.is_beset())
            .map(|it| it.position().hex);
        fallen.find(|hex| {
            let nearest = leavers.clone().min_by_key(|it| it.position().hex.distance_to(*hex));
            nearest.is_some_and(|it| it.id == self.id) && self.knows_way_to(*hex)
        })
    }

    /// What its order comes to on this turn, unless nothing is left of it.
    pub(super) fn ordered_aim(self, order: Order) -> Option<Aim> {
        let target = match order {
            Order::Go(hex) => return Some(Aim::Go(hex)),
            Order::Leave => return Some(self.fallen_to_fetch().map_or(Aim::Leave, Aim::Go)),
            Order::Attack(target) => target,
        };
        let is_known = |other: &TokenRef| self.companions().any(|it| it.perceives(*other));
        let chosen = target.and_then(|id| TokenRef::of(self.world, id)).filter(|it| !it.is_down());
        let nearest = || {
            let foes = self.companions().flat_map(TokenRef::perceived_foes).map(|(foe, _)| foe);
            foes.filter(|foe| self.reaches_height_of(*foe))
                .min_by_key(|foe| (self.position().hex.distance_to(foe.position().hex), foe.id))
        };
        let foe = if target.is_some() {
            chosen.filter(|it| is_known(it) && self.reaches_height_of(*it))
        } else {
            nearest()
        }?;
        Some(Aim::Attack(foe.id, foe.position().hex))
    }
}
