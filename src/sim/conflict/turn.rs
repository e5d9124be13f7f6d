//! Who takes a turn and in which order, what each means to do, and what comes of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{blows, fights, walker};
use crate::rules::creature::{Aim, Mood, Percept, Situation};
use crate::sim::clock::{Effort, Perceive, Stride};
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

pub(super) type Actors = QueryState<&'static Token, Or<(With<Mind>, With<Order>)>>;

/// Those who may act, fastest first.
fn actors(world: &World, query: &mut Actors) -> Vec<TokenHandle> {
    let mut actors = Vec::from_iter(query.iter(world).filter_map(|it| TokenRef::of(world, it.id)));
    if !actors.is_empty() {
        let watched = BTreeSet::from_iter(TokenRef::owned(world).into_iter().map(TokenRef::map_id));
        actors.retain(|it| it.try_get::<Order>().is_some() || watched.contains(&it.map_id()));
    }
    actors.sort_by_cached_key(|actor| (Reverse(actor.live_speed()), actor.id));
    handles(actors)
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
        if aim.is_none_or(|aim| follow_order(world, actor, order, aim, allowed)) {
            actor.drop_order(world);
        }
        aim
    } else if let Some((mind, aim)) = token.thought() {
        follow_mind(world, actor, mind, aim, allowed);
        Some(aim)
    } else {
        None
    };
    let tokens = world.resource::<Roster>().count() as u64;
    // Each turn passes over all tokens a few times.
    Effort::spend(world, 2 + tokens / 8);
    if aim.is_some_and(|aim| aim != Aim::Stay) {
        // The more tokens there are, the more sight there is to bring up to date.
        Effort::spend(world, 8 * tokens.saturating_sub(1).min(15));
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

/// Says whether the order is done with.
fn follow_order(
    world: &mut World,
    actor: TokenHandle,
    order: Order,
    aim: Aim,
    allowed: Allowed,
) -> bool {
    let has_arrived = pursue(world, actor, aim, allowed);
    let is_beside = |token: TokenRef, hex| token.hex().distance_to(hex) <= 1;
    match (order, aim) {
        (Order::Attack(_), _) => false,
        _ if !has_arrived => false,
        (Order::Go(goal), _) => {
            let token = actor.read(world);
            // The party's members stop around their goal, as only one can stand on it.
            if !is_beside(token, goal) && !token.companions().any(|it| is_beside(it, goal)) {
                let cell = token.map().hex_name(goal);
                actor.log(world, format_args!("can get no nearer to {cell}"));
            }
            true
        }
        (Order::Leave, Aim::Go(fallen)) => !is_beside(actor.read(world), fallen),
        // One that has reached the edge waits there for the rest.
        (Order::Leave, _) => !actor.read(world).is_at_edge(),
    }
}

fn follow_mind(world: &mut World, actor: TokenHandle, mut mind: Mind, aim: Aim, allowed: Allowed) {
    if let Aim::Attack(foe, _) = aim
        && let Some(height) = TokenRef::of(world, foe).and_then(|it| actor.read(world).swoop_at(it))
    {
        actor.edit::<Position>(world).elevation = height;
    }
    let flees = mind.mood == Mood::Fleeing;
    if flees != (actor.read(world).get::<Mind>().mood == Mood::Fleeing)
        && (flees || mind.mood == Mood::Chasing)
    {
        fights::count_flight(world, actor, flees);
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
    fn can_act(self) -> bool {
        !self.is_down() && self.try_get::<Activity>().is_none() && !self.map().is_overland()
    }

    /// Its mind after one more turn's thought, and what it then means to do.
    pub(crate) fn thought(self) -> Option<(Mind, Aim)> {
        let is_free = |mind: &&Mind| !mind.is_taken_over && self.can_act() && !self.is_gm_hidden();
        let mut mind = self.try_get::<Mind>().filter(is_free)?.clone();
        let (here, turn) = (self.hex(), self.world.resource::<Clock>().now());
        let percepts = self.perceived_foes().map(|(foe, sight)| Percept {
            foe: foe.id,
            hex: foe.hex(),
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
        let party = PartyRef::with(self).filter(|party| party.visit.is_some())?;
        let is_here = |it: &TokenRef| it.map_id() == self.map_id();
        let leavers = party.leavers().filter(|it| is_here(it) && it.hexes_a_turn() > 0);
        let fallen = party.fallen().filter(|it| is_here(it) && !party.is_beset());
        fallen.map(TokenRef::hex).find(|hex| {
            let nearest = leavers.clone().min_by_key(|it| it.hex().distance_to(*hex));
            nearest.is_some_and(|it| it.id == self.id) && self.knows_way_to(*hex)
        })
    }

    /// What its order comes to on this turn, unless nothing is left of it.
    fn ordered_aim(self, order: Order) -> Option<Aim> {
        let target = match order {
            Order::Go(hex) => return Some(Aim::Go(hex)),
            Order::Leave => return Some(self.fallen_to_fetch().map_or(Aim::Leave, Aim::Go)),
            Order::Attack(target) => target,
        };
        let is_known = |other: &TokenRef| self.companions().any(|it| it.perceives(*other));
        let is_in_reach = |foe: &TokenRef| self.reaches_height_of(*foe);
        let foe = if let Some(id) = target {
            TokenRef::of(self.world, id)
                .filter(|it| !it.is_down() && is_known(it) && is_in_reach(it))?
        } else {
            let foes = self.companions().flat_map(TokenRef::perceived_foes).map(|(foe, _)| foe);
            foes.filter(is_in_reach)
                .min_by_key(|foe| (self.hex().distance_to(foe.hex()), foe.id))?
        };
        Some(Aim::Attack(foe.id, foe.hex()))
    }
}
