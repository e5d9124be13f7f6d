//! One turn of movement towards an aim. A player's token goes by what its side has seen.

use std::cell::Cell;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::rules::creature::Aim;
use crate::rules::hex::Chunks;
use crate::rules::map::search::way_to_best;
use crate::sim::clock::{Effort, Perceive};
use crate::sim::maps::edit_map;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::sight::SightFlags;
use crate::sim::tokens::viewer::pool_memory;

/// A token on the move, and what it knows of its surroundings.
struct Walker<'w> {
    token: TokenRef<'w>,
    tiles: Chunks<Tile>,
    opens_doors: bool,
    others: Occupants,
    /// How many steps it has tried in looking for a way.
    tried: Cell<u64>,
}

/// Who stands in a hex. One may pass through a friend's, but stop in nobody's.
#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Friend,
    Foe,
}

type Occupants = HashMap<Hex, Occupant>;

/// How far one turn takes a walker along a way.
#[derive(Default)]
struct TurnWalk {
    /// How many of the way's steps it takes.
    steps: usize,
    /// It cannot move, or has met what going on will not get it past.
    is_blocked: bool,
    /// The wall that it walked into, and did not know of.
    wall: Option<Hex>,
}

impl<'w> Walker<'w> {
    fn new(token: TokenRef<'w>) -> Self {
        let companions: Vec<_> = token.companions().collect();
        let is_known = |other: &TokenRef| {
            companions.iter().any(|it| it.id == other.id || it.perceives(*other))
        };
        Self {
            token,
            tiles: if token.is_owned() {
                pool_memory(companions.iter().copied(), token.map_id())
            } else {
                token.map().tiles.clone()
            },
            opens_doors: token.behaviour().is_none_or(|behaviour| behaviour.opens_doors),
            others: occupants(token, is_known),
            tried: Cell::new(0),
        }
    }

    fn cost(&self, tiles: &Chunks<Tile>, hex: Hex) -> Option<u32> {
        let ground = self.token.ground(tiles);
        if self.opens_doors { ground.step_cost_through_doors(hex) } else { ground.step_cost(hex) }
    }

    /// The way to the free hex of the lowest score.
    fn way(&self, score: impl Fn(Hex) -> u32) -> Vec<Hex> {
        let is_passable = |hex| self.others.get(&hex) != Some(&Occupant::Foe);
        let cost = |hex| {
            self.tried.update(|tried| tried + 1);
            self.cost(&self.tiles, hex).filter(|_| is_passable(hex))
        };
        way_to_best(self.token.hex(), cost, |hex| !self.others.contains_key(&hex), score)
    }

    fn way_for(&self, aim: Aim) -> Vec<Hex> {
        let (token, here) = (self.token, self.token.hex());
        match aim {
            Aim::Stay => Vec::new(),
            Aim::Go(goal) => self.way(|hex| hex.unsigned_distance_to(goal)),
            Aim::Leave => {
                // Any edge of the open country will do, but most of a site's is wall.
                let is_open_country = PartyRef::all(token.world)
                    .any(|it| it.is_in_encounter() && it.is_on(token.map_id()));
                self.way(|hex| match token.map().is_edge(hex) {
                    true => u32::from(!is_open_country && !self.tiles.get(hex).is_known()),
                    false => 2,
                })
            }
            Aim::Avoid(threat) => {
                let safe = here.unsigned_distance_to(threat) + token.hexes_a_turn();
                self.way(|hex| safe.saturating_sub(hex.unsigned_distance_to(threat)))
            }
            Aim::Attack(foe, at) => {
                // A foe that only its companions perceive must be closed with.
                let is_perceived = token.get::<SightFlags>().sight(foe) != Sight::Unseen;
                let range = if is_perceived { token.range() } else { 1 };
                let is_in_range = |hex: Hex| {
                    hex.distance_to(at) <= 1
                        || hex.unsigned_distance_to(at) <= range && token.has_line(hex, at)
                };
                self.way(|hex| if is_in_range(hex) { 0 } else { hex.unsigned_distance_to(at) })
            }
        }
    }

    /// Tries a way on the true map, with everyone who is on it.
    fn try_way(&self, way: &[Hex]) -> TurnWalk {
        let (truth, allowance) = (&self.token.map().tiles, self.token.hexes_a_turn());
        let others = occupants(self.token, |_| true);
        let (mut progress, mut spent) = (TurnWalk { is_blocked: allowance == 0, ..default() }, 0);
        for (taken, &hex) in way.iter().enumerate() {
            let is_held = others.get(&hex) == Some(&Occupant::Foe);
            let Some(cost) = self.cost(truth, hex).filter(|_| !is_held && !progress.is_blocked)
            else {
                // A wall that it walks into goes on its map. An unseen foe does not.
                progress.is_blocked |= others.contains_key(&hex)
                    || self.tiles.get(hex) == self.token.rules().disguised(truth.get(hex));
                progress.wall = (!progress.is_blocked && spent < allowance).then_some(hex);
                break;
            };
            spent += cost;
            // However hard the ground or thick the crowd, a turn is worth one free hex.
            if spent > allowance && progress.steps > 0 {
                break;
            }
            if !others.contains_key(&hex) {
                progress.steps = taken + 1;
            }
        }
        progress
    }
}

/// Of the other tokens that take up room where this one walks, those that pass a test.
fn occupants(token: TokenRef, counts: impl Fn(&TokenRef) -> bool) -> Occupants {
    let elevation = token.position().elevation;
    let is_here = |other: &TokenRef| {
        other.id != token.id
            && other.map_id() == token.map_id()
            && other.takes_up_room()
            && other.is_within_touch(elevation)
    };
    let is_foe = |other: TokenRef| other.is_foe_of(token) && other.is_level_with(elevation);
    let kind = |other| if is_foe(other) { Occupant::Foe } else { Occupant::Friend };
    let here = TokenRef::all(token.world).filter(is_here).filter(counts);
    here.map(|other| (other.hex(), kind(other))).collect()
}

impl TokenRef<'_> {
    /// Whether it knows of nothing that would keep it from getting beside a hex.
    pub(crate) fn knows_way_to(self, goal: Hex) -> bool {
        let way = if self.hexes_a_turn() > 0 { self.way_to(goal) } else { Vec::new() };
        way.last().unwrap_or(&self.hex()).distance_to(goal) <= 1
    }
    /// The way that an order to go to a hex would start on.
    pub(crate) fn way_to(self, goal: Hex) -> Vec<Hex> {
        Walker::new(self).way_for(Aim::Go(goal))
    }
}

/// Moves a token for one turn, and says whether it is now as near to its aim as it can get.
pub(super) fn walk(world: &mut World, actor: TokenHandle, aim: Aim) -> bool {
    if aim == Aim::Stay {
        return true;
    }
    let token = actor.read(world);
    let walker = Walker::new(token);
    let way = walker.way_for(aim);
    let TurnWalk { steps, is_blocked, wall } = walker.try_way(&way);
    let (map, tiles, tried) = (token.map_id(), &token.map().tiles, walker.tried.get());
    let wall = wall.map(|hex| (hex, tiles.get(hex)));
    let opened = |hex: &Hex| Some((*hex, token.rules().opened(tiles.get(*hex))?));
    for (hex, terrain) in way[..steps].iter().filter_map(opened).collect::<Vec<_>>() {
        edit_map(world, map, |map| map.edit(hex, |tile| tile.terrain = terrain));
    }
    Effort::spend(world, tried / 2);
    if let Some((hex, tile)) = wall {
        actor.remember(world, map, hex, tile);
    }
    if let Some(hex) = way[..steps].last() {
        actor.edit::<Position>(world).hex = *hex;
        world.run_schedule(Perceive);
        Effort::spend(world, actor.read(world).get::<Fog>().in_view.len() as u64 / 40);
    }
    steps == way.len() || is_blocked || steps == 0 && wall.is_none()
}
