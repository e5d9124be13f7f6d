//! The hexes near a route, numbered, with every step between them looked up once, so that a
//! forecast can walk them thousands of times.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{Country, compass, country::drift_directions};
use crate::rules::{hex::Hex, montage::Land};

/// How far from the route a lost party is followed. It strays no further.
const HALF_WIDTH: u32 = 5;

pub(super) struct Corridor<'a> {
    places: Vec<Place<'a>>,
    legs: Vec<Leg>,
}

struct Place<'a> {
    land: Option<&'a Land>,
    /// In the directions of the d6.
    steps: [Option<Passage>; 6],
}

/// A step from one place to the next.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    to: usize,
    pub(super) cost: u32,
    weight: u32,
    navigation_dc: i32,
    /// A lost boat is not taken to stray where there may be no water.
    is_doubtful: bool,
}

/// The way to one waypoint.
struct Leg {
    goal: usize,
    /// From each place, the best step towards the goal.
    onwards: Vec<Option<Passage>>,
}

/// How far a trip has come. It starts at the default.
#[derive(Clone, Copy, Default)]
pub(super) struct Whereabouts {
    place: usize,
    leg: usize,
}

impl<'a> Corridor<'a> {
    pub(super) fn new(country: &Country<'a>, from: Hex, route: &[Hex], waypoints: &[Hex]) -> Self {
        let (mut hexes, mut numbers) = (Vec::new(), HashMap::new());
        let around = [from].into_iter().chain(route.iter().copied());
        for hex in around.flat_map(|hex| hex.spiral_range(0..=HALF_WIDTH)) {
            if country.grid.contains(hex) && !numbers.contains_key(&hex) {
                numbers.insert(hex, hexes.len());
                hexes.push(hex);
            }
        }
        let passage = |from: Hex, to: Hex| {
            Some(Passage {
                to: *numbers.get(&to)?,
                cost: country.cost(from, to)?,
                weight: country.weight(from, to)?,
                navigation_dc: country.navigation_dc(from, Some(to)),
                is_doubtful: country.is_doubtful(from, to),
            })
        };
        let place = |&hex: &Hex| Place {
            land: country.land(hex),
            steps: compass(country.grid.orientation).map(|by| passage(hex, hex + by)),
        };
        let places: Vec<Place> = hexes.iter().map(place).collect();
        let mut ways_in = vec![Vec::new(); places.len()];
        for (from, place) in places.iter().enumerate() {
            place.steps.iter().flatten().for_each(|step| ways_in[step.to].push((from, *step)));
        }
        let goals = waypoints.iter().filter_map(|goal| numbers.get(goal));
        Self { places, legs: goals.map(|&goal| Leg::to(goal, &ways_in)).collect() }
    }

    pub(super) fn land(&self, at: Whereabouts) -> Option<&'a Land> {
        self.places[at.place].land
    }

    pub(super) fn navigation_dc(&self, at: Whereabouts) -> i32 {
        let unguided = self.land(at).map_or(0, |land| land.navigation_dc);
        self.next_step(at, None).map_or(unguided, |step| step.navigation_dc)
    }

    pub(super) fn is_end(&self, at: Whereabouts) -> bool {
        at.leg == self.legs.len()
    }

    /// The step towards the next waypoint, or that of a party which drifts in this direction.
    pub(super) fn next_step(&self, at: Whereabouts, drift: Option<usize>) -> Option<Passage> {
        let (leg, steps) = (self.legs.get(at.leg)?, &self.places[at.place].steps);
        match drift {
            Some(rolled) => {
                let mut open = drift_directions(rolled).into_iter().filter_map(|way| steps[way]);
                open.find(|step| !step.is_doubtful)
            }
            None => leg.onwards[at.place],
        }
    }

    /// Goes on to the first leg that does not end here.
    pub(super) fn pass_waypoints(&self, at: &mut Whereabouts) {
        at.leg += self.legs[at.leg..].iter().take_while(|leg| leg.goal == at.place).count();
    }
}

impl Whereabouts {
    pub(super) fn take(&mut self, step: Passage) {
        self.place = step.to;
    }
}

impl Leg {
    /// Dijkstra's search, backwards from the goal. `ways_in` has, for each place, the steps that
    /// lead to it and where each comes from.
    fn to(goal: usize, ways_in: &[Vec<(usize, Passage)>]) -> Self {
        let (mut onwards, mut best) = (vec![None; ways_in.len()], vec![u64::MAX; ways_in.len()]);
        let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
        best[goal] = 0;
        while let Some(Reverse((so_far, to))) = frontier.pop() {
            for &(from, step) in &ways_in[to] {
                let total = so_far + u64::from(step.weight);
                if total < best[from] {
                    (best[from], onwards[from]) = (total, Some(step));
                    frontier.push(Reverse((total, from)));
                }
            }
        }
        Self { goal, onwards }
    }
}
