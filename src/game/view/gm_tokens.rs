//! The GM's view has every token, so it renews only those that have changed.

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::{View, places::Places, tokens::plain};
use crate::{
    game::{Agenda, Viewer},
    rules::{
        activity::Activity,
        creature::{Mind, Mood, Order},
        sight::Conditions,
        token::TokenId,
    },
    sim::tokens::{Roster, TokenRef, changes::ChangeSearch},
};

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
        let here = all.iter().filter(|token| token.position().map == view.map);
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
            match (view.index_of(token.id), token.position().map == view.map) {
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
