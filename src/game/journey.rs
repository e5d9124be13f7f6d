//! The journey as one viewer may know it.

mod commands;
mod party;
mod routes;

use bevy::prelude::*;
pub(super) use commands::VERBS;
pub(crate) use party::{PartyView, Totals};
use serde::Serialize;
#[cfg(feature = "gui")]
pub(crate) use {party::MemberView, routes::Route};

use super::Viewer;
use crate::{
    rules::{
        MapId,
        hex::Hex,
        journey::{Footprint, JourneyDay, Locale, Mode},
        montage::{EncounterCheck, NavigationCheck, WeatherCheck},
        quest::Quest,
    },
    sim::travel::PartyRef,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JourneyView {
    pub(crate) map: MapId,
    pub(crate) party: PartyView,
    pub(crate) mode: Mode,
    /// Where the party thinks it is, or last knew that it was.
    pub(crate) believed: Hex,
    /// Only for the GM.
    pub(crate) truth: Option<Hex>,
    /// False if the viewer is not to know.
    pub(crate) is_lost: bool,
    pub(crate) waypoints: Vec<Hex>,
    pub(crate) route: Vec<Hex>,
    /// The trail as the party has drawn it, and for the GM as it was walked.
    pub(crate) trail: Vec<Hex>,
    pub(crate) true_trail: Vec<Hex>,
    pub(crate) weather: Option<String>,
    pub(crate) locale: Option<Locale>,
    /// The sites here that can be entered.
    pub(crate) doorways: Vec<String>,
    pub(crate) quest: Quest,
    /// Only while the end of the game is being read.
    pub(crate) totals: Option<Totals>,
    /// The latest days, oldest first.
    pub(crate) days: Vec<DayCard>,
}

/// As much of a day as has been played, with the keys of a montage's day.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct DayCard {
    pub(crate) index: u32,
    /// Left out for players, unless they are told when they are lost.
    pub(crate) navigation: Option<NavigationCheck>,
    pub(crate) encounters: Vec<EncounterCheck>,
    pub(crate) weather: Vec<WeatherCheck>,
    pub(crate) hexes: u32,
    pub(crate) narration: String,
}

const CARDS_IN_VIEW: usize = 60;

impl JourneyView {
    /// The waypoints of a route to `hex`: that one alone, or that one after those there are.
    pub(crate) fn waypoints_with(&self, hex: Hex, keeps_others: bool) -> Vec<Hex> {
        self.waypoints.iter().copied().filter(|_| keeps_others).chain([hex]).collect()
    }

    /// None unless the viewer is the GM or plays a member.
    pub(crate) fn new(world: &World, viewer: &Viewer) -> Option<Self> {
        let party = party_of(world, viewer)?;
        let quest = world.get_resource::<Quest>().cloned().unwrap_or_default();
        // The end of the game tells all.
        let is_over = quest.ending.as_ref().is_some_and(|ending| !ending.is_read);
        let is_gm = viewer.is_gm() || is_over;
        let drawn = |it: &Footprint| if it.is_corrected && !is_gm { it.hex } else { it.believed };
        let mut trail: Vec<Hex> = party.trail.iter().map(drawn).collect();
        trail.dedup();
        let mut days: Vec<_> = cards(party, viewer).rev().take(CARDS_IN_VIEW).collect();
        days.reverse();
        Some(Self {
            map: party.map,
            party: PartyView::new(party, viewer),
            mode: party.mode,
            believed: party.believed(),
            truth: is_gm.then_some(party.hex),
            is_lost: party.is_told_lost() || is_gm && party.astray.is_some(),
            waypoints: party.waypoints.clone(),
            route: party.route.clone(),
            trail,
            true_trail: party.trail.iter().filter(|_| is_gm).map(|print| print.hex).collect(),
            weather: party.weather().map(|weather| weather.name.clone()),
            locale: party.locale_for(viewer),
            doorways: party.doorways().map(|(site, _)| site.name.to_string()).collect(),
            quest,
            totals: is_over.then(|| Totals::of(party)),
            days,
        })
    }
}

pub(super) fn party_of<'w>(world: &'w World, viewer: &Viewer) -> Option<PartyRef<'w>> {
    PartyRef::find(world).filter(|party| party.members().any(|member| viewer.plays(member)))
}

pub(crate) fn cards<'w>(
    party: PartyRef<'w>,
    viewer: &Viewer,
) -> impl DoubleEndedIterator<Item = DayCard> + use<'w> {
    let is_gm = viewer.is_gm();
    let knows_navigation = is_gm || party.switches.tell_lost;
    // When encounters are played out, the dice would tell of those that nobody noticed.
    let knows_checks = viewer.is_gm() || !party.switches.play_encounters;
    party.state.days().map(move |day| DayCard {
        index: day.index,
        navigation: day.navigation.clone().filter(|_| knows_navigation),
        encounters: day
            .encounters
            .iter()
            .take(day.checks_made)
            .filter(|_| knows_checks)
            .map(|(_, it)| it.clone())
            .collect(),
        weather: day.weather.iter().take(day.watches_begun).cloned().collect(),
        hexes: day.hexes,
        narration: narrate(party, day, is_gm),
    })
}

fn narrate(party: PartyRef, day: &JourneyDay, is_gm: bool) -> String {
    let travel = &party.rules.travel;
    let ground = day.navigation.as_ref().map_or("in camp".into(), |check| {
        let hexes = match day.hexes {
            0 => "under way".into(),
            1 => "1 hex".into(),
            hexes => format!("{hexes} hexes"),
        };
        let speed = travel.speed(&check.speed).map_or("", |speed| &speed.phrase);
        let pace = travel.pace(&check.pace).map_or("", |pace| &pace.phrase);
        [hexes.as_str(), speed, pace].join(" ").trim_end().to_owned()
    });
    let mut sentences = vec![format!("Day {}: {ground}.", day.index)];
    let drift = day.navigation.as_ref().and_then(|check| check.direction.as_ref());
    let drift = drift.filter(|_| is_gm || party.switches.tell_lost);
    sentences.extend(drift.map(|way| format!("Lost, heading {way}.")));
    if is_gm {
        sentences.extend(day.notes_for_gm().cloned());
    } else {
        sentences.extend(day.notes.iter().cloned());
    }
    sentences.join(" ")
}
