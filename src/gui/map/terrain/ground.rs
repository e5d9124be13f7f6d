//! The drawing on each kind of ground.

use bevy_egui::egui::{Vec2, vec2};

use super::brush::{Brush, Layer, Paint, bezier};
use super::{chart, masonry};
use crate::game::View;
use crate::rules::map::{Pattern, Terrain};
use crate::rules::prelude::*;

/// The patterns of a hex's known neighbours, in the order of `Hex::NEIGHBORS_COORDS`.
pub(super) type Around = [Option<Pattern>; 6];

const BONE: Paint = Paint::rgb(226, 218, 196);

pub(super) fn around(view: &View, rules: &Ruleset, hex: Hex) -> Around {
    let pattern = |step| rules.terrain_of(view.tiles.get(hex + step)).map(|it| it.pattern);
    Hex::NEIGHBORS_COORDS.map(pattern)
}

/// A hex of a local map.
pub(super) fn paint(brush: &mut Brush, terrain: &Terrain, around: Around) {
    let base = Paint::from(terrain.colour).times(brush.vary(0.95, 1.05));
    let is_wall = masonry::is_wall(Some(terrain.pattern));
    let is_door = matches!(terrain.pattern, Pattern::Door | Pattern::LockedDoor);
    let blocks = is_wall || is_door || terrain.pattern == Pattern::Boulders;
    brush.layer = if blocks { Layer::Standing } else { Layer::Ground };
    if !is_wall {
        brush.hexagon(1.0, base.times(0.78));
        brush.hexagon(0.965, base);
    }
    if terrain.blocks_sight {
        brush.layer = Layer::Standing;
    }
    motif(brush, terrain.pattern, base, around);
    if !is_wall {
        brush.layer = Layer::Ground;
        masonry::shadows(brush, around);
    }
}

/// Something for the shader to paint unexplored darkness on.
pub(super) fn murk(brush: &mut Brush) {
    brush.layer = Layer::Ground;
    brush.hexagon(1.0, Paint::shadow(1.0));
}

/// What tells one kind of ground from another, besides its colour.
pub(super) fn motif(brush: &mut Brush, pattern: Pattern, base: Paint, around: Around) {
    match pattern {
        Pattern::Plain | Pattern::Blank => {}
        Pattern::Wall | Pattern::CrackedWall => {
            masonry::wall(brush, base, around, pattern == Pattern::CrackedWall)
        }
        Pattern::Flagstones => flagstones(brush, base),
        Pattern::Grass => grass(brush, base),
        Pattern::Dirt => pebbles(brush, base),
        Pattern::Water => ripples(brush, base),
        Pattern::Bushes => {
            brush.scatter(5, 0.47).into_iter().for_each(|at| foliage(brush, at, 0.3, base))
        }
        Pattern::Tree => foliage(brush, Vec2::ZERO, 0.72, base.times(0.72)),
        Pattern::Stones => stones(brush, base),
        Pattern::Boulders => masonry::rubble(brush, base),
        Pattern::Pillar => masonry::pillar(brush, base),
        Pattern::Door | Pattern::LockedDoor | Pattern::OpenDoor => {
            masonry::door(brush, pattern, around)
        }
        Pattern::Carcass => carcass(brush),
        Pattern::Bones => bones(brush),
        Pattern::Beach
        | Pattern::Meadow
        | Pattern::Forest
        | Pattern::Jungle
        | Pattern::Marsh
        | Pattern::Hills
        | Pattern::Mountains
        | Pattern::Peaks
        | Pattern::Dunes
        | Pattern::Snow
        | Pattern::Waves => chart::paint_small(brush, pattern, base),
    }
}

fn flagstones(brush: &mut Brush, base: Paint) {
    let (corners, first) = (brush.layout.corners(), brush.vary(0.0, 6.0) as usize);
    let joint = brush.scatter(1, 0.2)[0];
    for slab in [0, 2, 4].map(|slab| slab + first) {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(slab + step) % 6] * 0.96);
        let tone = base.times(brush.vary(0.95, 1.05));
        brush.fill([joint, a, b, c], tone);
    }
    if brush.chance(0.4) {
        let bend = corners[first % 6] * 0.5 + brush.scatter(1, 0.14)[0];
        brush.line(&[joint, bend, corners[first % 6] * 0.9], 0.035, base.times(0.76));
    }
}

fn tuft(brush: &mut Brush, root: Vec2, paint: Paint) {
    for lean in [-0.11, 0.0, 0.11] {
        let tip = root + vec2(lean * 1.2, -brush.vary(0.16, 0.28));
        let [left, right] = [-0.035, 0.035].map(|side| root + vec2(lean * 0.4 + side, 0.0));
        brush.fill([left, right, tip], paint);
    }
}

fn grass(brush: &mut Brush, base: Paint) {
    for root in brush.scatter(3, 0.48) {
        let tone = base.times(if brush.chance(0.5) { 0.8 } else { 1.18 });
        tuft(brush, root + vec2(0.0, 0.1), tone);
    }
}

fn pebbles(brush: &mut Brush, base: Paint) {
    for at in brush.scatter(5, 0.5) {
        let (size, tone) = (brush.vary(0.04, 0.09), brush.vary(0.75, 1.2));
        brush.oval(at, vec2(size * 1.4, size), base.times(tone));
    }
}

fn ripples(brush: &mut Brush, base: Paint) {
    for row in [-0.4, 0.05, 0.45] {
        let start = brush.vary(-0.5, -0.1);
        let point = |at: f32| vec2(start + at * 0.075, row + 0.04 * (at * 1.5).sin());
        let wave = Vec::from_iter((0..9_u8).map(f32::from).map(point));
        brush.line(&wave, 0.045, base.times(1.32));
    }
}

fn foliage(brush: &mut Brush, centre: Vec2, radius: f32, base: Paint) {
    brush.disc(centre + Vec2::splat(radius * 0.14), radius, Paint::shadow(0.55));
    for (size, lift, tone) in [(0.5, 0.0, 0.8), (0.34, 0.1, 1.08), (0.18, 0.24, 1.36)] {
        for at in brush.scatter(5, radius * size) {
            brush.disc(centre + at - Vec2::splat(radius * lift), radius * size, base.times(tone));
        }
    }
}

fn stones(brush: &mut Brush, base: Paint) {
    for at in brush.scatter(5, 0.52).into_iter().chain([Vec2::ZERO]) {
        let size = brush.vary(0.15, 0.22);
        brush.stone(at, size, base);
    }
}

/// A deer on its side, with an arrow in its flank.
fn carcass(brush: &mut Brush) {
    const HIDE: Paint = Paint::rgb(186, 132, 80);
    const DARK: Paint = Paint::rgb(52, 34, 26);
    let points = |points: &[(f32, f32)]| points.iter().map(Vec2::from).collect::<Vec<_>>();
    brush.oval(vec2(-0.4, 0.14), vec2(0.3, 0.17), Paint::rgb(112, 30, 30));
    for (grown, paint) in [(0.035, DARK), (0.0, HIDE)] {
        for leg in [
            [(-0.06, 0.05), (-0.2, 0.34), (-0.06, 0.54)],
            [(-0.02, 0.05), (-0.02, 0.32), (0.14, 0.46)],
            [(0.48, 0.0), (0.56, 0.28), (0.42, 0.54)],
        ] {
            let width = |along: f32| 0.15 - 0.11 * along + 2.0 * grown;
            brush.ribbon(4, bezier(leg.map(Vec2::from)), width, paint);
        }
        let neck = bezier([vec2(0.0, -0.04), vec2(-0.26, -0.08), vec2(-0.44, -0.2)]);
        brush.ribbon(3, neck, |along| 0.3 - 0.16 * along + 2.0 * grown, paint);
        let head = bezier([vec2(-0.4, -0.27), vec2(-0.58, -0.2), vec2(-0.7, -0.02)]);
        brush.ribbon(3, head, |along| 0.21 - 0.13 * along + 2.0 * grown, paint);
        brush.oval(vec2(0.22, -0.04), vec2(0.42 + grown, 0.2 + grown), paint);
    }
    brush.oval(vec2(0.2, 0.07), vec2(0.24, 0.07), BONE);
    brush.oval(vec2(0.65, -0.1), vec2(0.07, 0.05), BONE);
    brush.line(&points(&[(0.14, -0.08), (0.42, -0.6)]), 0.04, DARK);
    brush.flick(vec2(0.44, -0.64), vec2(0.31, -0.4), 0.15, BONE);
    brush.line(&points(&[(-0.56, -0.17), (-0.49, -0.2)]), 0.03, DARK);
    brush.line(&points(&[(-0.44, -0.32), (-0.34, -0.54), (-0.08, -0.64)]), 0.05, BONE);
    for (root, tip) in [((-0.39, -0.44), (-0.52, -0.58)), ((-0.3, -0.55), (-0.32, -0.76))] {
        brush.flick(root.into(), tip.into(), 0.06, BONE);
    }
}

fn bones(brush: &mut Brush) {
    brush.line(&[vec2(-0.42, 0.0), vec2(0.46, 0.0)], 0.07, BONE);
    for x in [-0.2, 0.0, 0.2] {
        brush.line(&[vec2(x + 0.1, -0.28), vec2(x, 0.0), vec2(x + 0.1, 0.28)], 0.055, BONE);
    }
    brush.oval(vec2(-0.52, 0.0), vec2(0.17, 0.11), BONE);
}
