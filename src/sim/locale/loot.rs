//! What lies at a site for the taking.

use bevy::prelude::*;

use crate::{
    rules::{inventory::Inventory, journey::Chart, stats::Stats, token::Side},
    sim::{
        maps::{Maps, edit_map},
        tokens::{TokenHandle, TokenRef},
        travel::{PartyRef, note},
    },
};

/// On a local map, a player's token takes what it steps on.
pub(super) fn pick_up(world: &mut World) {
    let local = world.resource::<Maps>().0.iter().filter(|map| !map.grid.scale.is_overland());
    if local.flat_map(|map| &map.sites).all(|site| site.loot.is_empty()) {
        return;
    }
    let is_taker =
        |token: &TokenRef| !token.get::<Stats>().is_down() && !token.map().grid.scale.is_overland();
    let owned = TokenRef::whose(world, |side: &Side| side.owner.is_some());
    for taker in owned.into_iter().filter(is_taker).map(TokenRef::handle).collect::<Vec<_>>() {
        take(world, taker);
    }
}

/// Empties the sites of the token's hex into its pack. On a local map nothing is left of them.
pub(crate) fn take(world: &mut World, taker: TokenHandle) {
    let token = taker.read(world);
    let (position, is_local) = (token.position(), !token.map().grid.scale.is_overland());
    let sites =
        token.map().sites.iter().filter(|site| site.hex == position.hex && !site.loot.is_empty());
    let is_member =
        PartyRef::find(world).is_some_and(|party| party.state.members.contains(&taker.id));
    for site in sites.cloned().collect::<Vec<_>>() {
        site.loot
            .iter()
            .for_each(|stack| taker.edit::<Inventory>(world).add(&stack.item, stack.count));
        edit_map(world, position.map, |map| {
            map.sites.retain(|other| !(is_local && other.name == site.name));
            map.sites
                .iter_mut()
                .filter(|other| other.name == site.name)
                .for_each(|it| it.loot.clear());
        });
        let knows =
            |token: &TokenRef| is_local && token.get::<Chart>().has(position.map, &site.mark());
        for token in TokenRef::all(world).filter(knows).map(TokenRef::handle).collect::<Vec<_>>() {
            token.edit::<Chart>(world).0.retain(|known| *known != (position.map, site.mark()));
        }
        let things: Vec<String> =
            site.loot.iter().map(|stack| format!("{} {}", stack.count, stack.item)).collect();
        let text = format!(
            "{} takes {} from {}.",
            taker.read(world).name,
            things.join(" and "),
            site.name
        );
        if is_member { note(world, &text) } else { taker.tell(world, text) }
    }
}
