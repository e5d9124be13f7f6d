//! Walking a token hex by hex, and opening doors. On a local map neither takes time on the clock.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::Serialize;

use super::activity::lifecycle;
use super::activity::questions::Question;
use super::clock::{ensure_running, settle};
use super::maps::edit_map;
use super::prelude::*;
use super::travel::{key, march};
use crate::rules::map::search::{Ground, SearchBudget};

pub(super) fn plugin(app: &mut App) {
    Verbs::add(app, VERBS);
}

commands! {
    /// Sets any work aside, and walks the cheapest way through each position in turn.
    Move: Owner(token), "move TOKEN COL,ROW [COL,ROW…]" => walk {
        token: Ident = token(),
        through: Vec<Cell> = cells(),
    }
    /// Opens a door beside the token.
    OpenDoor: Owner(token), "open TOKEN COL,ROW" => open { token: Ident = token(), at: Cell = cell() }
    /// Closes a door beside the token.
    CloseDoor: Owner(token), "close TOKEN COL,ROW" => close { token: Ident = token(), at: Cell = cell() }
}

#[derive(Serialize)]
pub(crate) struct Walked {
    arrived: bool,
    pub(crate) path: Vec<Cell>,
    feet: Feet,
}

fn walk(Move { token, through }: Move, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    token.check_standing()?;
    token.check_local()?;
    if token.map().is_timed && !issuer.is_gm() {
        return forbidden("walking takes time here: give the order go");
    }
    lifecycle::check_free(token, None)?;
    let takes_time =
        token.map().is_overland() && token.is_owned() && world.contains_resource::<Parties>();
    if takes_time {
        ensure_running(world, issuer)?;
    }
    let goals = token.map().grid.locate_all(&through)?;
    Limit::WALK.check(goals.len())?;
    let (budget, steps) = default();
    let mut walk =
        Walk { token: token.handle(), issuer: issuer.clone(), budget, takes_time, steps };
    let (tiles, mut here) = (issuer.tiles(world, token.map_id()), token.hex());
    for goal in goals {
        // A later single step is found to be blocked by walking into it, so the ones before it are made.
        let way = if !walk.steps.is_empty() && here.distance_to(goal) == 1 {
            vec![goal]
        } else {
            walk.way(token.ground(&tiles), here, goal)
                .map_err(|why| Refusal::NotNow(format!("{} {why}", token.name)))?
        };
        walk.steps.extend(way.into_iter().map(|hex| WalkStep { hex, goal }));
        Limit::WALK.check(walk.steps.len())?;
        here = goal;
    }
    change(move |world| {
        if !walk.steps.is_empty() {
            lifecycle::set_aside(world, walk.token);
            walk.token.drop_order(world);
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
    steps: VecDeque<WalkStep>,
}

#[derive(Clone, Copy)]
struct WalkStep {
    hex: Hex,
    /// The position that it leads to.
    goal: Hex,
}

/// How often one walk goes round what it comes upon. Each time, the known map is gathered afresh.
const MAX_DETOURS: usize = 50;

impl Walk {
    fn way(&self, ground: Ground, from: Hex, to: Hex) -> Result<Vec<Hex>, String> {
        let (path, cell) = (ground.path(from, to, |_| !self.budget.spend()), ground.grid.cell(to));
        if self.budget.is_spent() {
            return Err(format!("finds no way to {cell} near by: give nearer positions"));
        }
        path.map(|path| path.steps).ok_or_else(|| format!("has no way to {cell}"))
    }

    /// Finds another way to a step's goal, if the walker sees why that step cannot be taken.
    fn go_round(&mut self, walker: TokenRef, WalkStep { hex, goal }: WalkStep) -> bool {
        let position = walker.position();
        if walker.get::<Fog>().state(position.map, hex) != FogState::InView {
            return false;
        }
        let tiles = self.issuer.tiles(walker.world, position.map);
        let way = self.way(walker.ground(&tiles), position.hex, goal);
        let Some(way) = way.ok().filter(|way| !way.contains(&hex)) else { return false };
        while self.steps.pop_front().is_some_and(|step| step.hex != goal) {}
        way.into_iter().rev().for_each(|hex| self.steps.push_front(WalkStep { hex, goal }));
        true
    }

    fn follow(mut self, world: &mut World) -> Walked {
        let token = self.token;
        let (map, grid) = (token.read(world).map_id(), token.read(world).map().grid);
        let (mut walked, mut cost, mut detours) = (Vec::<Cell>::new(), 0_u32, 0..MAX_DETOURS);
        let mut obstacle = None;
        let asked = Question::open_for(world, &self.issuer).len();
        while let Some(&step @ WalkStep { hex, .. }) =
            self.steps.front().filter(|_| walked.len() < Limit::WALK.max)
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
            if self.takes_time && !march::spend_the_way(world, token, hex) {
                break;
            }
            token.edit::<Position>(world).hex = hex;
            self.steps.pop_front();
            walked.push(grid.cell(hex));
            cost = cost.saturating_add(step_cost);
            settle(world);
            if key::look_alone(world, token)
                || Question::open_for(world, &self.issuer).len() > asked
                || token.read(world).map_id() != map
            {
                break;
            }
        }
        let feet = grid.scale.length(cost);
        // A host's handler may have despawned it while the clock ran.
        if TokenRef::of(world, token.id).is_some() {
            let numbers = world.resource::<Maps>().get(map).numbers();
            if let Some(end) = walked.last().map(|cell| numbers.name(*cell)) {
                token.log(world, format_args!("moves {feet} to {end}"));
            }
            if let Some(cell) = obstacle.map(|cell| numbers.name(cell)) {
                token.log(world, format_args!("is stopped by something at {cell}"));
            }
        }
        Walked { arrived: self.steps.is_empty(), path: walked, feet }
    }
}

fn is_held_by_foe(walker: TokenRef, hex: Hex) -> bool {
    let Position { map, elevation, .. } = walker.position();
    let there = TokenRef::whose(walker.world, |it: &Position| (it.map, it.hex) == (map, hex));
    there.iter().any(|it| it.takes_up_room() && it.is_foe_of(walker) && it.is_level_with(elevation))
}

fn open(OpenDoor { token, at }: OpenDoor, world: &World, issuer: &Viewer) -> Planned {
    door(TokenRef::named(world, token)?, at, "open", issuer)
}

fn close(CloseDoor { token, at }: CloseDoor, world: &World, issuer: &Viewer) -> Planned {
    door(TokenRef::named(world, token)?, at, "close", issuer)
}

/// The reply to a try at a door that was not as the issuer thought.
#[derive(Serialize)]
struct NotDone {
    done: bool,
}

fn door(token: TokenRef, cell: Cell, deed: &'static str, issuer: &Viewer) -> Planned {
    let (world, rules) = (token.world, token.rules());
    token.check_local()?;
    let (position, map) = (token.position(), token.map());
    let hex = map.grid.locate(cell)?;
    let (tile, cell) = (map.tiles.get(hex), map.hex_name(hex));
    let known = issuer.tiles(world, position.map).get(hex);

    token.check_standing()?;
    if position.hex.distance_to(hex) != 1 {
        return not_now(format!("{} is not beside {cell}", token.name));
    }
    if !token.is_within_touch(Feet(0)) {
        return not_now(format!("{} is too far above the ground", token.name));
    }
    if rules.terrain_after(known, &deed.into()).is_none() {
        return not_now(match rules.terrain_of(rules.disguised(known)) {
            Some(terrain) => format!("the {} at {cell} does not {deed}", terrain.id),
            None => format!("{} knows of no door at {cell}", token.name),
        });
    }
    lifecycle::check_free(token, None)?;
    let is_there = |it: &Position| deed == "close" && (it.map, it.hex) == (position.map, hex);
    let mut in_the_way = TokenRef::whose(world, is_there);
    in_the_way.retain(|other| !other.is_gm_hidden() && other.is_level_with(Feet(0)));
    if in_the_way.iter().any(|other| issuer.perceives(*other)) {
        return not_now(format!("something is in the way of the door at {cell}"));
    }
    // The rest is found only by trying: a refusal would tell what the issuer has not perceived.
    let outcome = match rules.terrain_after(tile, &deed.into()) {
        Some(terrain) if in_the_way.is_empty() => Ok(terrain),
        Some(_) => Err("something is in the way"),
        None => Err("it is not as it was"),
    };
    let token = token.handle();
    change(move |world| {
        lifecycle::set_aside(world, token);
        match outcome {
            Ok(terrain) => {
                edit_map(world, position.map, |map| map.edit(hex, |tile| tile.terrain = terrain));
                token.log(world, format_args!("{deed}s the door at {cell}"));
            }
            Err(why) => token.log(world, format_args!("cannot {deed} the door at {cell}: {why}")),
        }
        // Even in the dark, it has felt how the door now is.
        let felt = token.read(world).map().tiles.get(hex);
        token.remember(world, position.map, hex, felt);
        outcome.is_err().then_some(NotDone { done: false })
    })
}
