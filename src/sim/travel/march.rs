//! Turns daylight into hexes.

use bevy::prelude::*;

use super::{JourneyChange, road};
use crate::{
    rules::{
        hex::Hex,
        journey::{Footprint, Mode, Party},
        map::Site,
        time::{Turn, Turns},
        token::Position,
        wording::News,
    },
    sim::{
        clock::{Effort, Stride, unsettle},
        party::{
            PartyRef,
            news::{note, tell},
            party_mut,
        },
        tokens::handles,
    },
};

impl PartyRef<'_> {
    /// What a turn adds to the party's progress.
    pub(crate) fn rate(self) -> i64 {
        let navigation = self.state.today.as_ref().and_then(|day| day.navigation.as_ref());
        let is_weatherbound = self.speed().is_ok_and(|speed| speed.afloat)
            && self.weather().is_some_and(|weather| weather.stops_boats);
        let hexes =
            navigation.filter(|_| self.is_marching && !is_weatherbound).map(|it| it.distance);
        let ground = hexes.zip(self.speed().ok()).map_or(0, |(hexes, speed)| speed.ground(hexes));
        i64::from(ground) * i64::from(self.speed_percent())
    }

    /// How much of the [rate's](Self::rate) ground one hex of its map is.
    pub(super) fn ground_a_hex(self) -> i64 {
        self.speed().map_or(1, |speed| speed.ground_a_hex(self.overland().grid.scale).into())
    }

    /// The hex that the party is truly making for, and the progress that reaching it takes.
    pub(crate) fn next_hex(self) -> Option<(Hex, i64)> {
        let (country, planned) = (self.country(&self.overland().tiles).ok()?, *self.route.first()?);
        let to = match &self.astray {
            Some(astray) => country.drift(self.hex, astray.direction)?,
            None => planned,
        };
        let needed = i64::from(country.cost(self.hex, to)?) * self.timetable().daylight.0;
        Some((to, needed.saturating_mul(self.ground_a_hex())))
    }
}

pub(super) fn next_hex_due(party: PartyRef) -> Option<Turn> {
    let rate = Some(party.rate()).filter(|rate| *rate > 0)?;
    let lacking = party.next_hex()?.1.saturating_sub(party.progress);
    Some(party.clock().now().plus(Turns(lacking.saturating_sub(1) / rate + 1)))
}

pub(super) fn advance(world: &mut World) {
    let party = PartyRef::of(world);
    let Some((hex, needed)) = (party.rate() > 0).then(|| party.next_hex()).flatten() else {
        return;
    };
    let made = party.rate().saturating_mul(world.resource::<Stride>().turns().0);
    let progress = party.progress.saturating_add(made);
    party_mut(world).progress = if progress < needed { progress } else { progress - needed };
    if progress >= needed {
        enter(world, hex);
    }
}

fn enter(world: &mut World, hex: Hex) {
    let party = &mut *party_mut(world);
    party.today.iter_mut().for_each(|day| day.hexes += 1);
    // A party that knows it is lost does not pretend to be getting anywhere.
    if !party.is_told_lost() {
        let believed = party.route.remove(0);
        party.astray.iter_mut().for_each(|astray| astray.believed = believed);
        party.pass_waypoints();
    }
    move_to(world, hex);
    Effort::spend(world, 60 * world.resource::<Party>().members.len() as u64);
    JourneyChange::Entered(Position::new(PartyRef::of(world).map, hex)).announce(world);

    let party = PartyRef::of(world);
    let news = news_of_step(party);
    if party.route.is_empty() {
        note(world, news);
        JourneyChange::Arrived.announce(world);
        arrive(world);
    } else {
        tell(world, news);
    }
}

/// The players are told where the party takes itself to be, and the GM also where it is.
fn news_of_step(party: PartyRef) -> News {
    let terrain =
        party.rules.terrain_of(party.rules.disguised(party.overland().tiles.get(party.hex)));
    let terrain = terrain.map_or("", |terrain| terrain.id.as_str());
    let [at, believed] = [party.hex, party.believed()].map(|hex| party.cell(hex));
    let (told, truth) = if party.is_told_lost() {
        (
            format!("The party wanders into {terrain}."),
            format!("The party wanders into {terrain} at {at}."),
        )
    } else if party.route.is_empty() {
        let doubt = missing_site(party).map_or(String::new(), |site| {
            format!(" There is no sign of {}: the way must be found again.", site.name)
        });
        (
            format!("The party arrives at {believed} ({terrain}).{doubt}"),
            format!(
                "The party is at {at} ({terrain}), and believes that it has arrived at {believed}.{doubt}"
            ),
        )
    } else {
        (
            format!("The party enters {terrain} at {believed}."),
            format!("The party enters {terrain} at {at}, and believes that it is at {believed}."),
        )
    };
    if party.is_told_lost() || at != believed { News::new(told, truth) } else { told.into() }
}

/// A site that could not be missed, and is not there: that much a lost party does perceive.
fn missing_site(party: PartyRef<'_>) -> Option<&Site> {
    let astray = party.astray.as_ref().filter(|astray| astray.believed != party.hex)?;
    let mut expected = party.overland().sites_at(astray.believed);
    expected.find(|site| site.seen_from.is_some() && astray.marks.contains(&site.mark()))
}

/// Ends the journey with nothing left to resume.
pub(super) fn arrive(world: &mut World) {
    road::end_travel(world);
    let party = &mut *party_mut(world);
    party.mode = Mode::Halted;
    party.clear_route();
    party.muted.clear();
}

/// Moves the party and every member who is on the overland map.
pub(super) fn move_to(world: &mut World, hex: Hex) {
    let party = PartyRef::of(world);
    for member in handles(party.present()) {
        member.edit::<Position>(world).hex = hex;
    }
    let party = &mut *party_mut(world);
    party.hex = hex;
    party.trail.push(Footprint { hex, believed: party.believed(), is_corrected: false });

    unsettle(world);
}
