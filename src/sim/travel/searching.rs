//! What a token can find in its hex: food and water, sites, and what lies there for the taking.

use bevy::prelude::*;

use super::{
    PartyRef,
    news::{note, tell},
};
use crate::{
    rules::{
        MapId,
        dice::DiceExpr,
        inventory::Inventory,
        journey::Chart,
        map::{Mark, Site},
        names::listed,
        stats::StatPath,
    },
    sim::{
        dice::{Dice, roll_check},
        maps::edit_map,
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef, handles},
    },
};

/// A check against the foraging DC. Success finds the dice plus the modifier in food, and again in water.
pub(crate) fn forage(world: &mut World, token: TokenHandle, modifier: &StatPath, haul: &DiceExpr) {
    let (rules, forager) = (world.resource::<Rules>().clone(), token.read(world));
    let Some(land) = rules.land_of(forager.map().tiles.get(forager.position().hex)) else { return };
    let (bonus, dc) = (forager.stat(modifier), land.foraging_dc);
    let result = roll_check(world, token, modifier);
    if result < dc.into() {
        return token
            .log(world, format_args!("forages, {result} against DC {dc}, and finds nothing"));
    }
    let found = [&rules.journey.food, &rules.journey.water].map(|item| {
        let rolled = haul.roll(world.resource_mut::<Dice>().stream("forage", Some(token.id)));
        let count = rolled.saturating_add(bonus).clamp(1, u32::MAX.into()) as u32;
        token.edit::<Inventory>(world).add(item, count);
        rules.amount(item, count)
    });
    token.log(
        world,
        format_args!("forages, {result} against DC {dc}, and finds {}", listed(&found)),
    );
}

/// Shows the sites of the searcher's hex to it, and to its party.
pub(crate) fn explore(world: &mut World, token: TokenHandle) {
    let searcher = token.read(world);
    let (position, party) = (searcher.position(), PartyRef::around(searcher));
    let marks: Vec<_> = searcher.map().sites_at(position.hex).map(Site::mark).collect();
    let names: Vec<&str> = marks.iter().map(|mark| mark.name.as_str()).collect();
    let found = if names.is_empty() { "nothing of note".into() } else { listed(&names) };
    let (text, is_with_party) = (format!("{} finds {found}.", searcher.name), party.is_some());
    let told = party.map_or(vec![token], PartyRef::member_handles);
    for (listener, mark) in told.iter().flat_map(|it| marks.iter().map(move |mark| (it, mark))) {
        listener.edit::<Chart>(world).add(position.map, mark);
    }
    match (is_with_party, marks.is_empty()) {
        (true, false) => note(world, &text),
        (true, true) => tell(world, text),
        (false, _) => token.tell(world, text),
    }
    take_loot(world, token);
}

/// Empties the sites of the token's hex into its pack. On a local map nothing is left of them.
pub(crate) fn take_loot(world: &mut World, taker: TokenHandle) {
    let token = taker.read(world);
    let (name, position, is_local) =
        (token.name.clone(), token.position(), !token.map().is_overland());
    let is_member = PartyRef::find(world).is_some_and(|party| party.has(taker.id));
    let stocked = token.map().sites_at(position.hex).filter(|site| !site.loot.is_empty());
    for site in stocked.cloned().collect::<Vec<_>>() {
        for stack in &site.loot {
            taker.edit::<Inventory>(world).add(&stack.item, stack.count);
        }
        edit_map(world, position.map, |map| {
            map.sites.iter_mut().filter(|it| it.name == site.name).for_each(|it| it.loot.clear());
            map.sites.retain(|it| !(is_local && it.name == site.name));
        });
        if is_local {
            replace_mark(world, position.map, &site.mark(), None);
        }
        let things: Vec<_> = site
            .loot
            .iter()
            .map(|it| world.resource::<Rules>().amount(&it.item, it.count))
            .collect();
        let text = format!("{name} takes {} from {}.", listed(&things), site.name);
        if is_member { note(world, &text) } else { taker.tell(world, text) }
    }
}

/// Whoever had charted the old mark has the new one instead, or none.
pub(crate) fn replace_mark(world: &mut World, map: MapId, old: &Mark, new: Option<&Mark>) {
    for token in handles(TokenRef::whose(world, |chart: &Chart| chart.has(map, old))) {
        let mut chart = token.edit::<Chart>(world);
        chart.remove(map, old);
        new.iter().for_each(|new| chart.add(map, new));
    }
}
