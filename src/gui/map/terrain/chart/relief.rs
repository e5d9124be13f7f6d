//! Mountains, hills, sand, snow and water, lit from the left and hatched on the right.

use bevy_egui::egui::{Vec2, vec2};

use super::{INK, PAPER};
use crate::gui::map::terrain::brush::{Brush, Paint, bezier};

const PEN: f32 = 0.045;
const SNOW: Paint = Paint::rgb(252, 250, 244);
const DEEP: Paint = Paint::rgb(52, 92, 112);

/// An uneven line down from a summit.
fn slope(brush: &mut Brush, summit: Vec2, end: Vec2, roughness: f32) -> [Vec2; 6] {
    let mut side = if brush.chance(0.5) { roughness } else { -roughness };
    [0.0, 0.2, 0.36, 0.56, 0.76, 1.0].map(|along: f32| {
        side = -side;
        let stray = side * brush.vary(0.3, 1.0) * (along * 4.0).min(1.0);
        // It is steepest near the top.
        summit + (end - summit) * vec2(along * (0.75 + 0.25 * along), along) + vec2(stray, 0.0)
    })
}

/// The face between two slopes, from its `top` colour to the ground's.
fn face(brush: &mut Brush, a: &[Vec2], b: &[Vec2], tones: &[Paint; 6]) {
    for at in 0..5 {
        let (upper, lower) = (tones[at], tones[at + 1]);
        brush.blend([(a[at], upper), (b[at], upper), (b[at + 1], lower), (a[at + 1], lower)]);
    }
}

fn outline(brush: &mut Brush, slope: &[Vec2; 6], width: f32) {
    let curve = |along: f32| {
        let at = ((along * 5.0) as usize).min(4);
        slope[at] + (slope[at + 1] - slope[at]) * (along * 5.0 - at as f32)
    };
    brush.ribbon(5, curve, |along| width * (1.15 - along * along), INK);
}

fn crag(brush: &mut Brush, foot: Vec2, size: f32, base: Paint, is_snowy: bool) {
    let height = size * if is_snowy { 1.5 } else { brush.vary(1.1, 1.35) };
    let summit = foot + vec2(brush.vary(-0.15, 0.15) * size, -height);
    let left = slope(brush, summit, foot - vec2(size, 0.0), size * 0.06);
    let right = slope(brush, summit, foot + vec2(size, 0.0), size * 0.06);
    let ridge = slope(brush, summit, foot + vec2(0.1, 0.16) * size, size * 0.13);
    let tones = |rock: Paint, snow: Paint| {
        let top = if is_snowy { snow } else { rock };
        [top, top, top, rock, rock.towards(base, 0.4), base.faded(0.0)]
    };
    face(brush, &left, &ridge, &tones(base.towards(PAPER, 0.62), SNOW));
    face(brush, &ridge, &right, &tones(base.times(0.68), Paint::rgb(168, 180, 198)));
    for step in 1..9_u8 {
        let (at, part) = (usize::from(step / 2), f32::from(step % 2) / 2.0);
        let between = |line: &[Vec2; 6]| line[at] + (line[at + 1] - line[at]) * part;
        let (from, to) = (between(&ridge), between(&right));
        let across = (to.x - from.x) * brush.vary(0.5, 0.8);
        brush.flick(from, from + vec2(across, across * 0.7), PEN * 0.8, INK.faded(0.85));
    }
    for at in [2, 3] {
        let from = left[at] + (ridge[at] - left[at]) * brush.vary(0.35, 0.6);
        brush.flick(from, from + vec2(-0.13, 0.26) * size, PEN * 0.7, INK.faded(0.7));
    }
    outline(brush, &left, PEN * 1.15);
    outline(brush, &right, PEN * 1.5);
    outline(brush, &ridge, PEN * 0.8);
}

pub(super) fn mountain(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    crag(brush, foot, size, base, false);
}

pub(super) fn peak(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    crag(brush, foot, size, base, true);
}

pub(super) fn hill(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let (height, skew) = (size * brush.vary(0.62, 0.85), brush.vary(-0.25, 0.25));
    let brow = move |along: f32| {
        let rise = (along * std::f32::consts::PI).sin().max(0.0).powf(1.4);
        foot + vec2((2.0 * along - 1.0 + skew * rise) * size, -height * rise)
    };
    let (lit, shaded) = (base.towards(PAPER, 0.6), base.times(0.72));
    let rim = (0..=8_u8).map(|at| f32::from(at) / 8.0);
    let rim = rim.map(|along| (brow(along), lit.towards(shaded, along * along)));
    brush.blend([(foot, base)].into_iter().chain(rim));
    for along in [0.58, 0.66, 0.74, 0.82] {
        let from = brow(along);
        let length = (foot.y - from.y) * brush.vary(0.65, 0.9);
        brush.flick(from, from + vec2(-0.45, 1.0) * length, PEN * 0.8, INK.faded(0.8));
    }
    brush.ribbon(10, brow, |along| PEN * (0.25 + 3.8 * along * (1.0 - along)), INK);
}

pub(super) fn sand(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    for at in brush.scatter(4, size) {
        let grain = [vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0)];
        let middle = foot + at * brush.vary(0.4, 1.4);
        brush.fill(grain.map(|corner| middle + corner * 0.028), base.towards(INK, 0.62));
    }
}

pub(super) fn dune(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let at = |x: f32, y: f32| foot + vec2(x, y) * size;
    let (crest, ink) = (at(0.15, -0.55), base.towards(INK, 0.75));
    let (shade, clear) = (base.times(0.74), base.faded(0.0));
    brush.blend([(crest, shade), (at(1.0, -0.05), shade), (at(0.05, 0.1), clear)]);
    brush.stroke([at(-1.0, 0.0), at(-0.35, -0.15), crest], PEN, ink);
    brush.stroke([crest, at(0.5, -0.2), at(1.0, -0.05)], PEN, ink);
    brush.stroke([crest, at(0.3, -0.2), at(0.0, 0.1)], PEN * 0.7, ink);
    sand(brush, at(-0.4, 0.25), size * 0.3, base);
}

pub(super) fn drift(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let (at, ink) = (|x: f32, y: f32| foot + vec2(x, y) * size, base.towards(DEEP, 0.65));
    brush.stroke([at(-1.0, 0.0), at(-0.1, -0.55), at(0.6, -0.05)], PEN, ink);
    brush.stroke([at(0.1, 0.2), at(0.7, -0.05), at(1.2, 0.2)], PEN * 0.8, ink);
    if brush.chance(0.4) {
        for turn in [0.52, 1.57, 2.62] {
            let (middle, arm) = (at(0.3, -0.9), Vec2::angled(turn) * size * 0.3);
            brush.line(&[middle - arm, middle + arm], PEN * 0.55, ink);
        }
    }
}

pub(super) fn pool(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let middle = foot - vec2(0.0, size * 0.5);
    for (drop, half) in [(-0.32, 0.8), (0.0, 1.4), (0.32, 0.7)] {
        let shift = brush.vary(-0.4, 0.4);
        let line = [-half, 0.0, half].map(|x| middle + vec2(x + shift, drop) * size);
        brush.stroke(line, PEN * 1.1, base.towards(DEEP, 0.7));
    }
}

pub(super) fn wave(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    for (x, y) in [(-1.2, -0.5), (-0.4, -0.5), (0.4, -0.5), (-0.1, 0.0)] {
        let trough = [vec2(0.0, 0.0), vec2(0.4, 0.45), vec2(0.8, 0.0)];
        let curve = bezier(trough.map(|point| foot + (point + vec2(x, y)) * size));
        brush.ribbon(4, curve, |_| PEN * 0.7, base.towards(DEEP, 0.62));
    }
}
