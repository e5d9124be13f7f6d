//! The tokens of a view: each as well as any of the viewer's own perceives it, and no better.

use std::collections::BTreeMap;

use bevy::prelude::World;

use crate::game::Badge;
use crate::game::Viewer;
use crate::game::own_token::badges;
use crate::game::own_token::outward_badges;
use crate::rules::acquaintance::Handle;
use crate::rules::acquaintance::without_number;
use crate::rules::creature::Mind;
use crate::rules::creature::Mood;
use crate::rules::creature::Order;
use crate::rules::hex::Feet;
use crate::rules::hex::Hex;
use crate::rules::map::MapId;
use crate::rules::names::Ident;
use crate::rules::sight::Sight;
use crate::rules::stats::StatPath;
use crate::rules::stats::Stats;
use crate::rules::token::Disposition;
use crate::rules::token::Side;
use crate::rules::token::SightSwitches;
use crate::rules::token::TokenId;
use crate::sim::sight::SightFlags;
use crate::sim::sight::Sighting;
use crate::sim::tokens::Portrait;
use crate::sim::tokens::TokenRef;

/// A token as one viewer perceives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TokenView {
    /// Where it is.
    pub hex: Hex,
    /// How it is drawn for this viewer: an icon's name or a picture's.
    pub image: Option<String>,
    /// None if it is only sensed.
    pub identity: Option<Identity>,
}

/// What seeing a token tells about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// Its lasting number, by which a host finds its entity. It counts unseen tokens too, so it is
    /// never shown or sent to a player.
    pub id: TokenId,
    /// The viewer's own number for it.
    pub(crate) handle: Handle,
    /// What the viewer calls it. For a player, the number in a name counts only what they have seen.
    pub name: Ident,
    /// How it stands towards the party.
    pub disposition: Disposition,
    /// Its height above the ground.
    pub elevation: Feet,
    /// Whether it is the viewer's to command.
    pub is_own: bool,
    /// Whether it is at 0 hit points.
    pub is_down: bool,
    /// The hundredths of its hit points that are left, as wounds are plain to see.
    pub health: Option<u8>,
    pub(crate) mood: Mood,
    /// Only for its own player.
    pub(crate) order: Option<Order>,
    pub(crate) is_gm_hidden: bool,
    pub(crate) badges: Vec<Badge>,
}

/// A player's `own` tokens on a map, and the others that they see or sense.
pub(super) fn perceived(
    world: &World,
    viewer: &Viewer,
    own: &[TokenRef],
    map: MapId,
    error_of: impl Fn(TokenRef) -> Hex,
) -> Vec<TokenView> {
    let plainly = Sighting { sight: Sight::Seen, image: None };
    let mut best: BTreeMap<TokenId, &Sighting> = BTreeMap::new();
    // The best sighting counts, and of two alike the one that shows the token as it is.
    let rank = |sighting: &Sighting| (sighting.sight, sighting.image.is_none());
    for (id, sighting) in own.iter().flat_map(|token| token.get::<SightFlags>().iter()) {
        let known = best.entry(id).or_insert(sighting);
        *known = std::cmp::max_by_key(sighting, *known, |sighting| rank(sighting));
    }
    best.extend(own.iter().map(|token| (token.id, &plainly)));
    let here =
        best.into_iter().filter_map(|(id, sighting)| Some((TokenRef::of(world, id)?, sighting)));
    let known = viewer.acquaintances(world);
    let identify = |token: TokenRef| {
        let mut identity = identify(token, viewer);
        // A host may have changed the world since sight was last worked out.
        let acquaintance = known.get(token.id);
        identity.handle = acquaintance.map(|it| it.handle).unwrap_or_default();
        if !token.is_owned() && !identity.is_own {
            identity.name =
                acquaintance.map_or_else(|| without_number(token.name), |it| it.name.clone());
        }
        identity
    };
    let mut tokens: Vec<TokenView> = here
        .filter(|(token, _)| token.position().map == map)
        .map(|(token, sighting)| {
            let identity = (sighting.sight == Sight::Seen).then(|| identify(token));
            let portrait = identity.as_ref().and_then(|_| token.get::<Portrait>().0.clone());
            TokenView {
                hex: token.position().hex + error_of(token),
                image: sighting.image.clone().or(portrait),
                identity,
            }
        })
        .collect();
    // Markers go by place, as their order would otherwise hint at who they are.
    tokens.sort_by_key(|token| {
        token.identity.is_none().then(|| (token.hex.y, token.hex.x, token.image.clone()))
    });
    tokens
}

/// A token of the viewer's own.
pub(super) fn plain(token: TokenRef, viewer: &Viewer) -> TokenView {
    let (hex, image) = (token.position().hex, token.get::<Portrait>().0.clone());
    TokenView { hex, image, identity: Some(identify(token, viewer)) }
}

fn identify(token: TokenRef, viewer: &Viewer) -> Identity {
    Identity {
        id: token.id,
        handle: Handle(token.id.0),
        name: token.name.clone(),
        disposition: token.get::<Side>().disposition,
        elevation: token.position().elevation,
        is_own: viewer.plays(token),
        is_down: token.get::<Stats>().is_down(),
        is_gm_hidden: *viewer == Viewer::Gm && token.get::<SightSwitches>().gm_hidden,
        health: token
            .get::<Stats>()
            .get(&StatPath::hp())
            .zip(token.max_hp())
            .map(|(hp, most)| (hp.saturating_mul(100) / most.max(1)).clamp(0, 100) as u8),
        mood: token.try_get::<Mind>().map(|mind| mind.mood).unwrap_or_default(),
        order: token.try_get().copied().filter(|_| viewer.plays(token)),
        badges: if viewer.plays(token) { badges(token) } else { outward_badges(token) },
    }
}
