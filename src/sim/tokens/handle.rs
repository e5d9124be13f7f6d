//! Changing one token.

use std::fmt::Display;

use bevy::{ecs::component::Mutable, prelude::*};

use super::TokenRef;
use crate::{
    rules::{
        MapId,
        hex::Hex,
        map::Tile,
        stats::{StatPath, Stats},
        token::TokenId,
        wording::News,
    },
    sim::{dice::Dice, log::report, sight::Fog},
};

/// Names a token in a change that has passed its check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TokenHandle {
    pub(crate) entity: Entity,
    pub(crate) id: TokenId,
}

impl TokenHandle {
    pub(crate) fn read(self, world: &World) -> TokenRef<'_> {
        TokenRef::of(world, self.id).expect("a change does not outlive its token")
    }

    /// One of the components that [`Token`] requires.
    pub(crate) fn edit<C: Component<Mutability = Mutable>>(self, world: &mut World) -> Mut<'_, C> {
        world.get_mut(self.entity).expect("a token has its required components")
    }

    pub(crate) fn set_hp(self, world: &mut World, hp: i64) {
        self.edit::<Stats>(world).set(StatPath::hp(), hp);
    }

    /// Puts a hex on its map, whether or not it sees it.
    pub(crate) fn remember(self, world: &mut World, map: MapId, hex: Hex, tile: Tile) {
        self.edit::<Fog>(world).memory.entry(map).or_default().set(hex, tile);
    }

    /// Logs a sentence that starts with the token's name, for the GM and whoever plays it.
    pub(crate) fn log(self, world: &mut World, predicate: impl Display) {
        let text = format!("{} {predicate}.", self.read(world).name);
        self.tell(world, text);
    }

    /// Logs a line for the GM and whoever plays the token.
    pub(crate) fn tell(self, world: &mut World, news: impl Into<News>) {
        report(world, &[self.id], &news.into());
    }

    /// Takes it out of the game, with its dice.
    pub(crate) fn retire(self, world: &mut World) {
        world.despawn(self.entity);
        world.resource_scope(|world, mut dice: Mut<Dice>| dice.drop_spent(world.resource()));
    }
}

/// Lets go of the world, so that each of these tokens can be changed in turn.
pub(crate) fn handles<'w>(tokens: impl IntoIterator<Item = TokenRef<'w>>) -> Vec<TokenHandle> {
    tokens.into_iter().map(TokenRef::handle).collect()
}
