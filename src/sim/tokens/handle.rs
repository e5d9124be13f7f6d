//! Changing one token.

use std::fmt::Display;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::TokenRef;
use super::players::Players;
use crate::rules::creature::Order;
use crate::rules::dice::{DiceExpr, Die, RollOptions, Seeded, roll};
use crate::rules::fingerprint::Fingerprint;
use crate::rules::prelude::*;
use crate::rules::sight::Fog;
use crate::rules::wording::News;
use crate::sim::clock::Clock;
use crate::sim::dice::{Dice, TypedFaces, Wanted};
use crate::sim::log::tell_each;
use crate::sim::ruleset::Rules;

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

    /// Takes back its order, if it has one.
    pub(crate) fn drop_order(self, world: &mut World) {
        world.entity_mut(self.entity).remove::<Order>();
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

    /// Like [`Self::log`], for what a roll has decided.
    pub(crate) fn log_roll(self, world: &mut World, predicate: impl Display, figures: String) {
        let text = format!("{} {predicate}.", self.read(world).name);
        report_roll(world, &[self.id], &text.into(), &figures.into());
    }

    /// Logs a line for the GM and whoever plays the token.
    pub(crate) fn tell(self, world: &mut World, news: impl Into<News>) {
        report(world, &[self.id], &news.into());
    }

    /// Takes it out of the game, with its dice.
    pub(crate) fn retire(self, world: &mut World) {
        world.despawn(self.entity);
        world.resource_scope(|world, mut dice: Mut<Dice>| {
            dice.drop_spent(|id| TokenRef::of(world, id).is_some())
        });
    }
}

/// Writes news for the GM and for whoever plays these tokens, each in their own words.
pub(crate) fn report(world: &mut World, tokens: &[TokenId], news: &News) {
    report_roll(world, tokens, news, &"".into());
}

/// Like [`report`], with the figures behind the news.
pub(crate) fn report_roll(world: &mut World, tokens: &[TokenId], news: &News, figures: &News) {
    let tokens = tokens.iter().filter_map(|id| TokenRef::of(world, *id));
    tell_each(world, &Vec::from_iter(tokens.map(|it| (it.id, it.owner().cloned()))), news, figures);
}

/// Lets go of the world, so that each of these tokens can be changed in turn.
pub(crate) fn handles<'w>(tokens: impl IntoIterator<Item = TokenRef<'w>>) -> Vec<TokenHandle> {
    tokens.into_iter().map(TokenRef::handle).collect()
}

/// A token's own stream for a purpose. It is not seeded by the token's id, as then a creature that
/// nobody has perceived would change what the players roll and see.
pub(crate) fn dice_of<'w>(world: &'w mut World, of: TokenHandle, purpose: &str) -> &'w mut Seeded {
    let owner = match world.resource::<Players>().place_of(of.id) {
        Some(place) => place as u64 + 1,
        None => Fingerprint::of(&(of.read(world).name, world.resource::<Clock>().now())).0 as u64,
    };
    world.resource_mut::<Dice>().into_inner().token_stream(purpose, of.id, owner)
}

/// Rolls a d20 for a token, from the stream of the stat that modifies it, and gives the total.
pub(crate) fn roll_check(
    world: &mut World,
    token: TokenHandle,
    modifier: &StatPath,
    call: Call,
) -> i64 {
    let hindrance = world.resource::<Rules>().work.check_disadvantage.clone();
    roll_d20(world, token, modifier, &hindrance, call)
}

/// The roll has disadvantage while the stat `hindrance` is above 0.
pub(crate) fn roll_d20(
    world: &mut World,
    token: TokenHandle,
    modifier: &StatPath,
    hindrance: &StatPath,
    call: Call,
) -> i64 {
    let roller = token.read(world);
    let (bonus, disadvantage) = (roller.stat(modifier), roller.stat(hindrance) > 0);
    let dice = vec![Die::D20; 1 + usize::from(disadvantage)];
    let faces = token.typed(world, call, &dice).for_both(&dice);
    let stream = &mut faces.over(dice_of(world, token, &modifier.as_str().to_lowercase()));
    roll(Die::D20, RollOptions { disadvantage, ..default() }, stream).total().saturating_add(bonus)
}

/// What a token's roll is for: its purpose, and what follows "Scout rolls", such as "to forage".
#[derive(Clone, Copy)]
pub(crate) struct Call<'a>(pub(crate) &'a str, pub(crate) &'a str);

impl TokenHandle {
    pub(crate) fn typed(
        self,
        world: &mut World,
        Call(purpose, words): Call,
        dice: &[Die],
    ) -> TypedFaces {
        let about = |world: &World| format!("{} rolls {words}", self.read(world).name);
        TypedFaces::take(world, purpose, Some(self.id), dice, about)
    }

    /// Rolls some dice from its stream of this name.
    pub(crate) fn roll(self, world: &mut World, dice: &DiceExpr, stream: &str, call: Call) -> i64 {
        let faces = self.typed(world, call, &dice.dice());
        dice.roll(&mut faces.over(dice_of(world, self, stream)))
    }
}

/// The roll that the game waits for, if it is this viewer's to make. The GM may make any.
pub(crate) fn wanted_of<'w>(world: &'w World, viewer: &Viewer) -> Option<&'w Wanted> {
    let wanted = world.resource::<Dice>().typed.wanted.as_ref()?;
    let roller = wanted.roller.and_then(|id| TokenRef::of(world, id));
    (viewer.is_gm() || roller.is_some_and(|token| viewer.plays(token))).then_some(wanted)
}
