//! The routes that a party could take, at its own speed or at another.

use crate::game::plan;
use crate::rules::hex::Chunks;
use crate::rules::montage::Speed;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::travel::members::{PartyField, SetParty};

/// A route that the command `route` would accept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub(crate) steps: Vec<Hex>,
    /// The speed that the party must change to first, if its own cannot get there.
    pub(crate) new_speed: Option<String>,
}

impl Route {
    /// The way through these waypoints, or why `issuer` would be refused it.
    pub(crate) fn through(
        party: PartyRef,
        issuer: &Viewer,
        waypoints: &[Hex],
    ) -> Result<Self, String> {
        let at = |speed: &Speed| {
            let steps = party.plot_for(issuer, speed, waypoints)?;
            let new_speed = (speed.id != party.state.speed).then(|| speed.id.clone());
            Ok(Self { steps, new_speed })
        };
        let at_another = |why| other_speeds(party, issuer).find_map(|it| at(it).ok()).ok_or(why);
        party.speed().and_then(at).or_else(at_another)
    }

    /// Another speed, if the party's own map shows that it would make better time to its waypoints.
    pub(crate) fn quicker_speed<'w>(party: PartyRef<'w>, issuer: &Viewer) -> Option<&'w Speed> {
        party.route.first()?;
        let now = rough_days(party, &party.route, party.speed().ok()?);
        let chart = party.known_tiles();
        other_speeds(party, issuer).find(|speed| {
            let country = party.country_at(speed, &chart);
            let way = country.route(party.believed(), &party.waypoints);
            way.is_ok_and(|steps| {
                is_charted(&steps, &chart) && rough_days(party, &steps, speed) < now
            })
        })
    }

    /// The command that changes the party's speed.
    pub(crate) fn speed_command(speed: &str) -> SetParty {
        SetParty { field: PartyField::Speed(speed.into()) }
    }
}

/// Those that the party could change to now.
pub(super) fn other_speeds<'w>(
    party: PartyRef<'w>,
    issuer: &Viewer,
) -> impl Iterator<Item = &'w Speed> {
    let others = party.rules.travel.speeds.iter().filter(move |it| it.id != party.state.speed);
    others.filter(move |it| {
        plan(
            party.world,
            &AnyCommand::from(Route::speed_command(&it.id))
                .with_party(party.word_for(issuer).as_ref()),
            issuer,
        )
        .is_ok()
    })
}

pub(super) fn rough_days(party: PartyRef, steps: &[Hex], speed: &Speed) -> u64 {
    let ground = steps.len() as u64 * u64::from(speed.ground_a_hex(party.overland().grid.scale));
    (100 * ground).div_ceil(
        (u64::from(speed.ground(speed.hexes)) * u64::from(party.percent_at(speed))).max(1),
    )
}

pub(super) fn is_charted(steps: &[Hex], chart: &Chunks<Tile>) -> bool {
    steps.iter().all(|hex| chart.get(*hex).is_known())
}
