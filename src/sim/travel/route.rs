//! The route that the party plots on its own map, and how it changes with what the party sees.

use bevy::prelude::*;

use super::navigation::Changed;
use super::{JourneyChange, march, navigation};
use crate::rules::activity::Cause;
use crate::rules::journey::Mode;
use crate::rules::map::search::SearchBudget;
use crate::rules::montage::Speed;
use crate::rules::prelude::*;
use crate::sim::clock::{Effort, unsettle};
use crate::sim::party::news::{ask, note};
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::sight::Fog;

impl PartyRef<'_> {
    /// The way through these waypoints, by the party's own map and from where it thinks it is. The GM
    /// is not left to find out by walking that there is none, but the route never uses what the GM knows.
    pub(crate) fn plot_for(
        self,
        issuer: &Viewer,
        speed: &Speed,
        waypoints: &[Hex],
    ) -> Result<Vec<Hex>, String> {
        let tiles = &self.overland().tiles;
        if issuer.is_gm() && self.astray.is_none() {
            let budget = SearchBudget::default();
            let way = self.country_at(speed, tiles).route_within(&budget, self.hex, waypoints);
            if !budget.is_spent() {
                way?;
            }
        }
        self.country_at(speed, &self.known_tiles()).route(self.believed(), waypoints)
    }
}

/// Waypoints, and the steps through them.
pub(super) struct PlannedRoute {
    pub(super) waypoints: Vec<Hex>,
    pub(super) route: Vec<Hex>,
}

pub(super) fn set_course(world: &mut World, PlannedRoute { waypoints, route }: PlannedRoute) {
    let party = &mut *party_mut(world);
    party.following.take_if(|_| party.waypoints != waypoints);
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
    let (party, budget) = (PartyRef::of(world), SearchBudget::default());
    let chart = party.known_tiles();
    let way = party
        .country(&chart)
        .and_then(|it| it.route_within(&budget, party.believed(), &party.waypoints));
    let mode = party.mode;
    Effort::spend(world, budget.spent() / 3);
    match way {
        Ok(route) if route.is_empty() && mode != Mode::Camping => {
            if mode == Mode::Travelling {
                JourneyChange::Arrived.announce(world);
            }
            march::arrive(world);
        }
        Ok(route) => {
            let party = &mut *party_mut(world);
            party.route = route;
            party.pass_waypoints();
        }
        Err(why) => give_up(world, &why),
    }
}

fn give_up(world: &mut World, why: &str) {
    let text = format!("The party can go no further: {why}.");
    let was_going = PartyRef::of(world).mode == Mode::Travelling;
    march::arrive(world);
    note(world, &text);
    if was_going {
        ask(world, Cause::Obstacle, &text);
    }
}

/// Takes in what the members now see, and changes course if that calls for it.
pub(super) fn look_ahead(world: &mut World) {
    if navigation::look_for_landmarks(world) {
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
    } else if party.astray.is_none() && party.next_hex().is_none() {
        give_up(world, &format!("{} is not what it seems", party.hex_name(next)));
        unsettle(world);
    }
    let party = PartyRef::of(world);
    let memories = party.members().filter_map(|it| it.get::<Fog>().memory.get(&party.map));
    let pages: usize = memories.map(|it| it.pages()).sum();
    Effort::spend(world, 20 * pages as u64 + party.route.len() as u64 / 8);
}
