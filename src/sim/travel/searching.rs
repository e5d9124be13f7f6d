//! What a token can find in its hex: food and water, and sites.

use bevy::prelude::*;

use super::{
    PartyRef,
    loot::take_loot,
    news::{note, tell},
};
use crate::{
    rules::{
        dice::DiceExpr, inventory::Inventory, journey::Chart, map::Site, names::listed,
        stats::StatPath,
    },
    sim::{
        dice::{dice_of, roll_check},
        ruleset::Rules,
        tokens::TokenHandle,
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
        let rolled = haul.roll(dice_of(world, token, "forage"));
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
