//! The hexes near a route, numbered, with every step between them looked up once, so that a
//! forecast can walk them thousands of times. Also the way that is walked if the route is blocked.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::country::drift_directions;
use super::{Country, Outlook, compass};
use crate::rules::hex::{Chunks, Hex};
use crate::rules::map::Tile;
use crate::rules::map::search::SearchBudget;
use crate::rules::montage::{Land, Travel};

/// How far from the route a lost party is followed. It strays no further.
const HALF_WIDTH: u32 = 5;

/// A point of weight outweighs all the hexes by which a way could be off the route.
const TIE_BREAKS: u64 = 1 << 16;

pub(super) struct Corridor<'a> {
    places: Vec<CorridorHex<'a>>,
    legs: Vec<Leg>,
    /// For each landmark that shows from some place, whether the party knows of it at the start.
    pub(super) known_landmarks: Vec<bool>,
}

struct CorridorHex<'a> {
    land: Option<&'a Land>,
    has_river: bool,
    /// The number of each landmark that shows from here, and whether it is in this very hex.
    landmarks: Vec<(usize, bool)>,
    /// In the directions of the d6.
    steps: [Option<Passage>; 6],
}

/// A step from one place to the next.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    to: usize,
    /// Its direction on the d6, from 0.
    direction: usize,
    pub(super) cost: u32,
    /// What the party, by its own map, takes it to be worth.
    weight: u64,
    navigation_dc: i32,
    encounter_dc: Option<i32>,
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
    pub(super) fn new(outlook: &'a Outlook, way: &WalkedWay) -> Self {
        let (Outlook { from, open_route, .. }, WalkedWay { steps: route, stops }) = (outlook, way);
        let [country, chart] = [&outlook.tiles, &outlook.chart].map(|it| outlook.country(it));
        let (mut hexes, mut numbers) = (Vec::new(), HashMap::new());
        let around = [from].into_iter().chain(route).chain(open_route);
        for hex in around.flat_map(|hex| hex.spiral_range(0..=HALF_WIDTH)) {
            if country.grid.contains(hex) && !numbers.contains_key(&hex) {
                numbers.insert(hex, hexes.len());
                hexes.push(hex);
            }
        }
        let numbered = |hex: Hex| Some((hex, *numbers.get(&hex)?));
        // Of ways that seem as good as each other, the party takes the nearest to the one that it has plotted.
        let mut off_route = vec![HALF_WIDTH; hexes.len()];
        for step in route {
            for (hex, at) in step.range(HALF_WIDTH).filter_map(numbered) {
                off_route[at] = off_route[at].min(hex.unsigned_distance_to(*step));
            }
        }
        let passage = |from: Hex, direction: usize| {
            let to = from + compass(country.grid.orientation)[direction];
            let (place, cost) = (*numbers.get(&to)?, country.cost(from, to)?);
            let weight = chart.weight(from, to).or(country.weight(from, to))?;
            Some(Passage {
                to: place,
                direction,
                cost,
                weight: u64::from(weight) * TIE_BREAKS + u64::from(off_route[place]),
                navigation_dc: country.navigation_dc(from, Some(to)),
                encounter_dc: country.encounter_dc(from, Some(to)),
                is_doubtful: country.is_doubtful(from, to),
            })
        };
        let place = |&hex: &Hex| CorridorHex {
            land: country.land(hex),
            has_river: !outlook.tiles.get(hex).river.is_empty(),
            landmarks: Vec::new(),
            steps: std::array::from_fn(|direction| passage(hex, direction)),
        };
        let mut places: Vec<CorridorHex> = hexes.iter().map(place).collect();
        let mut known_landmarks = Vec::new();
        for landmark in &outlook.landmarks {
            let number = known_landmarks.len();
            let around = landmark.hex.range(landmark.range.min(2 * HALF_WIDTH));
            for (hex, place) in around.filter_map(numbered) {
                places[place].landmarks.push((number, hex == landmark.hex));
                known_landmarks.resize(number + 1, landmark.is_known);
            }
        }
        let mut ways_in = vec![Vec::new(); places.len()];
        for (from, place) in places.iter().enumerate() {
            place.steps.iter().flatten().for_each(|step| ways_in[step.to].push((from, *step)));
        }
        let goals = stops.iter().filter_map(|goal| numbers.get(goal));
        let legs = goals.map(|&goal| Leg::to(goal, &ways_in)).collect();
        Self { places, legs, known_landmarks }
    }

    pub(super) fn has_river(&self, at: Whereabouts) -> bool {
        self.places[at.place].has_river
    }

    /// The numbers of the landmarks in sight. Unless the weather is clear, that is one hex.
    pub(super) fn landmarks(&self, at: Whereabouts, is_clear: bool) -> impl Iterator<Item = usize> {
        let all = self.places[at.place].landmarks.iter();
        all.filter(move |(_, is_here)| is_clear || *is_here).map(|(number, _)| *number)
    }

    pub(super) fn land(&self, at: Whereabouts) -> Option<&'a Land> {
        self.places[at.place].land
    }

    /// A road or a river helps only if it runs the way that the party means to go.
    pub(super) fn set_dcs(&self, travel: &mut Travel, at: Whereabouts, believed: Whereabouts) {
        let unguided = (
            self.land(at).map_or(0, |land| land.navigation_dc),
            self.land(at).map(|land| land.encounter_dc),
        );
        // One that thinks it has arrived casts about by whatever way there is.
        let meant = match self.next_step(believed, None) {
            Some(step) => self.places[at.place].steps[step.direction],
            None => self.next_step(at, None),
        };
        let (navigation, encounter) =
            meant.map_or(unguided, |step| (step.navigation_dc, step.encounter_dc));
        travel.navigation_dc = navigation;
        travel.set_encounter_dc(encounter);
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
    pub(super) fn is_at(self, other: Self) -> bool {
        self.place == other.place
    }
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
                let total = so_far + step.weight;
                if total < best[from] {
                    (best[from], onwards[from]) = (total, Some(step));
                    frontier.push(Reverse((total, from)));
                }
            }
        }
        Self { goal, onwards }
    }
}

/// Past these, a forecast takes the party to find the open way at once, and so stays quick.
const MAX_SEARCHED: u32 = 200_000;
const MAX_STOPS: usize = 150;

/// How many steps ahead something new may be seen.
const FORESIGHT: u32 = 8;

pub(super) struct WalkedWay {
    pub(super) steps: Vec<Hex>,
    /// The waypoints, and each hex at which the party sees that it must go another way.
    pub(super) stops: Vec<Hex>,
}

impl Outlook {
    fn country<'a>(&'a self, tiles: &'a Chunks<Tile>) -> Country<'a> {
        Country::new(self.grid, tiles, &self.rules, &self.speed)
            .shunning(self.company.shunned.clone())
    }

    pub(super) fn way_walked(&self) -> WalkedWay {
        let as_plotted = || WalkedWay { steps: self.route.clone(), stops: self.waypoints.clone() };
        let truth = self.country(&self.tiles);
        if truth.is_passable(self.from, &self.route) {
            return as_plotted();
        }
        let mut way = self.feel_the_way(&truth).unwrap_or_else(as_plotted);
        // A trip that strays comes back to each stop, which overstates a detour that is only slight.
        if way.steps.len() * 4 <= self.open_route.len() * 5 {
            way.stops.clone_from(&self.waypoints);
        }
        way
    }

    fn feel_the_way(&self, truth: &Country) -> Option<WalkedWay> {
        let (mut chart, budget) = (self.chart.clone(), SearchBudget::of(MAX_SEARCHED));
        let (mut here, mut goals) = (self.from, &self.waypoints[..]);
        let mut ahead = self.route.clone();
        let mut way = WalkedWay { steps: Vec::new(), stops: Vec::new() };
        while let Some((&goal, later)) = goals.split_first() {
            if goal == here {
                way.stops.push(here);
                goals = later;
                continue;
            }
            let sight = truth.land(here).map_or(1, |land| land.sight.clamp(1, FORESIGHT));
            for hex in here.range(sight).filter(|hex| self.grid.contains(*hex)) {
                chart.set(hex, self.tiles.get(hex));
            }
            let known = self.country(&chart);
            if !known.is_passable(here, &ahead[..ahead.len().min(FORESIGHT as usize)]) {
                ahead = known.route_within(&budget, here, goals).ok()?;
                way.stops.push(here);
            }
            here = *ahead.first().filter(|_| way.stops.len() <= MAX_STOPS)?;
            way.steps.push(ahead.remove(0));
        }
        Some(way)
    }
}
