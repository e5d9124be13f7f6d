//! An overland map as it is travelled: where a party can go, at what cost, by which route, and how
//! far it sees.

use super::Easing;
use crate::rules::hex::{Chunks, line_is_clear};
use crate::rules::map::key::HexNumbers;
use crate::rules::map::search::SearchBudget;
use crate::rules::map::{Label, Mark, Site, Terrain, Way};
use crate::rules::montage::{Land, Speed};
use crate::rules::names::{Key, with_article};
use crate::rules::prelude::*;

impl Ruleset {
    /// How a tile is travelled, if its terrain is an overland one.
    pub(crate) fn land_of(&self, tile: Tile) -> Option<&Land> {
        self.land_called(self.terrain_of(tile)?)
    }

    /// Only overland terrain has one.
    pub(crate) fn land_called(&self, terrain: &Terrain) -> Option<&Land> {
        self.travel.land(terrain.land.as_ref().unwrap_or(&terrain.id).as_str()).ok()
    }
}

/// The land of every kind of terrain, looked up once, for code that reads many hexes.
#[derive(Clone)]
pub(crate) struct Lands<'r>(Vec<Option<&'r Land>>);

impl<'r> Lands<'r> {
    pub(crate) fn of(rules: &'r Ruleset) -> Self {
        let ids = rules.terrain.iter().map(|terrain| terrain.land.as_ref().unwrap_or(&terrain.id));
        let lands = &rules.travel.terrain;
        let keys: Vec<Key> = lands.iter().map(|land| Key::of(&land.id)).collect();
        Self(ids.map(|id| lands.get(keys.iter().position(|key| *key == id.key())?)).collect())
    }

    /// In the order of the ruleset's terrain.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Option<&'r Land>> {
        self.0.iter().copied()
    }

    pub(crate) fn get(&self, tile: Tile) -> Option<&'r Land> {
        *self.0.get(tile.terrain.position()?)?
    }
}

/// The step in each direction of the d6, clockwise from north or north-east.
pub(crate) fn compass(orientation: Orientation) -> [Hex; 6] {
    let mut steps = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)].map(Hex::from);
    steps.rotate_left(usize::from(orientation == Orientation::Pointy));
    steps
}

/// The directions that a lost party tries: that of the d6, and then those nearest to it.
pub(super) fn drift_directions(rolled: usize) -> [usize; 6] {
    [0, 1, 5, 2, 4, 3].map(|turn| (rolled % 6 + turn) % 6)
}

/// An overland map, true or as someone knows it, for one way of travelling.
#[derive(Clone)]
pub(crate) struct Country<'a> {
    pub(crate) grid: Grid,
    /// For naming a hex that there is no way to.
    numbers: HexNumbers,
    tiles: &'a Chunks<Tile>,
    rules: &'a Ruleset,
    speed: &'a Speed,
    lands: Lands<'a>,
    uncharted: Option<&'a Land>,
    /// Terrain that is entered only by road, each with the carrier that it is closed to.
    shunned: Vec<(Ident, Ident)>,
}

/// A step to a neighbouring hex.
struct CountryStep<'a> {
    /// None if it cannot be entered this way.
    land: Option<&'a Land>,
    /// The river, or for walkers the road, that it follows.
    way: Option<Easing>,
    is_doubtful: bool,
    is_afloat: bool,
}

impl CountryStep<'_> {
    fn cost(&self) -> Option<u32> {
        let cost = self.land?.cost;
        Some(self.way.map_or(cost, |way| way.eased(cost, self.is_afloat)).max(1))
    }
}

impl<'a> Country<'a> {
    /// A boat is taken to find blank country this much harder, so it keeps to the river it knows.
    const DOUBT_AFLOAT: u32 = 2;

    pub(crate) fn new(
        grid: Grid,
        tiles: &'a Chunks<Tile>,
        rules: &'a Ruleset,
        speed: &'a Speed,
    ) -> Self {
        let uncharted = rules.travel.land(&rules.journey.uncharted).ok();
        let (numbers, lands) = (HexNumbers::default(), Lands::of(rules));
        Self { grid, numbers, tiles, rules, speed, lands, uncharted, shunned: Vec::new() }
    }

    pub(crate) fn numbered(self, numbers: HexNumbers) -> Self {
        Self { numbers, ..self }
    }

    pub(crate) fn shunning(self, shunned: Vec<(Ident, Ident)>) -> Self {
        Self { shunned, ..self }
    }

    /// The carrier that keeps the party out of a land, if one does.
    fn shunner(&self, land: &Land) -> Option<&Ident> {
        self.shunned.iter().find(|(shunned, _)| shunned.is(&land.id)).map(|(_, carrier)| carrier)
    }

    pub(crate) fn land(&self, hex: Hex) -> Option<&'a Land> {
        self.land_of(self.tiles.get(hex))
    }

    fn land_of(&self, tile: Tile) -> Option<&'a Land> {
        if tile.is_known() { self.lands.get(tile) } else { self.uncharted }
    }

    /// Looks each of the two tiles up once, as that is most of what a search for a route costs.
    fn step(&self, from: Hex, to: Hex) -> CountryStep<'a> {
        let (here, there) = (self.tiles.get(from), self.tiles.get(to));
        let (land, journey) = (self.land_of(there), &self.rules.journey);
        let is_admitted =
            land.is_some_and(|it| it.admits(self.speed) && self.shunner(it).is_none());
        let joins = |way| here.links(way).runs(to - from) || there.links(way).runs(from - to);
        let way = if !self.speed.afloat && joins(Way::Road) {
            Some(journey.road)
        } else {
            (joins(Way::River) && (self.speed.afloat || is_admitted)).then_some(journey.river)
        };
        let is_open = way.is_some() || is_admitted || !there.is_known();
        CountryStep {
            land: land.filter(|_| is_open && self.grid.contains(to)),
            way,
            is_afloat: self.speed.afloat,
            is_doubtful: self.speed.afloat && !there.is_known() && way.is_none(),
        }
    }

    /// What a step to a neighbour costs, if it can be taken. Blank hexes are taken to be open.
    pub(crate) fn cost(&self, from: Hex, to: Hex) -> Option<u32> {
        self.step(from, to).cost()
    }

    /// The navigation DC of a day that starts with this step, before the pace.
    pub(crate) fn navigation_dc(&self, from: Hex, to: Option<Hex>) -> i32 {
        let eased =
            to.and_then(|to| self.step(from, to).way).map_or(0, |way| way.navigation_dc_change);
        self.land(from).map_or(0, |land| land.navigation_dc).saturating_add(eased)
    }

    /// The same for the encounter check. None where there is no overland terrain.
    pub(crate) fn encounter_dc(&self, from: Hex, to: Option<Hex>) -> Option<i32> {
        let eased =
            to.and_then(|to| self.step(from, to).way).map_or(0, |way| way.encounter_dc_change);
        Some(self.land(from)?.encounter_dc.saturating_add(eased))
    }

    /// Where a lost party strays to: in that direction of the d6, or the nearest one that is open.
    pub(crate) fn drift(&self, from: Hex, direction: usize) -> Option<Hex> {
        let steps = compass(self.grid.orientation);
        let turned = drift_directions(direction).map(|direction| from + steps[direction]);
        turned.into_iter().find(|to| self.cost(from, *to).is_some())
    }

    /// Whether a boat would only be hoping for water.
    pub(super) fn is_doubtful(&self, from: Hex, to: Hex) -> bool {
        self.step(from, to).is_doubtful
    }

    /// What a step counts for in choosing a route.
    pub(super) fn weight(&self, from: Hex, to: Hex) -> Option<u32> {
        let step = self.step(from, to);
        let cost = step.cost()?.min(u32::from(u16::MAX));
        // Of two steps that cost the same, the one along a road or a river is harder to lose.
        let unguided = u32::from(step.way.is_none());
        Some(cost * if step.is_doubtful { Self::DOUBT_AFLOAT } else { 1 } + unguided)
    }

    /// A fair way, found quickly, that keeps to roads. The next step is last.
    pub(crate) fn rough_way(&self, budget: &SearchBudget, from: Hex, to: Hex) -> Option<Vec<Hex>> {
        // With no road to take, a straight line over easy ground is as good as any, and needs no search.
        let line = Vec::from_iter(from.line_to(to).skip(1));
        let is_easy =
            |(a, b): (&Hex, &Hex)| self.cost(*a, *b).is_some_and(|it| it <= Land::NORMAL_COST);
        if self.tiles.get(from).road.is_empty()
            && [from].iter().chain(&line).zip(&line).all(is_easy)
        {
            return Some(line.into_iter().rev().collect());
        }
        let weight = |a, b| {
            let step = (a != b).then(|| self.step(a, b));
            let rough = |step: CountryStep| {
                Some(if step.way.is_some() {
                    step.cost().and(Some(1))?
                } else {
                    step.cost()?.div_ceil(Land::NORMAL_COST / 2)
                })
            };
            step.map_or(Some(0), |step| rough(step).filter(|_| budget.spend()))
        };
        Some(hexx::algorithms::a_star(from, to, weight)?.into_iter().skip(1).rev().collect())
    }

    /// The cheapest way through each waypoint in turn, without the hex that it starts on.
    pub(crate) fn route(&self, from: Hex, waypoints: &[Hex]) -> Result<Vec<Hex>, String> {
        self.route_within(&SearchBudget::default(), from, waypoints)
    }

    pub(crate) fn route_within(
        &self,
        budget: &SearchBudget,
        mut from: Hex,
        waypoints: &[Hex],
    ) -> Result<Vec<Hex>, String> {
        let mut steps = Vec::new();
        for &goal in waypoints {
            let is_open = goal.all_neighbors().iter().any(|side| self.cost(*side, goal).is_some());
            let weight =
                |a, b| if a == b { Some(0) } else { budget.spend().then(|| self.weight(a, b))? };
            let path =
                (is_open || goal == from).then(|| hexx::algorithms::a_star(from, goal, weight));
            if budget.is_spent() {
                let advice = "that is too far to plot at once: give fewer or nearer waypoints";
                return Err(advice.into());
            }
            let path = path.flatten().ok_or_else(|| self.no_way(goal, is_open))?;
            steps.extend(path.into_iter().skip(1));
            Limit::ROUTE.check(steps.len())?;
            from = goal;
        }
        Ok(steps)
    }

    fn no_way(&self, goal: Hex, is_open: bool) -> String {
        let (cell, how) = (self.numbers.name(self.grid.cell(goal)), &self.speed.phrase);
        match self.rules.terrain_of(self.tiles.get(goal)) {
            Some(terrain)
                if !is_open
                    && let Some(carrier) = self.land(goal).and_then(|it| self.shunner(it)) =>
            {
                format!(
                    "{cell} is {}, which cannot be entered with {}",
                    terrain.id,
                    with_article(carrier.as_str())
                )
            }
            Some(terrain) if !is_open => {
                format!("{cell} is {}, which cannot be entered {how}", terrain.id)
            }
            _ => format!("{cell} is cut off by ground that cannot be crossed {how}"),
        }
    }

    pub(crate) fn is_passable(&self, from: Hex, steps: &[Hex]) -> bool {
        [from].iter().chain(steps).zip(steps).all(|(from, to)| self.cost(*from, *to).is_some())
    }
}

/// What limits sight, besides the land.
#[derive(Clone, Copy)]
pub(crate) struct Visibility {
    pub(crate) sky: Light,
    /// How far the weather lets one see.
    pub(crate) haze: Option<Feet>,
    pub(crate) is_blinded: bool,
}

impl Visibility {
    pub(crate) fn shows(self, map: &HexMap, origin: Hex, site: &Site) -> bool {
        site.range()
            .is_some_and(|range| origin.unsigned_distance_to(site.hex) <= self.limit(map, range))
    }

    /// Whether something on the ground shows, which would from `range` hexes in clear daylight.
    pub(crate) fn reaches(
        self,
        map: &HexMap,
        rules: &Ruleset,
        origin: Hex,
        hex: Hex,
        range: u32,
    ) -> bool {
        let height = |hex| rules.land_of(map.tiles.get(hex)).map_or(0, |land| land.height);
        let hides = |between| height(between) > height(origin) && height(between) >= height(hex);
        origin.unsigned_distance_to(hex) <= self.limit(map, range)
            && line_is_clear(origin, hex, hides)
    }

    /// What is left of a range in hexes that holds in clear daylight.
    fn limit(self, map: &HexMap, range: u32) -> u32 {
        let range = match self.sky {
            _ if self.is_blinded => 0,
            Light::Bright => range,
            Light::Dim => range.div_ceil(2),
            Light::Dark | Light::MagicalDark => 0,
        };
        self.haze.map_or(range, |haze| range.min(map.grid.scale.hexes_in(haze)))
    }
}

/// The hexes in view and the marks that show, unless `origin` is not overland terrain.
///
/// The land underfoot sets the range, and ground that stands above the trees shows a hex further
/// for each step of height. A hex hides what is behind it, and no higher, from anyone lower down.
pub(crate) fn view_from(
    map: &HexMap,
    rules: &Ruleset,
    origin: Hex,
    visibility: Visibility,
) -> Option<(HexSet, Vec<Mark>)> {
    let here = rules.land_of(map.tiles.get(origin)).filter(|_| map.grid.scale.is_overland())?;
    let lands = Lands::of(rules);
    let height = |hex| lands.get(map.tiles.get(hex)).map_or(0, |land| land.height);
    let range_to = |height: u8| {
        visibility.limit(map, here.sight.saturating_add(height.saturating_sub(1).into()))
    };
    let mut in_view = HexSet::default();
    for hex in origin.range(range_to(Land::MAX_HEIGHT).min(map.grid.span())) {
        let hides = |between| {
            !map.grid.contains(between)
                || height(between) > here.height && height(between) >= height(hex)
        };
        if map.grid.contains(hex)
            && origin.unsigned_distance_to(hex) <= range_to(height(hex))
            && line_is_clear(origin, hex, hides)
        {
            in_view.insert(hex);
        }
    }
    let shows = |site: &&Site| !site.is_entry() && visibility.shows(map, origin, site);
    let labels = map.labels.iter().filter(|label| in_view.contains(label.hex)).map(Label::mark);
    let marks = labels.chain(map.sites.iter().filter(shows).map(Site::mark)).collect();
    Some((in_view, marks))
}
