//! Overland maps, as ink on parchment. The shader paints the paper, the washes and the shores from
//! each hex's texels; the mesh has what a pen would add.

mod relief;

use bevy_egui::egui::{Vec2, vec2};

use super::brush::{Brush, Layer, Paint, bezier};
use super::{ground, hexes};
use crate::game::View;
use crate::gui::map::Layout;
use crate::rules::map::{Links, Pattern};
use crate::rules::prelude::*;

const INK: Paint = Paint::rgb(54, 42, 32);
const PAPER: Paint = Paint::rgb(240, 228, 196);

/// Draws something that stands on a point, of a size, in shades of the ground's colour.
type Draw = fn(&mut Brush, Vec2, f32, Paint);

/// One tree, hill or tuft.
struct Sketch {
    draw: Draw,
    /// Where it stands, from the centre of its hex.
    foot: Vec2,
    /// About half its width.
    size: f32,
}

pub(super) fn paint(brush: &mut Brush, view: &View, rules: &Ruleset, corner: Hex, is_far: bool) {
    let mut standing = Vec::new();
    brush.layer = Layer::Standing;
    for hex in hexes(corner) {
        let tile = view.tiles.get(hex);
        let Some(terrain) = rules.terrain_of(tile) else { continue };
        let (base, around) = (Paint::from(terrain.colour), ground::around(view, rules, hex));
        brush.move_to(hex);
        let Some(sketches) = sketches(brush, terrain.pattern) else {
            ground::motif(brush, terrain.pattern, base, around);
            continue;
        };
        // Nothing stands on a river or a road, or on the wrong side of a shore.
        let mut obstacles = course(brush.layout, hex, tile);
        let shores = Hex::NEIGHBORS_COORDS.into_iter().zip(around).filter(|(_, beside)| {
            beside.is_some_and(|beside| beside.is_water() != terrain.pattern.is_water())
        });
        obstacles.extend(shores.map(|(step, _)| brush.layout.centre(step) * 0.45));
        let fitted = sketches.into_iter().filter_map(|sketch| sketch.clear_of(&obstacles));
        let most = if is_far { 1 } else { usize::MAX };
        standing.extend(fitted.take(most).map(|sketch| (hex, sketch, base)));
    }
    paint_ways(brush, view, rules, corner);
    brush.layer = Layer::Standing;
    let layout = brush.layout;
    let depth = |(hex, sketch, _): &(Hex, Sketch, Paint)| layout.centre(*hex).y + sketch.foot.y;
    standing.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
    for (hex, sketch, base) in standing {
        brush.move_to(hex);
        brush.reseed(sketch.foot);
        (sketch.draw)(brush, sketch.foot, sketch.size, base);
    }
}

/// An overland pattern on a local map, where it must keep to its hex.
pub(super) fn paint_small(brush: &mut Brush, pattern: Pattern, base: Paint) {
    let mut sketches = sketches(brush, pattern).unwrap_or_default();
    sketches.sort_by(|a, b| a.foot.y.total_cmp(&b.foot.y));
    for Sketch { draw, foot, size } in sketches {
        draw(brush, foot * 0.65, size * 0.65, base);
    }
}

/// One small drawing in the middle of a hex, which tells an overland pattern from others.
pub(super) fn paint_emblem(brush: &mut Brush, pattern: Pattern, base: Paint) {
    if let Some(Sketch { draw, size, .. }) = sketches(brush, pattern).unwrap_or_default().first() {
        let size = size.clamp(0.2, 0.36);
        draw(brush, vec2(0.0, size * 0.6), size, base);
    }
}

impl Sketch {
    /// Shrinks it until it covers none of the points, or gives up.
    fn clear_of(self, obstacles: &[Vec2]) -> Option<Self> {
        let fits = |size: &f32| {
            let middle = self.foot - vec2(0.0, size * 0.5);
            obstacles.iter().all(|point| (*point - middle).length() > size * 0.8 + 0.12)
        };
        let size = [1.0, 0.8, 0.6].map(|part| self.size * part).into_iter().find(fits)?;
        Some(Self { size, ..self })
    }
}

/// What to draw on a hex, or None for the patterns of local maps.
fn sketches(brush: &mut Brush, pattern: Pattern) -> Option<Vec<Sketch>> {
    // Each row is a drawing, how many there are, how far from the centre, their size and their
    // odds.
    let rows: &[(Draw, u8, f32, f32, f32)] = match pattern {
        Pattern::Beach => &[(relief::sand, 4, 0.45, 0.16, 1.0), (relief::tuft, 1, 0.3, 0.13, 0.6)],
        Pattern::Meadow => &[(relief::tuft, 4, 0.56, 0.14, 0.9), (relief::tree, 1, 0.1, 0.2, 0.25)],
        Pattern::Forest => &[(relief::fir, 5, 0.62, 0.22, 1.0), (relief::tree, 1, 0.1, 0.27, 1.0)],
        Pattern::Jungle => {
            &[(relief::canopy, 5, 0.68, 0.35, 0.92), (relief::palm, 1, 0.16, 0.47, 0.9)]
        }
        Pattern::Marsh => &[(relief::reeds, 3, 0.55, 0.22, 1.0), (relief::pool, 2, 0.4, 0.24, 0.8)],
        Pattern::Hills => &[(relief::hill, 3, 0.5, 0.44, 1.0)],
        Pattern::Mountains => {
            &[(relief::mountain, 1, 0.1, 0.88, 1.0), (relief::mountain, 2, 0.7, 0.48, 0.9)]
        }
        Pattern::Peaks => &[(relief::peak, 1, 0.1, 1.0, 1.0), (relief::peak, 2, 0.7, 0.55, 0.7)],
        Pattern::Dunes => &[(relief::dune, 3, 0.5, 0.38, 1.0)],
        Pattern::Snow => &[(relief::drift, 3, 0.5, 0.3, 1.0)],
        Pattern::Waves => &[(relief::wave, 1, 0.3, 0.3, 0.42)],
        _ => return None,
    };
    let mut sketches = Vec::new();
    for &(draw, count, distance, size, odds) in rows {
        for at in brush.scatter(count, distance) {
            let size = size * brush.vary(0.85, 1.15);
            if brush.chance(odds) {
                sketches.push(Sketch { draw, foot: at + vec2(0.0, size * 0.5), size });
            }
        }
    }
    Some(sketches)
}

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
fn course(layout: Layout, hex: Hex, tile: Tile) -> Vec<Vec2> {
    let ways = [(tile.river, RIVER_SWAY), (tile.road, ROAD_SWAY)].into_iter();
    let all = ways.flat_map(|(links, sway)| reaches(layout, hex, links, sway));
    all.flat_map(|reach| (-1..=9_i8).map(move |step| reach.at(f32::from(step) / 8.0))).collect()
}

pub(crate) fn paint_ways(brush: &mut Brush, view: &View, rules: &Ruleset, corner: Hex) {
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
