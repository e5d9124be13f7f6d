//! The way back from a local map to the journey, and what it costs a party that runs.

use bevy::prelude::*;

use crate::{
    rules::{
        MapId,
        activity::{Activity, Backlog, Cause},
        creature::Order,
        inventory::Inventory,
        journey::Chart,
        token::{Position, Side},
    },
    sim::{
        activity::lifecycle,
        log::quietly,
        maps::Maps,
        ruleset::Rules,
        sight::Fog,
        tokens::{TokenRef, handles},
        travel::{PartyRef, apply_pace, news::note, part_with, party_mut},
        unsettle,
    },
};

pub(super) fn leave_if_gone(world: &mut World) {
    let Some(party) = PartyRef::find(world).filter(|party| party.locale.is_some()) else { return };
    let is_out = |member: TokenRef| {
        member.position().map == party.map
            || member.try_get() == Some(&Order::Leave) && member.is_at_edge()
    };
    if party.standing().next().is_some() && party.standing().all(is_out) {
        let departure = if party.is_beset() { Departure::Flight } else { Departure::Calm };
        leave(world, departure);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Departure {
    /// The party brings its fallen round.
    Calm,
    /// It drops food, and leaves its fallen behind.
    Flight,
}

/// Goes back to the journey.
pub(super) fn leave(world: &mut World, departure: Departure) {
    let (party, is_flight) = (PartyRef::of(world), departure == Departure::Flight);
    let Some(locale) = &party.locale else { return };
    let mut story = vec![match (&locale.encounter, is_flight) {
        (_, true) => "The party runs for it.".to_owned(),
        (Some(_), false) => "The party moves on.".into(),
        (None, false) => format!("The party leaves {}.", locale.name),
    }];
    let revived_hp = party.rules.conflict.tuning.revived_hp.into();
    let fallen = party.members().filter(|it| it.is_down() && !party.is_dead(*it));
    for member in handles(fallen) {
        let name = member.read(world).name.clone();
        if is_flight {
            part_with(world, member);
            member.edit::<Side>(world).owner = None;
            story.push(format!("{name} is left behind."));
        } else {
            member.set_hp(world, revived_hp);
            story.push(format!("{name} is brought round."));
        }
    }
    story.extend(is_flight.then(|| drop_food(world)).flatten());
    for member in PartyRef::of(world).standing_handles() {
        quietly(world, |world| lifecycle::set_aside(world, member));
    }
    party_mut(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    depart(world);
    apply_pace(world);
    note(world, story.join(" "));
}

/// The share is of the whole stock, or small packs would lose nothing. Says what was dropped.
fn drop_food(world: &mut World) -> Option<String> {
    let party = PartyRef::of(world);
    let (food, cost) =
        (party.rules.journey.food.clone(), party.rules.conflict.flight_cost.min(100));
    let (mut carried, mut dropped) = (0, 0);
    for member in party.standing_handles() {
        let mut inventory = member.edit::<Inventory>(world);
        let own = inventory.count(&food);
        carried += u64::from(own);
        let lost = carried * u64::from(cost) / 100 - dropped;
        if lost > 0 {
            inventory.set(&food, own.saturating_sub(lost as u32));
            dropped += lost;
        }
    }
    (dropped > 0).then(|| format!("It drops {}.", world.resource::<Rules>().amount(&food, dropped)))
}

/// Puts the members back on the overland map, and throws away a map that was made for an encounter.
pub(super) fn depart(world: &mut World) {
    let Some(locale) = party_mut(world).locale.take() else { return };
    let party = PartyRef::of(world);
    let (map, hex) = (party.map, party.hex);
    // A player's token that is not a member must not go down with the map.
    let is_stranded = |it: &TokenRef| {
        locale.encounter.is_some() && it.position().map == locale.map && it.is_owned()
    };
    let leavers = party.members().chain(TokenRef::all(world).filter(is_stranded));
    for member in handles(leavers) {
        let mut position = member.edit::<Position>(world);
        (position.map, position.hex) = (map, hex);
        world.entity_mut(member.entity).remove::<Order>();
    }
    if locale.encounter.is_some() {
        discard(world, locale.map);
    }
    unsettle(world);
}

fn discard(world: &mut World, map: MapId) {
    for token in handles(TokenRef::all(world)) {
        let read = token.read(world);
        if read.position().map == map {
            world.despawn(token.entity);
            continue;
        }
        let belongs = |work: &Activity| work.params.placement.is_some_and(|it| it.map == map);
        let (is_working_there, has_backlog) =
            (read.try_get().is_some_and(belongs), read.get::<Backlog>().iter().any(belongs));
        if read.get::<Fog>().memory.contains_key(&map) {
            token.edit::<Fog>(world).memory.remove(&map);
            token.edit::<Chart>(world).forget_map(map);
        }
        if has_backlog {
            token.edit::<Backlog>(world).0.retain(|work| !belongs(work));
        }
        if is_working_there {
            lifecycle::stop(world, token);
        }
    }
    let maps = &mut world.resource_mut::<Maps>().0;
    if maps.len() > 1 && usize::from(map.0) + 1 == maps.len() {
        maps.pop();
    }
}
