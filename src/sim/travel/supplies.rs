//! Food and water.

use bevy::prelude::*;

use super::exhaustion::tire;
use crate::{
    rules::{
        activity::Cause,
        inventory::Inventory,
        journey::JourneyRules,
        names::{Ident, listed},
        token::Position,
    },
    sim::{
        party::{
            PartyRef,
            news::{ask, note},
            party_mut,
        },
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef, handles},
    },
};

/// Takes one from the token's own pack, or else, for a member, from the fullest.
fn consume(world: &mut World, member: TokenHandle, item: &Ident) -> bool {
    let count = |token: &TokenRef| token.carries(item);
    let party = PartyRef::of(world);
    let shares =
        |token: &TokenRef| token.id == member.id || party.has(token.id) && party.has(member.id);
    let stocked = party.travellers().filter(|token| shares(token) && count(token) > 0);
    let source = stocked.max_by_key(|token| (token.id == member.id, count(token)));
    let source = source.map(|token| (token.handle(), count(&token)));
    source.inspect(|(token, had)| token.edit::<Inventory>(world).set(item, had - 1)).is_some()
}

/// Charges the day that has just ended. It runs at dawn and at no other time.
pub(super) fn charge_day(world: &mut World) {
    let slept = std::mem::take(&mut party_mut(world).slept);
    let (rules, party) = (world.resource::<Rules>().clone(), PartyRef::of(world));
    let eaters = handles(party.travellers().filter(|it| !it.is_down()));
    let meals = Vec::from_iter(eaters.into_iter().map(|eater| feed(world, eater, &rules.journey)));
    let (meals, apart): (Vec<Meal>, Vec<Meal>) =
        meals.into_iter().partition(|it| PartyRef::of(world).has(it.member.id));
    for meal in &apart {
        complaint(world, std::slice::from_ref(meal))
            .into_iter()
            .for_each(|text| meal.member.tell(world, text));
    }
    party_mut(world).is_starving =
        meals.iter().any(|meal| meal.lacking.contains(&rules.journey.food));
    if let Some(text) = complaint(world, &meals) {
        note(world, &text);
        ask(world, Cause::Supplies, &text);
    }
    for Meal { member, lacking } in meals.into_iter().chain(apart) {
        if !lacking.is_empty() {
            tire(world, member, 1);
        } else if slept.get(&member.id).is_some_and(|slept| *slept >= rules.journey.sleep) {
            tire(world, member, -1);
        }
    }
}

/// What one member went without.
struct Meal {
    member: TokenHandle,
    lacking: Vec<Ident>,
}

fn feed(world: &mut World, member: TokenHandle, rules: &JourneyRules) -> Meal {
    let party = PartyRef::of(world);
    if !party.switches.supplies {
        return Meal { member, lacking: Vec::new() };
    }
    let Position { map, hex, .. } = member.read(world).position();
    let hex =
        if party.has(member.id) { Some(party.hex) } else { (map == party.map).then_some(hex) };
    if hex.is_some_and(|hex| party.overland().has_river(hex)) {
        let filled = member.read(world).carries(&rules.water).max(rules.waterskin);
        member.edit::<Inventory>(world).set(&rules.water, filled);
    }
    let needed = [&rules.food, &rules.water].into_iter();
    Meal { member, lacking: needed.filter(|item| !consume(world, member, item)).cloned().collect() }
}

/// Who has gone without what, with a sentence for neighbours in the list who lack the same.
fn complaint(world: &World, meals: &[Meal]) -> Option<String> {
    let hungry: Vec<&Meal> = meals.iter().filter(|meal| !meal.lacking.is_empty()).collect();
    let sentences = hungry.chunk_by(|a, b| a.lacking == b.lacking).map(|alike| {
        let names: Vec<&str> = alike.iter().map(|it| it.member.read(world).name.as_str()).collect();
        let things: Vec<&str> = alike[0].lacking.iter().map(Ident::as_str).collect();
        let have = if names.len() == 1 { "has" } else { "have" };
        format!("{} {have} had no {}.", listed(&names), things.join(" or "))
    });
    (!hungry.is_empty()).then(|| sentences.collect::<Vec<_>>().join(" "))
}
