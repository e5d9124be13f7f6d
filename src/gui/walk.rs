//! The walk that a click would start, and the animation of one that has happened.

use bevy::prelude::{Mut, World};
use bevy_egui::egui::Vec2;

use super::{Table, lens::Lens};
use crate::{
    rules::{
        activity::Activity,
        hex::{Cell, Feet, Hex},
        map::walking::{Ground, Path},
        token::TokenId,
    },
    sim::{
        command::{Command, Reply},
        ruleset::Rules,
        tokens::TokenRef,
    },
};

/// The way to a hex over the ground as the view knows it, so it gives nothing away.
pub(super) struct WalkPlan {
    pub(super) walker: TokenId,
    pub(super) goal: Hex,
    /// None if the view knows no way.
    pub(super) path: Option<Path>,
    /// The goal is a door: the path ends beside it, and then it is opened.
    pub(super) opens_door: bool,
    /// False if the search was given up, so that there may be a way after all.
    pub(super) is_sure: bool,
}

/// The most hexes that are tried for the path under the pointer, which must be found within a frame.
const MOST_GLANCED: u32 = 12_000;

impl WalkPlan {
    pub(super) fn new(world: &World, table: &Table, goal: Hex) -> Option<Self> {
        Self::within(u32::MAX, world, table, goal)
    }

    pub(super) fn glance(world: &World, table: &Table, goal: Hex) -> Option<Self> {
        Self::within(MOST_GLANCED, world, table, goal)
    }

    fn within(most_tries: u32, world: &World, table: &Table, goal: Hex) -> Option<Self> {
        let (walker, view, rules) = (table.actor(world)?, &table.view, world.resource::<Rules>());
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

    pub(super) fn issue(&self, world: &World, table: &mut Table) {
        let (Some(walker), grid) = (TokenRef::of(world, self.walker), table.view.grid) else {
            return;
        };
        let Some(path) = &self.path else {
            return table.tell(format!("{} knows no way to {}", walker.name, grid.cell(self.goal)));
        };
        if !path.steps.is_empty() {
            table.issue(
                Command::new("move")
                    .with(walker.name)
                    .with_all(path.steps.iter().map(|hex| grid.cell(*hex))),
            );
        }
        let stand = path.steps.last().copied().unwrap_or(walker.position().hex);
        let open = Command::new("open").with(walker.name).with(grid.cell(self.goal));
        table.purpose =
            self.opens_door.then_some(Purpose { walker: self.walker, stand, command: open });
    }
}

/// Walks the selected token to a neighbour of a hex, and gives a command once it is there.
pub(super) fn go_and_do(world: &World, table: &mut Table, hex: Hex, command: Command) {
    if table.view.is_timed {
        return order_and_do(world, table, hex, command);
    }
    let known =
        hex.all_neighbors().into_iter().filter(|side| table.view.tiles.get(*side).is_known());
    let plans =
        known.filter_map(|side| WalkPlan::new(world, table, side).filter(|it| !it.opens_door));
    let costed = plans.filter_map(|plan| Some((plan.path.as_ref()?.cost, plan)));
    match costed.min_by_key(|(cost, _)| *cost) {
        Some((_, plan)) => {
            plan.issue(world, table);
            table.purpose = Some(Purpose { walker: plan.walker, stand: plan.goal, command });
        }
        None => table.tell(format!("There is no known way to {}", table.view.grid.cell(hex))),
    }
}

/// The same where walking takes time. Companions who stand in the way step back first.
fn order_and_do(world: &World, table: &mut Table, hex: Hex, command: Command) {
    let Some(walker) = table.actor(world) else { return };
    let go =
        |token: TokenRef, to| Command::new("go").with(token.name).with(token.map().grid.cell(to));
    let is_in_the_way =
        |it: &TokenRef| it.id != walker.id && it.position().hex.distance_to(hex) == 1;
    let blocker =
        walker.companions().filter(|it| it.try_get::<Activity>().is_none()).find(is_in_the_way);
    let stand = match blocker {
        Some(blocker) => {
            let stand = blocker.position().hex;
            table.give_order(go(blocker, walker.position().hex));
            table.give_order(Command::new("hold").with(walker.name));
            table.give_order(Command::new("tick").with(1));
            stand
        }
        None => walker.way_to(hex).last().copied().unwrap_or(walker.position().hex),
    };
    table.give_order(go(*walker, stand));
    table.purpose = Some(Purpose { walker: walker.id, stand, command });
}

/// What a token is to do at the end of its walk.
pub(super) struct Purpose {
    walker: TokenId,
    stand: Hex,
    command: Command,
}

/// Issues the command once the walk has been shown, unless something stopped the walker short.
pub(super) fn fulfil_purpose(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let walker = table.purpose.as_ref().and_then(|purpose| table.view.token(purpose.walker));
        let is_under_orders = walker.is_some_and(|(_, it)| it.order.is_some());
        let has_stopped = table.stroll.is_none() && table.queued() == 0 && !is_under_orders;
        if let Some(Purpose { walker, stand, command }) = table.purpose.take_if(|_| has_stopped)
            && TokenRef::of(world, walker).is_some_and(|walker| walker.position().hex == stand)
        {
            table.issue(command);
        }
    });
}

/// A token sliding along the hexes that it has just walked.
#[derive(Clone)]
pub(super) struct Stroll {
    pub(super) walker: TokenId,
    hexes: Vec<Hex>,
    /// From 0 to 1.
    done: f32,
}

impl Stroll {
    /// The stroll that a command's reply tells of, if it moved this token.
    pub(super) fn after(world: &World, walker: TokenId, from: Hex, reply: &Reply) -> Option<Self> {
        let token = TokenRef::of(world, walker).filter(|token| token.position().hex != from)?;
        let cells: Vec<Cell> = serde_json::from_value(reply.get("path")?.clone()).ok()?;
        let steps = cells.into_iter().filter_map(|cell| token.map().grid.hex(cell));
        Some(Self { walker, hexes: [from].into_iter().chain(steps).collect(), done: 0.0 })
    }

    pub(super) fn advanced(mut self, seconds: f32) -> Option<Self> {
        self.done += seconds / (self.hexes.len() as f32 * 0.07).min(0.8);
        (self.done < 1.0).then_some(self)
    }

    /// Where the token is drawn now, in map units.
    pub(super) fn place(&self, lens: &Lens) -> Vec2 {
        let last = self.hexes.len() - 1;
        let along = self.done * last as f32;
        let [from, to] = [along as usize, along as usize + 1]
            .map(|step| lens.layout.centre(self.hexes[step.min(last)]));
        from + (to - from) * along.fract()
    }
}
