//! The time that a player's token takes to cross an overland hex without the party.

use bevy::prelude::*;

use crate::{
    rules::{
        hex::Hex,
        journey::{Country, Timetable},
        montage::{Land, Travel},
        stats::StatPath,
        time::{Turn, Turns},
    },
    sim::{
        clock::{Clock, advance_while},
        tokens::{TokenHandle, TokenRef},
    },
};

/// Runs the clock for a step to a neighbouring hex, and says whether nothing cut that short.
pub(crate) fn spend_the_way(world: &mut World, token: TokenHandle, to: Hex) -> bool {
    let from = token.read(world).position();
    let Some(end) = arrival(token.read(world), to) else { return false };
    let goes_on = |world: &World| {
        TokenRef::of(world, token.id).is_some_and(|it| !it.is_down() && it.position() == from)
    };
    advance_while(world, end, goes_on);
    goes_on(world) && world.resource::<Clock>().now() >= end
}

/// It walks by day, as the party does. None if it cannot move.
fn arrival(token: TokenRef, to: Hex) -> Option<Turn> {
    let (rules, map, clock) = (token.rules(), token.map(), token.world.resource::<Clock>());
    let speed = rules.travel.speed(Travel::DEFAULT_SPEED).ok().or(rules.travel.speeds.first())?;
    let cost = Country::new(map.grid, &map.tiles, rules, speed).cost(token.position().hex, to);
    let today = Timetable::at(clock.now(), clock.time_of_day(), &rules.daylight);
    let needed = i64::from(cost.unwrap_or(Land::NORMAL_COST)) * today.daylight.0;
    let needed = needed.saturating_mul(speed.ground_a_hex(map.grid.scale).into());
    let rate = token
        .scaled(100, &StatPath::speed_percent())
        .saturating_mul(speed.ground(speed.hexes).into());
    let since_dawn = clock.now().since(today.dawn).min(today.daylight).0;
    let last_turn = since_dawn.saturating_add(needed.saturating_sub(1).checked_div(rate)?);
    let days = Turns::DAY * (last_turn / today.daylight.0);
    Some(today.dawn.plus(days).plus(Turns(last_turn % today.daylight.0 + 1)))
}
