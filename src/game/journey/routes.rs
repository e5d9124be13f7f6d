//! Routes that the party could take, for the window to show before one is ordered.

use bevy::prelude::World;

use super::party_of;
use crate::{
    game::{Viewer, plan},
    rules::{hex::Hex, journey::Country, montage::Speed},
    sim::{
        party::PartyRef,
        travel::settings::{PartyField, SetParty},
    },
};

/// A route that the command `route` would accept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub(crate) steps: Vec<Hex>,
    /// The speed that the party must change to first, if its own cannot get there.
    pub(crate) new_speed: Option<String>,
}

impl Route {
    /// The way through these waypoints, or why `issuer` would be refused it. None with no party.
    pub(crate) fn through(
        world: &World,
        issuer: &Viewer,
        waypoints: &[Hex],
    ) -> Option<Result<Self, String>> {
        let party = party_of(world, issuer)?;
        let at = |speed: &Speed| {
            let steps = party.plot_for(issuer, speed, waypoints)?;
            let new_speed = (speed.id != party.state.speed).then(|| speed.id.clone());
            Ok(Self { steps, new_speed })
        };
        let at_another = |why| other_speeds(party, issuer).find_map(|it| at(it).ok()).ok_or(why);
        Some(party.speed().and_then(at).or_else(at_another))
    }

    /// Another speed, if the party's own map shows that it would make better time to its waypoints.
    pub(crate) fn quicker_speed<'w>(world: &'w World, issuer: &Viewer) -> Option<&'w Speed> {
        let party = party_of(world, issuer).filter(|party| !party.route.is_empty())?;
        let days = |steps: &[Hex], speed: &Speed| {
            let ground =
                steps.len() as u64 * u64::from(speed.ground_a_hex(party.overland().grid.scale));
            ground.div_ceil(speed.ground(speed.hexes).max(1).into())
        };
        let (chart, now) = (party.known_tiles(), days(&party.route, party.speed().ok()?));
        other_speeds(party, issuer).find(|speed| {
            let country = Country::new(party.overland().grid, &chart, party.rules, speed);
            country.route(party.believed(), &party.waypoints).is_ok_and(|steps| {
                steps.iter().all(|hex| chart.get(*hex).is_known()) && days(&steps, speed) < now
            })
        })
    }

    /// The command that changes the party's speed.
    pub(crate) fn speed_command(speed: &str) -> SetParty {
        SetParty { field: PartyField::Speed(speed.into()) }
    }
}

/// Those that the party could change to now.
fn other_speeds<'w>(party: PartyRef<'w>, issuer: &Viewer) -> impl Iterator<Item = &'w Speed> {
    let others = party.rules.travel.speeds.iter().filter(move |it| it.id != party.state.speed);
    others.filter(move |it| plan(party.world, &Route::speed_command(&it.id).into(), issuer).is_ok())
}
