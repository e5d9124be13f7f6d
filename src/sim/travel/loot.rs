//! Taking what lies at a site.

use bevy::prelude::*;

use super::{PartyRef, news::note, reveal::replace_mark};
use crate::{
    rules::{inventory::Inventory, names::listed},
    sim::{maps::edit_map, ruleset::Rules, tokens::TokenHandle},
};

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
