//! The way back from a local map to the journey, and what it costs a party that runs.

use bevy::prelude::*;

use crate::rules::activity::Backlog;
use crate::rules::map::search::nearest_first;
use crate::sim::activity::lifecycle;
use crate::sim::clock::unsettle;
use crate::sim::conflict::fights::end_partys_fights;
use crate::sim::conflict::give_order;
use crate::sim::log::quietly;
use crate::sim::maps::edit_map;
use crate::sim::party::news::note;
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::players::Players;
use crate::sim::travel::{apply_pace, bands, part_with};

/// A member who is leaving brings round the fallen beside it, unless foes are upon the party.
pub(super) fn bring_round(world: &mut World) {
    let Some(party) = PartyRef::visiting(world) else { return };
    let is_tended =
        |fallen: &TokenRef| party.leavers().any(|it| is_beside(it, *fallen)) && !party.is_beset();
    for member in handles(party.fallen().filter(is_tended)) {
        let news = revive(world, member);
        member.tell(world, news);
        give_order(world, &[member], Order::Leave);
        unsettle(world);
    }
}

fn is_beside(one: TokenRef, other: TokenRef) -> bool {
    one.map_id() == other.map_id() && one.hex().distance_to(other.hex()) <= 1
}

fn revive(world: &mut World, member: TokenHandle) -> String {
    member.set_hp(world, world.resource::<Rules>().conflict.tuning.revived_hp.into());
    format!("{} is brought round.", member.read(world).name)
}

pub(super) fn leave_if_gone(world: &mut World) {
    let Some(party) = PartyRef::visiting(world) else { return };
    // Open country is left from anywhere, once nothing gives chase.
    let can_slip_away = party.is_in_encounter() && !party.is_beset();
    let is_out = |member: TokenRef| {
        member.map_id() == party.map
            || member.try_get() == Some(&Order::Leave)
                && (can_slip_away || member.is_at_edge())
                && member.fallen_to_fetch().is_none()
    };
    if party.standing().next().is_some() && party.standing().all(is_out) {
        let departure = if party.is_beset() { Departure::Flight } else { Departure::Calm };
        let is_lost =
            |it: &TokenRef| !party.given_up.contains(&it.id) && !comes_along(party, *it, departure);
        let Some(fallen) = party.fallen().filter(|_| party.has_several_players()).find(is_lost)
        else {
            return leave(world, departure);
        };
        // It has fallen since the order was given, and is for its own player to give up.
        let news = format!("The party does not leave without {}.", fallen.name);
        handles(party.leavers()).into_iter().for_each(|member| member.drop_order(world));
        note(world, news);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Departure {
    /// The GM has settled it: everyone comes, from anywhere.
    Dismissed,
    /// The party brings those of its fallen that it can get to.
    Calm,
    /// It drops food, and leaves its fallen behind.
    Flight,
}

/// Goes back to the journey.
pub(super) fn leave(world: &mut World, departure: Departure) {
    end_partys_fights(world);
    let (party, is_flight) = (PartyRef::of(world), departure == Departure::Flight);
    let Some(visit) = &party.visit else { return };
    let mut story = vec![match (&visit.encounter, is_flight) {
        (_, true) => "The party runs for it.".to_owned(),
        (Some(_), false) => "The party moves on.".into(),
        (None, false) => format!("The party leaves {}.", visit.name),
    }];
    let is_shared = party.has_several_players();
    let fate = |it: TokenRef| (it.handle(), comes_along(party, it, departure), party.is_dead(it));
    let fallen = party.members().filter(|it| it.is_down());
    for (member, comes, is_dead) in Vec::from_iter(fallen.map(fate)) {
        if !comes {
            part_with(world, member);
            // Among several players it may be all that one has, so it stays theirs.
            if !is_shared {
                member.edit::<Side>(world).owner = None;
            }
            story.push(format!("{} is left behind.", member.read(world).name));
        } else if !is_dead {
            story.push(revive(world, member));
        }
    }
    story.extend(is_flight.then(|| drop_food(world)).flatten());
    let party = PartyRef::of(world);
    for member in handles(party.standing().filter(|it| it.map_id() != party.map)) {
        quietly(world, |world| lifecycle::set_aside(world, member));
    }
    party_mut(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    depart(world);
    apply_pace(world);
    note(world, story.join(" "));
}

/// Whether a standing member could get to a fallen one within a turn, with no door between them.
pub(super) fn is_at_hand(party: PartyRef, fallen: TokenRef) -> bool {
    let (Position { map, hex, .. }, tiles) = (fallen.position(), &fallen.map().tiles);
    let is_open = |it: Hex| it == hex || party.rules.is_open(tiles.get(it));
    party.standing().filter(|it| it.map_id() == map).any(|member| {
        let reach = member.hexes_a_turn().max(1);
        nearest_first(hex, is_open)
            .take_while(|it| it.steps <= reach)
            .any(|it| it.hex == member.hex())
    })
}

/// Whether a member at 0 hit points is taken out with the rest.
fn comes_along(party: PartyRef, fallen: TokenRef, departure: Departure) -> bool {
    let map = fallen.map_id();
    let is_in_encounter =
        party.visit.as_ref().is_some_and(|it| it.encounter.is_some() && it.map == map);
    match departure {
        _ if map == party.map => true,
        Departure::Dismissed => true,
        // The map is thrown away, and no player's running may take another's token out of the game.
        _ if is_in_encounter && fallen.is_owned() && party.has_several_players() => true,
        // The dead are carried through open country, but not fetched from the depths of a site.
        _ if party.is_dead(fallen) => is_in_encounter || is_at_hand(party, fallen),
        Departure::Flight => false,
        Departure::Calm => is_in_encounter && is_at_hand(party, fallen),
    }
}

/// The share is of the whole stock, or small packs would lose nothing. Says what was dropped.
fn drop_food(world: &mut World) -> Option<String> {
    let party = PartyRef::of(world);
    let food = party.rules.journey.food.clone();
    let cost = party.rules.conflict.flight_cost.min(100);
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
    let Some(visit) = party_mut(world).visit.take() else { return };
    party_mut(world).given_up.clear();
    bands::count_losses(world);
    let party = PartyRef::of(world);
    let (map, hex) = (party.map, party.hex);
    // A player's token that is not a member must not go down with the map.
    let is_stranded =
        |it: &TokenRef| visit.encounter.is_some() && it.map_id() == visit.map && it.is_owned();
    let leavers = party.members().chain(TokenRef::all(world).filter(is_stranded));
    for member in handles(leavers) {
        let mut position = member.edit::<Position>(world);
        (position.map, position.hex) = (map, hex);
        member.drop_order(world);
    }
    if visit.encounter.is_some() {
        discard(world, visit.map);
    } else {
        let is_empty = PartyRef::all(world).all(|it| !it.is_on(visit.map));
        let passing = TokenRef::whose(world, |mind: &Mind| mind.is_passing && is_empty).into_iter();
        let gone = passing.filter(|it| it.map_id() == visit.map && !it.is_owned() && !it.is_down());
        handles(gone).into_iter().for_each(|creature| creature.retire(world));
    }
    unsettle(world);
}

fn discard(world: &mut World, map: MapId) {
    for token in handles(TokenRef::all(world)) {
        let read = token.read(world);
        if read.map_id() == map {
            token.retire(world);
            continue;
        }
        let belongs = |work: &Activity| work.params.placement.is_some_and(|it| it.map == map);
        let is_working_there = read.try_get().is_some_and(belongs);
        let has_backlog = read.get::<Backlog>().iter().any(belongs);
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
    world.resource_scope(|world, mut it: Mut<Players>| it.forget_map(map, world.resource()));
    edit_map(world, map, |map| map.is_spent = true);
    let maps = &mut world.resource_mut::<Maps>().0;
    while maps.len() > 1 && maps.pop_if(|last| last.is_spent).is_some() {}
}
