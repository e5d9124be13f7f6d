//! What steps do beyond the worker's own numbers.

use bevy::prelude::{World, *};

use super::Job;
use crate::{
    rules::{
        activity::Need,
        dice::DiceExpr,
        effect::{ActiveEffect, ActiveEffects},
        hex::{Feet, Hex},
        inventory::Inventory,
        journey::Chart,
        map::Site,
        names::{Ident, listed, third_person},
        sight::{Condition, Conditions, Level},
        stats::StatPath,
        token::Position,
    },
    sim::{
        effects::{grant_ready, remove_conditions},
        maps::edit_map,
        party::{
            PartyRef,
            news::{note, take_loot, tell},
        },
        ruleset::Rules,
        tokens::{
            TokenHandle, TokenRef,
            handle::{dice_of, roll_check},
        },
    },
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Consequence {
    /// A line for the log, after the worker's name.
    Tell(String),
    Grant(Ident),
    Alter(Hex, Ident),
    RollInto(StatPath, Ident),
    Spot(StatPath, Hex),
    Forage(StatPath, DiceExpr),
    Explore,
}

impl Consequence {
    pub(super) fn carry_out(&self, world: &mut World, token: TokenHandle) {
        match self {
            Self::Tell(predicate) => token.log(world, predicate),
            Self::Grant(effect) => grant_ready(world, token, effect),
            Self::Alter(hex, deed) => alter(world, token, *hex, deed),
            Self::RollInto(modifier, condition) => roll_into(world, token, modifier, condition),
            Self::Forage(modifier, haul) => forage(world, token, modifier, haul),
            Self::Explore => explore(world, token),
            Self::Spot(modifier, hex) => spot(world, token, modifier, *hex),
        }
    }
}

fn alter(world: &mut World, token: TokenHandle, hex: Hex, deed: &Ident) {
    let (rules, worker) = (world.resource::<Rules>(), token.read(world));
    let (map, tile) = (worker.position().map, worker.map().tiles.get(hex));
    let (Some(before), Some(after)) = (rules.terrain_of(tile), rules.terrain_after(tile, deed))
    else {
        return;
    };
    let told = format!(
        "{} the {} at {}",
        third_person(deed.as_str()),
        before.id,
        worker.map().grid.cell(hex)
    );
    edit_map(world, map, |map| map.edit(hex, |tile| tile.terrain = after));
    token.log(world, told);
}

fn roll_into(world: &mut World, token: TokenHandle, modifier: &StatPath, condition: &Ident) {
    let Some((_, entry)) = world.resource::<Rules>().catalog.find(condition) else { return };
    let (id, name) = (entry.id.clone(), entry.label().clone());
    // A level of 0 or less would mean "none" or "unbeatable".
    let level = roll_check(world, token, modifier).max(1);
    let change = format!("ATCV.{id} = {level}").parse().into_iter().collect();
    remove_conditions(world, token, &[id]);
    let needs_cover = Job::of(world, token).is_some_and(|job| job.def.needs.contains(&Need::Cover));
    let effect = ActiveEffect { needs_cover, ..ActiveEffect::new(name.as_str(), change) };
    token.edit::<ActiveEffects>(world).0.push(effect);
    token.log(world, format_args!("rolls {level} and is {name}"));
}

/// The die is rolled and logged whether or not anyone is there, so a miss tells nothing.
fn spot(world: &mut World, token: TokenHandle, modifier: &StatPath, hex: Hex) {
    let result = roll_check(world, token, modifier);
    let searcher = token.read(world);
    let (cell, map) = (searcher.map().grid.cell(hex), searcher.position().map);
    let is_there = |other: &TokenRef| {
        let position: &Position = other.get();
        (position.map, position.hex) == (map, hex)
            && other.id != token.id
            && !other.is_gm_hidden()
            && other.is_within_touch(Feet(0))
    };
    let is_beaten = |condition: &&Condition| {
        condition.passive_perception.is_some() && condition.level <= Level::Rank(result)
    };
    let beaten = |other: TokenRef| -> Vec<Ident> {
        other.get::<Conditions>().iter().filter(is_beaten).map(|it| it.id.clone()).collect()
    };
    let hiders = TokenRef::all(world).filter(is_there).map(|other| (other.handle(), beaten(other)));
    let found: Vec<_> = hiders.filter(|(_, conditions)| !conditions.is_empty()).collect();
    let news = if found.is_empty() { "nobody" } else { "someone" };
    token.log(world, format_args!("rolls {result} and finds {news} hiding at {cell}"));
    for (hider, conditions) in found {
        remove_conditions(world, hider, &conditions);
    }
}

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
