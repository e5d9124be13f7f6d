//! The small maps inside a wilderness's ruins.

use super::{TABLES, Wilderness};
use crate::rules::dice::{Die, FaceSource, Seeded};
use crate::rules::map::Site;
use crate::rules::map::stocking::pick;
use crate::rules::names;
use crate::rules::prelude::*;

const GRID: Grid =
    Grid { width: 23, height: 13, orientation: Orientation::Flat, scale: Scale::Feet(5) };
const WAY_IN: Cell = Cell { col: 0, row: 6 };
/// The column of each room. The last has the treasure, and the one before it the guards.
const ROOMS: [i32; 4] = [4, 9, 14, 19];

pub(crate) struct Interior {
    /// Its ruin's place among the sites of the wilderness.
    pub(crate) site: usize,
    pub(crate) map: HexMap,
    pub(crate) way_in: Cell,
    pub(crate) guards: Vec<(Ident, Hex)>,
}

impl Wilderness {
    /// For the first few ruins that are of a kind to have one. There are none if the rules lack walls.
    pub(crate) fn interiors(self, map: &HexMap, rules: &Ruleset) -> Vec<Interior> {
        let mut dice = Seeded::stream(self.seed, "interiors", 0);
        let dug = map.sites.iter().enumerate().filter_map(|(at, site)| {
            let is_its_kind =
                |kind: &str| site.name.as_str().split(' ').skip(1).any(|word| word == kind);
            let ruin = rules
                .stocking
                .ruins()
                .iter()
                .find(|ruin| is_its_kind(&ruin.kind) && site.found.is_none())?;
            dig(at, site, pick(&ruin.guards, &mut dice)?, rules, &mut dice)
        });
        dug.take(TABLES.most_interiors).collect()
    }
}

fn dig(
    at: usize,
    site: &Site,
    guard: &Ident,
    rules: &Ruleset,
    dice: &mut Seeded,
) -> Option<Interior> {
    let [wall, floor, door] =
        ["wall", "floor", "door"].map(|name| rules.terrain_id(&name.into()).ok());
    let (floor, door) = (Tile::of(floor?), Tile::of(door?));
    let mut map = HexMap {
        ambient: Ambient::Dim,
        is_timed: true,
        is_generated: true,
        ..HexMap::filled(site.name.clone(), GRID, wall?)
    };
    let rooms = ROOMS.map(|col| {
        GRID.unbounded(Cell {
            col,
            row: 2 + dice.face(Die::D6) as i32 + dice.face(Die::D2) as i32 - 1,
        })
    });
    let stops = Vec::from_iter([GRID.unbounded(WAY_IN)].into_iter().chain(rooms));
    let passages =
        Vec::from_iter(stops.windows(2).map(|pair| Vec::from_iter(pair[0].line_to(pair[1]))));
    let chambers = rooms.map(|room| room.range(dice.face(Die::D2)));
    for hex in passages.iter().flatten().copied().chain(chambers.into_iter().flatten()) {
        map.tiles.set(hex, floor);
    }
    for passage in &passages[1..] {
        let is_narrow = |hex: &&Hex| {
            hex.all_neighbors().iter().filter(|it| map.tiles.get(**it) == floor).count() == 2
        };
        if let Some(hex) = passage.iter().find(is_narrow).copied() {
            map.tiles.set(hex, door);
        }
    }
    let mut loot = pick(rules.stocking.treasures(), dice)?.clone();
    loot.retain(|stack| rules.item(&stack.item).is_ok());
    map.sites.push(Site {
        icon: "treasure-chest".into(),
        loot,
        ..Site::new("Coffer".into(), rooms[3])
    });
    let posts = [rooms[2], rooms[2] + Hex::new(0, 1)]
        .into_iter()
        .filter(|_| names::get(&rules.creatures, guard).is_some());
    Some(Interior {
        site: at,
        map,
        way_in: WAY_IN,
        guards: posts.map(|hex| (guard.clone(), hex)).collect(),
    })
}
