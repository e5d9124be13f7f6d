//! Makes the local map of an encounter from the overland hex that it happens in.

use serde::{Deserialize, Serialize};

use super::search::flood;
use super::{Terrain, TerrainId};
use crate::rules::dice::{Die, FaceSource};
use crate::rules::prelude::*;

/// What an overland terrain looks like from close by.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scenery {
    pub(crate) id: Ident,
    pub(crate) ground: Ident,
    /// Kinds of terrain, each with the percentage of the map that it covers. What blocks sight
    /// stands alone, and the rest lies in clumps.
    pub(crate) features: Vec<(Ident, u8)>,
    /// More of them, in weather that shortens sight.
    pub(crate) in_rain: Vec<(Ident, u8)>,
    /// What a river through the hex is made of.
    pub(crate) stream: Option<Ident>,
    /// What a road through it is made of. With none, it is a path if the rules have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) road: Option<Ident>,
}

/// What an encounter's map is made from, besides the dice.
pub(crate) struct SceneryInput<'a> {
    pub(crate) scenery: &'a Scenery,
    pub(crate) distance: Feet,
    pub(crate) is_raining: bool,
    pub(crate) has_river: bool,
    pub(crate) has_road: bool,
}

/// A connected map, and two places on it with open ground around them and a clear line between.
pub(crate) struct Field {
    pub(crate) map: HexMap,
    pub(crate) party: Hex,
    pub(crate) creatures: Hex,
}

/// The rows of the map.
const HEIGHT: i32 = 19;
/// Hexes between either side and the edge behind it.
const MARGIN: i32 = 9;
/// Greater distances get larger hexes, so that the map still fits a window.
const MAX_HEXES_APART: i64 = 20;
/// The radius of the open ground that either side stands in.
const CLEARING: u32 = 2;
const USUAL_ROAD: &str = "path";

/// A number from 0 to just under `count`.
fn below(count: i32, dice: &mut impl FaceSource) -> i32 {
    Die::new(count.max(1) as u32).map_or(0, |die| dice.face(die) as i32 - 1)
}

impl SceneryInput<'_> {
    pub(crate) fn generate(
        &self,
        rules: &Ruleset,
        dice: &mut impl FaceSource,
    ) -> Result<Field, String> {
        let (grid, apart) = self.grid();
        let ground = rules.terrain_id(&self.scenery.ground)?;
        let mut map = HexMap::filled(Ident::default(), grid, ground);
        (map.ambient, map.is_timed) = (Ambient::Daylight, true);
        let in_rain = self.scenery.in_rain.iter().filter(|_| self.is_raining);
        for (name, percent) in self.scenery.features.iter().chain(in_rain) {
            scatter(&mut map, rules, rules.terrain_id(name)?, *percent, dice);
        }
        if let Some(stream) = self.scenery.stream.as_ref().filter(|_| self.has_river) {
            run_stream(&mut map, rules.terrain_id(stream)?, dice);
        }

        let at = |col| grid.locate(Cell { col, row: HEIGHT / 2 });
        let (party, creatures) = (at(MARGIN)?, at(MARGIN + apart)?);
        let mut clear = |hex, is_in_the_way: fn(&Terrain) -> bool| {
            if rules.terrain_of(map.tiles.get(hex)).is_some_and(is_in_the_way) {
                lay(&mut map, hex, ground);
            }
        };
        // The lane runs to both edges, so that there is always a way out.
        let lane = (0..i32::from(grid.width)).filter_map(|col| at(col).ok());
        for hex in lane.chain(party.line_to(creatures).flat_map(|hex| hex.range(1))) {
            clear(hex, |terrain| terrain.solid || terrain.blocks_sight);
        }
        for hex in party.range(CLEARING).chain(creatures.range(CLEARING)) {
            clear(hex, |terrain| terrain.solid || terrain.zone.is_some());
        }
        let road = self.scenery.road.clone().unwrap_or_else(|| USUAL_ROAD.into());
        if let Some(road) = rules.terrain_id(&road).ok().filter(|_| self.has_road) {
            for hex in grid.hexes().filter(|hex| (grid.cell(*hex).row - HEIGHT / 2).abs() <= 1) {
                lay(&mut map, hex, road);
            }
        }
        join_up(&mut map, rules, party, ground);
        Ok(Field { map, party, creatures })
    }

    /// The map's grid, and how many of its hexes lie between the two sides.
    fn grid(&self) -> (Grid, i32) {
        let (usual, distance) = (Scale::default().length(1).0, self.distance.0.clamp(1, 100_000));
        let feet = usual * ((distance - 1) / (usual * MAX_HEXES_APART) + 1);
        let apart = (distance / feet).max(2) as i32;
        let (width, scale) = ((apart + 2 * MARGIN + 1) as u16, Scale::Feet(feet as u32));
        (Grid { width, height: HEIGHT as u16, orientation: Orientation::Flat, scale }, apart)
    }
}

fn lay(map: &mut HexMap, hex: Hex, terrain: TerrainId) {
    if map.grid.contains(hex) {
        map.tiles.set(hex, Tile::of(terrain));
    }
}

/// Short random walks make clumps. What blocks sight stands alone, as trees do.
fn scatter(
    map: &mut HexMap,
    rules: &Ruleset,
    terrain: TerrainId,
    percent: u8,
    dice: &mut impl FaceSource,
) {
    let (width, height) = (i32::from(map.grid.width), i32::from(map.grid.height));
    let stands_alone = rules.terrain_of(Tile::of(terrain)).is_some_and(|it| it.blocks_sight);
    let clump = if stands_alone { 1 } else { 5 };
    for _ in 0..width * height * i32::from(percent.min(100)) / 100 / clump {
        let start = map.grid.hex(Cell { col: below(width, dice), row: below(height, dice) });
        let mut hex = start.unwrap_or_default();
        for _ in 0..clump {
            lay(map, hex, terrain);
            hex += Hex::NEIGHBORS_COORDS[below(6, dice) as usize];
        }
    }
}

fn run_stream(map: &mut HexMap, water: TerrainId, dice: &mut impl FaceSource) {
    let mut row = HEIGHT / 2 + 4;
    for col in 0..i32::from(map.grid.width) {
        row = (row + below(3, dice) - 1).clamp(HEIGHT / 2 + 3, HEIGHT - 3);
        (row..row + 3).for_each(|row| lay(map, map.grid.unbounded(Cell { col, row }), water));
    }
}

/// Cuts a way from every pocket of open ground to the rest.
fn join_up(map: &mut HexMap, rules: &Ruleset, heart: Hex, ground: TerrainId) {
    let is_open = |map: &HexMap, hex| rules.is_open(map.tiles.get(hex));
    let mut reached = HexSet::default();
    for start in [heart].into_iter().chain(map.grid.hexes()) {
        if !is_open(map, start) || reached.contains(start) {
            continue;
        }
        let mut hex = start;
        while hex != heart && !reached.contains(hex) {
            if !is_open(map, hex) {
                lay(map, hex, ground);
            }
            let inside = hex.all_neighbors().into_iter().filter(|next| map.grid.contains(*next));
            hex = inside.min_by_key(|next| next.distance_to(heart)).unwrap_or(heart);
        }
        let joined = flood([start], |hex| is_open(map, hex) && !reached.contains(hex)).collect();
        reached.add_all(&joined);
    }
}
