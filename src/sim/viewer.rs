//! Whose eyes the game is seen through.

use bevy::prelude::*;

use crate::{
    rules::{
        map::MapId,
        names::{self, Ident},
        token::{Side, TokenId},
    },
    sim::tokens::{Token, TokenRef},
};

/// Whose eyes the game is seen through.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[non_exhaustive]
pub enum Viewer {
    /// Knows everything.
    #[default]
    Gm,
    /// Knows what any of the tokens with this owner knows.
    Player(Ident),
    /// Knows what this token knows.
    Token(TokenId),
}

impl Viewer {
    /// The viewer that a name stands for: a token, a player, or `GM`, tried in that order.
    pub fn named(world: &World, name: &str) -> Result<Self, String> {
        let players = players(world);
        if let Ok(token) = TokenRef::named(world, name) {
            Ok(Self::Token(token.id))
        } else if let Some(player) =
            players.iter().find(|player| names::matches(player.as_str(), name))
        {
            Ok(Self::Player((*player).clone()))
        } else if names::matches(name, "GM") {
            Ok(Self::Gm)
        } else {
            let known =
                TokenRef::all(world).map(|token| token.name).chain(players).map(Ident::as_str);
            Err(format!(
                "there is no token or player \"{name}\"{}",
                names::did_you_mean(name, known)
            ))
        }
    }

    pub(crate) fn is_gm(&self) -> bool {
        *self == Self::Gm
    }

    /// Whether the token is this viewer's to command and to know all about.
    pub(crate) fn plays(&self, token: TokenRef) -> bool {
        match self {
            Self::Gm => true,
            Self::Player(player) => token.get::<Side>().owner.as_ref() == Some(player),
            Self::Token(id) => token.id == *id,
        }
    }

    pub(crate) fn tokens<'w>(&self, world: &'w World) -> impl Iterator<Item = TokenRef<'w>> {
        let ids = match self {
            Self::Gm => None,
            Self::Player(player) => {
                Some(owned(world).into_iter().filter(|it| it.1 == player).map(|it| it.0).collect())
            }
            Self::Token(id) => Some(vec![*id]),
        };
        let all = ids.is_none().then(|| TokenRef::all(world)).into_iter().flatten();
        all.chain(ids.into_iter().flatten().filter_map(|id| TokenRef::of(world, id)))
    }

    /// The map that this viewer's first token is on.
    pub(crate) fn home(&self, world: &World) -> MapId {
        self.tokens(world).next().map(|token| token.position().map).unwrap_or_default()
    }

    /// The view of each player, in the order of their first tokens.
    pub(crate) fn players(world: &World) -> Vec<Self> {
        players(world).into_iter().cloned().map(Self::Player).collect()
    }

    /// The views that someone in this seat may switch between, widest first.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn choices(&self, world: &World) -> Vec<Self> {
        let players = if *self == Self::Gm { Self::players(world) } else { Vec::new() };
        let tokens =
            self.tokens(world).map(|token| Self::Token(token.id)).filter(|choice| choice != self);
        [self.clone()].into_iter().chain(players).chain(tokens).collect()
    }

    pub(crate) fn label(&self, world: &World) -> String {
        match self {
            Self::Gm => "GM".into(),
            Self::Player(player) => format!("Player {player}"),
            Self::Token(id) => {
                TokenRef::of(world, *id).map_or("Nobody".into(), |token| token.name.to_string())
            }
        }
    }
}

/// The tokens that have an owner, in the order of their ids. Of a great many, few do.
fn owned(world: &World) -> Vec<(TokenId, &Ident)> {
    let Some(mut query) = world.try_query::<(&Token, &Side)>() else { return Vec::new() };
    let owned =
        query.iter(world).filter_map(|(token, side)| Some((token.id, side.owner.as_ref()?)));
    let mut owned: Vec<_> = owned.collect();
    owned.sort_unstable_by_key(|(id, _)| *id);
    owned
}

fn players(world: &World) -> Vec<&Ident> {
    let mut players = Vec::new();
    for (_, owner) in owned(world) {
        if !players.contains(&owner) {
            players.push(owner);
        }
    }
    players
}
