//! What the weather does to the party, to outdoor work and to sight.

use bevy::prelude::*;

use super::exhaustion::tire;
use crate::{
    rules::{
        activity::{Activity, Cause, Interruption},
        hex::Feet,
        journey::{Mode, Party},
        montage::Weather,
        names::with_article,
    },
    sim::{
        activity::raise,
        party::{
            PartyRef,
            news::{ask, note},
            party_mut,
        },
        ruleset::Rules,
        sight::Haze,
        tokens::{TokenRef, handle::roll_d20, handles},
    },
};

impl TokenRef<'_> {
    /// Whether the weather reaches it.
    pub(super) fn is_in_the_open(self) -> bool {
        let terrain = self.rules().terrain_of(self.map().tiles.get(self.position().hex));
        self.map().is_outdoors() && terrain.is_none_or(|terrain| !terrain.roofed)
    }
}

pub(super) fn limit_sight(party: Res<Party>, rules: Res<Rules>, mut haze: ResMut<Haze>) {
    let check = party.today.as_ref().and_then(|day| day.current_weather());
    let weather = check.and_then(|check| rules.travel.weather_on(check.weather_roll.roll));
    haze.set_if_neq(Haze(weather.and_then(|it| it.sight_feet).map(|feet| Feet(feet.into()))));
}

/// Begins the next watch, and applies its weather.
pub(super) fn begin_watch(world: &mut World) {
    let before = PartyRef::of(world).weather().map(|weather| weather.name.clone());
    party_mut(world).today.iter_mut().for_each(|day| day.watches_begun += 1);
    let Some(weather) = PartyRef::of(world).weather().cloned() else { return };
    party_mut(world).is_hampered |= weather.navigation_disadvantage;
    if weather.stops_montage {
        let verb = if before.as_ref() == Some(&weather.name) { "is still" } else { "turns to" };
        let text = format!("The weather {verb} {}.", with_article(&weather.name));
        note(world, &text);
        interrupt_outdoor_work(world, &text, &weather);
    }
}

fn interrupt_outdoor_work(world: &mut World, text: &str, weather: &Weather) {
    let party = PartyRef::of(world);
    let asks_as_one = party.mode != Mode::Halted;
    let is_exposed = |token: &TokenRef| {
        token.try_get::<Activity>().is_some()
            && token.is_in_the_open()
            && !(asks_as_one && party.has(token.id))
    };
    for worker in handles(TokenRef::all(world).filter(is_exposed)) {
        raise(world, worker, vec![Interruption::new(Cause::Weather, text.trim_end_matches('.'))]);
    }
    if asks_as_one {
        ask(world, Cause::Weather, format!("{text} {}", weather.effects).trim_end());
    }
}

/// The weather of this watch, if the party is on foot in it and has yet to be tired by it.
pub(super) fn owed_toll(party: PartyRef<'_>) -> Option<&Weather> {
    let is_walking = party.is_marching && party.speed().is_ok_and(|speed| !speed.afloat);
    let day = party.today.as_ref().filter(|_| is_walking)?;
    let takes_toll = |weather: &&Weather| weather.exhaustion > 0 || weather.save_dc.is_some();
    party.weather().filter(takes_toll).filter(|_| day.watch_walked != Some(day.watches_begun))
}

/// Tires the party once for each watch of bad weather, on the first turn that it walks in it. So
/// a party that stops when it is asked is spared.
pub(super) fn tire_walkers(world: &mut World) {
    let party = PartyRef::of(world);
    let Some(&Weather { exhaustion, save_dc, .. }) = owed_toll(party) else { return };
    let rules = party.rules.clone();
    let walkers = if party.switches.exhaustion { party.standing_handles() } else { Vec::new() };
    party_mut(world).today.iter_mut().for_each(|day| day.watch_walked = Some(day.watches_begun));
    for member in walkers {
        let fails = save_dc.is_some_and(|dc| {
            let result = roll_d20(
                world,
                member,
                &rules.journey.weather_save,
                &rules.journey.save_disadvantage,
            );
            member.log(world, format_args!("rolls {result} against DC {dc} to bear the weather"));
            result < dc.into()
        });
        tire(world, member, i64::from(exhaustion) + i64::from(fails));
    }
}
