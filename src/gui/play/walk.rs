//! The walk that a click would start.

use bevy::prelude::Resource;

use crate::gui::context::UiContext;
use crate::rules::activity::Activity;
use crate::rules::map::search::Path;
use crate::sim::clock::PassTime;
use crate::sim::conflict::commands::{Go, Hold};
use crate::sim::movement::{Move, OpenDoor};
use crate::sim::prelude::*;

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
    view_count: u64,
}

/// The most hexes that are tried for the path under the pointer, which must be found within a
/// frame.
const MAX_QUICK_TRIES: u32 = 12_000;

impl WalkPlan {
    pub(crate) fn new(cx: &UiContext, goal: Hex) -> Option<Self> {
        Self::within(u32::MAX, cx, goal)
    }

    /// Gives up on a long way, so as to be done within a frame.
    pub(crate) fn quick(cx: &UiContext, goal: Hex) -> Option<Self> {
        Self::within(MAX_QUICK_TRIES, cx, goal)
    }

    fn within(max_tries: u32, cx: &UiContext, goal: Hex) -> Option<Self> {
        let (walker, view, rules) = (cx.actor()?, &cx.display.view, cx.rules());
        walker.check_local().ok().filter(|()| !view.is_timed)?;
        let tries_left = std::cell::Cell::new(max_tries);
        let is_spent = || tries_left.replace(tries_left.get().saturating_sub(1)) == 0;
        let opens_door = rules.terrain_after(view.tiles.get(goal), &"open".into()).is_some();
        let ends = if opens_door { view.known_beside(goal).collect() } else { vec![goal] };
        let path = view.way(*walker, ends, is_spent);
        let (is_sure, view_count) = (tries_left.get() > 0, cx.display.view_count);
        Some(Self { walker: walker.id, goal, path, opens_door, is_sure, view_count })
    }

    /// Whether it is still that of the selected token, in the view that is on screen.
    pub(crate) fn is_current(&self, cx: &UiContext) -> bool {
        Some(self.walker) == cx.selection.token && self.view_count == cx.display.view_count
    }

    pub(crate) fn issue(&self, cx: &mut UiContext) {
        let (Some(walker), grid) = (TokenRef::of(cx.world, self.walker), cx.grid()) else { return };
        let (token, at) = (walker.name.clone(), grid.cell(self.goal));
        let Some(path) = &self.path else {
            let goal = cx.display.view.hex_name(self.goal);
            return cx.warn(format!("{token} knows no way to {goal}"));
        };
        if !path.steps.is_empty() {
            cx.issue(Move { token: token.clone(), through: grid.cells(&path.steps) });
        }
        let stand = path.steps.last().copied().unwrap_or(walker.position().hex);
        let command = OpenDoor { token, at }.into();
        after_walk(cx, self.opens_door.then_some(AfterWalk { walker: walker.id, stand, command }));
    }
}

#[derive(Resource, Default)]
pub(crate) struct Walking {
    /// The walk that a click would start.
    pub(crate) plan: Option<WalkPlan>,
    after: Option<AfterWalk>,
}

/// What a token is to do at the end of its walk.
struct AfterWalk {
    walker: TokenId,
    /// Where it must have got to.
    stand: Hex,
    command: AnyCommand,
}

fn after_walk(cx: &mut UiContext, after: Option<AfterWalk>) {
    cx.edit(|walking: &mut Walking| walking.after = after);
}

/// Walks the selected token to a neighbour of a hex, and gives a command once it is there.
pub(crate) fn go_and_do(cx: &mut UiContext, hex: Hex, command: AnyCommand) {
    if cx.display.view.is_timed {
        return order_and_do(cx, hex, command);
    }
    let known = cx.display.view.known_beside(hex);
    let plans = known.filter_map(|side| WalkPlan::new(cx, side).filter(|it| !it.opens_door));
    let costed = plans.filter_map(|plan| Some((plan.path.as_ref()?.cost, plan)));
    match costed.min_by_key(|(cost, _)| *cost) {
        Some((_, plan)) => {
            plan.issue(cx);
            after_walk(cx, Some(AfterWalk { walker: plan.walker, stand: plan.goal, command }));
        }
        None => cx.warn(format!("There is no known way to {}", cx.display.view.hex_name(hex))),
    }
}

/// The same where walking takes time. Companions who stand in the way step back first.
fn order_and_do(cx: &mut UiContext, hex: Hex, command: AnyCommand) {
    let Some(walker) = cx.actor() else { return };
    let go = |token: TokenRef, to| Go { who: token.name.clone(), to: token.map().grid.cell(to) };
    let is_in_the_way =
        |it: &TokenRef| it.id != walker.id && it.position().hex.distance_to(hex) == 1;
    let mut idle = walker.companions().filter(|it| it.try_get::<Activity>().is_none());
    let stand = match idle.find(is_in_the_way) {
        Some(blocker) => {
            cx.session.give_order(go(blocker, walker.position().hex));
            cx.session.give_order(Hold { who: walker.name.clone() });
            cx.session.give_order(PassTime { turns: Turns::ONE });
            blocker.position().hex
        }
        None => walker.way_to(hex).last().copied().unwrap_or(walker.position().hex),
    };
    cx.session.give_order(go(*walker, stand));
    after_walk(cx, Some(AfterWalk { walker: walker.id, stand, command }));
}

/// Issues the command once the walk has been shown, unless something stopped the walker short.
pub(crate) fn issue_when_due(cx: &mut UiContext, walking: &mut Walking) {
    let walker = walking.after.as_ref().and_then(|it| cx.display.view.token(it.walker));
    let is_under_orders = walker.is_some_and(|(_, it)| it.order.is_some());
    let has_stopped = cx.display.walk.is_none() && cx.session.queued() == 0 && !is_under_orders;
    if let Some(AfterWalk { walker, stand, command }) = walking.after.take_if(|_| has_stopped)
        && TokenRef::of(cx.world, walker).is_some_and(|walker| walker.position().hex == stand)
    {
        cx.issue(command);
    }
}
