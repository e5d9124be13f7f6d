//! The card of each day, as one viewer may read it.

use bevy::prelude::*;
use serde::Serialize;

use crate::rules::journey::{CardPosition, JourneyDay, Rolled};
use crate::rules::montage::procedure::CheckMade;
use crate::rules::montage::{EncounterCheck, NavigationCheck, WeatherCheck};
use crate::sim::party::{PartyRef, parties_of};
use crate::sim::prelude::*;
use crate::sim::tokens::players::{Player, Players};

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
    /// The GM has all those with rows, and a player the open ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) checks: Vec<CheckMade>,
    pub(crate) hexes: u32,
    pub(crate) narration: String,
}

/// At most so many cards, oldest first. A player has those of the days that they were with a party.
/// With a party that is `shown`, the cards of the viewer's other parties are left out.
pub(crate) fn latest_cards(
    world: &World,
    viewer: &Viewer,
    shown: Option<PartyId>,
    most: usize,
) -> Vec<DayCard> {
    let player = viewer
        .player(world)
        .and_then(|name| world.resource::<Players>().get(name))
        .filter(|_| *viewer != Viewer::Everyone);
    let own = Vec::from_iter(parties_of(world, viewer).map(|party| party.id));
    let mut cards = Vec::new();
    for party in PartyRef::past_and_present(world) {
        let is_read = match (own.contains(&party.id), shown) {
            (true, _) => shown.is_none_or(|id| id == party.id),
            (false, None) if viewer.is_gm() => true,
            (false, _) => player.is_some(),
        };
        let count = party.past.len() + usize::from(party.today.is_some());
        let days = (0..count).rev().zip(party.state.days().rev()).take_while(|_| is_read);
        let days =
            days.filter(|(at, _)| player.is_none_or(|player| player.was_there_on(party.id, *at)));
        cards.extend(
            days.take(most)
                .map(|(at, day)| ((day.dawn, party.id, at), card(party, viewer, player, at, day))),
        );
    }
    cards.sort_by_key(|(order, _)| *order);
    cards.drain(cards.len().saturating_sub(most)..).map(|(_, card)| card).collect()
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
    let whose = if party.name.is_empty() { String::new() } else { format!("{}, ", party.name) };
    let mut sentences = vec![format!("Day {index}: {whose}{}.", ground_covered(party, day))];
    sentences.extend(drift.map(|way| format!("Lost, heading {way}.")));
    let notes = day.notes_for(viewer.reader(party.world)).enumerate();
    let notes = notes.filter(|(note, _)| {
        player.is_none_or(|it| it.was_there(party.id, CardPosition(at, *note)))
    });
    sentences.extend(notes.map(|(_, text)| text.clone()).filter(|text| !text.is_empty()));
    let is_told = |made: &&CheckMade| {
        viewer.is_gm() || party.rules.travel.check_called(&made.check).is_some_and(|it| it.open)
    };
    let checks = day.encounters.iter().take(day.checks_made).filter(|_| viewer.is_gm());
    DayCard {
        index,
        navigation,
        encounters: checks.map(|(_, check)| check.clone()).collect(),
        weather: day.weather.iter().take(day.watches_begun).cloned().collect(),
        checks: day.checks.iter().filter(is_told).cloned().collect(),
        hexes: day.hexes,
        narration: sentences.join(" "),
    }
}

fn ground_covered(party: PartyRef, day: &JourneyDay) -> String {
    let waiting = party.state.rulings.iter().find_map(|it| match &it.rolled {
        Rolled::Navigation(check)
            if party.today.as_ref().is_some_and(|it| it.index == day.index) =>
        {
            Some(check)
        }
        _ => None,
    });
    let (Some(check), travel) = (day.navigation.as_ref().or(waiting), &party.rules.travel) else {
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
