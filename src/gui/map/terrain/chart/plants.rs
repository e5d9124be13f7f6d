//! Trees, palms and grasses, seen from the side as on an old map.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Vec2, vec2};

use super::{INK, PAPER};
use crate::gui::map::terrain::brush::{Brush, Paint, bezier};

/// The width of an outline.
const PEN: f32 = 0.032;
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
    let (rim, drop) = (radii + Vec2::splat(PEN), vec2(0.006, 0.012));
    brush.fill(around().map(|point| middle + drop + point * rim), INK.towards(base, 0.2));
    let (light, dark) = (base.towards(SUNLIT, 0.4), base.times(0.7));
    brush.blend(around().map(|point| {
        (middle + point * radii, light.towards(dark, 0.5 + 0.2 * point.x + 0.35 * point.y))
    }));
    let curl = [vec2(-0.1, 0.3), vec2(0.3, 0.55), vec2(0.5, 0.1)];
    brush.stroke(curl.map(|point| middle + point * radii), PEN * 0.8, INK.faded(0.6));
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
        brush.fill(tier(PEN), INK);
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
    for (grown, paint) in [(PEN * 1.7, INK), (0.0, base.towards(SUNLIT, 0.55))] {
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
        brush.flick(root, foot + vec2(lean * size * 1.1, -height), PEN * 1.4, ink);
    }
}

pub(super) fn reeds(brush: &mut Brush, foot: Vec2, size: f32, base: Paint) {
    let ink = INK.towards(base, 0.15);
    for lean in [-1.0, -0.5, 0.0, 0.5, 1.0_f32] {
        let height = size * brush.vary(1.4, 1.9) * (1.0 - 0.5 * lean.abs());
        let root = foot + vec2(lean * size * 0.45, 0.0);
        let tip = foot + vec2(lean * size, -height);
        brush.flick(root, tip, PEN * 1.5, ink);
        if lean.abs() < 0.7 && brush.chance(0.5) {
            let head = [0.62, 0.85, 1.1].map(|along| root + (tip - root) * along);
            brush.stroke(head, PEN * 2.4, Paint::rgb(104, 66, 40));
        }
    }
    for (drop, half, paint) in [(0.0, 1.2, ink), (0.35, 0.7, PAPER.faded(0.6))] {
        let line = [-half, 0.0, half].map(|x| foot + vec2(x, drop) * size);
        brush.stroke(line, PEN, paint);
    }
}
