//! Asking who perceives whom, by entity, and being told when that changes.

use std::collections::BTreeMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::HexwatchSystems;
use crate::rules::sight::Sight;
use crate::sim::prelude::*;
use crate::sim::sight::{Fog, FogState, SightFlags};

/// What each token perceives, as of the latest [`HexwatchSystems::Settle`] or command. An entity
/// that is not a token perceives nothing and is never perceived.
#[derive(SystemParam)]
pub struct Perception<'w, 's> {
    tokens: Query<'w, 's, (&'static Token, &'static SightFlags, &'static Fog)>,
    roster: Res<'w, Roster>,
}

impl Perception<'_, '_> {
    /// How well one token perceives another. A token sees itself.
    pub fn sight(&self, observer: Entity, target: Entity) -> Sight {
        match (self.tokens.get(observer), self.tokens.get(target)) {
            (Ok(_), Ok(_)) if observer == target => Sight::Seen,
            (Ok((_, flags, _)), Ok((target, ..))) => flags.sight(target.id),
            _ => Sight::Unseen,
        }
    }

    /// The other tokens that it sees or senses, oldest first.
    pub fn perceived(&self, observer: Entity) -> impl Iterator<Item = (Entity, Sight)> {
        let sightings = self.tokens.get(observer).into_iter().flat_map(|it| it.1.iter());
        sightings.filter_map(|(id, sighting)| Some((self.roster.entity(id)?, sighting.sight)))
    }

    /// What it knows of a place.
    pub fn fog(&self, observer: Entity, place: Position) -> FogState {
        let fog = self.tokens.get(observer).map(|(.., fog)| fog.state(place.map, place.hex));
        fog.unwrap_or(FogState::Unexplored)
    }

    /// The hexes of its own map that it has in view, in no fixed order.
    pub fn hexes_in_view(&self, observer: Entity) -> impl Iterator<Item = Hex> {
        self.tokens.get(observer).into_iter().flat_map(|(.., fog)| fog.in_view.iter())
    }
}

/// One token perceives another differently than it did in the last frame.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub struct SightChanged {
    /// Who looks.
    pub observer: Entity,
    /// Who is looked for. If it is now unseen, that may be because it was despawned.
    pub target: Entity,
    /// How well it was perceived.
    pub before: Sight,
    /// How well it is perceived.
    pub now: Sight,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SightChanged>();
    app.add_systems(PostUpdate, announce.in_set(HexwatchSystems::Announce));
}

type LastPerceived = BTreeMap<(TokenId, Entity), Sight>;

fn announce(
    observers: Query<(Entity, &Token, &SightFlags), Changed<SightFlags>>,
    tokens: Query<(), With<Token>>,
    roster: Res<Roster>,
    mut told: Local<EntityHashMap<LastPerceived>>,
    mut messages: MessageWriter<SightChanged>,
) {
    if roster.is_changed() {
        told.retain(|observer, _| tokens.contains(*observer));
    }
    let mut observers: Vec<_> = observers.iter().collect();
    observers.sort_by_key(|(_, token, _)| token.id);
    for (observer, _, flags) in observers {
        let sightings =
            flags.iter().filter_map(|(id, it)| Some(((id, roster.entity(id)?), it.sight)));
        let new: LastPerceived = sightings.collect();
        let old = told.remove(&observer).unwrap_or_default();
        for key in old.keys().filter(|key| !new.contains_key(key)).chain(new.keys()) {
            let [before, now] = [&old, &new].map(|it| it.get(key).copied().unwrap_or_default());
            if before != now {
                messages.write(SightChanged { observer, target: key.1, before, now });
            }
        }
        told.insert(observer, new);
    }
}
