//! Walking up to a hex, and then doing something to it.

use bevy::prelude::{Mut, World};

use super::WalkPlan;
use crate::{
    gui::WindowState,
    rules::{activity::Activity, hex::Hex, token::TokenId},
    sim::{command::Command, tokens::TokenRef},
};

/// Walks the selected token to a neighbour of a hex, and gives a command once it is there.
pub(crate) fn go_and_do(world: &World, state: &mut WindowState, hex: Hex, command: Command) {
    if state.display.view.is_timed {
        return order_and_do(world, state, hex, command);
    }
    let known = hex
        .all_neighbors()
        .into_iter()
        .filter(|side| state.display.view.tiles.get(*side).is_known());
    let plans =
        known.filter_map(|side| WalkPlan::new(world, state, side).filter(|it| !it.opens_door));
    let costed = plans.filter_map(|plan| Some((plan.path.as_ref()?.cost, plan)));
    match costed.min_by_key(|(cost, _)| *cost) {
        Some((_, plan)) => {
            plan.issue(world, state);
            state.playback.after_walk =
                Some(AfterWalk { walker: plan.walker, stand: plan.goal, command });
        }
        None => state.warn(format!("There is no known way to {}", state.grid().cell(hex))),
    }
}

/// The same where walking takes time. Companions who stand in the way step back first.
fn order_and_do(world: &World, state: &mut WindowState, hex: Hex, command: Command) {
    let Some(walker) = state.actor(world) else { return };
    let go =
        |token: TokenRef, to| Command::new("go").with(token.name).with(token.map().grid.cell(to));
    let is_in_the_way =
        |it: &TokenRef| it.id != walker.id && it.position().hex.distance_to(hex) == 1;
    let blocker =
        walker.companions().filter(|it| it.try_get::<Activity>().is_none()).find(is_in_the_way);
    let stand = match blocker {
        Some(blocker) => {
            let stand = blocker.position().hex;
            state.give_order(go(blocker, walker.position().hex));
            state.give_order(Command::new("hold").with(walker.name));
            state.give_order(Command::new("tick").with(1));
            stand
        }
        None => walker.way_to(hex).last().copied().unwrap_or(walker.position().hex),
    };
    state.give_order(go(*walker, stand));
    state.playback.after_walk = Some(AfterWalk { walker: walker.id, stand, command });
}

/// What a token is to do at the end of its walk.
pub(crate) struct AfterWalk {
    pub(super) walker: TokenId,
    /// Where it must have got to.
    pub(super) stand: Hex,
    pub(super) command: Command,
}

/// Issues the command once the walk has been shown, unless something stopped the walker short.
pub(crate) fn issue_when_due(world: &mut World) {
    world.resource_scope(|world, mut state: Mut<WindowState>| {
        let walker =
            state.playback.after_walk.as_ref().and_then(|it| state.display.view.token(it.walker));
        let is_under_orders = walker.is_some_and(|(_, it)| it.order.is_some());
        let has_stopped = state.display.walk.is_none() && state.queued() == 0 && !is_under_orders;
        if let Some(AfterWalk { walker, stand, command }) =
            state.playback.after_walk.take_if(|_| has_stopped)
            && TokenRef::of(world, walker).is_some_and(|walker| walker.position().hex == stand)
        {
            state.issue(command);
        }
    });
}
