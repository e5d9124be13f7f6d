//! What a [`Viewer`] plays, and knows through those tokens.

use std::borrow::Cow;
use std::sync::Arc;

use bevy::prelude::*;
use itertools::Itertools;

use super::players::Players;
use super::{Roster, Token, TokenRef};
use crate::rules::acquaintance::{Acquaintances, Sighted};
use crate::rules::hex::Chunks;
use crate::rules::names;
use crate::rules::prelude::*;
use crate::rules::sight::Fog;
use crate::rules::viewer::everyone;
use crate::rules::wording::Reader;
use crate::sim::maps::Maps;

impl Viewer {
    /// The viewer that a name stands for: a player, `GM`, a token or `everyone`, tried in that
    /// order, so that no creature takes a seat by its name. `@N` is the token with that id.
    pub fn named(world: &World, name: &str) -> Result<Self, String> {
        let past = world.resource::<Players>().iter().map(|player| &player.name);
        let mut players = players(world).into_iter().chain(past);
        let id = name.strip_prefix('@').and_then(|id| id.parse().ok()).map(TokenId);
        if let Some(token) = id.and_then(|id| TokenRef::of(world, id)) {
            Ok(Self::Token(token.id))
        } else if let Some(player) = players.clone().find(|player| player.is(name)) {
            Ok(Self::Player(player.clone()))
        } else if names::matches(name, "GM") {
            Ok(Self::Gm)
        } else if let Some(id) = world.resource::<Roster>().id(name) {
            Ok(Self::Token(id))
        } else if names::matches(name, "everyone") || name == everyone().as_str() {
            Ok(Self::Everyone)
        } else {
            // Whoever mistypes a seat may be a player, so no creature is suggested.
            let tokens = owned(world).into_iter().filter_map(|(id, _)| TokenRef::of(world, id));
            let known = players.by_ref().chain(tokens.map(|token| token.name)).map(Ident::as_str);
            let hint = names::did_you_mean(name, known);
            Err(format!("there is no token or player \"{name}\"{hint}"))
        }
    }

    /// What [`Self::named`] takes for this viewer.
    pub(crate) fn word(&self, world: &World) -> String {
        match self {
            Self::Gm => "GM".into(),
            Self::Player(player) => player.to_string(),
            Self::Everyone if Self::named(world, "everyone").as_ref() == Ok(self) => {
                "everyone".into()
            }
            Self::Everyone => everyone().to_string(),
            Self::Token(id) => {
                let name = TokenRef::of(world, *id).map(|token| token.name.to_string());
                name.filter(|name| Self::named(world, name).as_ref() == Ok(self))
                    .unwrap_or_else(|| format!("@{}", id.0))
            }
        }
    }

    /// The player in this seat, if there is one.
    pub(crate) fn player<'a>(&'a self, world: &'a World) -> Option<&'a Ident> {
        match self {
            Self::Gm => None,
            Self::Player(player) => Some(player),
            Self::Everyone => Some(everyone()),
            Self::Token(id) => TokenRef::of(world, *id)?.owner(),
        }
    }

    pub(crate) fn reader<'a>(&'a self, world: &'a World) -> Reader<'a> {
        if self.is_gm() { Reader::Gm } else { Reader::Player(self.player(world)) }
    }

    /// Whether the token is another player's, so that this viewer may do nothing to it or its work.
    pub(crate) fn must_leave_alone(&self, token: TokenRef) -> bool {
        !self.is_gm()
            && token.is_owned()
            && !self.player(token.world).is_some_and(|it| token.is_played_by(it))
    }

    /// Whether the token is this viewer's, or is seen or sensed by one that is.
    pub(crate) fn perceives(&self, token: TokenRef) -> bool {
        self.plays(token) || self.tokens(token.world).any(|own| own.perceives(token))
    }

    /// This viewer's names for the tokens that they have seen. A token with no owner keeps none,
    /// and counts those that it sees now.
    pub(crate) fn acquaintances(&self, world: &World) -> Arc<Acquaintances> {
        let players = world.resource::<Players>();
        if let Some(player) = self.player(world).and_then(|name| players.get(name)) {
            return player.acquaintances.clone();
        }
        let (mut known, own) = (Acquaintances::default(), Vec::from_iter(self.tokens(world)));
        let seen = own.iter().flat_map(|it| it.seen()).map(|it| it.as_sighted_by(None));
        let itself = own.iter().map(|it| Sighted {
            is_owned: true,
            name: Cow::Borrowed(it.name),
            ..it.as_sighted_by(None)
        });
        known.meet(seen.chain(itself).collect(), own.iter().map(|it| it.name.key()));
        known.into()
    }

    /// The token in sight of any of `lookouts` that this viewer calls by a name.
    pub(crate) fn seen_as<'w>(
        &self,
        lookouts: &[TokenRef<'w>],
        name: &Ident,
    ) -> Option<TokenRef<'w>> {
        let world = lookouts.first()?.world;
        let known = (!self.is_gm()).then(|| self.acquaintances(world));
        lookouts.iter().flat_map(|it| it.seen()).find(|token| {
            let own = known.as_ref().filter(|_| !token.is_owned()).and_then(|it| it.get(token.id));
            own.map_or(token.name, |own| &own.name) == name
        })
    }

    /// A map as this viewer takes it to be.
    pub(crate) fn tiles(&self, world: &World, map: MapId) -> Chunks<Tile> {
        match self {
            Self::Gm => world.resource::<Maps>().get(map).tiles.clone(),
            _ => pool_memory(self.tokens(world), map),
        }
    }

    pub(crate) fn knows_map(&self, world: &World, map: MapId) -> bool {
        self.tokens(world).any(|it| it.map_id() == map || it.get::<Fog>().memory.contains_key(&map))
    }

    /// Whether the token is this viewer's to command and to know all about.
    pub(crate) fn plays(&self, token: TokenRef) -> bool {
        match self {
            Self::Gm => true,
            Self::Player(player) => token.owner() == Some(player),
            Self::Everyone => token.is_owned(),
            Self::Token(id) => token.id == *id,
        }
    }

    pub(crate) fn tokens<'w>(&self, world: &'w World) -> impl Iterator<Item = TokenRef<'w>> {
        let ids = match self {
            Self::Gm => None,
            Self::Player(player) => Some(tokens_of(world, player)),
            Self::Everyone => Some(tokens_of(world, everyone())),
            Self::Token(id) => Some(vec![*id]),
        };
        let all = ids.is_none().then(|| TokenRef::all(world)).into_iter().flatten();
        all.chain(ids.into_iter().flatten().filter_map(|id| TokenRef::of(world, id)))
    }

    /// The map that this viewer's first token is on.
    pub(crate) fn home(&self, world: &World) -> MapId {
        self.tokens(world).next().map(|token| token.map_id()).unwrap_or_default()
    }

    /// The view of each player, in the order of their first tokens.
    pub(crate) fn players(world: &World) -> Vec<Self> {
        players(world).into_iter().cloned().map(Self::Player).collect()
    }

    /// The views that someone in this seat may switch between, widest first.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn choices(&self, world: &World) -> Vec<Self> {
        let mut players = if self.is_gm() { Self::players(world) } else { Vec::new() };
        if players.len() > 1 {
            players.insert(0, Self::Everyone);
        }
        let tokens = self.tokens(world).map(|it| Self::Token(it.id)).filter(|it| it != self);
        [self.clone()].into_iter().chain(players).chain(tokens).collect()
    }

    pub(crate) fn label(&self, world: &World) -> String {
        match self {
            Self::Gm => "GM".into(),
            Self::Player(player) => format!("Player {player}"),
            Self::Everyone => "All the players".into(),
            Self::Token(id) => {
                TokenRef::of(world, *id).map_or("Nobody".into(), |token| token.name.to_string())
            }
        }
    }
}

/// The tokens that have an owner, in the order of their ids. Of a great many, few do.
fn owned(world: &World) -> Vec<(TokenId, &Ident)> {
    let Some(mut query) = world.try_query::<(&Token, &Side)>() else { return Vec::new() };
    let owned = query.iter(world).filter_map(|(it, side)| Some((it.id, side.owner.as_ref()?)));
    let mut owned: Vec<_> = owned.collect();
    owned.sort_unstable_by_key(|(id, _)| *id);
    owned
}

/// In the order of their ids. Every token is looked at only for a player who had none when sight
/// was last worked out, so that a seat's cost does not follow the size of the world.
fn tokens_of(world: &World, player: &Ident) -> Vec<TokenId> {
    let is_theirs =
        |id: &TokenId| TokenRef::of(world, *id).is_some_and(|it| it.is_played_by(player));
    let ever_owned = world.get_resource::<Players>().into_iter().flat_map(Players::tokens);
    let own = Vec::from_iter(ever_owned.filter(is_theirs).sorted_unstable());
    if own.is_empty() {
        owned(world).into_iter().map(|it| it.0).filter(is_theirs).collect()
    } else {
        own
    }
}

fn players(world: &World) -> Vec<&Ident> {
    owned(world).into_iter().map(|(_, owner)| owner).unique_by(|owner| owner.key()).collect()
}

/// What several tokens remember of a map between them, as they take it to be. Of two memories of a
/// hex, the later counts.
pub(crate) fn pool_memory<'w>(
    tokens: impl Iterator<Item = TokenRef<'w>>,
    map: MapId,
) -> Chunks<Tile> {
    let mut tokens = tokens.peekable();
    let Some(rules) = tokens.peek().map(|token| token.rules()) else { return default() };
    let mut memories = tokens.filter_map(|token| token.get::<Fog>().memory.get(&map));
    let mut latest = memories.next().cloned().unwrap_or_default();
    for memory in memories {
        latest.merge(memory, |own, theirs| theirs.revision >= own.revision);
    }
    latest.to_chunks_as(|tile| rules.disguised(tile))
}
