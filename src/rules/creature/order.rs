//! What a token is to do on a local map.

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};

use crate::rules::{hex::Hex, token::TokenId};

/// What a player or the GM has told a token to do as the clock runs.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
pub(crate) enum Order {
    Go(Hex),
    /// With no target, whichever foe is nearest.
    Attack(Option<TokenId>),
    Leave,
}

/// What a token does with one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Stay,
    Go(Hex),
    Attack(TokenId, Hex),
    Avoid(Hex),
    Leave,
}
