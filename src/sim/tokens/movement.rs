//! Placing a token, and walking it hex by hex. On a local map neither takes time on the clock.

use bevy::prelude::*;
use std::collections::VecDeque;

use super::{TokenHandle, TokenRef};
use crate::{
    rules::{
        creature::{Mind, Order},
        hex::{Cell, Chunks, Feet, Hex},
        journey::Party,
        limits::Limit,
        map::{Tile, search::SearchBudget, walking::Ground},
        token::Position,
    },
    sim::{
        activity::{lifecycle, questions::Question},
        clock::{ensure_running, settle},
        command::{Access, Args, Planned, Refusal, Reply, Verb, change},
        sight::{Fog, FogState},
        travel::alone,
        viewer::Viewer,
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
        !self.is_down() && !self.is_gm_hidden()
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
    let takes_time =
        token.map().is_overland() && token.is_owned() && world.contains_resource::<Party>();
    if takes_time {
        ensure_running(world, args.issuer)?;
    }
    let goals = args.hexes(token.map().grid)?;
    Limit::WALK.check(goals.len())?;
    let mut walk = Walk {
        token: token.handle(),
        issuer: args.issuer.clone(),
        budget: default(),
        takes_time,
        steps: default(),
    };
    let (tiles, mut here) = (args.issuer.tiles(world, token.position().map), token.position().hex);
    for goal in goals {
        // A later single step is found to be blocked by walking into it, so the ones before it are made.
        let way = if !walk.steps.is_empty() && here.distance_to(goal) == 1 {
            vec![goal]
        } else {
            walk.way(token.ground(&tiles), here, goal)
                .map_err(|why| Refusal::NotNow(format!("{} {why}", token.name)))?
        };
        walk.steps.extend(way.into_iter().map(|hex| Step { hex, goal }));
        Limit::WALK.check(walk.steps.len())?;
        here = goal;
    }
    change(move |world| {
        if !walk.steps.is_empty() {
            lifecycle::set_aside(world, walk.token);
            world.entity_mut(walk.token.entity).remove::<Order>();
        }
        walk.follow(world)
    })
}

/// A walk, planned on the map as its issuer knows it.
struct Walk {
    token: TokenHandle,
    issuer: Viewer,
    budget: SearchBudget,
    /// The hexes are miles across.
    takes_time: bool,
    steps: VecDeque<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    hex: Hex,
    /// The position that it leads to.
    goal: Hex,
}

/// How often one walk goes round what it comes upon. Each time, the known map is gathered afresh.
const MOST_DETOURS: usize = 50;

impl Walk {
    fn way(&self, ground: Ground, from: Hex, to: Hex) -> Result<Vec<Hex>, String> {
        let (path, cell) = (ground.path(from, to, |_| !self.budget.spend()), ground.grid.cell(to));
        match path {
            _ if self.budget.is_spent() => {
                Err(format!("finds no way to {cell} near by: give nearer positions"))
            }
            Some(path) => Ok(path.steps),
            None => Err(format!("has no way to {cell}")),
        }
    }

    /// Finds another way to a step's goal, if the walker sees why that step cannot be taken.
    fn go_round(&mut self, walker: TokenRef, Step { hex, goal }: Step) -> bool {
        let position = walker.position();
        if walker.get::<Fog>().state(position.map, hex) != FogState::InView {
            return false;
        }
        let tiles = self.issuer.tiles(walker.world, position.map);
        let way = self.way(walker.ground(&tiles), position.hex, goal);
        let Some(way) = way.ok().filter(|way| !way.contains(&hex)) else { return false };
        while self.steps.pop_front().is_some_and(|step| step.hex != goal) {}
        way.into_iter().rev().for_each(|hex| self.steps.push_front(Step { hex, goal }));
        true
    }

    fn follow(mut self, world: &mut World) -> Reply {
        let token = self.token;
        let (map, grid) = (token.read(world).position().map, token.read(world).map().grid);
        let (mut walked, mut cost, mut detours) = (Vec::<Cell>::new(), 0_u32, 0..MOST_DETOURS);
        let mut obstacle = None;
        let asked = Question::open_for(world, &self.issuer).len();
        while let Some(&step @ Step { hex, .. }) =
            self.steps.front().filter(|_| walked.len() < Limit::WALK.most)
        {
            let walker = token.read(world);
            let step_cost = walker.ground(&walker.map().tiles).step_cost(hex);
            if step_cost.is_none() && detours.next().is_some() && self.go_round(walker, step) {
                continue;
            }
            let Some(step_cost) = step_cost.filter(|_| !is_held_by_foe(walker, hex)) else {
                obstacle = Some(grid.cell(hex));
                // A wall that it walks into goes on its map. An unseen foe does not.
                let wall = step_cost.is_none().then(|| walker.map().tiles.get(hex));
                wall.into_iter().for_each(|tile| token.remember(world, map, hex, tile));
                break;
            };
            if self.takes_time && !alone::spend_the_way(world, token, hex) {
                break;
            }
            token.edit::<Position>(world).hex = hex;
            self.steps.pop_front();
            walked.push(grid.cell(hex));
            cost = cost.saturating_add(step_cost);
            settle(world);
            if Question::open_for(world, &self.issuer).len() > asked
                || token.read(world).position().map != map
            {
                break;
            }
        }
        let feet = grid.scale.length(cost);
        // A host's handler may have despawned it while the clock ran.
        if TokenRef::of(world, token.id).is_some() {
            walked
                .last()
                .into_iter()
                .for_each(|end| token.log(world, format_args!("moves {feet} to {end}")));
            obstacle.into_iter().for_each(|cell| {
                token.log(world, format_args!("is stopped by something at {cell}"))
            });
        }
        Reply::default()
            .with("arrived", self.steps.is_empty())
            .with("path", walked)
            .with("feet", feet)
    }
}

fn is_held_by_foe(walker: TokenRef, hex: Hex) -> bool {
    let Position { map, elevation, .. } = walker.position();
    let mut there =
        TokenRef::whose(walker.world, |it: &Position| (it.map, it.hex) == (map, hex)).into_iter();
    there.any(|other| {
        other.takes_up_room() && other.is_foe_of(walker) && other.is_level_with(elevation)
    })
}
