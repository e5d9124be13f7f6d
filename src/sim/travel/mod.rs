//! The party's journey across an overland map, on the same clock as everything else.

pub(crate) mod bearings;
mod commands;
pub(crate) mod crew;
mod days;
mod march;
mod messages;
pub(crate) mod montage;
mod night;
mod orders;
mod party;
mod reveal;
pub(crate) mod supplies;
pub(crate) mod wilds;

use bevy::prelude::*;
pub(crate) use commands::own_party;
pub use messages::{JourneyChange, JourneyChanged};
use montage::PaperMontage;
pub(crate) use party::PartyRef;

use super::{
    activity::{ActivityCorePlugin, Interrupting, WorkSystems},
    clock::{Perceive, React, Stride, Tick, TickSystems, Upkeep, is_settled, planner},
    command::Verbs,
    log::{Audience, record},
    require,
    ruleset::Rules,
    sight::{Haze, Perceiving},
};
use crate::rules::{
    activity::{Cause, Interruption},
    hex::Feet,
    journey::Party,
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
