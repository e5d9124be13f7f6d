//! Taking what lies at a site.

use bevy::prelude::*;

use super::{PartyRef, news::note};
use crate::{
    rules::{inventory::Inventory, journey::Chart, names::listed},
    sim::{
        maps::edit_map,
        ruleset::Rules,
        sight::{Fog, FogState},
        tokens::{TokenHandle, TokenRef, handles},
    },
};

/// Empties the sites of the token's hex into its pack. On a local map nothing is left of them.
pub(crate) fn take_loot(world: &mut World, taker: TokenHandle) {
    let token = taker.read(world);
    let (name, position, is_local) =
        (token.name.clone(), token.position(), !token.map().is_overland());
    // On a local map, the other players may be nowhere near.
    let is_partys = PartyRef::find(world)
        .is_some_and(|it| it.has(taker.id) && !(is_local && it.has_several_players()));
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
            let token = taker.read(world);
            let knows = |it: &TokenRef| {
                it.id == token.id
                    || it.is_owned() && it.owner() == token.owner()
                    || it.get::<Fog>().state(position.map, position.hex) == FogState::InView
            };
            let charted =
                TokenRef::whose(world, |chart: &Chart| chart.has(position.map, &site.mark()));
            for witness in handles(charted.into_iter().filter(knows)) {
                witness.edit::<Chart>(world).remove(position.map, &site.mark());
            }
        }
        let things: Vec<_> = site
            .loot
            .iter()
            .map(|it| world.resource::<Rules>().amount(&it.item, it.count))
            .collect();
        let text = format!("{name} takes {} from {}.", listed(&things), site.name);
        if is_partys { note(world, &text) } else { taker.tell(world, text) }
    }
}
