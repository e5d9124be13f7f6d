//! What each frame does about the changes that the host made to its tokens and maps.

use bevy::prelude::*;

use super::{
    advice::{warn_of_slips, warn_of_strays},
    queue::give_waiting,
};
use crate::{
    game::Revision,
    rules::{
        activity::{Activity, Backlog},
        effect::ActiveEffects,
        inventory::Inventory,
        sight::{Conditions, Senses, Settings},
        stats::Stats,
        time::Turn,
        token::{Position, Side, SightSwitches},
    },
    sim::{
        clock::settle,
        log::{Audience, Log},
        maps::Maps,
        ruleset::Rules,
        sight::{Fog, SightFlags, SightSystems},
        tokens::{Portrait, Roster, Speed, Token},
    },
};

/// The plugins' work in [`PostUpdate`], in order. Whatever `Update` changed is taken in there.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HexwatchSystems {
    /// Senses, light, fog and sight are brought up to date, and workers react to what they perceive.
    Settle,
    /// [`SightChanged`](super::SightChanged) and [`Logged`] are written. Run after this to read
    /// them in the same frame.
    Announce,
}

/// A line was written in the game's log: "Scout starts picking the lock at 5,1."
#[derive(Message, Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct Logged {
    /// When it happened.
    pub turn: Turn,
    /// What happened, as the GM is told it. A player's lines are in a [`View`](crate::game::View).
    pub text: String,
}

pub(super) fn plugin(app: &mut App) {
    use HexwatchSystems::{Announce, Settle};
    app.configure_sets(PostUpdate, ((Settle, Announce).chain(), SightSystems.in_set(Settle)));
    let settling = (give_waiting, take_in_changes, warn_of_strays, warn_of_slips).chain();
    app.add_systems(PostUpdate, settling.in_set(Settle).before(SightSystems));
    app.add_message::<Logged>().add_systems(PostUpdate, announce_log.in_set(Announce));
    app.add_observer(make_whole);
}

type Touched = Or<(
    Changed<Position>,
    Changed<Side>,
    Changed<SightSwitches>,
    Changed<Stats>,
    Changed<Speed>,
    Changed<ActiveEffects>,
    Changed<Inventory>,
    Changed<Activity>,
)>;

fn take_in_changes(world: &mut World, touched: &mut QueryState<(), (With<Token>, Touched)>) {
    if touched.iter(world).next().is_some()
        || world.is_resource_changed::<Roster>()
        || world.is_resource_changed::<Maps>()
        || world.is_resource_changed::<Rules>()
        || world.is_resource_changed::<Settings>()
    {
        settle(world);
        if let Some(mut revision) = world.get_resource_mut::<Revision>() {
            revision.advance();
        }
    }
}

fn announce_log(log: Res<Log>, mut told: Local<usize>, mut messages: MessageWriter<Logged>) {
    // Opening a scene starts the count again.
    let new = log.written.checked_sub(*told).unwrap_or(log.written);
    *told = log.written;
    let lines = log.entries.range(log.entries.len().saturating_sub(new)..);
    for line in lines.filter(|line| line.audience != Audience::PartyAlone) {
        messages.write(Logged { turn: line.turn, text: line.text.clone() });
    }
}

type Required = (
    (Position, Side, SightSwitches, Stats, ActiveEffects, Speed, Portrait),
    (Senses, Conditions, SightFlags, Fog, Inventory, Backlog),
);

/// Bevy lets a required component be removed, and the rules cannot do without any.
fn make_whole(removal: On<Remove, Required>, mut commands: Commands) {
    let entity = removal.entity;
    commands.queue(move |world: &mut World| {
        if let Some(token) = world.get::<Token>(entity).cloned() {
            warn!(
                "{} lost a component that every token needs, and has the default in its place. To \
                 take it out of the game, use remove_with_requires::<Token>().",
                token.name
            );
            // What is derived is worked out again from these.
            world.entity_mut(entity).insert(token);
            world.get_mut::<Position>(entity).iter_mut().for_each(DetectChangesMut::set_changed);
            world.get_mut::<Stats>(entity).iter_mut().for_each(DetectChangesMut::set_changed);
        }
    });
}
