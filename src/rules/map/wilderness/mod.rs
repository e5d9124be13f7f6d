//! Makes a plausible overland map from a seed: relief, then woods and rivers, then people.
//!
//! It is all in integers, so that a game that generates one replays alike on every machine.

pub(crate) mod interior;
mod relief;
mod settlement;
mod stock;

use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::LazyLock;

use itertools::Itertools;
use relief::Relief;
use serde::Deserialize;

use super::stocking::pick;
use super::{TerrainId, Way};
use crate::rules::dice::Seeded;
use crate::rules::prelude::*;
use crate::rules::ruleset::read_built_in;

/// What is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wilderness {
    pub(crate) seed: u64,
    /// Its place among [`Self::climates`].
    pub(crate) climate: usize,
    /// The percentage of the map.
    pub(crate) sea: u8,
}

/// A wilderness whose terrain has all been found in the rules.
pub(crate) struct Generator {
    wanted: Wilderness,
    sea: TerrainId,
    lake: TerrainId,
    shore: TerrainId,
    bands: Vec<(&'static Band, TerrainId)>,
}

impl Wilderness {
    pub(crate) const MAX_SEA: u8 = 80;

    pub(crate) fn of_seed(seed: u64) -> Self {
        Self { seed, climate: 0, sea: TABLES.sea }
    }

    pub(crate) fn climates() -> impl Iterator<Item = &'static str> + Clone {
        TABLES.climates.iter().map(|climate| &*climate.id)
    }

    pub(crate) fn generator(self, rules: &Ruleset) -> Result<Generator, String> {
        let id = |name: &String| rules.terrain_id(&name.as_str().into());
        let Water { sea, lake, shore } = &TABLES.water;
        let climate = TABLES.climates.get(self.climate).ok_or("there is no such climate")?;
        let (sea, lake, shore) = (id(sea)?, id(lake)?, id(shore)?);
        let bands = climate.bands.iter().map(|band| id(&band.terrain).map(|id| (band, id)));
        Ok(Generator { wanted: self, sea, lake, shore, bands: bands.collect::<Result<_, _>>()? })
    }
}

impl Generator {
    /// Replaces all that is on a map, and returns the hex of its first town.
    pub(crate) fn lay_on(&self, map: &mut HexMap, rules: &Ruleset) -> Hex {
        let (grid, mut dice) = (map.grid, Seeded::stream(self.wanted.seed, "wilderness", 0));
        let relief = Relief::new(grid, self.wanted, &mut dice);
        (
            map.sites,
            map.labels,
            map.notes,
            map.pins,
            map.lamps,
            map.background,
            map.rumours,
            map.bands,
        ) = Default::default();
        map.climate.clone_from(&TABLES.climates[self.wanted.climate].id);
        let Self { sea, lake, shore, .. } = *self;
        for hex in grid.hexes() {
            let is_shore = || hex.all_neighbors().into_iter().any(|next| relief.is_sea(next));
            let terrain = match relief.land(hex) {
                None if relief.is_sea(hex) => sea,
                None => lake,
                Some(land) if land.height <= TABLES.shore_below && is_shore() => shore,
                Some(land) => {
                    let fits = |it: &Band| land.height >= it.height && land.wetness >= it.wetness;
                    self.bands.iter().find(|(band, _)| fits(band)).map_or(shore, |(_, id)| *id)
                }
            };
            map.tiles.set(hex, Tile::of(terrain));
        }
        run_rivers(map, &relief, &mut dice);
        settlement::settle(map, rules, &mut dice)
    }
}

/// Each runs from a spring to the water, to the map's edge, or into another.
fn run_rivers(map: &mut HexMap, relief: &Relief, dice: &mut Seeded) {
    let heights = map.grid.hexes().filter_map(|hex| Some((hex, relief.land(hex)?.height)));
    let (springs, others): (Vec<_>, Vec<_>) = heights.partition(|it| it.1 >= TABLES.springs_above);
    let wanted = (springs.len() + others.len()).div_ceil(TABLES.hexes_per_river);
    for _ in 0..wanted {
        // The longest of a few, as most springs are near some edge.
        let courses = (0..6).filter_map(|_| {
            let course = successors(Some(pick(&springs, dice)?.0), |hex| relief.downstream(*hex));
            Some(Vec::from_iter(course.take_while_inclusive(|hex| !map.has_river(*hex))))
        });
        let course = courses.max_by_key(Vec::len).filter(|course| course.len() > 3);
        for step in course.unwrap_or_default().windows(2) {
            map.link(Way::River, step[0], step[1]);
        }
    }
}

static TABLES: LazyLock<Tables> =
    LazyLock::new(|| read_built_in(include_str!("../../../../assets/wilderness.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    sea: u8,
    grain: i32,
    hexes_per_river: usize,
    hexes_per_town: usize,
    hexes_per_ruin: usize,
    hexes_per_lair: usize,
    hexes_per_landmark: usize,
    most_interiors: usize,
    springs_above: u8,
    water: Water,
    shore_below: u8,
    climates: Vec<Climate>,
    town_icon: String,
    misplaced: Vec<bool>,
    places_per_lie: usize,
    regions: BTreeMap<String, String>,
    hexes_per_region: usize,
    elbow_room: u32,
    longest_road: u32,
    most_of_a_kind: usize,
}

#[derive(Deserialize)]
struct Water {
    sea: String,
    lake: String,
    shore: String,
}

#[derive(Deserialize)]
struct Climate {
    id: String,
    bands: Vec<Band>,
}

#[derive(Deserialize)]
struct Band {
    /// The least that a hex of this terrain has, of both.
    height: u8,
    wetness: u8,
    terrain: String,
}
