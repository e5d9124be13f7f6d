//! Tokens: the entities that see, are seen and do things.

mod commands;
mod movement;
mod roster;

use bevy::prelude::*;
pub use roster::Roster;
use serde::{Deserialize, Serialize};

use super::{
    clock::ClockPlugin,
    command::{Refusal, Verbs},
    dice::Dice,
    log::{Audience, Log, record},
    maps::{Maps, MapsPlugin},
    require,
    ruleset::Rules,
    sight::{Fog, InZones, SightFlags},
    travel::PartyRef,
};
use crate::rules::{
    activity::Backlog,
    effect::ActiveEffects,
    inventory::Inventory,
    journey::Chart,
    map::HexMap,
    names::{Ident, did_you_mean},
    sight::{Conditions, Senses},
    stats::{StatPath, Stats},
    token::{Position, Side, SightSwitches, TokenId},
};

#[derive(Default)]
pub(crate) struct TokensPlugin;

impl Plugin for TokensPlugin {
    fn build(&self, app: &mut App) {
        require::<ClockPlugin>(app);
        require::<MapsPlugin>(app);
        app.init_resource::<Roster>().init_resource::<Log>().init_resource::<Dice>();
        app.register_type::<(Token, Position, Side, SightSwitches, Stats, ActiveEffects, Speed, Portrait)>();
        app.register_type::<(Roster, Log, Dice)>();
        let world = app.world_mut();
        // Those that were spawned before there was a roster.
        let mut tokens = world.query::<(Entity, &Token)>();
        let mut early: Vec<_> =
            tokens.iter(world).map(|(entity, it)| (entity, it.clone())).collect();
        early.sort_by_key(|(entity, _)| entity.index());
        for (entity, token) in early {
            world.entity_mut(entity).insert(token);
        }
        Verbs::add(app, commands::VERBS);
        Verbs::add(app, movement::VERBS);
    }
}

/// Makes an entity a token: something that sees, is seen and does things.
///
/// It brings the components that it needs, so give only those that should differ. Despawning the
/// entity takes the token out of the game, as does `remove_with_requires::<Token>()`.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[component(immutable, on_insert = roster::enrol, on_discard = roster::strike_off)]
#[require(Position, Side, SightSwitches, Stats, ActiveEffects, Speed, Portrait)]
#[require(InZones, Senses, Conditions, SightFlags, Fog, Chart, Inventory, Backlog)]
#[non_exhaustive]
pub struct Token {
    /// Its lasting number.
    pub id: TokenId,
    /// What commands and people call it.
    pub name: Ident,
}

impl Token {
    const UNNUMBERED: TokenId = TokenId(u32::MAX);

    /// A token that gets its id as it is spawned. If the name is taken it gets a number too: the
    /// second `Wolf` is `Wolf 2`.
    pub fn new(name: impl Into<Ident>) -> Self {
        Self { id: Self::UNNUMBERED, name: name.into() }
    }
}

/// A token's rate of work: the moves that it makes in a turn, before effects.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Speed(pub u32);

impl Default for Speed {
    fn default() -> Self {
        Self(100)
    }
}

/// How a token is drawn: the name of an icon, or a picture beside the scene.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Portrait(pub Option<String>);

/// Read-only access to one token.
#[derive(Clone, Copy)]
pub(crate) struct TokenRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) entity: Entity,
    pub(crate) id: TokenId,
    pub(crate) name: &'w Ident,
}

impl<'w> TokenRef<'w> {
    pub(crate) fn of(world: &'w World, id: TokenId) -> Option<Self> {
        let entity = world.resource::<Roster>().entity(id)?;
        Some(Self { world, entity, id, name: &world.get::<Token>(entity)?.name })
    }

    pub(crate) fn named(world: &'w World, name: &str) -> Result<Self, String> {
        world.resource::<Roster>().id(name).and_then(|id| Self::of(world, id)).ok_or_else(|| {
            let hint = did_you_mean(name, Self::all(world).map(|token| token.name.as_str()));
            format!("there is no token \"{name}\"{hint}")
        })
    }

    pub(crate) fn all(world: &'w World) -> impl Iterator<Item = Self> + Clone {
        let found = move |(id, entity)| {
            Some(Self { world, entity, id, name: &world.get::<Token>(entity)?.name })
        };
        world.resource::<Roster>().iter().filter_map(found)
    }

    /// The tokens that have a `C` which passes a test, in the order of their ids. With many tokens
    /// this is much quicker than going through them [`all`](Self::all).
    pub(crate) fn whose<C: Component>(world: &'w World, test: impl Fn(&C) -> bool) -> Vec<Self> {
        let Some(mut tokens) = world.try_query::<(&Token, &C)>() else { return Vec::new() };
        let passed = tokens.iter(world).filter(|(_, component)| test(component));
        let mut found: Vec<Self> =
            passed.filter_map(|(token, _)| Self::of(world, token.id)).collect();
        found.sort_by_key(|token| token.id);
        found
    }

    /// One of the components that [`Token`] requires.
    pub(crate) fn get<C: Component>(self) -> &'w C {
        self.try_get().expect("a token has its required components")
    }

    pub(crate) fn try_get<C: Component>(self) -> Option<&'w C> {
        self.world.get(self.entity)
    }

    pub(crate) fn position(self) -> Position {
        *self.get()
    }

    pub(crate) fn map(self) -> &'w HexMap {
        self.world.resource::<Maps>().get(self.position().map)
    }

    /// Refuses what is done hex by hex, for a member of the party on its overland map. The words
    /// must not depend on where it truly is, as it may be lost.
    pub(crate) fn check_local(self) -> Result<(), Refusal> {
        match PartyRef::around(self) {
            Some(_) => Err(Refusal::NotNow(format!(
                "{} is with the party, which moves by travel",
                self.name
            ))),
            None => Ok(()),
        }
    }

    /// Refuses a token that has fallen.
    pub(crate) fn check_standing(self) -> Result<(), Refusal> {
        if self.get::<Stats>().is_down() {
            return Err(Refusal::NotNow(format!("{} is at 0 hp", self.name)));
        }
        Ok(())
    }

    pub(crate) fn live_stats(self) -> Stats {
        self.world.resource::<Rules>().live_stats(self.get(), self.get())
    }

    /// Its rate of work, with its effects.
    pub(crate) fn live_speed(self) -> i64 {
        let bonus = self.get::<ActiveEffects>().bonus(&StatPath::speed());
        self.scaled(
            i64::from(self.get::<Speed>().0).saturating_add(bonus),
            &StatPath::speed_percent(),
        )
    }

    /// A stat with its effects, or 0.
    pub(crate) fn stat(self, path: &StatPath) -> i64 {
        let own = self.get::<Stats>().get(path).unwrap_or(0);
        own.saturating_add(self.get::<ActiveEffects>().bonus(path))
    }

    /// A figure changed by the percentage in a stat, and never below 0.
    pub(crate) fn scaled(self, figure: i64, percent: &StatPath) -> i64 {
        figure.max(0).saturating_mul(self.stat(percent).saturating_add(100).max(0)) / 100
    }

    /// The most hit points that healing gives it, if it has a `max_hp`.
    pub(crate) fn most_hp(self) -> Option<i64> {
        self.get::<Stats>().get(&StatPath::max_hp())?;
        Some(self.scaled(self.stat(&StatPath::max_hp()), &StatPath::max_hp_percent()))
    }

    pub(crate) fn handle(self) -> TokenHandle {
        TokenHandle { entity: self.entity, id: self.id }
    }
}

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
    pub(crate) fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        self,
        world: &mut World,
    ) -> Mut<'_, C> {
        world.get_mut(self.entity).expect("a token has its required components")
    }

    /// Logs a sentence that starts with the token's name, for the GM and whoever plays it.
    pub(crate) fn log(self, world: &mut World, predicate: impl std::fmt::Display) {
        let text = format!("{} {predicate}.", self.read(world).name);
        self.tell(world, text);
    }

    /// Logs a line for the GM and whoever plays the token.
    pub(crate) fn tell(self, world: &mut World, text: impl ToString) {
        record(world, Audience::Token(self.id), text.to_string());
    }
}
