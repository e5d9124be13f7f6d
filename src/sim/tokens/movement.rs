//! Placing a token, and walking it hex by hex. Neither takes time on the clock.

use bevy::prelude::*;

use super::{TokenHandle, TokenRef};
use crate::{
    rules::{
        creature::{Mind, Order},
        hex::{Cell, Chunks, Feet, Hex},
        map::{Tile, walking::Ground},
        token::{Position, SightSwitches},
    },
    sim::{
        activity::{lifecycle, questions::Question},
        clock::settle,
        command::{Access, Args, Planned, Refusal, Reply, Verb, change},
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "place TOKEN [on MAP] COL,ROW",
        summary: "Puts the token there, whatever is in the way.",
        access: Access::Gm,
        plan: place,
    },
    Verb {
        usage: "move TOKEN COL,ROW [COL,ROW…]",
        summary: "Sets any work aside, and walks the cheapest way through each position in turn.",
        access: Access::Owner,
        plan: walk,
    },
];

fn place(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let (id, map) = args.on_map_or(world, token.position().map)?;
    let position = Position { map: id, hex: args.hex(map.grid)?, ..token.position() };
    let (changes_map, token) = (id != token.position().map, token.handle());
    change(move |world| {
        *token.edit(world) = position;
        // Its order, its post and its patrol were hexes of the last map.
        if changes_map {
            world.entity_mut(token.entity).remove::<Order>();
            if let Some(mut mind) = world.get_mut::<Mind>(token.entity) {
                mind.settle_at(position.hex);
            }
        }
    })
}

impl<'w> TokenRef<'w> {
    /// Its map as `tiles` has it, to walk or to fly over.
    pub(crate) fn ground(self, tiles: &'w Chunks<Tile>) -> Ground<'w> {
        let is_flying = self.position().elevation > Feet(0);
        Ground { grid: self.map().grid, tiles, rules: self.rules(), is_flying }
    }

    /// Whether others must go round it.
    pub(crate) fn takes_up_room(self) -> bool {
        !self.is_down() && !self.get::<SightSwitches>().gm_hidden
    }
}

fn walk(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    token.check_standing()?;
    token.check_local()?;
    if token.map().is_timed && !args.issuer.is_gm() {
        return Err(Refusal::Forbidden("walking takes time here: give the order go".into()));
    }
    lifecycle::check_free(token, None)?;
    let (ground, mut steps, mut here) =
        (token.ground(&token.map().tiles), Vec::new(), token.position().hex);
    loop {
        let goal = args.hex(ground.grid)?;
        // A later single step is found to be blocked by walking into it. Refusing it now would
        // tell a player what lies in the fog.
        if !steps.is_empty() && here.distance_to(goal) == 1 {
            steps.push(goal);
        } else {
            let no_way = || {
                Refusal::NotNow(format!("{} has no way to {}", token.name, ground.grid.cell(goal)))
            };
            steps.extend(ground.path(here, goal, |_| false).ok_or_else(no_way)?.steps);
        }
        here = goal;
        if args.is_empty() {
            break;
        }
    }
    let token = token.handle();
    change(move |world| {
        if !steps.is_empty() {
            lifecycle::set_aside(world, token);
            world.entity_mut(token.entity).remove::<Order>();
        }
        follow(world, token, &steps)
    })
}

fn follow(world: &mut World, token: TokenHandle, steps: &[Hex]) -> Reply {
    let (map, grid) = (token.read(world).position().map, token.read(world).map().grid);
    let (mut walked, mut cost) = (Vec::<Cell>::new(), 0_u32);
    let mut obstacle = None;
    let asked = Question::all(world).len();
    for &hex in steps {
        let walker = token.read(world);
        let Some(step_cost) = walker
            .ground(&walker.map().tiles)
            .step_cost(hex)
            .filter(|_| !is_held_by_foe(walker, hex))
        else {
            obstacle = Some(grid.cell(hex));
            break;
        };
        token.edit::<Position>(world).hex = hex;
        walked.push(grid.cell(hex));
        cost = cost.saturating_add(step_cost);
        settle(world);
        if Question::all(world).len() > asked || token.read(world).position().map != map {
            break;
        }
    }
    let feet = grid.scale.length(cost);
    if let Some(end) = walked.last() {
        token.log(world, format_args!("moves {feet} to {end}"));
    }
    if let Some(cell) = obstacle {
        token.log(world, format_args!("is stopped by something at {cell}"));
    }
    Reply::default()
        .with("arrived", walked.len() == steps.len())
        .with("path", walked)
        .with("feet", feet)
}

fn is_held_by_foe(walker: TokenRef, hex: Hex) -> bool {
    let place = Position { hex, ..walker.position() };
    TokenRef::whose(walker.world, |it: &Position| *it == place)
        .into_iter()
        .any(|other| other.takes_up_room() && other.is_foe_of(walker))
}
