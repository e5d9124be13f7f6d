//! The drawing on each kind of ground.

use bevy_egui::egui::{Vec2, vec2};

use super::{
    brush::{Brush, Paint},
    masonry,
};
use crate::rules::terrain::{Pattern, Terrain};

/// The patterns of a hex's known neighbours, in the order of `Hex::NEIGHBORS_COORDS`.
pub(super) type Around = [Option<Pattern>; 6];

const BONE: Paint = Paint::rgb(226, 218, 196);

pub(super) fn paint(brush: &mut Brush, terrain: &Terrain, around: Around) {
    let base = Paint::from(terrain.colour).times(brush.vary(0.95, 1.05));
    if masonry::is_wall(Some(terrain.pattern)) {
        return masonry::wall(brush, base, around, terrain.pattern == Pattern::CrackedWall);
    }
    brush.hexagon(1.0, base.times(0.78));
    brush.hexagon(0.965, base);
    match terrain.pattern {
        Pattern::Plain | Pattern::Wall | Pattern::CrackedWall => {}
        Pattern::Flagstones => flagstones(brush, base),
        Pattern::Grass => grass(brush, base),
        Pattern::Dirt => pebbles(brush, base),
        Pattern::Water => ripples(brush, base),
        Pattern::Bushes => {
            brush.scatter(5, 0.47).into_iter().for_each(|at| foliage(brush, at, 0.3, base))
        }
        Pattern::Tree => foliage(brush, Vec2::ZERO, 0.72, base.times(0.72)),
        Pattern::Stones => stones(brush, 5, 0.2, base),
        Pattern::Boulders => stones(brush, 4, 0.42, base.times(1.1)),
        Pattern::Pillar => masonry::pillar(brush, base),
        Pattern::Door | Pattern::LockedDoor | Pattern::OpenDoor => {
            masonry::door(brush, terrain.pattern, around)
        }
        Pattern::Carcass => carcass(brush),
        Pattern::Bones => bones(brush),
        _ => {}
    }
    masonry::shadows(brush, around);
}

fn flagstones(brush: &mut Brush, base: Paint) {
    let (corners, first) = (brush.layout.corners(), brush.vary(0.0, 6.0) as usize);
    let joint = brush.scatter(1, 0.2)[0];
    for slab in [0, 2, 4].map(|slab| slab + first) {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(slab + step) % 6] * 0.96);
        let tone = base.times(brush.vary(0.95, 1.05));
        brush.fill([joint, a, b, c], tone);
    }
    if brush.vary(0.0, 1.0) < 0.4 {
        let bend = corners[first % 6] * 0.5 + brush.scatter(1, 0.14)[0];
        brush.line(&[joint, bend, corners[first % 6] * 0.9], 0.035, base.times(0.76));
    }
}

pub(super) fn tuft(brush: &mut Brush, root: Vec2, paint: Paint) {
    for lean in [-0.11, 0.0, 0.11] {
        let tip = root + vec2(lean * 1.2, -brush.vary(0.16, 0.28));
        brush.fill(
            [root + vec2(lean * 0.4 - 0.035, 0.0), root + vec2(lean * 0.4 + 0.035, 0.0), tip],
            paint,
        );
    }
}

fn grass(brush: &mut Brush, base: Paint) {
    for root in brush.scatter(3, 0.48) {
        let tone = base.times(if brush.vary(0.0, 1.0) < 0.5 { 0.8 } else { 1.18 });
        tuft(brush, root + vec2(0.0, 0.1), tone);
    }
}

fn pebbles(brush: &mut Brush, base: Paint) {
    for at in brush.scatter(5, 0.5) {
        let (size, tone) = (brush.vary(0.04, 0.09), brush.vary(0.75, 1.2));
        brush.oval(at, vec2(size * 1.4, size), base.times(tone));
    }
}

pub(super) fn ripples(brush: &mut Brush, base: Paint) {
    for row in [-0.4, 0.05, 0.45] {
        let start = brush.vary(-0.5, -0.1);
        let wave: Vec<Vec2> = (0..9_u8)
            .map(f32::from)
            .map(|at| vec2(start + at * 0.075, row + 0.04 * (at * 1.5).sin()))
            .collect();
        brush.line(&wave, 0.045, base.times(1.32));
    }
}

pub(super) fn foliage(brush: &mut Brush, centre: Vec2, radius: f32, base: Paint) {
    brush.disc(centre + Vec2::splat(radius * 0.14), radius, Paint::shadow(0.55));
    for (size, lift, tone) in [(0.5, 0.0, 0.8), (0.34, 0.1, 1.08), (0.18, 0.24, 1.36)] {
        for at in brush.scatter(5, radius * size) {
            brush.disc(centre + at - Vec2::splat(radius * lift), radius * size, base.times(tone));
        }
    }
}

fn stones(brush: &mut Brush, count: u8, radius: f32, base: Paint) {
    for at in brush.scatter(count, 0.66 - radius * 0.7).into_iter().chain([Vec2::ZERO]) {
        let size = radius * brush.vary(0.75, 1.1);
        brush.stone(at, size, base);
    }
}

fn carcass(brush: &mut Brush) {
    const HIDE: Paint = Paint::rgb(140, 92, 56);
    brush.oval(vec2(0.05, 0.14), vec2(0.62, 0.36), Paint::rgb(96, 38, 34));
    for x in [-0.3, -0.16, 0.14, 0.28] {
        brush.line(&[vec2(x, 0.1), vec2(x + 0.08, 0.55)], 0.07, HIDE.times(0.7));
    }
    brush.oval(Vec2::ZERO, vec2(0.46, 0.26), HIDE);
    brush.oval(vec2(-0.52, -0.16), vec2(0.2, 0.12), HIDE.times(0.88));
    brush.line(&[vec2(-0.46, -0.24), vec2(-0.36, -0.5), vec2(-0.2, -0.56)], 0.045, BONE);
}

fn bones(brush: &mut Brush) {
    brush.line(&[vec2(-0.42, 0.0), vec2(0.46, 0.0)], 0.07, BONE);
    for x in [-0.2, 0.0, 0.2] {
        brush.line(&[vec2(x + 0.1, -0.28), vec2(x, 0.0), vec2(x + 0.1, 0.28)], 0.055, BONE);
    }
    brush.oval(vec2(-0.52, 0.0), vec2(0.17, 0.11), BONE);
}
