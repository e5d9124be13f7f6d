//! The ladder with none of the sight systems' short cuts.

use bevy::prelude::*;

use super::{MapOptics, subject};
use crate::{
    rules::{
        hex::Hex,
        map::MapId,
        sight::{Pair, Settings, Subject, Verdict},
        token::TokenId,
    },
    sim::{ruleset::Rules, tokens::TokenRef},
};

/// Judges pairs of tokens one at a time, walking each line hex by hex.
///
/// [`SightFlags`](super::SightFlags) and [`Fog`](super::Fog) hold the same answers ready. This is
/// what they are tested and timed against, and it also gives each verdict's reason.
pub struct PlainSight<'w> {
    tokens: Vec<Subject<'w>>,
    optics: &'w MapOptics,
    rules: &'w Rules,
    settings: &'w Settings,
}

impl<'w> PlainSight<'w> {
    /// None if the world has no sight.
    pub fn new(world: &'w World) -> Option<Self> {
        Some(Self {
            optics: world.get_resource()?,
            rules: world.get_resource()?,
            settings: world.get_resource()?,
            tokens: TokenRef::all(world).map(subject).collect(),
        })
    }

    /// An observer's verdict on every other token, in the order of their ids.
    pub fn verdicts(&self, observer: TokenId) -> impl Iterator<Item = (TokenId, Verdict)> {
        self.find(observer).into_iter().flat_map(move |observer| {
            let others = self.tokens.iter().filter(move |target| target.id != observer.id);
            others.map(move |target| (target.id, self.pair(observer, *target).judge()))
        })
    }

    /// Whether a hex of a local map is an observer's own, or one of its precise senses reaches it.
    pub fn has_in_view(&self, observer: TokenId, map: MapId, hex: Hex) -> bool {
        self.find(observer).filter(|it| it.position.map == map).is_some_and(|observer| {
            let mut position = *observer.position;
            position.hex = hex;
            let pair = self.pair(observer, Subject { position: &position, ..observer });
            hex == observer.position.hex && !observer.senses.is_down || pair.is_reached_precisely()
        })
    }

    fn find(&self, id: TokenId) -> Option<Subject<'w>> {
        self.tokens.binary_search_by_key(&id, |token| token.id).ok().map(|at| self.tokens[at])
    }

    fn pair<'a>(&'a self, observer: Subject<'a>, target: Subject<'a>) -> Pair<'a> {
        let optics = self.optics.get(observer.position.map);
        Pair {
            observer,
            target,
            lines: None,
            optics,
            rules: &self.rules.sight,
            settings: self.settings,
        }
    }
}
