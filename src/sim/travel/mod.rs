//! The party's journey across an overland map, on the same clock as everything else.

pub(crate) mod bands;
mod checks;
pub(crate) mod commands;
mod days;
mod events;
mod fitness;
pub(crate) mod glimpses;
pub(crate) mod key;
pub(crate) mod march;
mod meetings;
pub(crate) mod members;
pub(crate) mod montage;
mod navigation;
pub(crate) mod night;
pub(crate) mod parley;
mod parties;
pub(crate) mod reveal;
pub(crate) mod road;
mod route;
pub(crate) mod rulings;
pub(crate) mod rumours;
mod supplies;
pub(crate) mod trade;
pub(crate) mod weather;

use bevy::prelude::*;
pub(crate) use fitness::apply_pace;
pub(crate) use meetings::{EncounterOpener, EncounterStart};
pub(crate) use members::part_with;
pub(crate) use reveal::replace_mark;

use self::montage::PaperMontage;
use super::activity::questions::OnPartyStop;
use super::activity::{Interrupting, WorkSystems};
use super::clock::{Perceive, React, Stride, Tick, TickSystems, is_settled, planner};
use super::command::Verbs;
use super::party::news::note_company;
pub use super::party::{JourneyChange, JourneyChanged};
use super::party::{PartyRef, each_party};
use super::sight::Perceiving;
use crate::rules::journey::Parties;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(OnPartyStop(road::halt_and_wake));
    app.init_resource::<Parties>().init_resource::<PaperMontage>();
    app.register_type::<(Parties, PaperMontage)>();

    app.add_systems(Tick, (planner(in_the_wild(plan)), planner(montage::plan)));
    app.add_systems(Tick, (planner(bands::plan), planner(events::plan)));
    let sleep = in_the_wild(supplies::count_sleep).before(WorkSystems);
    let march = (in_the_wild(weather::tire_walkers), in_the_wild(march::advance), bands::roam);
    let day = (in_the_wild(days::play_due), events::play_due, montage::roll_day);
    let journey = (march.chain(), day.chain()).chain().in_set(Journeying).after(WorkSystems);
    app.add_systems(Tick, (sleep, journey).in_set(TickSystems::Work));
    app.add_systems(Perceive, weather::limit_sight.before(Perceiving));
    let systems = (
        for_each(members::keep_together),
        for_each(route::look_ahead).run_if(is_settled),
        for_each(road::keep_in_step),
        for_each(supplies::apply_levels),
        for_each(parley::end_if_answered),
    );
    app.add_systems(React, systems.chain().in_set(PartySystems).before(Interrupting));
    app.add_systems(React, note_company.before(PartySystems).before(Interrupting));
    Verbs::add(app, &[glimpses::VERBS, parley::VERBS].concat());
    Verbs::add(app, &[montage::VERBS, commands::VERBS, members::VERBS, night::VERBS].concat());
    Verbs::add(app, &[key::VERBS, reveal::VERBS, rulings::VERBS, weather::VERBS].concat());
    Verbs::add(app, &[rumours::VERBS, trade::VERBS].concat());
}

/// Where in the [`Tick`] schedule the day is played.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Journeying;

/// Where in the [`React`] schedule the party and its members are brought into line.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PartySystems;

/// A system that does something with each party in hand.
pub(crate) fn for_each(act: fn(&mut World)) -> impl FnMut(&mut World) {
    move |world| each_party(world, act)
}

/// The same for those that have their days rolled.
fn in_the_wild(act: fn(&mut World)) -> impl FnMut(&mut World) {
    move |world| {
        each_party(world, |world| _ = PartyRef::of(world).is_in_the_wild.then(|| act(world)))
    }
}

fn plan(world: &mut World) {
    // A halted party's day waits until now, so that setting out at dawn rolls the montage's order.
    days::roll(world);
    world.resource_mut::<Stride>().watch_daylight();
    let party = PartyRef::of(world);
    let is_urgent = weather::owed_toll(party).is_some() || !party.rulings.is_empty();
    let urgent = is_urgent.then(|| party.clock().now());
    let due =
        [days::next_due(party), march::next_hex_due(party), urgent].into_iter().flatten().min();
    due.into_iter().for_each(|due| world.resource_mut::<Stride>().stop_at(due));
}
