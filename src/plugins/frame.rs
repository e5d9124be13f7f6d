//! What each frame does about the changes that the host made to its tokens, and what the host is
//! told.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::commands::give_waiting;
use crate::game::Revision;
use crate::rules::effect;
use crate::rules::sight::Settings;
use crate::sim::clock::settle;
use crate::sim::log::Log;
use crate::sim::prelude::*;
use crate::sim::sight::SightSystems;
use crate::sim::tokens::changes::ChangeSearch;
use crate::sim::tokens::components::RequiredComponents;

/// The plugins' work in [`PostUpdate`], in order. Whatever `Update` changed is taken in there.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HexwatchSystems {
    /// Senses, light, fog and sight are brought up to date, and workers react to what they perceive.
    Settle,
    /// [`SightChanged`](super::SightChanged) and [`Logged`] are written. Run after
    /// this to read them in the same frame.
    Announce,
}

pub(super) fn plugin(app: &mut App) {
    use HexwatchSystems::{Announce, Settle};
    app.configure_sets(PostUpdate, ((Settle, Announce).chain(), SightSystems.in_set(Settle)));
    let settling = (give_waiting, take_in_changes, warn_of_strays, warn_of_slips).chain();
    app.add_systems(PostUpdate, settling.in_set(Settle).before(SightSystems));
    app.add_message::<Logged>().add_systems(PostUpdate, announce_log.in_set(Announce));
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

/// The warnings that have been logged. None is logged twice, and only so many of a kind.
#[derive(Default)]
struct Given(HashSet<String>);

impl Given {
    const MAX: usize = 20;

    fn has_room(&self) -> bool {
        self.0.len() < Self::MAX
    }

    fn warn(&mut self, warning: String) {
        if self.has_room() && self.0.insert(warning.clone()) {
            warn!("{warning}");
        }
    }
}

fn warn_of_strays(
    tokens: Query<(&Token, &Position), Changed<Position>>,
    maps: Res<Maps>,
    mut given: Local<Given>,
) {
    for (Token { name, .. }, position) in &tokens {
        match maps.0.get(usize::from(position.map.0)) {
            Some(map) if map.grid.contains(position.hex) => {}
            Some(map) => given.warn(format!(
                "{name} is outside the map \"{}\", where it has no fog and nothing blocks sight.",
                map.id
            )),
            None => given.warn(format!(
                "{name} is on no map, so it has no fog, and nothing there blocks sight. Add a map \
                 with HexMapsMut, and take the token's Position from that."
            )),
        }
    }
}

fn warn_of_slips(
    tokens: Query<(&Token, &ActiveEffects, &Stats), Changed<ActiveEffects>>,
    rules: Res<Rules>,
    mut given: Local<Given>,
) {
    for (Token { name, .. }, effects, stats) in &tokens {
        if effects.0.is_empty() || !given.has_room() {
            continue;
        }
        let stats = rules.live_stats(stats, effects);
        for effect in &effects.0 {
            for (_, slip) in effect::warnings(effect, &rules.catalog, Some(&stats)) {
                given.warn(format!("{name}, effect \"{}\": {slip}", effect.name));
            }
        }
    }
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

fn announce_log(mut log: ResMut<Log>, mut messages: MessageWriter<Logged>) {
    let new = std::mem::take(&mut log.bypass_change_detection().unannounced);
    for line in log.latest(new).filter(|line| line.readers.gm) {
        messages.write(Logged { turn: line.turn, text: line.text.clone() });
    }
}
