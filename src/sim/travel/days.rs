//! Rolls each day at its start, and plays its encounter checks and its weather as their hours come.

use bevy::prelude::*;
use itertools::Itertools;

use super::{JourneyChange, checks, meetings, navigation, night, supplies, weather};
use crate::rules::dice::{Die, FaceSource};
use crate::rules::journey::{JourneyDay, Mode, Rolled, SHIFTS};
use crate::rules::montage::procedure::ENCOUNTER;
use crate::rules::montage::{NavigationCheck, Travel};
use crate::rules::shared::Shared;
use crate::sim::clock::Effort;
use crate::sim::dice::Dice;
use crate::sim::party::news::hold_for_gm;
use crate::sim::party::{PartyRef, party_dice, party_mut};
use crate::sim::prelude::*;

/// Rolls whatever of today has not been rolled. Navigation waits until the party is to march.
pub(super) fn roll(world: &mut World) {
    let party = PartyRef::of(world);
    let has_navigated = party.today.as_ref().is_some_and(|day| day.navigation.is_some());
    let navigates = party.mode == Mode::Travelling && party.is_daytime() && !has_navigated;
    let is_new = party.today.is_none();
    if !navigates && !is_new || !party.rulings.is_empty() {
        return;
    }
    let rules = party.rules.clone();
    let Some(travel) = navigation::way_of_travel(party, &rules) else { return };
    // A party that is halted on its route throws too, so that a halt over dawn shifts no later roll.
    let throws = navigates || !party.route.is_empty() && party.is_daytime();
    let mut check = throws.then(|| navigation::throw_check(world, &travel));
    if is_new {
        let day = new_day(world, &travel, check.take_if(|_| !navigates));
        party_mut(world).today = Some(day);
    }
    if let Some(check) = check.map(|it| navigation::as_typed(world, &travel, it))
        && !(check.became_found && hold_for_gm(world, Rolled::Navigation(check.clone())))
    {
        navigation::abide_by(world, check, "");
    }
}

/// Rolls a day's encounter checks with their hours, and its weather.
fn new_day(world: &mut World, travel: &Travel, waiting: Option<NavigationCheck>) -> JourneyDay {
    let party = PartyRef::of(world);
    let (table, now, rules) = (party.timetable(), party.clock().now(), party.rules.clone());
    let index = party.past.last().map_or(0, |day| day.index).saturating_add(1);
    let dice = party_dice(world, Dice::DAYS);
    let (encounters, weather) = (travel.encounter_checks(dice), travel.weather_checks(dice));
    let start = |watch| table.watch_start(watch, weather.len());
    let mut hours = |when, stream| {
        let hour = |(from, to): (Turn, Turn)| {
            let die = Die::new((to.since(from).0 - 1).try_into().unwrap_or(1)).unwrap_or(Die::D2);
            from.plus(Turns(party_dice(world, stream).face(die).into()))
        };
        Vec::from_iter(table.spans(when, rules.travel.watches()).into_iter().map(hour))
    };
    let encounters = Vec::from_iter(
        hours(rules.travel.own_check(ENCOUNTER).when, "encounter hour").into_iter().zip(encounters),
    );
    let others = rules.travel.other_checks().flat_map(|check| {
        hours(check.when, "check hour").into_iter().map(|hour| (hour, check.id.clone()))
    });
    let checks_due = others.filter(|(hour, _)| *hour > now).sorted().rev().collect();
    JourneyDay {
        index,
        dawn: table.dawn,
        waiting,
        // A day that is begun late has no past.
        checks_made: encounters.iter().filter(|(hour, _)| *hour <= now).count(),
        watches_begun: (1..weather.len()).filter(|watch| start(*watch) <= now).count(),
        encounters,
        weather,
        checks_due,
        ..default()
    }
}

/// The next turn on which the day has something to play.
pub(super) fn next_due(party: PartyRef) -> Option<Turn> {
    let (day, table, now) = (party.today.as_ref()?, party.timetable(), party.clock().now());
    let watch = table.watch_start(day.watches_begun, day.weather.len());
    let check = day.encounters.get(day.checks_made).map(|(hour, _)| *hour);
    let shifts = (0..=SHIFTS).map(|shift| table.shift_start(shift)).filter(|start| *start > now);
    shifts.chain(check).chain(day.checks_due.last().map(|(hour, _)| *hour)).chain([watch]).min()
}

/// Plays everything whose hour has come.
pub(super) fn play_due(world: &mut World) {
    loop {
        let party = PartyRef::of(world);
        let (Some(day), now) = (&party.today, party.clock().now()) else { return };
        let (watch, check) = (day.watches_begun, day.checks_made);
        if PartyRef::all(world).any(|it| !it.rulings.is_empty()) {
            return;
        } else if day.encounters.get(check).is_some_and(|(hour, _)| *hour <= now) {
            party_mut(world).today.iter_mut().for_each(|day| day.checks_made += 1);
            meetings::make_check(world, check);
        } else if day.checks_due.last().is_some_and(|(hour, _)| *hour <= now) {
            let due = party_mut(world).today.as_mut().and_then(|day| day.checks_due.pop());
            due.into_iter().for_each(|(_, id)| checks::make(world, &id));
        } else if party.timetable().dawn != day.dawn {
            end_day(world);
        } else if watch < day.weather.len()
            && party.timetable().watch_start(watch, day.weather.len()) <= now
        {
            weather::watch_is_due(world);
        } else {
            return;
        }
    }
}

fn end_day(world: &mut World) {
    Effort::spend(world, 120);
    supplies::charge_day(world);
    night::break_camp(world);
    JourneyChange::DayEnded.announce(world);
    let party = &mut *party_mut(world);
    party.past.extend(party.today.take().map(Shared::new));

    if party.mode == Mode::Travelling {
        roll(world);
    }
}
