//! Turns daylight into hexes, for the party and for a player's token that walks without it.

use bevy::prelude::*;

use super::{JourneyChange, glimpses, key, parties, road, rumours};
use crate::rules::journey::{Country, Footprint, LoneStep, Mode, Timetable};
use crate::rules::map::Site;
use crate::rules::montage::{Land, Travel};
use crate::rules::names::listed;
use crate::rules::wording::News;
use crate::sim::clock::{Effort, Stride, advance_while, unsettle};
use crate::sim::party::news::{ask, note, tell};
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;

impl PartyRef<'_> {
    /// What a turn adds to the party's progress.
    pub(crate) fn rate(self) -> i64 {
        let navigation = self.state.today.as_ref().and_then(|day| day.navigation.as_ref());
        let is_weatherbound = self.speed().is_ok_and(|speed| speed.afloat)
            && self.weather().is_some_and(|weather| weather.stops_boats);
        let hexes =
            navigation.filter(|_| self.is_marching && !is_weatherbound).map(|it| it.distance);
        let Some((hexes, speed)) = hexes.zip(self.speed().ok()) else { return 0 };
        let pace = self.pace().map_or(100, |pace| pace.percent);
        i64::from(speed.ground(hexes)) * i64::from(self.percent_at(speed)) * i64::from(pace) / 100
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
    let rate = party.rate();
    let Some((hex, needed)) = (rate > 0).then(|| party.next_hex()).flatten() else { return };
    let made = rate.saturating_mul(world.resource::<Stride>().turns().0);
    let progress = party.progress.saturating_add(made);
    if party.rules.journey.rest_after > 0 {
        party_mut(world).today.iter_mut().for_each(|day| day.has_marched = true);
    }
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
    Effort::spend(world, 60 * PartyRef::of(world).state.members.len() as u64);
    JourneyChange::Entered(Position::new(PartyRef::of(world).map, hex)).announce(world);

    glimpses::keep_to_tracks(world);
    let party = PartyRef::of(world);
    let news = news_of_step(party);
    if party.route.is_empty() {
        note(world, news.clone());
        JourneyChange::Arrived.announce(world);
        arrive(world);
        // The clock would otherwise run on for the others, with this party standing idle.
        if PartyRef::of(world).others().any(|it| it.mode != Mode::Halted) {
            ask(world, Cause::Discovery, news);
        }
    } else {
        tell(world, news);
    }
    look_around(world);
}

/// Takes in the hex that the party has come to.
pub(super) fn look_around(world: &mut World) {
    key::look_about(world);
    rumours::look_for_places(world);
    parties::greet(world);
    glimpses::look_out(world);
}

fn terrain_name(party: PartyRef<'_>) -> &str {
    let tile = party.rules.disguised(party.overland().tiles.get(party.hex));
    party.rules.terrain_of(tile).map_or("", |terrain| terrain.id.as_str())
}

/// The names of those in the party's hex that it cannot miss, or has found before and has come to on purpose.
fn sites_in_sight(party: PartyRef) -> Option<String> {
    let shows = |site: &&Site| {
        site.range().is_some() && !site.is_entry()
            || party.error() == Hex::ZERO && party.has_charted(site)
    };
    let names =
        Vec::from_iter(party.overland().sites_at(party.hex).filter(shows).map(Site::in_a_sentence));
    (!names.is_empty()).then(|| listed(&names))
}

/// Where the party takes itself to be, such as `Old Tower (5,1, hills)`.
pub(super) fn place_name(party: PartyRef) -> String {
    let (cell, terrain) = (party.hex_name(party.believed()), terrain_name(party));
    sites_in_sight(party)
        .map_or(format!("{cell} ({terrain})"), |names| format!("{names} ({cell}, {terrain})"))
}

/// The players are told where the party takes itself to be, and the GM also where it is.
fn news_of_step(party: PartyRef) -> News {
    let (terrain, sites) = (terrain_name(party), sites_in_sight(party));
    let [at, believed] = [party.hex, party.believed()].map(|hex| party.hex_name(hex));
    if party.is_told_lost() {
        let told = format!("The party wanders into {terrain}");
        return News::new(format!("{told}."), format!("{told} at {at}."));
    }
    let (told, truth);
    if party.route.is_empty() {
        let doubt = missing_site(party).map_or(String::new(), |site| {
            format!(" There is no sign of {}: the way must be found again.", site.in_a_sentence())
        });
        told = format!("The party arrives at {}.{doubt}", place_name(party));
        truth = format!(
            "The party is at {at} ({terrain}), and believes that it has arrived at {believed}.{doubt}"
        );
    } else {
        let passing = sites.map(|names| format!(", and passes {names}")).unwrap_or_default();
        told = format!("The party enters {terrain} at {believed}{passing}.");
        truth = format!(
            "The party enters {terrain} at {at}{passing}. It believes that it is at {believed}."
        );
    }
    if at != believed { News::new(told, truth) } else { told.into() }
}

/// A site that could not be missed, and is not there: that much a lost party does perceive.
fn missing_site(party: PartyRef<'_>) -> Option<&Site> {
    let astray = party.astray.as_ref().filter(|astray| astray.believed != party.hex)?;
    let mut expected = party.overland().sites_at(astray.believed);
    expected.find(|site| site.range().is_some() && astray.marks.contains(&site.mark()))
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
    (party.hex, party.missed) = (hex, Vec::new());
    party.trail.push(Footprint { hex, believed: party.believed(), is_corrected: false });

    unsettle(world);
}

/// Runs the clock for a step to a neighbouring hex, and says whether nothing cut that short.
/// If something did, the next try goes on from there.
pub(crate) fn spend_the_way(world: &mut World, token: TokenHandle, to: Hex) -> bool {
    let (walker, start) = (token.read(world), world.resource::<Clock>().now());
    let (from, party) = (walker.position(), PartyRef::of(world));
    let begun =
        party.lone_steps.get(&token.id).filter(|step| (step.from, step.to) == (from.hex, to));
    let (progress, exhaustion) = (begun.map_or(0, |step| step.progress), party.exhaustion(walker));
    let Some((needed, rate)) = ground_and_rate(walker, to) else { return false };
    let today = party.timetable();
    // It walks by day, as the party does.
    let last_turn =
        daylight_until(&today, start).saturating_add((needed - progress - 1).max(0) / rate);
    let days = Turns::DAY * (last_turn / today.daylight.0);
    let end = today.dawn.plus(days).plus(Turns(last_turn % today.daylight.0 + 1));
    let is_on_its_way = |it: TokenRef| !it.is_down() && it.position() == from;
    // Hunger stops it, so that one command cannot walk it to death.
    let goes_on = |world: &World| {
        TokenRef::of(world, token.id)
            .is_some_and(|it| is_on_its_way(it) && PartyRef::of(world).exhaustion(it) <= exhaustion)
    };
    advance_while(world, end, goes_on);
    let now = world.resource::<Clock>().now();
    party_mut(world).lone_steps.remove(&token.id);
    if !TokenRef::of(world, token.id).is_some_and(is_on_its_way) {
        return false;
    }
    if now < end {
        let walked = daylight_until(&today, now) - daylight_until(&today, start);
        let progress = progress.saturating_add(walked.saturating_mul(rate));
        party_mut(world).lone_steps.insert(token.id, LoneStep { from: from.hex, to, progress });
        token.log(world, "pauses on the way to the next hex");
    }
    now >= end
}

/// The turns of daylight from a day's dawn to a later turn.
fn daylight_until(day: &Timetable, turn: Turn) -> i64 {
    let since_dawn = turn.since(day.dawn).0;
    since_dawn / Turns::DAY.0 * day.daylight.0 + (since_dawn % Turns::DAY.0).min(day.daylight.0)
}

/// The progress that a step takes, and that of one turn. None if the token cannot move.
fn ground_and_rate(token: TokenRef, to: Hex) -> Option<(i64, i64)> {
    let (rules, map) = (token.rules(), token.map());
    let speed = rules.travel.speed(Travel::DEFAULT_SPEED).ok().or(rules.travel.speeds.first())?;
    let cost = Country::new(map.grid, &map.tiles, rules, speed).cost(token.hex(), to);
    let needed = i64::from(cost.unwrap_or(Land::NORMAL_COST))
        * PartyRef::of(token.world).timetable().daylight.0;
    let rate = i64::from(token.percent_alone(speed)) * i64::from(speed.ground(speed.hexes));
    (rate > 0).then(|| (needed.saturating_mul(speed.ground_a_hex(map.grid.scale).into()), rate))
}
