//! The party on a local map: at a site, or in an encounter. The clock is the same one, and the
//! journey waits where it stopped.

mod commands;
pub(crate) mod encounter;
pub(crate) mod loot;

use bevy::prelude::*;

use super::{
    activity::{Interrupting, lifecycle},
    clock::React,
    command::Verbs,
    conflict::ConflictPlugin,
    log::quietly,
    maps::Maps,
    require,
    sight::Fog,
    tokens::{TokenHandle, TokenRef},
    travel::{Mustering, PartyRef, crew, edit, note, unsettle},
};
use crate::rules::{
    MapId,
    activity::{Backlog, Cause},
    creature::{Mind, Mood, Order},
    hex::Hex,
    inventory::Inventory,
    journey::{Chart, Locale},
    map::HexMap,
    stats::{StatPath, Stats},
    token::{Position, Side},
};

#[derive(Default)]
pub(crate) struct LocalePlugin;

impl Plugin for LocalePlugin {
    fn build(&self, app: &mut App) {
        require::<ConflictPlugin>(app);
        let systems = (loot::pick_up, leave_if_gone).chain().after(Mustering).before(Interrupting);
        app.add_systems(React, systems);
        Verbs::add(app, commands::VERBS);
    }
}

/// Open hexes around a centre, nearest first, none of them cut off from it.
fn open_ground(map: &HexMap, rules: &crate::rules::Ruleset, centre: Hex, count: usize) -> Vec<Hex> {
    let (mut found, mut looked_at) = (vec![centre], 0);
    while let Some(hex) = found.get(looked_at).copied().filter(|_| found.len() < count) {
        looked_at += 1;
        for next in hex.all_neighbors() {
            if !found.contains(&next)
                && rules.terrain_of(map.tiles.get(next)).is_some_and(|it| !it.solid)
            {
                found.push(next);
            }
        }
    }
    found.into_iter().cycle().take(count).collect()
}

/// Puts the members on a local map, around a hex.
fn arrive(world: &mut World, locale: Locale, centre: Hex) {
    let party = PartyRef::of(world);
    let members: Vec<_> = party.members().map(TokenRef::handle).collect();
    let hexes =
        open_ground(world.resource::<Maps>().get(locale.map), party.rules, centre, members.len());
    for (member, hex) in members.into_iter().zip(hexes) {
        let mut position = member.edit::<Position>(world);
        (position.map, position.hex) = (locale.map, hex);
    }
    edit(world).locale = Some(locale);
    unsettle(world);
}

/// Puts the members back on the overland map, and throws away a map that was made for an encounter.
fn depart(world: &mut World) {
    let Some(locale) = edit(world).locale.take() else { return };
    let party = PartyRef::of(world);
    let (map, hex) = (party.map, party.hex);
    for member in party.members().map(TokenRef::handle).collect::<Vec<_>>() {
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
    for token in TokenRef::all(world).map(TokenRef::handle).collect::<Vec<_>>() {
        let read = token.read(world);
        if read.position().map == map {
            world.despawn(token.entity);
            continue;
        }
        let belongs = |work: &crate::rules::activity::Activity| {
            work.params.placement.is_some_and(|it| it.map == map)
        };
        let (is_working_there, has_backlog) =
            (read.try_get().is_some_and(belongs), read.get::<Backlog>().iter().any(belongs));
        if read.get::<Fog>().memory.contains_key(&map) {
            token.edit::<Fog>(world).memory.remove(&map);
            token.edit::<Chart>(world).0.retain(|(own, _)| *own != map);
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

impl PartyRef<'_> {
    /// Whether a member perceives a foe that is coming for the party.
    pub(crate) fn is_beset(self) -> bool {
        let mut foes = self.standing().flat_map(TokenRef::perceived_foes);
        foes.any(|(foe, _)| foe.try_get::<Mind>().is_none_or(|mind| mind.mood == Mood::Chasing))
    }
}

/// An order to a member is an answer to the encounter.
pub(crate) fn drop_question(world: &mut World, tokens: &[TokenHandle]) {
    if PartyRef::find(world)
        .is_some_and(|party| tokens.iter().any(|it| party.state.members.contains(&it.id)))
    {
        edit(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    }
}

fn leave_if_gone(world: &mut World) {
    let Some(party) = PartyRef::find(world).filter(|party| party.locale.is_some()) else { return };
    let is_out = |member: TokenRef| {
        member.position().map == party.map
            || member.try_get() == Some(&Order::Leave)
                && member.map().is_edge(member.position().hex)
    };
    if party.standing().next().is_some() && party.standing().all(is_out) {
        let is_flight = party.is_beset();
        leave(world, is_flight);
    }
}

/// Goes back to the journey. A party that is running drops food, and leaves its fallen behind.
fn leave(world: &mut World, is_flight: bool) {
    let party = PartyRef::of(world);
    let Some(locale) = party.locale.clone() else { return };
    let (rules, is_dead) = (party.rules.clone(), |it: &TokenRef| {
        party.exhaustion(*it) > party.rules.journey.exhaustion.len() as i64
    });
    let fallen =
        party.members().filter(|member| member.get::<Stats>().is_down() && !is_dead(member));
    let mut story = vec![match (&locale.encounter, is_flight) {
        (_, true) => "The party runs for it.".to_owned(),
        (Some(_), false) => "The party moves on.".into(),
        (None, false) => format!("The party leaves {}.", locale.name),
    }];
    for member in fallen.map(TokenRef::handle).collect::<Vec<_>>() {
        let name = member.read(world).name.clone();
        if is_flight {
            edit(world).members.retain(|id| *id != member.id);
            member.edit::<Side>(world).owner = None;
            story.push(format!("{name} is left behind."));
        } else {
            member.edit::<Stats>(world).set(StatPath::hp(), 1);
            story.push(format!("{name} is brought round."));
        }
    }
    let mut dropped = 0;
    for member in PartyRef::of(world).standing_handles() {
        let mut inventory = member.edit::<Inventory>(world);
        let carried = u64::from(inventory.count(&rules.journey.food));
        let lost = carried * u64::from(rules.conflict.flight_cost.min(100)) / 100;
        if is_flight && lost > 0 {
            inventory.set(&rules.journey.food, (carried - lost) as u32);
            dropped += lost;
        }
        quietly(world, |world| lifecycle::set_aside(world, member));
    }
    story.extend((dropped > 0).then(|| format!("It drops {dropped} {}.", rules.journey.food)));
    edit(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    depart(world);
    crew::wear_pace(world);
    note(world, &story.join(" "));
}
