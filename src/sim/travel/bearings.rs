//! Where the party thinks it is: getting lost, inking the map wrongly, and being found.

use bevy::prelude::*;

use super::{JourneyChange, PartyRef, ask, crew, edit, march, note, unsettle};
use crate::{
    rules::{
        activity::Cause,
        hex::{Chunks, Hex},
        journey::{Astray, Chart, Country, Footprint, Mode},
        map::{HexMap, Mark, Tile},
        montage::Speed,
        token::Position,
    },
    sim::{
        sight::{Fog, pool_memory},
        tokens::TokenRef,
        viewer::Viewer,
    },
};

const MOST_FOOTPRINTS: usize = 2_000;

impl PartyRef<'_> {
    /// The party's map: what its members have seen, where they took it to be.
    pub(crate) fn chart(self) -> Chunks<Tile> {
        match &self.astray {
            Some(astray) => astray.tiles.clone(),
            None => pool_memory(self.members(), self.map),
        }
    }

    pub(crate) fn marks(self) -> Vec<Mark> {
        self.astray.as_ref().map_or_else(|| self.true_marks(), |astray| astray.marks.clone())
    }

    fn true_marks(self) -> Vec<Mark> {
        let mut pooled = Chart::default();
        let known = self.members().flat_map(|member| member.get::<Chart>().on(self.map));
        known.for_each(|mark| pooled.add(self.map, mark));
        pooled.0.into_iter().map(|(_, mark)| mark).collect()
    }

    /// The way through these waypoints, by the party's own map and from where it thinks it is.
    pub(crate) fn plot(self, waypoints: &[Hex]) -> Result<Vec<Hex>, String> {
        self.country(&self.chart())?.route(self.believed(), waypoints)
    }

    /// Like [`Self::plot`], at any speed. The GM is not left to find out by walking that there is
    /// no way, but the route itself never uses what the GM knows.
    pub(crate) fn plot_for(
        self,
        issuer: &Viewer,
        speed: &Speed,
        waypoints: &[Hex],
    ) -> Result<Vec<Hex>, String> {
        let HexMap { grid, tiles, .. } = self.overland();
        if issuer.is_gm() && self.astray.is_none() {
            Country::new(*grid, tiles, self.rules, speed).route(self.hex, waypoints)?;
        }
        Country::new(*grid, &self.chart(), self.rules, speed).route(self.believed(), waypoints)
    }
}

/// Moves the party and every member who is on the overland map.
pub(super) fn move_to(world: &mut World, hex: Hex) {
    let party = PartyRef::of(world);
    let here = party.members().filter(|member| member.position().map == party.map);
    for member in here.map(TokenRef::handle).collect::<Vec<_>>() {
        member.edit::<Position>(world).hex = hex;
    }
    let party = &mut *edit(world);
    party.hex = hex;
    party.trail.push(Footprint { hex, believed: party.believed(), is_corrected: false });
    party.trail.drain(..party.trail.len().saturating_sub(MOST_FOOTPRINTS));
    unsettle(world);
}

pub(super) fn stray(world: &mut World, direction: usize) {
    let party = PartyRef::of(world);
    let astray = party.astray.clone().unwrap_or_else(|| {
        let (tiles, marks) = (party.chart(), party.marks());
        Astray { believed: party.hex, direction, tiles, sure_marks: marks.len(), marks }
    });
    let is_told = party.switches.tell_lost;
    if edit(world).astray.replace(Astray { direction, ..astray }).is_none() {
        JourneyChange::Lost.announce(world);
        if is_told {
            note(world, "The party is lost.");
        }
    }
}

/// Puts the party's belief and its map right.
pub(super) fn correct(world: &mut World) {
    let party = &mut *edit(world);
    party.trail.iter_mut().for_each(|print| print.is_corrected = true);
    if party.astray.take().is_some() {
        JourneyChange::Found.announce(world);
    }
    unsettle(world);
}

pub(super) fn find(world: &mut World, how: &str) {
    let party = PartyRef::of(world);
    let [truth, belief] = [party.hex, party.believed()].map(|hex| party.overland().grid.cell(hex));
    let text = if truth == belief || party.is_told_lost() {
        format!("{how} The party is at {truth}.")
    } else {
        format!("{how} The party is at {truth}, not {belief}.")
    };
    correct(world);
    note(world, &text);
    ask(world, Cause::Found, &text);
    replot(world);
}

/// Finds a new way to the waypoints that are left. With none to be had, the party halts.
pub(super) fn replot(world: &mut World) {
    let party = PartyRef::of(world);
    match party.plot(&party.waypoints) {
        Ok(route) if route.is_empty() && party.mode != Mode::Camping => {
            if party.mode == Mode::Travelling {
                JourneyChange::Arrived.announce(world);
            }
            march::arrive(world);
        }
        Ok(route) => {
            let party = &mut *edit(world);
            party.route = route;
            party.pass_waypoints();
        }
        Err(why) => {
            let (text, was_going) =
                (format!("The party can go no further: {why}."), party.mode == Mode::Travelling);
            crew::dismiss(world);
            march::arrive(world);
            note(world, &text);
            if was_going {
                ask(world, Cause::Obstacle, &text);
            }
        }
    }
}

/// Takes in what the members now see, and changes course if that calls for it.
pub(super) fn take(world: &mut World) {
    let party = PartyRef::of(world);
    if let Some(landmark) = known_landmark(party) {
        return find(world, &format!("{landmark} comes into sight."));
    }
    if let Some(astray) = inked(party) {
        edit(world).astray = Some(astray);
    }
    let party = PartyRef::of(world);
    let Some(&next) = party.route.first().filter(|_| party.mode == Mode::Travelling) else {
        return;
    };
    // Rain or darkness may hide the next hex until the party comes up against it.
    if party.astray.is_none() && party.next_hex().is_none() {
        let (map, tiles) = (party.map, &party.overland().tiles);
        let met = [party.hex, next].map(|hex| (hex, tiles.get(hex)));
        for member in party.standing_handles() {
            let mut fog = member.edit::<Fog>(world);
            met.iter().for_each(|(hex, tile)| fog.memory.entry(map).or_default().set(*hex, *tile));
        }
    }
    let (party, chart) = (PartyRef::of(world), PartyRef::of(world).chart());
    if !party.country(&chart).is_ok_and(|it| it.is_passable(party.believed(), &party.route)) {
        replot(world);
        unsettle(world);
    }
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
fn inked(party: PartyRef) -> Option<Astray> {
    let mut astray = party.astray.clone().filter(|_| !party.is_told_lost())?;
    let (map, error) = (party.overland(), party.error());
    for member in party.members().filter(|member| member.position().map == party.map) {
        for hex in member.get::<Fog>().in_view.iter().filter(|hex| map.grid.contains(*hex + error))
        {
            astray.tiles.set(hex + error, map.tiles.get(hex));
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
