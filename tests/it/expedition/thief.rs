//! The careful way through the temple: one member goes in, and keeps clear of the golem.

use std::collections::{HashMap, VecDeque};

use hexwatch::prelude::*;

use super::seat::Seat;

/// The hint says 15 feet, which is three hexes.
const GOLEMS_REACH: i32 = 3;
/// Hexes of open ground in a turn, at a slow pace.
const STRIDE: u32 = 4;
const BARRIERS: [&str; 4] = ["wall", "pillar", "tree", "locked door"];
const HARD_GOING: [&str; 4] = ["shallows", "stones", "thicket", "door"];

#[derive(Default)]
pub struct Thief {
    entrance: Option<Hex>,
    /// Where the golem was last seen.
    golem: Option<Hex>,
}

impl Thief {
    /// Orders one turn's move towards the altar, or with none, towards the way out.
    pub fn creep(&mut self, seat: &mut Seat, view: &View, altar: Option<Hex>) -> bool {
        let (thief, who) = view.seen().find(|(_, it)| it.is_own && !it.is_down).unwrap();
        let (here, entrance) = (thief.hex, *self.entrance.get_or_insert(thief.hex));
        if altar.is_none() && here.distance_to(entrance) <= STRIDE as i32 {
            return seat.can("leave");
        }
        let golem = view.seen().find(|(_, it)| it.name.as_str() == "Golem" && !it.is_down);
        self.golem = golem.map(|(token, _)| token.hex).or(self.golem.take().filter(|hex| {
            view.fog(*hex) != FogState::InView && here.distance_to(*hex) > GOLEMS_REACH + 2
        }));
        // Whatever is only sensed may be the golem too.
        let sensed = view.tokens.iter().filter(|it| it.identity.is_none()).map(|it| it.hex);
        let dangers: Vec<Hex> = sensed.chain(self.golem).collect();
        let to_goal = costs(seat, view, altar.unwrap_or(entrance));
        let is_free = |hex: &Hex| *hex == here || view.tokens.iter().all(|it| it.hex != *hex);
        let from_here = costs(seat, view, here);
        let in_reach = from_here.iter().filter(|(hex, cost)| **cost <= STRIDE && is_free(hex));
        let best = in_reach.map(|(hex, _)| *hex).min_by_key(|hex| {
            let nearest = dangers.iter().map(|it| it.distance_to(*hex)).min().unwrap_or(i32::MAX);
            let risk = (GOLEMS_REACH + 1 - nearest).max(0);
            (risk, to_goal.get(hex).copied().unwrap_or(u32::MAX), hex.x, hex.y)
        });
        seat.can(&format!("go {} {}", who.name, view.grid.cell(best.unwrap_or(here))))
    }
}

/// What walking from one hex to each other costs, if what has not been seen is open.
fn costs(seat: &Seat, view: &View, from: Hex) -> HashMap<Hex, u32> {
    let (mut costs, mut frontier) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(hex) = frontier.pop_front() {
        for next in hex.all_neighbors().into_iter().filter(|next| view.grid.contains(*next)) {
            let terrain = seat.terrain(view, next).unwrap_or_default();
            let cost = costs[&hex] + 1 + u32::from(HARD_GOING.contains(&terrain));
            if !BARRIERS.contains(&terrain) && costs.get(&next).is_none_or(|known| cost < *known) {
                costs.insert(next, cost);
                frontier.push_back(next);
            }
        }
    }
    costs
}
