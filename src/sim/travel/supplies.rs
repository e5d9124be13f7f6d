//! Food and water.

use bevy::prelude::*;

use super::{
    PartyRef,
    exhaustion::tire,
    news::{ask, note},
    party_mut,
};
use crate::{
    rules::{activity::Cause, inventory::Inventory, names::Ident},
    sim::tokens::{TokenHandle, TokenRef},
};

impl PartyRef<'_> {
    /// How many of an item the members have between them.
    pub(crate) fn stock(self, item: &Ident) -> u64 {
        self.members().map(|member| u64::from(member.carries(item))).sum()
    }
}

/// Takes one from the member's own pack, or else from the fullest.
fn consume(world: &mut World, member: TokenHandle, item: &Ident) -> bool {
    let count = |token: &TokenRef| token.carries(item);
    let stocked = PartyRef::of(world).members().filter(|token| count(token) > 0);
    let source = stocked.max_by_key(|token| (token.id == member.id, count(token)));
    let source = source.map(|token| (token.handle(), count(&token)));
    source.inspect(|(token, had)| token.edit::<Inventory>(world).set(item, had - 1)).is_some()
}

/// Charges the day that has just ended. It runs at dawn and at no other time.
pub(super) fn charge_day(world: &mut World) {
    let slept = std::mem::take(&mut party_mut(world).slept);
    let party = PartyRef::of(world);
    let (rules, needs_supplies) = (party.rules.clone(), party.switches.supplies);
    let (journey, mut wanting) = (&rules.journey, Vec::new());
    let mut is_starving = false;
    let is_by_river = party.overland().has_river(party.hex);
    for member in party.standing_handles() {
        if needs_supplies && is_by_river {
            let mut inventory = member.edit::<Inventory>(world);
            let filled = inventory.count(&journey.water).max(journey.waterskin);
            inventory.set(&journey.water, filled);
        }
        let needed = [&journey.food, &journey.water].into_iter().filter(|_| needs_supplies);
        let lacking: Vec<_> =
            needed.filter(|item| !consume(world, member, item)).map(Ident::as_str).collect();
        is_starving |= lacking.contains(&journey.food.as_str());
        if !lacking.is_empty() {
            wanting.push(format!(
                "{} has had no {}.",
                member.read(world).name,
                lacking.join(" or ")
            ));
            tire(world, member, 1);
        } else if slept.get(&member.id).is_some_and(|slept| *slept >= journey.sleep) {
            tire(world, member, -1);
        }
    }
    party_mut(world).is_starving = is_starving;
    if !wanting.is_empty() {
        note(world, &wanting.join(" "));
        ask(world, Cause::Supplies, &wanting.join(" "));
    }
}
