//! Hiding that took cover lasts only while there is some.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    rules::{
        effect::{ActiveEffect, ActiveEffects},
        light::Light,
        token::TokenId,
    },
    sim::{
        clock::unsettle,
        sight::MapOptics,
        tokens::{Token, TokenRef, changes::Changes, handles},
    },
};

impl TokenRef<'_> {
    /// Whether its hex has cover, a zone to be lost in, or poor light.
    pub(super) fn has_cover(self) -> bool {
        let (rules, position) = (self.rules(), self.position());
        let tile = self.map().tiles.get(position.hex);
        rules.terrain_of(tile).is_some_and(|terrain| terrain.cover)
            || rules.zones_of(tile).of(&rules.zones).any(|zone| zone.lends.is_some())
            || self.world.resource::<MapOptics>().get(position.map).light(position.hex)
                != Light::Bright
    }
}

/// The few tokens that may have an effect which needs cover.
#[derive(Resource, Default)]
pub(super) struct Hiders(BTreeSet<TokenId>);

fn needs_cover(effect: &ActiveEffect) -> bool {
    effect.needs_cover
}

pub(super) fn list_hiders(
    tokens: Query<(&Token, &ActiveEffects)>,
    changes: Res<Changes>,
    mut hiders: ResMut<Hiders>,
) {
    for (token, effects) in tokens.iter_many(&changes.effects) {
        if effects.0.iter().any(needs_cover) {
            hiders.0.insert(token.id);
        } else {
            hiders.0.remove(&token.id);
        }
    }
}

pub(super) fn flush_out(world: &mut World) {
    let hiders = world.resource::<Hiders>().0.iter().filter_map(|id| TokenRef::of(world, *id));
    for token in handles(hiders.filter(|token| !token.has_cover())) {
        let lost = Vec::from_iter(
            token.edit::<ActiveEffects>(world).0.extract_if(.., |it| needs_cover(it)),
        );
        for effect in lost {
            token.log(world, format_args!("is in the open, and no longer {}", effect.name));
            unsettle(world);
        }
    }
}
