//! Whose eyes the game is seen through.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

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
    /// Knows what the players know between them, as a screen that they all look at does.
    Everyone,
}

/// Whose view the TV has, in the window and in a browser.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TvView {
    /// What any of the players knows.
    #[default]
    Everyone,
    /// Only what every one of them knows, so that a scout has to tell the others.
    Common,
    Player(Ident),
}

/// Stands for [`Viewer::Everyone`] in a list that has an entry for each player. No player can have
/// this name, as it has no letter.
pub(crate) fn everyone() -> &'static Ident {
    static NAME: LazyLock<Ident> = LazyLock::new(|| "*".into());
    &NAME
}

impl Viewer {
    pub(crate) fn is_gm(&self) -> bool {
        *self == Self::Gm
    }
}
