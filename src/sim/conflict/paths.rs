//! One turn of movement towards an aim. A player's token goes by what its side has seen.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{platform::collections::HashMap, prelude::World};

use crate::{
    rules::{
        creature::Aim,
        hex::{Chunks, Feet, Hex},
        map::{HexMap, Tile, ZoneSet, walking::Ground},
        sight::Sight,
        stats::{StatPath, Stats},
        token::{Position, Side, SightSwitches},
    },
    sim::{
        clock::Perceive,
        maps::edit_map,
        ruleset::Rules,
        sight::{Fog, MapOptics, SightFlags, pool_memory},
        tokens::{TokenHandle, TokenRef},
        travel::PartyRef,
    },
};

/// The search stops after this many hexes, and makes for the best of them.
const MOST_SEARCHED: usize = 4_000;
/// What opening a door costs, on top of stepping through it.
const DOOR_COST: u32 = 1;

struct Walker<'w> {
    token: TokenRef<'w>,
    tiles: Chunks<Tile>,
    opens_doors: bool,
    /// The hexes of the tokens that it knows of, and whether it may pass through.
    others: HashMap<Hex, bool>,
}

impl<'w> Walker<'w> {
    fn new(token: TokenRef<'w>) -> Self {
        let (position, is_owned) = (token.position(), token.get::<Side>().owner.is_some());
        let companions: Vec<_> = token.companions().collect();
        let is_known = |other: &TokenRef| {
            let flags = companions.iter().map(|it| it.get::<SightFlags>().sight(other.id));
            flags.max() > Some(Sight::Unseen) || companions.iter().any(|it| it.id == other.id)
        };
        let others = standing_with(token).filter(is_known);
        Self {
            token,
            tiles: if is_owned {
                pool_memory(companions.iter().copied(), position.map)
            } else {
                token.map().tiles.clone()
            },
            opens_doors: token.behaviour().is_none_or(|behaviour| behaviour.opens_doors),
            others: others
                .map(|it| (it.position().hex, !it.get::<Side>().is_foe_of(token.get())))
                .collect(),
        }
    }

    fn cost(&self, tiles: &Chunks<Tile>, hex: Hex) -> Option<u32> {
        let (rules, grid) = (self.token.world.resource::<Rules>(), self.token.map().grid);
        let ground =
            Ground { grid, tiles, rules, is_flying: self.token.position().elevation > Feet(0) };
        ground.step_cost(hex).or_else(|| {
            let is_door =
                self.opens_doors && rules.terrain_after(tiles.get(hex), &"open".into()).is_some();
            is_door.then_some(1 + DOOR_COST)
        })
    }

    /// The way to the free hex of the lowest score, and of those the nearest. 0 cannot be bettered.
    fn way(&self, score: impl Fn(Hex) -> u32) -> Vec<Hex> {
        let start = self.token.position().hex;
        let mut came_from = HashMap::from([(start, start)]);
        let mut frontier = BinaryHeap::from([Reverse((0, 0, start.x, start.y))]);
        let mut best = (u32::MAX, start);
        while let Some(Reverse((so_far, _, x, y))) =
            frontier.pop().filter(|_| best.0 > 0 && came_from.len() < MOST_SEARCHED)
        {
            let hex = Hex::new(x, y);
            if !self.others.contains_key(&hex) && score(hex) < best.0 {
                best = (score(hex), hex);
            }
            // What a step costs depends only on the hex entered, so the first way to it is the cheapest.
            for next in hex.all_neighbors() {
                let is_open =
                    !came_from.contains_key(&next) && self.others.get(&next) != Some(&false);
                if let Some(cost) = is_open.then(|| self.cost(&self.tiles, next)).flatten() {
                    came_from.insert(next, hex);
                    frontier.push(Reverse((so_far + cost, score(next), next.x, next.y)));
                }
            }
        }
        let back = std::iter::successors(Some(best.1), |hex| came_from.get(hex).copied());
        let mut way: Vec<Hex> = back.take_while(|hex| *hex != start).collect();
        way.reverse();
        way
    }

    fn way_for(&self, aim: Aim) -> Vec<Hex> {
        let (token, here) = (self.token, self.token.position().hex);
        match aim {
            Aim::Stay => Vec::new(),
            Aim::Go(goal) => self.way(|hex| hex.unsigned_distance_to(goal)),
            Aim::Leave => {
                // Any edge of the open country will do, but most of a site's is wall.
                let locale = PartyRef::find(token.world).and_then(|it| it.state.locale.as_ref());
                let is_open_country = locale.is_some_and(|it| it.encounter.is_some());
                self.way(|hex| match token.map().is_edge(hex) {
                    true => u32::from(!is_open_country && !self.tiles.get(hex).is_known()),
                    false => 2,
                })
            }
            Aim::Avoid(threat) => {
                let safe = here.unsigned_distance_to(threat) + token.stride();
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
}

/// The other tokens that take up room where this one walks.
fn standing_with(token: TokenRef) -> impl Iterator<Item = TokenRef> {
    TokenRef::all(token.world).filter(move |other| {
        other.id != token.id
            && other.position().map == token.position().map
            && !other.get::<Stats>().is_down()
            && !other.get::<SightSwitches>().gm_hidden
    })
}

impl TokenRef<'_> {
    /// How many hexes of open ground it covers in a turn.
    pub(crate) fn stride(self) -> u32 {
        let feet = self.fighting_stat(&self.world.resource::<Rules>().conflict.movement);
        let feet = self.scaled(feet, &StatPath::speed_percent());
        self.map().grid.scale.hexes_in(Feet(feet)).clamp(u32::from(feet > 0), 1_000)
    }

    /// How many hexes away it can strike.
    fn range(self) -> u32 {
        let range = Feet(self.fighting_stat(&self.world.resource::<Rules>().conflict.range));
        self.map().grid.scale.hexes_in(range).max(1)
    }

    fn has_line(self, from: Hex, to: Hex) -> bool {
        let optics = self.world.resource::<MapOptics>().get(self.position().map);
        optics.line_is_clear(from, to, ZoneSet::NONE)
    }

    /// Whether it could strike at one hex from another.
    pub(crate) fn can_reach(self, from: Hex, to: Hex) -> bool {
        from.unsigned_distance_to(to) <= self.range() && self.has_line(from, to)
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
    let (walker, stride) = (Walker::new(token), token.stride());
    let way = walker.way_for(aim);
    let holders: HashMap<Hex, bool> = standing_with(token)
        .map(|it| (it.position().hex, it.get::<Side>().is_foe_of(token.get())))
        .collect();
    let (mut spent, mut reached, mut is_blocked, mut felt) = (0, 0, stride == 0, None);
    for (taken, hex) in way.iter().enumerate() {
        let cost =
            walker.cost(&token.map().tiles, *hex).filter(|_| holders.get(hex) != Some(&true));
        let Some(cost) = cost.filter(|_| !is_blocked) else {
            // A wall that it walks into goes on its map. An unseen foe does not.
            let tile = token.map().tiles.get(*hex);
            is_blocked |= holders.contains_key(hex) || walker.tiles.get(*hex) == tile;
            felt = (!is_blocked && spent < stride).then_some((*hex, tile));
            break;
        };
        spent += cost;
        // However hard the ground or thick the crowd, a turn is worth one free hex.
        if spent > stride && reached > 0 {
            break;
        }
        if !holders.contains_key(hex) {
            reached = taken + 1;
        }
    }
    let (rules, map) = (world.resource::<Rules>().clone(), token.position().map);
    let open = |map: &HexMap, hex: &Hex| {
        Some((*hex, rules.terrain_after(map.tiles.get(*hex), &"open".into())?))
    };
    let doors: Vec<_> = way[..reached].iter().filter_map(|hex| open(token.map(), hex)).collect();
    for (hex, terrain) in doors {
        edit_map(world, map, |map| map.edit(hex, |tile| tile.terrain = terrain));
    }
    if let Some((hex, tile)) = felt {
        actor.edit::<Fog>(world).memory.entry(map).or_default().set(hex, tile);
    }
    if let Some(hex) = way[..reached].last() {
        actor.edit::<Position>(world).hex = *hex;
        world.run_schedule(Perceive);
    }
    reached == way.len() || is_blocked || reached == 0 && felt.is_none()
}
