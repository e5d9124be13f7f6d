//! The walk that a click would start.

use bevy::prelude::World;

use super::AfterWalk;
use crate::{
    gui::WindowState,
    rules::{
        hex::{Feet, Hex},
        map::walking::{Ground, Path},
        token::TokenId,
    },
    sim::{command::Command, ruleset::Rules, tokens::TokenRef},
};

/// The way to a hex over the ground as the view knows it, so it gives nothing away.
pub(crate) struct WalkPlan {
    pub(crate) walker: TokenId,
    pub(crate) goal: Hex,
    /// None if the view knows no way.
    pub(crate) path: Option<Path>,
    /// The goal is a door: the path ends beside it, and then it is opened.
    pub(crate) opens_door: bool,
    /// False if the search was given up, so that there may be a way after all.
    pub(crate) is_sure: bool,
}

/// The most hexes that are tried for the path under the pointer, which must be found within a
/// frame.
const MOST_QUICK_TRIES: u32 = 12_000;

impl WalkPlan {
    pub(crate) fn new(world: &World, state: &WindowState, goal: Hex) -> Option<Self> {
        Self::within(u32::MAX, world, state, goal)
    }

    /// Gives up on a long way, so as to be done within a frame.
    pub(crate) fn quick(world: &World, state: &WindowState, goal: Hex) -> Option<Self> {
        Self::within(MOST_QUICK_TRIES, world, state, goal)
    }

    fn within(most_tries: u32, world: &World, state: &WindowState, goal: Hex) -> Option<Self> {
        let (walker, view, rules) =
            (state.actor(world)?, &state.display.view, world.resource::<Rules>());
        walker.check_local().ok().filter(|()| !view.is_timed)?;
        let position = walker.position();
        let ground = Ground {
            grid: view.grid,
            tiles: &view.tiles,
            rules,
            is_flying: position.elevation > Feet(0),
        };
        let own_side = view.token(walker.id)?.1.disposition;
        let tries_left = std::cell::Cell::new(most_tries);
        let is_taken = |hex| {
            tries_left.replace(tries_left.get().saturating_sub(1)) == 0
                || view.tokens_at(hex).any(|token| {
                    token.identity.as_ref().is_none_or(|it| {
                        it.disposition != own_side
                            && it.elevation == position.elevation
                            && !it.is_down
                    })
                })
        };
        let opens_door = rules.terrain_after(view.tiles.get(goal), &"open".into()).is_some();
        let ends = if opens_door { goal.all_neighbors().to_vec() } else { vec![goal] };
        let known_ends =
            ends.into_iter().filter(|end| !opens_door || view.tiles.get(*end).is_known());
        let path = known_ends
            .filter_map(|end| ground.path(position.hex, end, is_taken))
            .min_by_key(|path| path.cost);
        Some(Self { walker: walker.id, goal, path, opens_door, is_sure: tries_left.get() > 0 })
    }

    pub(crate) fn issue(&self, world: &World, state: &mut WindowState) {
        let (Some(walker), grid) = (TokenRef::of(world, self.walker), state.grid()) else {
            return;
        };
        let Some(path) = &self.path else {
            return state.warn(format!("{} knows no way to {}", walker.name, grid.cell(self.goal)));
        };
        if !path.steps.is_empty() {
            state.issue(
                Command::new("move")
                    .with(walker.name)
                    .with_all(path.steps.iter().map(|hex| grid.cell(*hex))),
            );
        }
        let stand = path.steps.last().copied().unwrap_or(walker.position().hex);
        let open = Command::new("open").with(walker.name).with(grid.cell(self.goal));
        state.playback.after_walk =
            self.opens_door.then_some(AfterWalk { walker: self.walker, stand, command: open });
    }
}
