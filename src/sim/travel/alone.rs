//! The time that a player's token takes to cross an overland hex without the party.

use bevy::prelude::*;

use crate::{
    rules::{
        hex::Hex,
        journey::{Country, LoneStep, Timetable},
        montage::{Land, Travel},
        stats::StatPath,
        time::{Turn, Turns},
    },
    sim::{
        clock::{Clock, advance_while},
        party::{PartyRef, party_mut},
        tokens::{TokenHandle, TokenRef},
    },
};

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
        let step = LoneStep {
            from: from.hex,
            to,
            progress: progress.saturating_add(walked.saturating_mul(rate)),
        };
        party_mut(world).lone_steps.insert(token.id, step);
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
    let cost = Country::new(map.grid, &map.tiles, rules, speed).cost(token.position().hex, to);
    let needed = i64::from(cost.unwrap_or(Land::NORMAL_COST))
        * PartyRef::of(token.world).timetable().daylight.0;
    let rate = token
        .scaled(100, &StatPath::speed_percent())
        .saturating_mul(speed.ground(speed.hexes).into());
    (rate > 0).then(|| (needed.saturating_mul(speed.ground_a_hex(map.grid.scale).into()), rate))
}
