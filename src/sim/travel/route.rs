//! The party's own map, and the route that it plots on it.

use bevy::prelude::*;

use super::{
    JourneyChange, PartyRef, lost, march,
    navigation::{self, Changed},
    news::{ask, note},
    party_mut, road,
};
use crate::{
    rules::{
        activity::Cause,
        hex::{Chunks, Hex},
        journey::{Chart, Country, Mode},
        map::{HexMap, Mark, Tile},
        montage::Speed,
    },
    sim::{sight::pool_memory, unsettle, viewer::Viewer},
};

impl PartyRef<'_> {
    /// The party's map: what its members have seen, where they took it to be.
    pub(crate) fn known_tiles(self) -> Chunks<Tile> {
        match &self.astray {
            Some(astray) => astray.tiles.clone(),
            None => pool_memory(self.members(), self.map),
        }
    }

    pub(crate) fn marks(self) -> Vec<Mark> {
        self.astray.as_ref().map_or_else(|| self.true_marks(), |astray| astray.marks.clone())
    }

    pub(super) fn true_marks(self) -> Vec<Mark> {
        let mut pooled = Chart::default();
        let known = self.members().flat_map(|member| member.get::<Chart>().on(self.map));
        known.for_each(|mark| pooled.add(self.map, mark));
        pooled.0.into_iter().map(|(_, mark)| mark).collect()
    }

    /// The way through these waypoints, by the party's own map and from where it thinks it is.
    pub(crate) fn plot(self, waypoints: &[Hex]) -> Result<Vec<Hex>, String> {
        self.country(&self.known_tiles())?.route(self.believed(), waypoints)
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
        Country::new(*grid, &self.known_tiles(), self.rules, speed)
            .route(self.believed(), waypoints)
    }
}

/// Waypoints, and the steps through them.
pub(super) struct Course {
    pub(super) waypoints: Vec<Hex>,
    pub(super) route: Vec<Hex>,
}

pub(super) fn set_course(world: &mut World, Course { waypoints, route }: Course) {
    let party = &mut *party_mut(world);
    let turns_aside = party.route.first() != route.first();
    if turns_aside {
        party.progress = 0;
    }
    (party.waypoints, party.route) = (waypoints, route);
    party.pass_waypoints();
    if party.route.is_empty() {
        march::arrive(world);
    } else if turns_aside {
        navigation::reconsider(world, Changed::Way);
    }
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
            let party = &mut *party_mut(world);
            party.route = route;
            party.pass_waypoints();
        }
        Err(why) => {
            let (text, was_going) =
                (format!("The party can go no further: {why}."), party.mode == Mode::Travelling);
            road::end_travel(world);
            march::arrive(world);
            note(world, &text);
            if was_going {
                ask(world, Cause::Obstacle, &text);
            }
        }
    }
}

/// Takes in what the members now see, and changes course if that calls for it.
pub(super) fn look_ahead(world: &mut World) {
    if lost::look_for_landmarks(world) {
        return;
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
            met.iter().for_each(|&(hex, tile)| member.remember(world, map, hex, tile));
        }
    }
    let (party, chart) = (PartyRef::of(world), PartyRef::of(world).known_tiles());
    if !party.country(&chart).is_ok_and(|it| it.is_passable(party.believed(), &party.route)) {
        replot(world);
        unsettle(world);
    }
}
