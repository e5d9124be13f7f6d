//! The day's checks that have rows, such as foraging on the way or a house's hazard die.

use bevy::prelude::*;

use super::{meetings, supplies, weather};
use crate::rules::dice::{DiceExpr, Die, FaceSource};
use crate::rules::montage::EncounterCheck;
use crate::rules::montage::procedure::{Check, Outcome};
use crate::rules::names::sentence;
use crate::rules::wording::News;
use crate::sim::dice::TypedFaces;
use crate::sim::party::news::{ask, note};
use crate::sim::party::{PartyRef, party_dice, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::handle::report_roll;

/// A party in a settlement makes none.
pub(super) fn make(world: &mut World, id: &str) {
    let (party, rules) = (PartyRef::of(world), world.resource::<Rules>().clone());
    let is_out =
        party.settlement().is_none() && party.standing().next().is_some() || party.is_marching;
    let check = rules
        .travel
        .other_checks()
        .find(|it| it.id == id && is_out && (party.is_marching || !it.marching));
    let Some((check, dice)) = check.and_then(|it| Some((it, it.dice.as_ref()?))) else { return };
    let readers = Vec::from_iter(party.witnesses().filter(|_| check.open).map(|it| it.id));
    let made = check.made(roll(world, check, dice, &format!("the {id} check")));
    // What it brings has a line of its own, which is all that the players read of that.
    let line = format!("{}: {}.", sentence(id), made.brought);
    let told =
        if *check.outcome(made.total) == Outcome::Nothing { line.clone() } else { String::new() };
    report_roll(
        world,
        &readers,
        &News::new(told, line),
        &format!("{} on {dice}", made.total).into(),
    );
    let total = made.total;
    party_mut(world).today.iter_mut().for_each(|day| day.checks.push(made.clone()));
    match check.outcome(total) {
        Outcome::Nothing => {}
        Outcome::Encounter => meet(world, check, total),
        Outcome::Weather => weather::roll_anew(world),
        Outcome::Sign(text) => {
            note(world, text);
            ask(world, Cause::Signs, text);
        }
        Outcome::Fatigue(levels) => {
            note(world, "The way takes its toll.");
            for member in PartyRef::of(world).standing_handles() {
                supplies::tire(world, member, (*levels).into());
            }
        }
        Outcome::Gain(item, amount) => {
            let count = roll(world, check, amount, "how much is found");
            gain(world, item, count.try_into().unwrap_or(0));
        }
        Outcome::Lose(item, amount) => {
            let count = roll(world, check, amount, "how much is lost");
            lose(world, item, count.try_into().unwrap_or(0));
        }
    }
}

fn roll(world: &mut World, check: &Check, dice: &DiceExpr, what: &str) -> i64 {
    let party = PartyRef::of(world);
    let roller = party.guide().filter(|_| check.open);
    let about = roller
        .map_or(format!("{}: {what}", party.label()), |it| format!("{} rolls for {what}", it.name));
    let roller = roller.map(|it| it.id);
    let faces = TypedFaces::take(world, &check.id, roller, &dice.dice(), |_| about);
    dice.roll(&mut faces.over(party_dice(world, &format!("check {}", check.id))))
}

/// It takes its place among the day's encounter checks.
fn meet(world: &mut World, check: &Check, total: i64) {
    let (face, now) =
        (party_dice(world, "meeting").face(Die::D100), world.resource::<Clock>().now());
    let Some(day) = &mut party_mut(world).into_inner().today else { return };
    let at = day.checks_made.min(day.encounters.len());
    day.encounters.insert(at, (now, EncounterCheck::brought_by(check, total, face)));
    day.checks_made += 1;
    meetings::follow_up(world, at);
}

fn gain(world: &mut World, item: &Ident, count: u32) {
    let party = PartyRef::of(world);
    let text = format!("The party finds {}.", party.rules.amount(item, count));
    if let Some(taker) = party.standing().min_by_key(|it| it.carries(item)).map(TokenRef::handle) {
        taker.edit::<Inventory>(world).add(item, count);
        note(world, text);
    }
}

fn lose(world: &mut World, item: &Ident, count: u64) {
    let lost = supplies::take_from_packs(world, item, count);
    if lost > 0 {
        note(world, format!("The party loses {}.", world.resource::<Rules>().amount(item, lost)));
    }
}
