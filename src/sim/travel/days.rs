//! Rolls each day at its start, and plays its encounter checks and its weather as their hours come.

use bevy::prelude::*;

use super::supplies::tire;
use super::{JourneyChange, navigation, night, supplies};
use crate::rules::activity::Interruption;
use crate::rules::dice::{Die, FaceSource};
use crate::rules::journey::{JourneyDay, Mode, SHIFTS};
use crate::rules::montage::{Meeting, NavigationCheck, Travel, Weather};
use crate::rules::names::with_article;
use crate::rules::shared::Shared;
use crate::rules::sight::Senses;
use crate::rules::wording::News;
use crate::sim::activity::raise;
use crate::sim::clock::Effort;
use crate::sim::dice::Dice;
use crate::sim::party::news::{ask, note};
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;
use crate::sim::sight::Haze;
use crate::sim::tokens::handle::roll_d20;

/// Rolls whatever of today has not been rolled. Navigation waits until the party is to march.
pub(super) fn roll(world: &mut World) {
    let party = PartyRef::of(world);
    let has_navigated = party.today.as_ref().is_some_and(|day| day.navigation.is_some());
    let navigates = party.mode == Mode::Travelling && party.is_daytime() && !has_navigated;
    let is_new = party.today.is_none();
    if !navigates && !is_new {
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
    if let Some(check) = check {
        navigation::abide_by(world, check);
    }
}

/// Rolls a day's encounter checks with their hours, and its weather.
fn new_day(world: &mut World, travel: &Travel, waiting: Option<NavigationCheck>) -> JourneyDay {
    let party = PartyRef::of(world);
    let (table, now) = (party.timetable(), party.clock().now());
    let index = party.past.last().map_or(0, |day| day.index).saturating_add(1);
    let mut dice = world.resource_mut::<Dice>();
    let encounters = travel.encounter_checks(dice.montage_stream());
    let weather = travel.weather_checks(dice.montage_stream());
    let start = |watch| table.watch_start(watch, weather.len());
    let hours = (0..encounters.len()).map(|watch| {
        let length = start(watch + 1).since(start(watch)).0 - 1;
        let die = Die::new(length.try_into().unwrap_or(1)).unwrap_or(Die::D2);
        start(watch).plus(Turns(dice.stream("encounter hour").face(die).into()))
    });
    let encounters: Vec<_> = hours.zip(encounters).collect();
    JourneyDay {
        index,
        dawn: table.dawn,
        waiting,
        // A day that is begun late has no past.
        checks_made: encounters.iter().filter(|(hour, _)| *hour <= now).count(),
        watches_begun: (1..weather.len()).filter(|watch| start(*watch) <= now).count(),
        encounters,
        weather,
        ..default()
    }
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
            party_mut(world).today.iter_mut().for_each(|day| day.checks_made += 1);
            make_check(world, check);
        } else if party.timetable().dawn != day.dawn {
            end_day(world);
        } else if watch < day.weather.len()
            && party.timetable().watch_start(watch, day.weather.len()) <= now
        {
            begin_watch(world);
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

/// What came of playing an encounter out on a map of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EncounterStart {
    /// The party knows of the creatures, and is on their map.
    Opened,
    /// They went by, and the party never knew.
    Passed,
    /// No map could be made, so the encounter is left to the GM.
    Impossible,
}

/// How encounters are played out. An app that has no local maps for the party lacks it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct EncounterOpener(pub(crate) fn(&mut World, &Meeting) -> EncounterStart);

/// Makes one of today's encounter checks. The table is that of the hex that the party is in by then.
fn make_check(world: &mut World, check: usize) {
    let Some(meeting) = roll_meeting(world, check) else { return };
    JourneyChange::Met(meeting.clone()).announce(world);
    let party = PartyRef::of(world);
    // With a member on a map of its own, there is no one place to play it out.
    let is_played =
        party.switches.play_encounters && (party.visit.is_some() || party.check_present().is_ok());
    let opener = world.get_resource::<EncounterOpener>().copied().filter(|_| is_played);
    let opening =
        opener.map_or(EncounterStart::Impossible, |EncounterOpener(open)| open(world, &meeting));
    let is_known = opening != EncounterStart::Passed;
    if let Some(day) = party_mut(world).today.as_mut().filter(|_| is_known) {
        day.encounters[check].1.meeting = Some(meeting.clone());
    }
    if opening == EncounterStart::Impossible {
        let [told, truth] = [&meeting.seen, &meeting.doing].map(|doing| match doing.as_str() {
            "" => format!("{meeting}."),
            doing => format!("{meeting}, {doing}."),
        });
        let is_seen = PartyRef::of(world).witnesses().any(|it| !it.get::<Senses>().is_blinded());
        let news = News::new(if is_seen { told } else { "Something is near.".into() }, truth);
        note(world, news.clone());
        ask(world, Cause::Encounter, news);
    }
}

fn roll_meeting(world: &mut World, check: usize) -> Option<Meeting> {
    let party = PartyRef::of(world);
    let face = party.today.as_ref()?.encounters.get(check)?.1.encounter?;
    party.standing().next()?;
    let (land, rules) = (party.land()?.clone(), party.rules.clone());
    rules.travel.meet(&land, face, world.resource_mut::<Dice>().stream("meeting"))
}

impl TokenRef<'_> {
    /// Whether the weather reaches it.
    pub(super) fn is_in_the_open(self) -> bool {
        let terrain = self.rules().terrain_of(self.map().tiles.get(self.hex()));
        self.map().is_outdoors() && terrain.is_none_or(|terrain| !terrain.roofed)
    }
}

pub(super) fn limit_sight(party: Res<Party>, rules: Res<Rules>, mut haze: ResMut<Haze>) {
    let check = party.today.as_ref().and_then(|day| day.current_weather());
    let weather = check.and_then(|check| rules.travel.weather_on(check.weather_roll.roll));
    haze.set_if_neq(Haze(weather.and_then(|it| it.sight_feet).map(|feet| Feet(feet.into()))));
}

/// Begins the next watch, and applies its weather.
fn begin_watch(world: &mut World) {
    let before = PartyRef::of(world).weather().map(|weather| weather.name.clone());
    party_mut(world).today.iter_mut().for_each(|day| day.watches_begun += 1);
    let Some(weather) = PartyRef::of(world).weather().cloned() else { return };
    party_mut(world).is_hampered |= weather.navigation_disadvantage;
    if weather.stops_montage {
        let verb = if before.as_ref() == Some(&weather.name) { "is still" } else { "turns to" };
        let text = format!("The weather {verb} {}.", with_article(&weather.name));
        note(world, &text);
        interrupt_outdoor_work(world, &text, &weather);
    }
}

fn interrupt_outdoor_work(world: &mut World, text: &str, weather: &Weather) {
    let party = PartyRef::of(world);
    let asks_as_one = party.mode != Mode::Halted;
    let is_exposed = |token: &TokenRef| {
        token.try_get::<Activity>().is_some()
            && token.is_in_the_open()
            && !(asks_as_one && party.has(token.id))
    };
    for worker in handles(TokenRef::all(world).filter(is_exposed)) {
        raise(world, worker, vec![Interruption::new(Cause::Weather, text.trim_end_matches('.'))]);
    }
    if asks_as_one {
        ask(world, Cause::Weather, format!("{text} {}", weather.effects).trim_end());
    }
}

/// The weather of this watch, if the party is on foot in it and has yet to be tired by it.
pub(super) fn owed_toll(party: PartyRef<'_>) -> Option<&Weather> {
    let is_walking = party.is_marching && party.speed().is_ok_and(|speed| !speed.afloat);
    let day = party.today.as_ref().filter(|_| is_walking)?;
    let takes_toll = |weather: &&Weather| weather.exhaustion > 0 || weather.save_dc.is_some();
    party.weather().filter(takes_toll).filter(|_| day.watch_walked != Some(day.watches_begun))
}

/// Tires the party once for each watch of bad weather, on the first turn that it walks in it. So
/// a party that stops when it is asked is spared.
pub(super) fn tire_walkers(world: &mut World) {
    let party = PartyRef::of(world);
    let Some(&Weather { exhaustion, save_dc, .. }) = owed_toll(party) else { return };
    let rules = party.rules.clone();
    let journey = &rules.journey;
    let walkers = if party.switches.exhaustion { party.standing_handles() } else { Vec::new() };
    party_mut(world).today.iter_mut().for_each(|day| day.watch_walked = Some(day.watches_begun));
    for member in walkers {
        let fails = save_dc.is_some_and(|dc| {
            let result = roll_d20(world, member, &journey.weather_save, &journey.save_disadvantage);
            member.log(world, format_args!("rolls {result} against DC {dc} to bear the weather"));
            result < dc.into()
        });
        tire(world, member, i64::from(exhaustion) + i64::from(fails));
    }
}
