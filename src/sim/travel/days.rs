//! Rolls each day at its start, and plays its checks as their hours come.

use bevy::prelude::*;

use super::{JourneyChange, PartyRef, bearings, edit, night, supplies, wilds};
use crate::{
    rules::{
        Ruleset,
        dice::{Die, FaceSource, Seeded},
        hex::Orientation,
        journey::{JourneyDay, Mode, SHIFTS},
        montage::{NavigationCheck, Travel},
        shared::Shared,
        time::{Turn, Turns},
    },
    sim::{
        dice::Dice,
        log::{Audience, record},
    },
};

/// Older days are dropped from the cards. The log keeps what happened on them.
const MOST_DAYS_KEPT: usize = 400;

/// The party's way of travelling from where it truly stands.
fn travel<'r>(party: PartyRef, rules: &'r Ruleset) -> Option<Travel<'r>> {
    let (pace, speed) =
        (rules.travel.pace(&party.state.pace), rules.travel.speed(&party.state.speed));
    let mut travel = Travel::at(&rules.travel, pace.ok()?, speed.ok()?);
    let intended = party.route.first().map(|step| *step - party.error());
    travel.navigation_dc =
        party.country(&party.overland().tiles).ok()?.navigation_dc(party.hex, intended);
    travel.encounter_dc = party.land().map_or(i32::MAX, |land| land.encounter_dc);
    travel.navigator = party.guidance();
    travel.navigator.disadvantage |= party.is_hampered;
    Some(travel)
}

/// Rolls whatever of today has not been rolled. Navigation waits until the party is to march.
pub(super) fn roll(world: &mut World) {
    let party = PartyRef::of(world);
    let (rules, table, now) = (party.rules.0.clone(), party.timetable(), party.clock().now());
    let has_navigated = party.today.as_ref().is_some_and(|day| day.navigation.is_some());
    let navigates = party.mode == Mode::Travelling && now < table.dusk() && !has_navigated;
    let is_new = party.today.is_none();
    let Some(travel) = (navigates || is_new).then(|| travel(party, &rules)).flatten() else {
        return;
    };
    let (was_lost, index) = (party.astray.is_some(), party.past.last().map_or(0, |day| day.index));

    let shown =
        party.today.as_ref().and_then(|day| Some(day.faces_shown(day.waiting.as_ref()?, &travel)));
    // So a halt over dawn shifts no later roll.
    let needs_dice = navigates || !party.route.is_empty() && now < table.dusk();

    let mut dice = world.resource_mut::<Dice>();
    let mut navigation = needs_dice.then(|| match shown {
        Some(faces) => travel.navigation_check(was_lost, &mut Kept::new(faces, &mut dice)),
        None => travel.navigation_check(was_lost, dice.montage_stream()),
    });
    if is_new {
        let encounters = travel.encounter_checks(dice.montage_stream());
        let weather = travel.weather_checks(dice.montage_stream());
        let start = |watch| table.watch_start(watch, weather.len());
        let hours = (0..encounters.len()).map(|watch| {
            let length = start(watch + 1).since(start(watch)).0 - 1;
            let die = Die::new(length.try_into().unwrap_or(1)).unwrap_or(Die::D2);
            start(watch).plus(Turns(dice.stream("encounter hour", None).face(die).into()))
        });
        let encounters: Vec<_> = hours.zip(encounters).collect();
        // A day that is begun late has no past.
        let checks_made = encounters.iter().filter(|(hour, _)| *hour <= now).count();
        let watches_begun = (1..weather.len()).filter(|watch| start(*watch) <= now).count();
        edit(world).today = Some(JourneyDay {
            index: index.saturating_add(1),
            dawn: table.dawn,
            navigation: None,
            waiting: navigation.take_if(|_| !navigates),
            encounters,
            weather,
            checks_made,
            watches_begun,
            watch_walked: None,
            pace_faces: default(),
            hexes: 0,
            notes: Vec::new(),
        });
    }
    if let Some(check) = navigation {
        edit(world).is_hampered = false;
        let (direction, is_found) = (check.direction_index(), check.became_found);
        put_on_record(world, check);
        match direction {
            Some(direction) => bearings::stray(world, direction as usize),
            None if is_found => bearings::find(world, "The navigator finds the way again."),
            None => {}
        }
    }
}

fn put_on_record(world: &mut World, mut check: NavigationCheck) {
    let party = PartyRef::of(world);
    if party.overland().grid.orientation == Orientation::Pointy {
        let names = &party.rules.journey.pointy_directions;
        check.direction = check.direction_index().and_then(|at| names.get(at as usize).cloned());
    }
    let has_pace_die = party.pace().is_ok_and(|pace| pace.hex_roll.is_some());
    let pace_face = check.rolls.get(1).filter(|_| has_pace_die).map(|roll| roll.roll);
    if let (Some(roll), Some(guide)) = (check.rolls.first(), party.guide()) {
        let (total, dc) = (roll.total(), roll.options.versus.unwrap_or(0));
        let outcome = check
            .direction
            .as_ref()
            .map_or("on course".into(), |way| format!("lost, heading {way}"));
        let audience = if party.switches.tell_lost { Audience::Party } else { Audience::Gm };
        record(
            world,
            audience,
            format!("{} navigates, {total} against DC {dc}: {outcome}.", guide.name),
        );
    }
    if let Some(day) = &mut edit(world).today {
        day.pace_faces.extend(pace_face.map(|face| (check.pace.clone(), face)));
        (day.navigation, day.waiting) = (Some(check), None);
    }
}

/// Gives the faces that are known, in order, and fresh ones for the rest.
struct Kept<'a>(std::vec::IntoIter<Option<u32>>, &'a mut Seeded);

impl<'a> Kept<'a> {
    fn new(faces: Vec<Option<u32>>, dice: &'a mut Dice) -> Self {
        Self(faces.into_iter(), dice.stream("travel anew", None))
    }
}

impl FaceSource for Kept<'_> {
    fn face(&mut self, die: Die) -> u32 {
        self.0.next().flatten().unwrap_or_else(|| self.1.face(die))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Changed {
    /// The ground that the check was made for stands.
    Pace,
    /// The next step or the speed, so perhaps the road or the river.
    Way,
}

/// Judges today's navigation again after a change of route, pace or speed. The d20 stands, and only
/// a die that the day has not yet needed is rolled. A check that has failed stays failed.
pub(super) fn reconsider(world: &mut World, changed: Changed) {
    let party = PartyRef::of(world);
    let rules = party.rules.0.clone();
    let day = party.today.as_ref().filter(|_| party.clock().now() < party.timetable().dusk());
    let (Some(day), Some(mut travel)) = (day, travel(party, &rules)) else { return };
    let Some((before, d20)) = day.navigation.as_ref().and_then(|it| Some((it, it.rolls.first()?)))
    else {
        return;
    };
    let options = &d20.options;
    (travel.navigator.advantage, travel.navigator.disadvantage) =
        (options.advantage, options.disadvantage);
    travel.navigator.modifier = options.modifier;
    let versus = options.versus.unwrap_or(0);
    if before.lost {
        travel.navigation_dc = versus.saturating_sub(travel.pace.dc_change);
    } else if changed == Changed::Pace {
        travel.navigation_dc = versus.saturating_sub(before.pace_mod);
    }
    let (faces, before) = (day.faces_shown(before, &travel), before.clone());

    let mut dice = world.resource_mut::<Dice>();
    let check = travel.navigation_check(before.started_lost, &mut Kept::new(faces, &mut dice));
    let strays = check.direction_index().filter(|_| !before.lost);
    if check.rolls != before.rolls || (&check.pace, &check.speed) != (&before.pace, &before.speed) {
        put_on_record(world, check);
    }
    strays.into_iter().for_each(|direction| bearings::stray(world, direction as usize));
}

/// The next turn on which the day has something to play.
pub(super) fn next_due(party: PartyRef) -> Option<Turn> {
    let (day, table, now) = (party.today.as_ref()?, party.timetable(), party.clock().now());
    let watch = table.watch_start(day.watches_begun, day.weather.len());
    let check = day.encounters.get(day.checks_made).map(|(hour, _)| *hour);
    let shifts = (0..=SHIFTS).map(|shift| table.shift_start(shift)).filter(|start| *start > now);
    shifts.chain(check).chain([watch]).min()
}

/// Plays everything whose hour has come.
pub(super) fn play_due(world: &mut World) {
    loop {
        let party = PartyRef::of(world);
        let (Some(day), now) = (&party.today, party.clock().now()) else { return };
        let (watch, check) = (day.watches_begun, day.checks_made);
        if day.encounters.get(check).is_some_and(|(hour, _)| *hour <= now) {
            edit(world).today.iter_mut().for_each(|day| day.checks_made += 1);
            wilds::make_check(world, check);
        } else if party.timetable().dawn != day.dawn {
            end_day(world);
        } else if watch < day.weather.len()
            && party.timetable().watch_start(watch, day.weather.len()) <= now
        {
            let was_foul = party.weather().is_some_and(|weather| weather.stops_montage);
            edit(world).today.iter_mut().for_each(|day| day.watches_begun += 1);
            wilds::weather_turns(world, was_foul);
        } else {
            return;
        }
    }
}

fn end_day(world: &mut World) {
    supplies::settle_up(world);
    night::break_camp(world);
    JourneyChange::DayEnded.announce(world);
    let party = &mut *edit(world);
    party.past.extend(party.today.take().map(Shared::new));
    party.past.drain(..party.past.len().saturating_sub(MOST_DAYS_KEPT));
    if party.mode == Mode::Travelling {
        roll(world);
    }
}
