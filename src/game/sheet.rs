//! All about one token, for the viewer who plays it.

use bevy::prelude::*;

use super::Viewer;
use crate::{
    rules::{
        Ruleset,
        effect::{ActiveEffect, ActiveEffects},
        names::Ident,
        sight::{Conditions, Grant, Kind, Origin},
        token::TokenId,
    },
    sim::{ruleset::Rules, tokens::TokenRef},
};

/// Access to a token that the viewer plays. There is no other way for a panel to get one.
#[derive(Clone, Copy, Deref)]
pub(crate) struct Sheet<'w>(TokenRef<'w>);

impl<'w> Sheet<'w> {
    pub(crate) fn open(world: &'w World, viewer: &Viewer, id: TokenId) -> Option<Self> {
        TokenRef::of(world, id).filter(|token| viewer.plays(*token)).map(Self)
    }
}

/// A small icon on a token.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Badge {
    pub(crate) name: Ident,
    pub(crate) img: Option<String>,
}

impl Badge {
    /// The badge of a temporary effect: a condition, a blinding, or anything that runs out.
    /// Passive effects have none.
    pub(crate) fn of(effect: &ActiveEffect, rules: &Ruleset) -> Option<Self> {
        let grant = Grant::of(effect, &rules.catalog);
        let hinders = grant
            .as_ref()
            .is_some_and(|grant| grant.kind == Kind::Condition || grant.entry.blinded);
        let img = effect.img.clone().or(grant.and_then(|grant| grant.entry.img));
        (hinders || effect.ends.is_some() || effect.held)
            .then(|| Self { name: effect.name.clone(), img })
    }
}

pub(super) fn badges(token: TokenRef) -> Vec<Badge> {
    let rules = token.world.resource::<Rules>();
    let of_effects =
        token.get::<ActiveEffects>().enabled().filter_map(|effect| Badge::of(effect, rules));
    let lent = token
        .get::<Conditions>()
        .iter()
        .filter(|condition| matches!(condition.origin, Origin::Zone(_) | Origin::Stat(_)));
    of_effects
        .chain(
            lent.map(|condition| Badge {
                name: condition.name.clone(),
                img: condition.img.clone(),
            }),
        )
        .collect()
}
