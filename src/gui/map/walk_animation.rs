//! The animation of a walk that has happened.

use bevy::prelude::World;
use bevy_egui::egui::Vec2;

use super::MapCamera;
use crate::{
    rules::{hex::Hex, token::TokenId},
    sim::{movement::Walked, tokens::TokenRef},
};

/// A token sliding along the hexes that it has just walked.
#[derive(Clone)]
pub(crate) struct WalkAnimation {
    pub(crate) walker: TokenId,
    hexes: Vec<Hex>,
    /// From 0 to 1.
    done: f32,
}

impl WalkAnimation {
    /// The walk that a command's reply tells of, if it moved this token.
    pub(crate) fn after(
        world: &World,
        walker: TokenId,
        from: Hex,
        walked: &Walked,
    ) -> Option<Self> {
        let token = TokenRef::of(world, walker).filter(|token| token.position().hex != from)?;
        let steps = walked.path.iter().filter_map(|cell| token.map().grid.hex(*cell));
        Some(Self { walker, hexes: [from].into_iter().chain(steps).collect(), done: 0.0 })
    }

    pub(crate) fn advanced(mut self, seconds: f32) -> Option<Self> {
        self.done += seconds / (self.hexes.len() as f32 * 0.07).min(0.8);
        (self.done < 1.0).then_some(self)
    }

    /// Where the token is drawn now, in map units.
    pub(crate) fn place(&self, camera: &MapCamera) -> Vec2 {
        let last = self.hexes.len() - 1;
        let along = self.done * last as f32;
        let [from, to] = [along as usize, along as usize + 1]
            .map(|step| camera.layout.centre(self.hexes[step.min(last)]));
        from + (to - from) * along.fract()
    }
}
