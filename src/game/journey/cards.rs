//! The card of each day, as one viewer may read it.

use bevy::prelude::*;
use serde::Serialize;

use super::party_of;
use crate::{
    game::Viewer,
    rules::{
        journey::{CardPosition, JourneyDay, Party},
        montage::{EncounterCheck, NavigationCheck, WeatherCheck},
        time::Turn,
    },
    sim::{
        party::PartyRef,
        tokens::players::{Player, Players},
    },
};

/// As much of a day as has been played, with the keys of a montage's day.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct DayCard {
    /// The clock's number for the day.
    pub(crate) index: i64,
    /// Left out for players, unless they are told when they are lost.
    pub(crate) navigation: Option<NavigationCheck>,
    /// The GM's alone, as they tell of creatures that nobody noticed, and what those were doing.
    pub(crate) encounters: Vec<EncounterCheck>,
    pub(crate) weather: Vec<WeatherCheck>,
    pub(crate) hexes: u32,
    pub(crate) narration: String,
}

/// At most so many cards, oldest first. A player has those of the days that they were with the party.
pub(crate) fn latest_cards(world: &World, viewer: &Viewer, most: usize) -> Vec<DayCard> {
    let player = viewer.player(world).and_then(|name| world.resource::<Players>().get(name));
    let has_cards = viewer.is_gm() || player.is_some() || party_of(world, viewer).is_some();
    if !has_cards || !world.contains_resource::<Party>() {
        return Vec::new();
    }
    let party = PartyRef::of(world);
    let count = party.past.len() + usize::from(party.today.is_some());
    let days = (0..count).rev().zip(party.state.days().rev());
    let own = days.filter(|(at, _)| player.is_none_or(|player| player.was_there_on(*at)));
    let mut cards =
        Vec::from_iter(own.take(most).map(|(at, day)| card(party, viewer, player, at, day)));
    cards.reverse();
    cards
}

fn card(
    party: PartyRef,
    viewer: &Viewer,
    player: Option<&Player>,
    at: usize,
    day: &JourneyDay,
) -> DayCard {
    let index = party.clock().at(day.dawn.max(Turn(0))).day_in(&party.rules.daylight);
    let navigation = day.navigation.clone().filter(|_| viewer.is_gm() || party.switches.tell_lost);
    let drift = navigation.as_ref().and_then(|check| check.direction.as_ref());
    let mut sentences = vec![format!("Day {index}: {}.", ground_covered(party, day))];
    sentences.extend(drift.map(|way| format!("Lost, heading {way}.")));
    let notes = day.notes_for(viewer.reader(party.world)).enumerate();
    let notes =
        notes.filter(|(note, _)| player.is_none_or(|it| it.was_there(CardPosition(at, *note))));
    sentences.extend(notes.map(|(_, text)| text.clone()));
    let checks = day.encounters.iter().take(day.checks_made).filter(|_| viewer.is_gm());
    DayCard {
        index,
        navigation,
        encounters: checks.map(|(_, check)| check.clone()).collect(),
        weather: day.weather.iter().take(day.watches_begun).cloned().collect(),
        hexes: day.hexes,
        narration: sentences.join(" "),
    }
}

fn ground_covered(party: PartyRef, day: &JourneyDay) -> String {
    let (Some(check), travel) = (&day.navigation, &party.rules.travel) else {
        return "in camp".into();
    };
    let hexes = match day.hexes {
        0 => "under way".into(),
        1 => "1 hex".into(),
        hexes => format!("{hexes} hexes"),
    };
    let speed = travel.speed(&check.speed).map_or("", |speed| &speed.phrase);
    let pace = travel.pace(&check.pace).map_or("", |pace| &pace.phrase);
    [hexes.as_str(), speed, pace].join(" ").trim_end().to_owned()
}
