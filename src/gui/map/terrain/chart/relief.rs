//! The small drawings of an overland map: mountains, hills, sand, snow and water, lit from the
//! left, and plants seen from the side.

use std::f32::consts::{PI, TAU};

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

/// The width of an outline.
const PLANT_PEN: f32 = 0.032;
const SUNLIT: Paint = Paint::rgb(206, 214, 120);

/// A scalloped crown of leaves, lit from the top left.
fn crown(brush: &mut Brush, middle: Vec2, radii: Vec2, base: Paint) {
    const POINTS: u8 = 21;
    let (start, base) = (brush.vary(0.0, TAU), base.times(brush.vary(0.86, 1.02)));
    let mut outline = Vec::new();
    for point in 0..POINTS {
        let reach = if point % 3 == 0 { 0.8 } else { brush.vary(0.98, 1.08) };
        outline.push(Vec2::angled(start + TAU * f32::from(point) / f32::from(POINTS)) * reach);
    }
    let around = || [Vec2::ZERO].into_iter().chain(outline.iter().copied()).chain([outline[0]]);
    let (rim, drop) = (radii + Vec2::splat(PLANT_PEN), vec2(0.006, 0.012));
    brush.fill(around().map(|point| middle + drop + point * rim), INK.towards(base, 0.2));
    let (light, dark) = (base.towards(SUNLIT, 0.4), base.times(0.7));
    brush.blend(around().map(|point| {
        (middle + point * radii, light.towards(dark, 0.5 + 0.2 * point.x + 0.35 * point.y))
    }));
    let curl = [vec2(-0.1, 0.3), vec2(0.3, 0.55), vec2(0.5, 0.1)];
    brush.stroke(curl.map(|point| middle + point * radii), PLANT_PEN * 0.8, INK.faded(0.6));
}

pub(super) fn canopy(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    crown(brush, foot - vec2(0.0, size * 0.5), vec2(size, size * 0.72), base);
}

pub(super) fn tree(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    brush.flick(foot + vec2(0.0, size * 0.3), foot - vec2(0.0, size), size * 0.36, INK);
    let leaves = base.towards(Paint::rgb(110, 146, 88), 0.6);
    crown(brush, foot - vec2(0.0, size), vec2(size, size * 0.85), leaves);
}

pub(super) fn fir(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    brush.flick(foot + vec2(0.0, size * 0.4), foot - vec2(0.0, size), size * 0.32, INK);
    for (lift, width) in [(0.0, 0.9), (0.6, 0.7), (1.15, 0.5)] {
        let bottom = foot - vec2(0.0, lift * size);
        let tier = |grown: f32| {
            let half = width * size + grown * 1.8;
            [vec2(0.0, -size * 1.15 - grown * 1.8), vec2(-half, grown), vec2(half, grown)]
                .map(|corner| bottom + corner)
        };
        brush.fill(tier(PLANT_PEN), INK);
        let tones = [base, base.towards(SUNLIT, 0.25), base.times(0.6)];
        brush.blend(tier(0.0).into_iter().zip(tones));
    }
}

pub(super) fn palm(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let foot = foot + vec2(0.0, size * 0.35);
    let lean = brush.vary(-0.4, 0.4) * size;
    let top = foot + vec2(lean, -size * 1.35);
    let trunk = bezier([foot, foot + vec2(-lean * 0.3, -size * 0.8), top]);
    brush.ribbon(4, trunk, |along| size * (0.2 - 0.1 * along), INK);
    let fronds = [-0.08, 0.13, 0.37, 0.63, 0.87, 1.08].map(|turn: f32| {
        let out = Vec2::angled(-PI * (turn + brush.vary(-0.04, 0.04))) * size * 0.8;
        let tip = top + vec2(out.x * 1.05, out.y * 0.8 + out.x.abs() * 0.35);
        bezier([top, top + out * 0.6 - vec2(0.0, size * 0.22), tip])
    });
    for (grown, paint) in [(PLANT_PEN * 1.7, INK), (0.0, base.towards(SUNLIT, 0.55))] {
        for frond in fronds {
            let width =
                |along: f32| (size * 0.76 * along + grown * 2.0) * (1.0 - along) + grown / 3.0;
            brush.ribbon(4, frond, width, paint);
        }
    }
}

pub(super) fn tuft(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let ink = base.times(0.6).towards(INK, 0.45);
    for lean in [-1.0, -0.35, 0.3, 1.0_f32] {
        let height = size * brush.vary(1.2, 1.7) * (1.0 - 0.4 * lean.abs());
        let root = foot + vec2(lean * size * 0.5, 0.0);
        brush.flick(root, foot + vec2(lean * size * 1.1, -height), PLANT_PEN * 1.4, ink);
    }
}

pub(super) fn reeds(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let ink = INK.towards(base, 0.15);
    for lean in [-1.0, -0.5, 0.0, 0.5, 1.0_f32] {
        let height = size * brush.vary(1.4, 1.9) * (1.0 - 0.5 * lean.abs());
        let root = foot + vec2(lean * size * 0.45, 0.0);
        let tip = foot + vec2(lean * size, -height);
        brush.flick(root, tip, PLANT_PEN * 1.5, ink);
        if lean.abs() < 0.7 && brush.chance(0.5) {
            let head = [0.62, 0.85, 1.1].map(|along| root + (tip - root) * along);
            brush.stroke(head, PLANT_PEN * 2.4, Paint::rgb(104, 66, 40));
        }
    }
    for (drop, half, paint) in [(0.0, 1.2, ink), (0.35, 0.7, PAPER.faded(0.6))] {
        let line = [-half, 0.0, half].map(|x| foot + vec2(x, drop) * size);
        brush.stroke(line, PLANT_PEN, paint);
    }
}
