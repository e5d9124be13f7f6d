//! What the weather of each watch does to sight, to work, to walkers and to waterskins.

use bevy::prelude::*;

use super::navigation::way_of_travel;
use super::supplies::{catch_rain, tire};
use crate::rules::activity::Interruption;
use crate::rules::journey::weather_chain::{WeatherChain, draw};
use crate::rules::journey::{JourneyDay, Mode, Rolled};
use crate::rules::montage::procedure::WEATHER;
use crate::rules::montage::{Weather, WeatherCheck};
use crate::rules::names::{did_you_mean, with_article};
use crate::sim::activity::raise;
use crate::sim::dice::purpose::SAVE;
use crate::sim::dice::{Dice, TypedFaces};
use crate::sim::party::news::{ask, hold_for_gm, note, reworded};
use crate::sim::party::{PartyRef, each_party, own_party, party_mut};
use crate::sim::prelude::*;
use crate::sim::sight::Haze;
use crate::sim::tokens::handle::{Call, roll_d20};

commands! {
    /// Changes the weather for the rest of this watch.
    SetWeather: Gm, "weather NAME" => set_weather { weather: Ident = name("the weather") }
}

fn set_weather(SetWeather { weather }: SetWeather, world: &World, issuer: &Viewer) -> Planned {
    let check = own_party(world, issuer, None)?.weather_named(&weather)?;
    if PartyRef::all(world).all(|party| party.weather().is_none()) {
        return not_now("the day's weather has yet to be rolled");
    }
    change(move |world| replace(world, &check))
}

fn replace(world: &mut World, check: &WeatherCheck) {
    each_party(world, |world| {
        let Some(Weather { name, water, .. }) = PartyRef::of(world).weather().cloned() else {
            return;
        };
        if let Some(day) = &mut party_mut(world).today {
            day.weather[day.watches_begun - 1] = check.clone();
            day.rain_caught = day.rain_caught.max(Some(water));
        }
        apply(world, Some(name), "");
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

impl Parties {
    /// All have one sky. Between a dawn and the first watch after it, that is the last of the night.
    fn last_weather<'r>(&self, rules: &'r Ruleset) -> Option<&'r Weather> {
        let days = self
            .iter()
            .filter_map(|(_, party)| party.days().rev().find(|day| day.watches_begun > 0));
        rules.travel.weather_on(
            days.max_by_key(|day| (day.dawn, day.watches_begun))?
                .current_weather()?
                .weather_roll
                .roll,
        )
    }
}

/// The weather of this watch, once any party's day has it.
pub(crate) fn weather_now<'r>(parties: &Parties, rules: &'r Ruleset) -> Option<&'r Weather> {
    let mut checks =
        parties.iter().filter_map(|(_, party)| party.today.as_ref()?.current_weather());
    rules.travel.weather_on(checks.next()?.weather_roll.roll)
}

pub(super) fn limit_sight(parties: Res<Parties>, rules: Res<Rules>, mut haze: ResMut<Haze>) {
    let weather = weather_now(&parties, &rules);
    let sight = weather.and_then(|it| it.sight_feet).map(|feet| Feet(feet.into()));
    haze.set_if_neq(Haze {
        sight,
        is_overcast: sight.is_some() || weather.is_some_and(|it| it.water > 0),
    });
}

impl<'w> PartyRef<'w> {
    pub(crate) fn weather_chain(self) -> Option<&'w WeatherChain> {
        self.rules
            .weather_chain(self.clock().day_in(&self.rules.daylight), &self.overland().climate)
    }
}

/// The weather of the next watch, by any chain that there is.
pub(super) fn roll(world: &mut World, stream: &str) -> Option<WeatherCheck> {
    let party = PartyRef::of(world);
    let (rules, last) =
        (party.rules.clone(), world.resource::<Parties>().last_weather(party.rules));
    let weights = party.weather_chain().map(|chain| chain.weights(last, &rules.travel.weather));
    let travel = way_of_travel(party, &rules)?;
    let dice = world.resource_mut::<Dice>().into_inner().stream(stream);
    match weights {
        Some(weights) => Some(rules.travel.weather[draw(&weights, dice)?].as_check()),
        None => Some(travel.weather_check(dice)),
    }
}

/// The weather that a typed die brings, or else this one. Such a die is read on the plain table.
pub(super) fn as_typed(world: &mut World, check: WeatherCheck) -> WeatherCheck {
    let rules = world.resource::<Rules>().clone();
    let die = rules.travel.own_check(WEATHER).die();
    let faces = TypedFaces::take(world, WEATHER, None, &[die], |_| "The weather".into());
    let typed = faces.0.first().map(|face| WeatherCheck::showing(die, *face, &rules.travel));
    typed.unwrap_or(check)
}

/// Rolls other weather for the rest of this watch.
pub(super) fn roll_anew(world: &mut World) {
    if let Some(check) = roll(world, "sky") {
        let check = as_typed(world, check);
        replace(world, &check);
    }
}

pub(super) fn watch_is_due(world: &mut World) {
    let party = PartyRef::of(world);
    let Some(day) = &party.state.today else { return };
    let has_begun =
        |other: &&JourneyDay| other.dawn == day.dawn && other.watches_begun > day.watches_begun;
    let begun = party.others().filter_map(|other| other.state.today.as_ref()).find(has_begun);
    if let Some(check) = begun.and_then(|it| it.weather.get(day.watches_begun)).cloned() {
        return begin_watch(world, check, "");
    }
    // The day's own dice would tell one party how many another has thrown.
    let is_own = party.weather_chain().is_none() && world.resource::<Parties>().all.len() == 1;
    let own = day.weather[day.watches_begun].clone();
    let check = (!is_own).then(|| roll(world, "sky")).flatten().unwrap_or(own);
    let check = as_typed(world, check);
    let is_foul = PartyRef::of(world).weather_of(&check).is_some_and(|it| it.stops_montage);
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
    // Each party sees to its own members, and the first to everyone else.
    let is_first = party.others().all(|it| it.id > party.id || !it.is_in_the_wild);
    let is_exposed = |token: &TokenRef| {
        token.try_get::<Activity>().is_some()
            && token.is_in_the_open()
            && PartyRef::with(*token).map_or(is_first, |own| own.id == party.id && !asks_as_one)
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
            let result = roll_d20(
                world,
                member,
                &journey.weather_save,
                &journey.save_disadvantage,
                Call(SAVE, "a save against the weather"),
            );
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
