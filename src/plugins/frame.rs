//! What each frame does about the changes that the host made to its tokens and maps.

use bevy::prelude::*;

use super::{
    queue::give_waiting,
    warnings::{warn_of_slips, warn_of_strays},
};
use crate::{
    game::Revision,
    rules::{sight::Settings, stats::Stats, token::Position},
    sim::{
        clock::settle,
        maps::Maps,
        ruleset::Rules,
        sight::SightSystems,
        tokens::{Roster, Token, changes::ChangeSearch, components::RequiredComponents},
    },
};

/// The plugins' work in [`PostUpdate`], in order. Whatever `Update` changed is taken in there.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HexwatchSystems {
    /// Senses, light, fog and sight are brought up to date, and workers react to what they perceive.
    Settle,
    /// [`SightChanged`](super::SightChanged) and [`Logged`](super::Logged) are written. Run after
    /// this to read them in the same frame.
    Announce,
}

pub(super) fn plugin(app: &mut App) {
    use HexwatchSystems::{Announce, Settle};
    app.configure_sets(PostUpdate, ((Settle, Announce).chain(), SightSystems.in_set(Settle)));
    let settling = (give_waiting, take_in_changes, warn_of_strays, warn_of_slips).chain();
    app.add_systems(PostUpdate, settling.in_set(Settle).before(SightSystems));
    app.add_observer(restore_required);
}

fn take_in_changes(world: &mut World, mut search: Local<ChangeSearch>) {
    if !search.since(world, world.last_change_tick()).is_empty()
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

/// Bevy lets a required component be removed, and the rules cannot do without any.
fn restore_required(removal: On<Remove, RequiredComponents>, mut commands: Commands) {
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
