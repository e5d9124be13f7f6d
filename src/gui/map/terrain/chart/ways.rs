//! Rivers, which meander, and roads, which are dashed.

use bevy_egui::egui::{Vec2, vec2};

use super::{INK, PAPER};
use crate::{
    game::View,
    gui::map::{
        Layout,
        terrain::{
            brush::{Brush, Layer, Paint, bezier},
            hexes,
        },
    },
    rules::{
        Ruleset,
        hex::Hex,
        map::{Links, Tile},
    },
};

const WATER: Paint = Paint::rgb(160, 204, 204);
const ROAD: Paint = Paint::rgb(128, 52, 34);
const RIVER_WIDTH: f32 = 0.17;
/// How far each kind of way strays from the line between the hexes' centres.
const RIVER_SWAY: f32 = 0.15;
const ROAD_SWAY: f32 = -0.05;

/// A way's passage from an edge of a hex to another edge, to a junction or to its end.
#[derive(Clone, Copy)]
struct Segment {
    points: [Vec2; 3],
    /// The hex's centre on the map.
    origin: Vec2,
    sway: f32,
    is_end: bool,
}

impl Segment {
    /// The sway depends only on the place, so the reaches of neighbouring hexes meet.
    fn at(self, along: f32) -> Vec2 {
        let point = bezier(self.points)(along);
        let Vec2 { x, y } = self.origin + point;
        let wander = |a: f32, b: f32| (4.1 * a + 0.6 * b).sin() + 0.6 * (1.7 * a - 2.1 * b).sin();
        point + vec2(wander(y, x), wander(x + 2.0, y)) * self.sway
    }
}

fn reaches(layout: Layout, hex: Hex, links: Links, sway: f32) -> Vec<Segment> {
    let origin = layout.centre(hex);
    let reach = |points, is_end| Segment { points, origin, sway, is_end };
    let ends: Vec<Vec2> = links.steps().map(|step| layout.centre(step) / 2.0).collect();
    // The two ends that are furthest apart make the main course, which the others join.
    let pairs = ends.iter().flat_map(|a| ends.iter().map(move |b| (*a, *b)));
    let Some((from, to)) = pairs.min_by(|a, b| a.0.dot(a.1).total_cmp(&b.0.dot(b.1))) else {
        return Vec::new();
    };
    if from == to {
        return vec![reach([from, from / 2.0, Vec2::ZERO], true)];
    }
    let junction = (from + to) / 4.0;
    let branches = ends.iter().filter(|end| ![from, to].contains(end));
    let branches = branches.map(|end| reach([*end, *end / 2.0, junction], false));
    branches.chain([reach([from, Vec2::ZERO, to], false)]).collect()
}

/// Points along a hex's rivers and roads, from its centre.
pub(super) fn course(layout: Layout, hex: Hex, tile: Tile) -> Vec<Vec2> {
    [(tile.river, RIVER_SWAY), (tile.road, ROAD_SWAY)]
        .into_iter()
        .flat_map(|(links, sway)| reaches(layout, hex, links, sway))
        .flat_map(|reach| (-1..=9_i8).map(move |step| reach.at(f32::from(step) / 8.0)))
        .collect()
}

pub(crate) fn paint(brush: &mut Brush, view: &View, rules: &Ruleset, corner: Hex) {
    brush.layer = Layer::River;
    // All banks first, so that none is drawn across a junction.
    for (banks, paint) in [(0.08, INK), (0.0, WATER)] {
        for hex in hexes(corner) {
            let tile = view.tiles.get(hex);
            brush.move_to(hex);
            for reach in reaches(brush.layout, hex, tile.river, RIVER_SWAY) {
                let is_mouth = rules.terrain_of(tile).is_some_and(|it| it.pattern.is_water());
                let width = |along: f32| match (reach.is_end, is_mouth) {
                    (false, _) => RIVER_WIDTH + banks,
                    (true, true) => RIVER_WIDTH * (1.0 + 2.0 * along) + banks,
                    (true, false) => (RIVER_WIDTH + banks) * (1.0 - along),
                };
                // The ends overlap a little, or a hairline would show between hexes.
                brush.ribbon(16, |along| reach.at(along * 1.03 - 0.015), width, paint);
            }
        }
    }
    brush.layer = Layer::Standing;
    for hex in hexes(corner) {
        brush.move_to(hex);
        for reach in reaches(brush.layout, hex, view.tiles.get(hex).road, ROAD_SWAY) {
            brush.ribbon(8, |along| reach.at(along), |_| 0.2, PAPER.faded(0.5));
            let dashes = ((reach.at(0.0) - reach.at(1.0)).length() / 0.36).round().max(1.0);
            for dash in 0..dashes as u8 {
                let curve = |along: f32| reach.at((f32::from(dash) + 0.2 + 0.6 * along) / dashes);
                brush.ribbon(2, curve, |_| 0.085, ROAD);
            }
        }
    }
}
