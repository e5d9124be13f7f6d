//! What the wilderness does to the party, and what the party can get from it.

use bevy::prelude::*;

use super::{JourneyChange, PartyRef, ask, edit, note, supplies::tire, tell};
use crate::{
    rules::{
        activity::{Activity, Cause, Interruption},
        dice::DiceExpr,
        inventory::Inventory,
        journey::{Chart, Mode},
        montage::Weather,
        stats::StatPath,
    },
    sim::{
        activity::raise,
        dice::{Dice, roll_check, roll_d20},
        locale::{encounter, loot},
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef},
    },
};

/// Makes one of today's encounter checks. The table is that of the hex that the party is in by then.
pub(super) fn make_check(world: &mut World, check: usize) {
    let party = PartyRef::of(world);
    let face = party.today.as_ref().and_then(|day| day.encounters.get(check)?.1.encounter);
    let (Some(face), Some(land), Ok(())) = (face, party.land().cloned(), party.check_present())
    else {
        return;
    };
    let rules = party.rules.clone();
    let meeting =
        rules.travel.meet(&land, face, world.resource_mut::<Dice>().stream("meeting", None));
    let Some(meeting) = meeting else { return };
    JourneyChange::Met(meeting.clone()).announce(world);
    let is_played = PartyRef::of(world).switches.play_encounters;
    let is_known = is_played.then(|| encounter::open(world, &meeting)).flatten();
    if let Some(day) = edit(world).today.as_mut().filter(|_| is_known != Some(false)) {
        day.encounters[check].1.meeting = Some(meeting.clone());
    }
    if is_known.is_some() {
        return;
    }
    let doing =
        if meeting.doing.is_empty() { String::new() } else { format!(", {}", meeting.doing) };
    let text = format!("{meeting}{doing}.");
    note(world, &text);
    ask(world, Cause::Encounter, &text);
}

/// Applies the weather of a watch that has just begun.
pub(super) fn weather_turns(world: &mut World, was_foul: bool) {
    let party = PartyRef::of(world);
    let Some(weather) = party.weather().cloned() else { return };
    edit(world).is_hampered |= weather.navigation_disadvantage;
    if weather.stops_montage {
        let text = format!(
            "The weather {} {}.",
            if was_foul { "is still a" } else { "turns to a" },
            weather.name
        );
        note(world, &text);
        interrupt_outdoor_work(world, &text, &weather);
    }
}

/// Tires the party once for each watch of bad weather in which it walks at all.
pub(super) fn tire_walkers(world: &mut World) {
    let party = PartyRef::of(world);
    let is_walking = party.is_marching && party.speed().is_ok_and(|speed| !speed.afloat);
    let is_unpaid =
        party.today.as_ref().is_some_and(|day| day.watch_walked != Some(day.watches_begun));
    let takes_toll = |weather: &&Weather| weather.exhaustion > 0 || weather.save_dc.is_some();
    let Some(weather) =
        party.weather().filter(takes_toll).filter(|_| is_walking && is_unpaid).cloned()
    else {
        return;
    };
    let walkers = if party.switches.exhaustion { party.standing_handles() } else { Vec::new() };
    edit(world).today.iter_mut().for_each(|day| day.watch_walked = Some(day.watches_begun));
    for member in walkers {
        let journey = world.resource::<Rules>().journey.clone();
        let fails = weather.save_dc.is_some_and(|dc| {
            let result = roll_d20(world, member, &journey.weather_save, &journey.save_disadvantage);
            member.log(world, format_args!("rolls {result} against DC {dc} to bear the weather"));
            result < dc.into()
        });
        tire(world, member, i64::from(weather.exhaustion) + i64::from(fails));
    }
}

fn interrupt_outdoor_work(world: &mut World, text: &str, weather: &Weather) {
    let party = PartyRef::of(world);
    let asks_as_one = party.mode != Mode::Halted;
    let is_exposed = |token: &TokenRef| {
        let (map, position) = (token.map(), token.position());
        let terrain = party.rules.terrain_of(map.tiles.get(position.hex));
        token.try_get::<Activity>().is_some()
            && map.is_outdoors()
            && terrain.is_none_or(|terrain| !terrain.roofed)
            && !(asks_as_one && party.state.members.contains(&token.id))
    };
    for worker in TokenRef::all(world).filter(is_exposed).map(TokenRef::handle).collect::<Vec<_>>()
    {
        raise(world, worker, vec![Interruption::new(Cause::Weather, text.trim_end_matches('.'))]);
    }
    if asks_as_one {
        ask(world, Cause::Weather, format!("{text} {}", weather.effects).trim_end());
    }
}

/// A check against the foraging DC. Success finds the dice plus the modifier in food, and again in water.
pub(crate) fn forage(world: &mut World, token: TokenHandle, modifier: &StatPath, haul: &DiceExpr) {
    let (rules, forager) = (world.resource::<Rules>().clone(), token.read(world));
    let Some(land) = rules.land_of(forager.map().tiles.get(forager.position().hex)) else { return };
    let (bonus, dc) = (forager.stat(modifier), land.foraging_dc);
    let result = roll_check(world, token, modifier);
    if result < dc.into() {
        return token
            .log(world, format_args!("forages, {result} against DC {dc}, and finds nothing"));
    }
    let found = [&rules.journey.food, &rules.journey.water].map(|item| {
        let rolled = haul.roll(world.resource_mut::<Dice>().stream("forage", Some(token.id)));
        let count = rolled.saturating_add(bonus).clamp(1, u32::MAX.into()) as u32;
        token.edit::<Inventory>(world).add(item, count);
        format!("{count} {item}")
    });
    token.log(
        world,
        format_args!("forages, {result} against DC {dc}, and finds {}", found.join(" and ")),
    );
}

/// Shows the sites of the searcher's hex to it, and to its party.
pub(crate) fn explore(world: &mut World, token: TokenHandle) {
    let searcher = token.read(world);
    let (position, party) = (searcher.position(), PartyRef::around(searcher));
    let sites = searcher.map().sites.iter().filter(|site| site.hex == position.hex);
    let marks: Vec<_> = sites.map(|site| site.mark()).collect();
    let names: Vec<&str> = marks.iter().map(|mark| mark.name.as_str()).collect();
    let found = if names.is_empty() { "nothing of note".into() } else { names.join(" and ") };
    let (text, is_with_party) = (format!("{} finds {found}.", searcher.name), party.is_some());
    let told = party.map_or(vec![token], |party| party.members().map(TokenRef::handle).collect());
    for (listener, mark) in told.iter().flat_map(|it| marks.iter().map(move |mark| (it, mark))) {
        listener.edit::<Chart>(world).add(position.map, mark);
    }
    match (is_with_party, marks.is_empty()) {
        (true, false) => note(world, &text),
        (true, true) => tell(world, text),
        (false, _) => token.tell(world, text),
    }
    loot::take(world, token);
}
