//! Bands on the clock: they move, perceive parties, and are met.
//!
//! They move at five fixed moments of each day, at which a party's day stops anyway. So no player can
//! tell from the clock's strides that there are any.

use bevy::prelude::*;

use super::glimpses;
use super::meetings::{Staging, meet};
use super::weather::weather_now;
use crate::rules::creature::Response;
use crate::rules::journey::country::Visibility;
use crate::rules::journey::{Country, Reaction, Rolled, Stance, Timetable};
use crate::rules::map::band::{Band, BandSign, Glimpse, March};
use crate::rules::montage::{Land, Meeting, Speed, Travel};
use crate::rules::names;
use crate::sim::clock::{Effort, Stride};
use crate::sim::dice::Dice;
use crate::sim::maps::edit_map;
use crate::sim::party::news::hold_for_gm;
use crate::sim::party::{PartyRef, each_party, party_dice, party_mut};
use crate::sim::prelude::*;
use crate::sim::sight::MapOptics;

pub(super) fn plan(
    maps: Res<Maps>,
    clock: Res<Clock>,
    rules: Res<Rules>,
    mut stride: ResMut<Stride>,
) {
    if maps.0.iter().any(|map| !map.bands.is_empty()) {
        let beats = Timetable::at(clock.now(), clock.time_of_day(), &rules.daylight).beats();
        beats
            .into_iter()
            .filter(|(turn, ..)| *turn > clock.now())
            .for_each(|(turn, ..)| stride.stop_at(turn));
    }
}

pub(super) fn roam(world: &mut World) {
    let (clock, rules) = (*world.resource::<Clock>(), world.resource::<Rules>().clone());
    let last_turn = clock.at(Turn(clock.now().0 - 1));
    let beats = Timetable::at(last_turn.now(), last_turn.time_of_day(), &rules.daylight).beats();
    let Some((_, sixths, is_night)) = beats.into_iter().find(|(turn, ..)| *turn == clock.now())
    else {
        return;
    };
    let inhabited = world.resource::<Maps>().iter().filter(|(_, map)| !map.bands.is_empty());
    for map in Vec::from_iter(inhabited.map(|(id, _)| id)) {
        let (bands, wasted) = moved(world, map, sixths, is_night);
        edit_map(world, map, |map| map.bands = bands.into());
        Effort::spend(world, wasted);
    }
    each_party(world, glimpses::look_out);
}

/// A map's bands after so many sixths of a day's march, and the effort that they have wasted.
fn moved(world: &World, id: MapId, sixths: u32, is_night: bool) -> (Vec<Band>, u64) {
    let (map, rules, now) = (
        world.resource::<Maps>().get(id),
        &*world.resource::<Rules>().0,
        world.resource::<Clock>().now(),
    );
    let (optics, figures) = (world.resource::<MapOptics>().get(id), rules.journey.bands);
    let parties = Vec::from_iter(
        PartyRef::all(world)
            .filter(|it| it.map == id && it.visit.is_none() && it.settlement().is_none()),
    );
    let perceives = |from: Hex, party: &PartyRef| {
        let eyes = Visibility { sky: optics.ambient(), haze: optics.haze(), is_blinded: false };
        let has_fire = party.switches.fire && !party.is_daytime();
        from.unsigned_distance_to(party.hex) <= figures.sight.max(figures.fire_shows)
            && (eyes.reaches(map, rules, from, party.hex, figures.sight)
                || has_fire
                    && Visibility { sky: Light::Bright, ..eyes }.reaches(
                        map,
                        rules,
                        from,
                        party.hex,
                        figures.fire_shows,
                    ))
    };
    let is_raining =
        weather_now(world.resource(), rules).is_some_and(|it| it.water >= figures.washed_out_by);
    let lasting = Turns::DAY * if is_raining { 0 } else { figures.tracks_last.into() };
    let countries = Vec::from_iter(
        rules
            .travel
            .speeds
            .iter()
            .map(|speed| (speed, Country::new(map.grid, &map.tiles, rules, speed))),
    );
    let (mut bands, mut wasted) = (map.bands.to_vec(), 0);
    for band in &mut bands {
        band.underway.tracks.retain(|track| now.since(track.made) < lasting);
        let is_own = |(speed, _): &&(&Speed, _)| {
            band.speed
                .as_ref()
                .map_or(speed.id == Travel::DEFAULT_SPEED, |own| names::matches(own, &speed.id))
        };
        let Some((speed, country)) =
            countries.iter().find(is_own).or(countries.first()).filter(|_| band.number > 0)
        else {
            continue;
        };
        let is_free = band.underway.truce_until <= now;
        let look = |band: &mut Band| {
            let here = band.hex(map.grid);
            let nearest = parties
                .iter()
                .filter(|it| is_free && perceives(here, it))
                .min_by_key(|it| it.hex.distance_to(here));
            nearest.inspect(|party| band.notice(party.hex, map.grid));
        };
        let is_met = PartyRef::all(world)
            .any(|it| it.facing.as_ref().is_some_and(|(name, _)| *name == band.name));
        if band.by_night == is_night && !is_met {
            let gain = speed.usual_day() * u64::from(sixths * Land::NORMAL_COST) / 100;
            let mut march = March {
                country,
                gain,
                a_point: 6 * u64::from(speed.ground_a_hex(map.grid.scale)),
                now,
                wasted,
            };
            let mut dice = world.resource::<Dice>().once(band.name.as_str(), now.0 as u64);
            band.march(&mut march, &mut dice, |hex| {
                is_free && parties.iter().any(|it| it.hex == hex)
            });
            wasted = march.wasted;
        }
        look(band);
    }
    (bands, wasted)
}

/// Has the party in hand meet a band that is in its hex, unless it is safe in a settlement.
pub(super) fn meet_any(world: &mut World) {
    let party = PartyRef::of(world);
    let (map, now, rules) = (party.overland(), party.clock().now(), party.rules.clone());
    let is_here = |band: &Band| {
        band.number > 0 && band.hex(map.grid) == party.hex && band.underway.truce_until <= now
    };
    let is_busy =
        party.parley.is_some() || party.visit.is_some() || party.standing().next().is_none();
    let Some(at) =
        map.bands.iter().position(is_here).filter(|_| !is_busy && party.settlement().is_none())
    else {
        return;
    };
    let (band, id, distance) =
        (map.bands[at].clone(), party.map, party.land().map(|it| it.encounter_distance.clone()));
    edit_map(world, id, |map| {
        map.bands[at].underway.truce_until = now.plus(rules.journey.bands.truce.max(Turns::ONE));
        map.bands[at].rethink();
    });
    // To see them go on their way is no news.
    let signs = [BandSign::Figures, BandSign::Fire, BandSign::Tracks];
    let familiar =
        signs.map(|sign| (Glimpse { band: band.name.clone(), sign, towards: Hex::ZERO }, now));
    party_mut(world).familiar.retain(|(old, _)| old.band != band.name);
    party_mut(world).familiar.extend(familiar);
    let dice = party_dice(world, "bands");
    let feet = distance.map_or(0, |it| it.roll(dice)).try_into().unwrap_or(0);
    let meeting = Meeting {
        doing: band.seen.clone(),
        seen: band.seen,
        band: Some(Box::new(band.name)),
        ..Meeting::new(band.creature.as_str(), band.number, feet)
    };
    let rolled = meeting.roll_reaction(world, band.speaks, "bands");
    let stance = band
        .stance
        .or((band.on_sight == Response::Chase).then_some(Stance::Hostile))
        .unwrap_or(rolled.stance);
    let meeting =
        Meeting { reaction: Some(Reaction { stance, ..rolled }), ..meeting }.covered(&rules);
    if !hold_for_gm(world, Rolled::Encounter(meeting.clone(), None)) {
        meet(world, &meeting, None, Staging::Usual, "");
    }
}

/// Takes those who have fallen on the party's local map off the band that they came with.
pub(crate) fn count_losses(world: &mut World) {
    let Some((name, tokens)) = party_mut(world).facing.take() else { return };
    let is_lost =
        |id: &&TokenId| TokenRef::of(world, **id).is_some_and(|it| it.is_down() || it.is_owned());
    let (lost, party) = (tokens.iter().filter(is_lost).count() as u32, PartyRef::of(world));
    let (map, truce) = (party.map, party.clock().now().plus(party.rules.journey.bands.truce));
    edit_map(world, map, |map| {
        for band in map.bands.iter_mut().filter(|band| band.name == name) {
            (band.number, band.underway.truce_until) = (band.number.saturating_sub(lost), truce);
        }
    });
}
