//! Makes a plausible overland map from a seed: relief, then woods and rivers, then people.
//!
//! It is all in integers, so that a game that generates one replays alike on every machine.

mod relief;
mod settlement;

use std::{collections::BTreeMap, sync::LazyLock};

use relief::Relief;
use ron::extensions::Extensions;
use serde::Deserialize;

use super::{HexMap, TerrainId, Tile, Way};
use crate::rules::{
    Ruleset,
    dice::{Die, FaceSource, Seeded},
    hex::Hex,
};

/// The contents of `assets/wilderness.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    sea: u8,
    grain: i32,
    hexes_per_river: usize,
    hexes_per_town: usize,
    hexes_per_ruin: usize,
    springs_above: u8,
    water: Water,
    shore_below: u8,
    climates: Vec<Climate>,
    starts: Vec<String>,
    towns: Vec<String>,
    town_icon: String,
    ruins: Vec<(String, String, Option<u32>)>,
    regions: BTreeMap<String, String>,
    hexes_per_region: usize,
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
    /// The least height and wetness of each terrain.
    bands: Vec<(u8, u8, String)>,
}

static RECIPE: LazyLock<Recipe> = LazyLock::new(|| {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str(include_str!("../../../../assets/wilderness.ron"))
        .expect("the built-in recipe is read by a test")
});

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
pub(crate) struct Plan {
    wanted: Wilderness,
    water: [TerrainId; 3],
    bands: Vec<(u8, u8, TerrainId)>,
}

impl Wilderness {
    pub(crate) const MOST_SEA: u8 = 80;

    pub(crate) fn of_seed(seed: u64) -> Self {
        Self { seed, climate: 0, sea: RECIPE.sea }
    }

    pub(crate) fn climates() -> impl Iterator<Item = &'static str> + Clone {
        RECIPE.climates.iter().map(|climate| &*climate.id)
    }

    pub(crate) fn plan(self, rules: &Ruleset) -> Result<Plan, String> {
        let id = |name: &String| rules.terrain_id(&name.as_str().into());
        let Water { sea, lake, shore } = &RECIPE.water;
        let bands =
            RECIPE.climates.get(self.climate).ok_or("there is no such climate")?.bands.iter();
        Ok(Plan {
            wanted: self,

            water: [id(sea)?, id(lake)?, id(shore)?],
            bands: bands
                .map(|(high, wet, name)| Ok((*high, *wet, id(name)?)))
                .collect::<Result<_, String>>()?,
        })
    }
}

impl Plan {
    /// Replaces all that is on a map, and returns the hex of its first town.
    pub(crate) fn lay_on(&self, map: &mut HexMap, rules: &Ruleset) -> Hex {
        let (grid, mut dice) = (map.grid, Seeded::stream(self.wanted.seed, "wilderness", 0));
        let relief = Relief::new(grid, self.wanted, &mut dice);
        (map.sites, map.labels, map.notes, map.lamps, map.background) = Default::default();
        let [sea, lake, shore] = self.water;
        for hex in grid.hexes() {
            let is_shore = || hex.all_neighbors().into_iter().any(|next| relief.is_sea(next));
            let terrain = match relief.land(hex) {
                None if relief.is_sea(hex) => sea,
                None => lake,
                Some(land) if land.height <= RECIPE.shore_below && is_shore() => shore,
                Some(land) => {
                    let mut bands = self.bands.iter();
                    let band =
                        bands.find(|(high, wet, _)| land.height >= *high && land.wetness >= *wet);
                    band.map_or(shore, |(.., terrain)| *terrain)
                }
            };
            map.tiles.set(hex, Tile { terrain, ..Tile::default() });
        }
        run_rivers(map, &relief, &mut dice);
        settlement::settle(map, rules, &mut dice)
    }
}

/// Each runs from a spring to the water, to the map's edge, or into another.
fn run_rivers(map: &mut HexMap, relief: &Relief, dice: &mut Seeded) {
    let heights = map.grid.hexes().filter_map(|hex| Some((hex, relief.land(hex)?.height)));
    let (springs, others): (Vec<_>, Vec<_>) = heights.partition(|it| it.1 >= RECIPE.springs_above);
    let wanted = (springs.len() + others.len()).div_ceil(RECIPE.hexes_per_river);
    for _ in 0..wanted {
        // The longest of a few, as most springs are near some edge.
        let courses = (0..6).filter_map(|_| {
            let mut course = Vec::new();
            for hex in
                std::iter::successors(Some(pick(&springs, dice)?.0), |it| relief.downstream(*it))
            {
                course.push(hex);
                if !map.tiles.get(hex).river.is_empty() {
                    break;
                }
            }
            Some(course)
        });
        let course = courses.max_by_key(Vec::len).filter(|course| course.len() > 3);
        for step in course.unwrap_or_default().windows(2) {
            map.link(Way::River, step[0], step[1]);
        }
    }
}

fn pick<'a, T>(choices: &'a [T], dice: &mut Seeded) -> Option<&'a T> {
    let die = Die::new(choices.len().try_into().ok()?).ok()?;
    choices.get(dice.face(die) as usize - 1)
}
