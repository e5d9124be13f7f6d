//! Whose eyes the game is seen through.

use bevy::prelude::*;

use super::prelude::*;

/// Whose eyes the game is seen through.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub enum Viewer {
    /// Knows everything.
    Gm,
    /// Knows what any of the tokens with this owner knows.
    Player(Ident),
    /// Knows what this token knows.
    Token(TokenId),
}

impl Viewer {
    pub(crate) fn is_gm(&self) -> bool {
        *self == Self::Gm
    }
}
