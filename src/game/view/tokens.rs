//! The tokens of a view: each as well as any of the viewer's own perceives it. The GM has them all.

use std::collections::BTreeMap;

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;

use super::{HexBlock, View};
use crate::game::own_token::{badges, outward_badges};
use crate::game::{Agenda, Badge};
use crate::rules::acquaintance::Handle;
use crate::rules::creature::Mood;
use crate::rules::sight::Conditions;
use crate::sim::party::parties_of;
use crate::sim::prelude::*;
use crate::sim::sight::{SightFlags, Sighting};
use crate::sim::tokens::Portrait;
use crate::sim::tokens::changes::ChangeSearch;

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
    // On the road and in camp, a companion in the dark is no stranger.
    for party in parties_of(world, viewer).filter(|party| party.map == map) {
        let is_with_it = |it: TokenRef| party.has(it.id) && it.map_id() == map;
        best.retain(|id, it| {
            it.sight == Sight::Seen || !TokenRef::of(world, *id).is_some_and(is_with_it)
        });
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
            identity.name = acquaintance
                .map_or_else(|| token.kind_for(viewer.player(world)), |it| it.name.clone());
        }
        identity
    };
    let view_of = |(token, sighting): (TokenRef, &Sighting)| {
        let identity = (sighting.sight == Sight::Seen).then(|| identify(token));
        let is_known = identity.is_some() && token.is_known_to(viewer.player(world));
        let portrait = token.get::<Portrait>().0.clone().filter(|_| is_known);
        let image = sighting.image.clone().or(portrait);
        TokenView { hex: token.hex() + error_of(token), image, identity }
    };
    let mut tokens = Vec::from_iter(here.filter(|(it, _)| it.map_id() == map).map(view_of));
    // Markers go by place, as their order would otherwise hint at who they are.
    tokens.sort_by_key(|token| {
        token.identity.is_none().then(|| (token.hex.y, token.hex.x, token.image.clone()))
    });
    tokens
}

/// A token of the viewer's own.
pub(super) fn plain(token: TokenRef, viewer: &Viewer) -> TokenView {
    let (hex, image) = (token.hex(), token.get::<Portrait>().0.clone());
    TokenView { hex, image, identity: Some(identify(token, viewer)) }
}

fn identify(token: TokenRef, viewer: &Viewer) -> Identity {
    let health =
        |(hp, most): (i64, i64)| (hp.saturating_mul(100) / most.max(1)).clamp(0, 100) as u8;
    Identity {
        id: token.id,
        handle: Handle(token.id.0),
        name: token.name.clone(),
        disposition: token.get::<Side>().disposition,
        elevation: token.position().elevation,
        is_own: viewer.plays(token),
        is_down: token.is_down(),
        is_gm_hidden: viewer.is_gm() && token.is_gm_hidden(),
        health: token.hp().zip(token.max_hp()).map(health),
        mood: token.try_get::<Mind>().map(|mind| mind.mood).unwrap_or_default(),
        order: token.try_get().copied().filter(|_| viewer.plays(token)),
        badges: if viewer.plays(token) { badges(token) } else { outward_badges(token) },
    }
}

/// What the tokens and the agenda of the GM's view were made from.
pub(super) struct GmTokens {
    /// Whatever has changed after this may not be in the view.
    tick: Tick,
    /// Those of every map, in order.
    ids: Vec<TokenId>,
    /// These are renewed every time. Work goes on as the clock moves, and a component that is taken
    /// away leaves no tick.
    busy: Vec<TokenId>,
    search: ChangeSearch,
}

impl GmTokens {
    /// Gives the view all its tokens and its agenda afresh.
    pub(super) fn list(view: &mut View, world: &World) -> Self {
        let all: Vec<_> = TokenRef::all(world).collect();
        let here = all.iter().filter(|token| token.map_id() == view.map);
        view.tokens = here.map(|token| plain(*token, &Viewer::Gm)).collect();
        (view.places, view.agenda) = (Places::of(&view.tokens), Agenda::of(&all));
        let (ids, search) = (all.iter().map(|token| token.id).collect(), ChangeSearch::default());
        Self::after(world, ids, search.and::<Conditions>(), &all)
    }

    /// None if tokens have come or gone, or too many have changed for this to pay.
    pub(super) fn renew(mut self, view: &mut View, world: &World) -> Option<Self> {
        let roster = world.resource_ref::<Roster>();
        if roster.last_changed().is_newer_than(self.tick, world.read_change_tick())
            && !roster.iter().map(|(id, _)| id).eq(self.ids.iter().copied())
        {
            return None;
        }
        let mut stale =
            Vec::from_iter(self.search.since(world, self.tick).into_iter().map(|it| it.0));
        stale.extend(self.busy);
        stale.sort_unstable();
        stale.dedup();
        if stale.len() > 64 + self.ids.len() / 4 {
            return None;
        }
        let stale: Vec<_> = stale.into_iter().filter_map(|id| TokenRef::of(world, id)).collect();
        for &token in &stale {
            match (view.index_of(token.id), token.map_id() == view.map) {
                (Some(at), true) => {
                    let before = std::mem::replace(&mut view.tokens[at], plain(token, &Viewer::Gm));
                    view.places.shift(at, before.hex, view.tokens[at].hex);
                }
                (None, false) => {}
                _ => return None,
            }
        }
        view.agenda.renew(&stale);
        Some(Self::after(world, self.ids, self.search, &stale))
    }

    /// A token that has not just been `renewed` is not busy.
    fn after(world: &World, ids: Vec<TokenId>, search: ChangeSearch, renewed: &[TokenRef]) -> Self {
        let is_busy = |token: &&TokenRef| {
            token.try_get::<Activity>().is_some()
                || token.try_get::<Order>().is_some()
                || token.try_get::<Mind>().is_some_and(|mind| mind.mood != Mood::default())
        };
        let busy = renewed.iter().filter(is_busy).map(|token| token.id).collect();
        // More may yet change on the world's present tick.
        Self { tick: Tick::new(world.read_change_tick().get().wrapping_sub(1)), ids, busy, search }
    }
}

/// The hex of each token as `(y, x)`, with the token's place in the view's list. It is sorted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Places(Vec<(i32, i32, usize)>);

impl Places {
    pub(super) fn of(tokens: &[TokenView]) -> Self {
        let places = tokens.iter().enumerate().map(|(at, token)| (token.hex.y, token.hex.x, at));
        let mut places: Vec<_> = places.collect();
        places.sort_unstable();
        Self(places)
    }

    pub(super) fn shift(&mut self, at: usize, from: Hex, to: Hex) {
        if from != to
            && let Ok(old) = self.0.binary_search(&(from.y, from.x, at))
        {
            self.0.remove(old);
            let new = self.0.partition_point(|place| *place < (to.y, to.x, at));
            self.0.insert(new, (to.y, to.x, at));
        }
    }

    /// Those of one hex come together, in the order of the list.
    pub(super) fn within(&self, (low, high): HexBlock) -> impl Iterator<Item = usize> + Clone {
        let (first, last) =
            (self.0.first().map_or(1, |it| it.0), self.0.last().map_or(0, |it| it.0));
        (low.y.max(first)..=high.y.min(last)).flat_map(move |y| {
            let start = self.0.partition_point(|place| (place.0, place.1) < (y, low.x));
            let row =
                self.0[start..].iter().take_while(move |place| place.0 == y && place.1 <= high.x);
            row.map(|place| place.2)
        })
    }
}
