//! What a token is made of. Each component is declared here and nowhere else, and is then brought
//! by [`Token`], saved, undone, digested, watched for changes and shown in the inspector.

use std::convert::identity;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::TokenRef;
use super::changes::ChangeSearch;
use crate::rules::activity::{Activity, Backlog};
use crate::rules::creature::{Mind, Order};
use crate::rules::inventory::Inventory;
use crate::rules::is_default;
use crate::rules::journey::Chart;
use crate::rules::map::key::Discoveries;
use crate::rules::prelude::*;
use crate::rules::sight::faculties::InZones;
use crate::rules::sight::{Conditions, Fog, Memory, Senses, SightFlags};
use crate::rules::token::SightSwitches;
use crate::sim::tokens;

/// `name: Type` is a component that every token has, and `name?: Type` one that it may lack.
macro_rules! token_components {
    (
        always_saved { $($always_field:ident: $always:ident),+ $(,)? }
        saved_unless_default { $($field:ident $(: $required:ident)? $(?: $optional:ident)?),+ $(,)? }
        derived { $($derived:ident),+ $(,)? }
    ) => {
        /// Makes an entity a token: something that sees, is seen and does things.
        ///
        /// It brings the components that it needs, so give only those that should differ. Despawning
        /// the entity takes the token out of the game, as does `remove_with_requires::<Token>()`.
        #[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
        #[reflect(Component)]
        #[component(immutable, on_insert = tokens::enrol, on_discard = tokens::strike_off)]
        #[require($($always,)+ $($($required,)?)+ $($derived),+)]
        #[non_exhaustive]
        pub struct Token {
            /// Its lasting number.
            pub id: TokenId,
            /// What commands and people call it.
            pub name: Ident,
        }

        pub(crate) type RequiredComponents = (($($always,)+), ($($($required,)?)+), ($($derived,)+));
        pub(crate) type OptionalComponents = ($($($optional,)?)+);

        /// All of a token that is not derived. This is also its format in a save.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct TokenState {
            pub(crate) token: Token,
            $(pub(crate) $always_field: $always,)+
            $(
                #[serde(default, skip_serializing_if = "is_default")]
                pub(crate) $field: $($required)? $(Option<$optional>)?,
            )+
            /// The lasting part of its [`Fog`].
            pub(crate) memory: Memory,
        }

        impl TokenState {
            pub(crate) fn new(token: Token) -> Self {
                Self { token, $($always_field: default(),)+ $($field: default(),)+ memory: default() }
            }

            pub(crate) fn of(token: TokenRef) -> Self {
                Self {
                    token: token.get::<Token>().clone(),
                    $($always_field: Clone::clone(token.get()),)+
                    $($field: $(Clone::clone(token.get::<$required>()))? $(token.try_get::<$optional>().cloned())?,)+
                    memory: token.get::<Fog>().memory.clone(),
                }
            }

            pub(crate) fn insert_into(self, mut entity: EntityWorldMut) {
                let rest = ($($(identity::<$required>(self.$field),)?)+);
                entity.insert((self.token, ($(self.$always_field,)+), rest, Fog::remembering(self.memory)));
                $($(match self.$field {
                    Some(component) => entity.insert(component),
                    None => entity.remove::<$optional>(),
                };)?)+
            }
        }

        impl Default for ChangeSearch {
            /// For all that is saved but the fog, which changes far more often.
            fn default() -> Self {
                Self::of::<Token>() $(.and::<$always>())+ $(.and::<$($required)? $($optional)?>())+
            }
        }

        pub(super) fn register_types(app: &mut App) {
            app.register_type::<Token>() $(.register_type::<$always>())+ $(.register_type::<$derived>())+;
            $(app.register_type::<$($required)? $($optional)?>();)+
        }
    };
}

// A new component goes in the second list, so that earlier saves still open with their digests.
token_components! {
    always_saved {
        position: Position,
        side: Side,
        switches: SightSwitches,
        speed: Speed,
        portrait: Portrait,
        stats: Stats,
        effects: ActiveEffects,
    }
    saved_unless_default {
        inventory: Inventory,
        activity?: Activity,
        backlog: Backlog,
        chart: Chart,
        mind?: Mind,
        order?: Order,
        unknown_as: UnknownAs,
        discoveries: Discoveries,
    }
    derived { InZones, Senses, Conditions, SightFlags, Fog }
}

impl Token {
    pub(super) const UNNUMBERED: TokenId = TokenId(u32::MAX);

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

/// What a player who does not know its kind takes a token for, such as "a hunched shape". It is
/// empty for a token that anyone can name.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub(crate) struct UnknownAs(pub(crate) String);
