//! The party's journey across an overland map, on the same clock as everything else.

pub(crate) mod bearings;
mod commands;
pub(crate) mod crew;
mod days;
mod march;
mod messages;
pub(crate) mod montage;
mod orders;
mod reveal;
pub(crate) mod supplies;
pub(crate) mod wilds;

use bevy::prelude::*;
pub(crate) use commands::own_party;
pub use messages::{JourneyChange, JourneyChanged};
use montage::PaperMontage;

use super::{
    activity::{ActivityCorePlugin, Interrupting, WorkSystems, questions::Question},
    clock::{Clock, Perceive, React, Stride, Tick, TickSystems, Upkeep, is_settled, planner},
    command::{Refusal, Verbs},
    log::{Audience, record},
    maps::Maps,
    require,
    ruleset::Rules,
    sight::{Haze, Perceiving},
    tokens::{TokenHandle, TokenRef},
};
use crate::rules::{
    activity::{Cause, Interruption},
    hex::{Chunks, Feet},
    journey::{Country, Mode, Party, Timetable},
    map::{HexMap, Tile},
    montage::{Land, Navigator, Pace, Speed, Weather},
    stats::{StatPath, Stats},
};

/// Adds the party, its days, its weather and its supplies.
#[derive(Default)]
pub(crate) struct TravelCorePlugin;

impl Plugin for TravelCorePlugin {
    fn build(&self, app: &mut App) {
        require::<ActivityCorePlugin>(app);
        app.init_resource::<Party>().register_type::<Party>();
        let before = supplies::count_sleep.before(WorkSystems);
        let after = (march::advance, days::play_due).chain().in_set(Journeying).after(WorkSystems);
        app.add_systems(Tick, planner(plan).run_if(is_in_the_wild));
        app.add_systems(Tick, (before, after).in_set(TickSystems::Work).run_if(is_in_the_wild));
        app.add_systems(Perceive, lay_haze.before(Perceiving));
        let upkeep = (
            crew::keep_together,
            bearings::take.run_if(is_settled),
            crew::direct,
            wilds::tire_walkers,
            supplies::show_exhaustion,
        );
        app.add_systems(
            React,
            upkeep.chain().in_set(Mustering).before(Interrupting).run_if(has_members),
        );
        app.init_resource::<PaperMontage>().register_type::<PaperMontage>();
        app.add_systems(
            Tick,
            (
                planner(montage::plan),
                montage::roll_day
                    .in_set(TickSystems::Work)
                    .in_set(Journeying)
                    .after(days::play_due),
            ),
        );
        Verbs::add(app, montage::VERBS);
        Verbs::add(app, commands::VERBS);
        Verbs::add(app, orders::VERBS);
        Verbs::add(app, reveal::VERBS);
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Journeying;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mustering;

fn has_members(party: Res<Party>) -> bool {
    !party.members.is_empty()
}

fn is_in_the_wild(party: Res<Party>) -> bool {
    party.is_in_the_wild && !party.members.is_empty()
}

fn plan(world: &mut World) {
    // A halted party's day waits until now, so that setting out at dawn rolls the montage's order.
    days::roll(world);
    world.resource_mut::<Stride>().watch_daylight();
    let party = PartyRef::of(world);
    let due = days::next_due(party).into_iter().chain(march::next_hex_due(party)).min();
    due.into_iter().for_each(|due| world.resource_mut::<Stride>().stop_at(due));
}

fn lay_haze(party: Res<Party>, rules: Res<Rules>, mut haze: ResMut<Haze>) {
    let check = party.today.as_ref().and_then(|day| day.current_weather());
    let weather = check.and_then(|check| rules.travel.weather_on(check.weather_roll.roll));
    haze.set_if_neq(Haze(weather.and_then(|it| it.sight_feet).map(|feet| Feet(feet.into()))));
}

/// Read-only access to the party and to what surrounds it.
#[derive(Clone, Copy, Deref)]
pub(crate) struct PartyRef<'w> {
    #[deref]
    pub(crate) state: &'w Party,
    pub(crate) world: &'w World,
    pub(crate) rules: &'w Rules,
}

impl<'w> PartyRef<'w> {
    pub(crate) fn of(world: &'w World) -> Self {
        Self { state: world.resource(), world, rules: world.resource() }
    }

    /// None if the game has no party, or the app no [`TravelCorePlugin`].
    pub(crate) fn find(world: &'w World) -> Option<Self> {
        world.get_resource::<Party>().filter(|it| !it.members.is_empty()).map(|_| Self::of(world))
    }

    /// The party, if the token is with it on its overland map.
    pub(crate) fn around(token: TokenRef<'w>) -> Option<Self> {
        Self::find(token.world)
            .filter(|party| party.members.contains(&token.id) && party.map == token.position().map)
    }

    pub(crate) fn members(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.state.members.iter().filter_map(move |id| TokenRef::of(self.world, *id))
    }

    /// The rest are carried.
    pub(crate) fn standing(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.members().filter(|member| !member.get::<Stats>().is_down())
    }

    pub(crate) fn standing_handles(self) -> Vec<TokenHandle> {
        self.standing().map(TokenRef::handle).collect()
    }

    /// Refuses what needs the whole party on its feet and on the overland map.
    pub(crate) fn check_present(self) -> Result<(), Refusal> {
        let why = match self.standing().find(|member| member.position().map != self.map) {
            Some(away) => format!("{} is not on the overland map", away.name),
            None if self.standing().next().is_none() => "nobody in the party is standing".into(),
            None => return Ok(()),
        };
        Err(Refusal::NotNow(why))
    }

    /// The one appointed, or else the best of those who are standing.
    pub(crate) fn guide(self) -> Option<TokenRef<'w>> {
        let merit = |it: &TokenRef| {
            (
                Some(it.id) == self.navigator,
                it.stat(&self.rules.journey.navigation),
                std::cmp::Reverse(it.id),
            )
        };
        self.standing().max_by_key(merit)
    }

    /// The options of the next navigation check, leaving the weather aside.
    pub(crate) fn guidance(self) -> Navigator {
        let Some(guide) = self.guide() else { return Navigator::default() };
        Navigator {
            modifier: guide.stat(&self.rules.journey.navigation).clamp(-1_000, 1_000) as i32,
            advantage: guide.stat(&self.rules.journey.navigation_advantage) > 0,
            disadvantage: guide.stat(&self.rules.work.check_disadvantage) > 0,
        }
    }

    /// The slowest member's speed, in hundredths.
    pub(crate) fn percent(self) -> u32 {
        let each = self.standing().map(|member| member.scaled(100, &StatPath::speed_percent()));
        each.min().unwrap_or(0).min(1_000) as u32
    }

    pub(crate) fn overland(self) -> &'w HexMap {
        self.world.resource::<Maps>().get(self.map)
    }

    pub(crate) fn land(self) -> Option<&'w Land> {
        self.rules.land_of(self.overland().tiles.get(self.hex))
    }

    pub(crate) fn pace(self) -> Result<&'w Pace, String> {
        self.rules.travel.pace(&self.state.pace).map_err(|error| error.to_string())
    }

    pub(crate) fn speed(self) -> Result<&'w Speed, String> {
        self.rules.travel.speed(&self.state.speed).map_err(|error| error.to_string())
    }

    /// The map as `tiles` has it, at the party's speed.
    pub(crate) fn country<'a>(self, tiles: &'a Chunks<Tile>) -> Result<Country<'a>, String>
    where
        'w: 'a,
    {
        Ok(Country::new(self.overland().grid, tiles, self.rules, self.speed()?))
    }

    pub(crate) fn weather(self) -> Option<&'w Weather> {
        self.rules
            .travel
            .weather_on(self.state.today.as_ref()?.current_weather()?.weather_roll.roll)
    }

    pub(crate) fn clock(self) -> &'w Clock {
        self.world.resource()
    }

    pub(crate) fn timetable(self) -> Timetable {
        Timetable::at(self.clock().now(), self.clock().time_of_day(), &self.rules.daylight)
    }

    pub(crate) fn question(self) -> Option<Question> {
        let asker = self.guide().or(self.members().next()).filter(|_| !self.asking.is_empty())?;
        let phrase =
            if self.mode == Mode::Travelling { "Stop travelling?" } else { "Stop and see to it?" };
        let (token, reasons) = ("The party".into(), self.asking.clone());
        Some(Question { asker: asker.id, is_partys: true, token, phrase: phrase.into(), reasons })
    }
}

pub(crate) fn edit(world: &mut World) -> Mut<'_, Party> {
    world.resource_mut()
}

/// Has sight and reactions run once more.
pub(crate) fn unsettle(world: &mut World) {
    world.resource_mut::<Upkeep>().unsettled = true;
}

/// Logs a line for the GM and for whoever plays a member.
pub(crate) fn tell(world: &mut World, text: impl ToString) {
    record(world, Audience::Party, text.to_string());
}

/// Like [`tell`], and puts the line on today's card.
pub(crate) fn note(world: &mut World, text: &str) {
    edit(world).note(text);
    tell(world, text);
}

/// Halts the clock on the party's question, unless that kind of reason is being ignored.
pub(crate) fn ask(world: &mut World, cause: Cause, text: &str) {
    if !world.resource::<Party>().muted.contains(&cause) {
        let reason = Interruption::new(cause, text);
        edit(world).asking.push(reason.clone());
        JourneyChange::Interrupted(reason).announce(world);
    }
}
