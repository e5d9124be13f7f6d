//! What the weather of each watch does to sight, to work, to walkers and to waterskins.

use bevy::prelude::*;

use super::supplies::{catch_rain, tire};
use crate::rules::activity::Interruption;
use crate::rules::journey::{Mode, Rolled};
use crate::rules::montage::{Weather, WeatherCheck};
use crate::rules::names::{did_you_mean, with_article};
use crate::sim::activity::raise;
use crate::sim::party::news::{ask, hold_for_gm, note, reworded};
use crate::sim::party::{PartyRef, own_party, party_mut};
use crate::sim::prelude::*;
use crate::sim::sight::Haze;
use crate::sim::tokens::handle::roll_d20;

commands! {
    /// Changes the weather for the rest of this watch.
    SetWeather: Gm, "weather NAME" => set_weather { weather: Ident = name("the weather") }
}

fn set_weather(SetWeather { weather }: SetWeather, world: &World, issuer: &Viewer) -> Planned {
    let party = own_party(world, issuer)?;
    let check = party.weather_named(&weather)?;
    let before = party.weather().map(|it| it.name.clone());
    let caught = party.weather().map(|it| it.water);
    if before.is_none() {
        return not_now("the day's weather has yet to be rolled");
    }
    change(move |world| {
        if let Some(day) = &mut party_mut(world).today {
            day.weather[day.watches_begun - 1] = check;
            day.rain_caught = day.rain_caught.max(caught);
        }
        apply(world, before, "");
    })
}

impl<'w> PartyRef<'w> {
    /// A check that has brought the weather of this name or label.
    pub(super) fn weather_named(self, name: &Ident) -> Result<WeatherCheck, String> {
        let all = &self.rules.travel.weather;
        let found = all.iter().find(|it| name.is(&it.name) || name.is(&it.label));
        found.map(Weather::as_check).ok_or_else(|| {
            let hint = did_you_mean(name.as_str(), all.iter().map(|it| it.name.as_str()));
            format!("there is no weather \"{name}\"{hint}")
        })
    }

    pub(crate) fn weather_of(self, check: &WeatherCheck) -> Option<&'w Weather> {
        self.rules.travel.weather_on(check.weather_roll.roll)
    }
}

impl TokenRef<'_> {
    /// Whether the weather reaches it.
    pub(super) fn is_in_the_open(self) -> bool {
        let terrain = self.rules().terrain_of(self.map().tiles.get(self.hex()));
        self.map().is_outdoors()
            && terrain.is_none_or(|terrain| !terrain.roofed)
            && !PartyRef::around(self).is_some_and(PartyRef::is_lodged)
    }
}

pub(super) fn limit_sight(party: Res<Party>, rules: Res<Rules>, mut haze: ResMut<Haze>) {
    let check = party.today.as_ref().and_then(|day| day.current_weather());
    let weather = check.and_then(|check| rules.travel.weather_on(check.weather_roll.roll));
    haze.set_if_neq(Haze(weather.and_then(|it| it.sight_feet).map(|feet| Feet(feet.into()))));
}

pub(super) fn watch_is_due(world: &mut World) {
    let party = PartyRef::of(world);
    let Some(check) = party.today.as_ref().map(|day| day.weather[day.watches_begun].clone()) else {
        return;
    };
    let is_foul = party.weather_of(&check).is_some_and(|it| it.stops_montage);
    if !(is_foul && hold_for_gm(world, Rolled::Weather(check.clone()))) {
        begin_watch(world, check, "");
    }
}

/// Begins the next watch with this weather. `words` are the GM's own, if any.
pub(super) fn begin_watch(world: &mut World, check: WeatherCheck, words: &str) {
    let before = PartyRef::of(world).weather().map(|weather| weather.name.clone());
    if let Some(day) = &mut party_mut(world).today
        && let Some(due) = day.weather.get_mut(day.watches_begun)
    {
        (*due, day.watches_begun, day.rain_caught) = (check, day.watches_begun + 1, None);
    }
    apply(world, before, words);
    super::key::look_about(world);
}

/// `before` is the name of the last weather.
pub(super) fn news_of(weather: &Weather, before: Option<&str>) -> String {
    let verb = if before == Some(&weather.name) { "is still" } else { "turns to" };
    let name = if weather.stops_montage {
        with_article(&weather.name)
    } else {
        weather.label().to_lowercase()
    };
    format!("The weather {verb} {name}.")
}

fn apply(world: &mut World, before: Option<String>, words: &str) {
    let Some(weather) = PartyRef::of(world).weather().cloned() else { return };
    party_mut(world).is_hampered |= weather.navigation_disadvantage;
    let text = news_of(&weather, before.as_deref());
    if weather.stops_montage || !words.is_empty() {
        note(world, reworded(&text, words));
    }
    if weather.stops_montage {
        interrupt_outdoor_work(world, if words.is_empty() { &text } else { words }, &weather);
    }
    let caught = PartyRef::of(world).today.as_ref().and_then(|day| day.rain_caught);
    catch_rain(world, weather.water.saturating_sub(caught.unwrap_or(0)));
}

fn interrupt_outdoor_work(world: &mut World, text: &str, weather: &Weather) {
    let party = PartyRef::of(world);
    let asks_as_one = party.mode != Mode::Halted && !party.is_lodged();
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
    let journey = &rules.journey;
    let walkers = if party.switches.exhaustion { party.standing_handles() } else { Vec::new() };
    party_mut(world).today.iter_mut().for_each(|day| day.watch_walked = Some(day.watches_begun));
    for member in walkers {
        let fails = save_dc.is_some_and(|dc| {
            let result = roll_d20(world, member, &journey.weather_save, &journey.save_disadvantage);
            let how = if result < dc.into() { "is worn down by" } else { "bears up under" };
            member.log_roll(
                world,
                format_args!("{how} the weather"),
                format!("{result} against DC {dc}"),
            );
            result < dc.into()
        });
        tire(world, member, i64::from(exhaustion) + i64::from(fails));
    }
}
