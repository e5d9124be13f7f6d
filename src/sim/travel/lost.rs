//! Where the party thinks it is: getting lost, drawing the map wrongly, and being found.

use bevy::prelude::*;

use super::{JourneyChange, route};
use crate::{
    rules::{activity::Cause, hex::Hex, journey::Astray, map::Mark},
    sim::{
        clock::unsettle,
        party::{
            PartyRef,
            news::{ask, note},
            party_mut,
        },
        sight::Fog,
    },
};

pub(super) fn stray(world: &mut World, direction: usize) {
    let party = PartyRef::of(world);
    let astray = party.astray.clone().unwrap_or_else(|| {
        let (tiles, marks) = (party.known_tiles(), party.marks());
        Astray { believed: party.hex, direction, tiles, sure_marks: marks.len(), marks }
    });
    let is_told = party.switches.tell_lost;
    if party_mut(world).astray.replace(Astray { direction, ..astray }).is_none() {
        JourneyChange::Lost.announce(world);
        if is_told {
            note(world, "The party is lost.");
        }
    }
}

/// Puts the party's belief and its map right.
pub(super) fn correct(world: &mut World) {
    let party = &mut *party_mut(world);
    let unsure = party.trail.iter().rev().take_while(|print| !print.is_corrected).count();
    party
        .trail
        .edit_latest(unsure, |prints| prints.iter_mut().for_each(|it| it.is_corrected = true));
    if party.astray.take().is_some() {
        JourneyChange::Found.announce(world);
    }
    unsettle(world);
}

pub(super) fn find(world: &mut World, how: &str) {
    let party = PartyRef::of(world);
    let [truth, belief] = [party.hex, party.believed()].map(|hex| party.cell(hex));
    let text = if truth == belief || party.is_told_lost() {
        format!("{how} The party is at {truth}.")
    } else {
        format!("{how} The party is at {truth}, not {belief}.")
    };
    correct(world);
    note(world, &text);
    ask(world, Cause::Found, &text);
    route::replot(world);
}

/// A site in sight that the party had on its map before it strayed.
fn known_landmark(party: PartyRef) -> Option<String> {
    let astray = party.astray.as_ref().filter(|_| party.error() != Hex::ZERO)?;
    let mut sure = astray.marks.iter().take(astray.sure_marks).filter(|mark| mark.icon.is_some());
    let lookouts = party.standing().filter(|member| member.position().map == party.map);
    let shows = |mark: &&Mark| {
        mark.hex == party.hex
            || lookouts.clone().any(|it| it.get::<Fog>().marks_in_view.contains(mark))
    };
    sure.find(shows).map(|mark| mark.name.clone())
}

/// The lost party's map with what is now in view drawn around where it thinks it is.
fn redrawn(party: PartyRef) -> Option<Astray> {
    let mut astray = party.astray.clone().filter(|_| !party.is_told_lost())?;
    let (map, error) = (party.overland(), party.error());
    for member in party.present() {
        for hex in member.get::<Fog>().in_view.iter().filter(|hex| map.grid.contains(*hex + error))
        {
            astray.tiles.set(hex + error, party.rules.disguised(map.tiles.get(hex)));
        }
    }
    for mark in party.true_marks() {
        let is_new = astray.marks.iter().all(|known| known.name != mark.name);
        if is_new && map.grid.contains(mark.hex + error) {
            astray.marks.push(Mark { hex: mark.hex + error, ..mark });
        }
    }
    (party.astray.as_ref() != Some(&astray)).then_some(astray)
}

/// Takes in what a lost party now sees, and says whether that has found it.
pub(super) fn look_for_landmarks(world: &mut World) -> bool {
    let party = PartyRef::of(world);
    if let Some(landmark) = known_landmark(party) {
        find(world, &format!("{landmark} comes into sight."));
        return true;
    }
    if let Some(astray) = redrawn(party) {
        party_mut(world).astray = Some(astray);
    }
    false
}
