//! Walls, pillars and doors, with their shadows, and what of them is drawn over a background
//! picture.

use bevy_egui::egui::{Vec2, vec2};

use super::brush::{Brush, Layer, Paint};
use super::ground::Around;
use super::tiling::Tiling;
use super::{PatchSource, chart, ground, hexes};
use crate::game::Blueprint;
use crate::rules::map::{Pattern, Terrain};
use crate::rules::prelude::*;

/// Shadows fall this way.
const SHADOWWARD: Vec2 = vec2(0.6, 0.8);
const WOOD: Paint = Paint::rgb(170, 108, 50);
const IRON: Paint = Paint::rgb(38, 34, 36);
const BRASS: Paint = Paint::rgb(250, 208, 96);

pub(super) fn is_wall(pattern: Option<Pattern>) -> bool {
    matches!(pattern, Some(Pattern::Wall | Pattern::CrackedWall))
}

pub(super) fn wall(brush: &mut Brush, base: Paint, around: Around, is_cracked: bool) {
    brush.hexagon(1.0, base.times(0.5));
    for (row, edges) in [
        (-0.42, &[-0.5, 0.0, 0.5][..]),
        (0.0, &[-0.76, -0.26, 0.26, 0.76]),
        (0.42, &[-0.5, 0.0, 0.5]),
    ] {
        for block in edges.windows(2) {
            let (left, right) = (block[0] + 0.03, block[1] - 0.03);
            let (top, foot, tone) = (row - 0.18, row + 0.18, base.times(brush.vary(0.66, 0.84)));
            let corners = [(left, top), (right, top), (right, foot), (left, foot)];
            brush.fill(corners.map(Vec2::from), tone);
        }
    }
    let edges = brush.layout.edges().into_iter().zip(around);
    for ((_, [a, b]), _) in edges.filter(|(_, beside)| !is_wall(*beside)) {
        let facing = (a + b).normalized().dot(SHADOWWARD);
        brush.fill([a, b, b * 0.8, a * 0.8], base.times(0.95 - 0.45 * facing));
        brush.fill([a, b, b * 0.95, a * 0.95], base.times(0.2));
    }
    if is_cracked {
        brush.disc(Vec2::ZERO, 0.42, IRON);
        let letter =
            [(0.17, -0.2), (0.0, -0.26), (-0.16, -0.14), (0.16, 0.12), (0.0, 0.26), (-0.17, 0.2)];
        brush.line(&letter.map(Vec2::from), 0.09, BRASS);
    }
}

pub(super) fn shadows(brush: &mut Brush, around: Around) {
    let edges = brush.layout.edges().into_iter().zip(around);
    for ((_, [a, b]), _) in edges.filter(|(_, beside)| is_wall(*beside)) {
        let depth = 0.62 + 0.25 * (a + b).normalized().dot(SHADOWWARD);
        let (dark, clear) = (Paint::shadow(0.7), Paint::shadow(0.0));
        brush.blend([(a, dark), (b, dark), (b * depth, clear), (a * depth, clear)]);
    }
}

pub(super) fn pillar(brush: &mut Brush, base: Paint) {
    brush.disc(SHADOWWARD * 0.16, 0.68, Paint::shadow(0.7));
    brush.disc(Vec2::ZERO, 0.66, base.times(0.3));
    brush.disc(Vec2::ZERO, 0.6, base.times(0.72));
    brush.disc(-SHADOWWARD * 0.07, 0.45, base.times(1.15));
}

/// A heap of broken blocks that fills the hex, lighter towards its top.
pub(super) fn rubble(brush: &mut Brush, base: Paint) {
    brush.hexagon(0.97, base.times(0.34));
    for (count, distance, tone) in [(8, 0.56, 1.0), (4, 0.28, 1.35), (1, 0.06, 1.65)] {
        for at in brush.scatter(count, distance) {
            let long = Vec2::angled(brush.vary(0.0, 3.1)) * brush.vary(0.17, 0.24);
            let short = long.rot90() * brush.vary(0.6, 0.8);
            let block = |size: f32, lift: f32| {
                [long + short, long * 0.8 - short, -long - short * 0.8, short - long]
                    .map(|corner| at + corner * size - SHADOWWARD * lift)
            };
            brush.fill(block(1.22, -0.02), IRON);
            brush.fill(block(1.0, 0.0), base.times(tone * 0.7));
            brush.fill(block(0.8, 0.035), base.times(tone));
        }
    }
}

pub(super) fn door(brush: &mut Brush, pattern: Pattern, around: Around) {
    // It hangs between the two neighbouring walls that are furthest apart. An unknown neighbour
    // may be one of them.
    let solidity =
        around.map(|beside| if is_wall(beside) { 2.0 } else { f32::from(beside.is_none()) });
    let posts: Vec<(Vec2, f32)> =
        brush.layout.edges().into_iter().map(|(_, [a, b])| (a + b) / 2.0).zip(solidity).collect();
    let merit = |a: &(Vec2, f32), b: &(Vec2, f32)| {
        let floors = || posts.iter().filter(|post| post.1 == 0.0);
        let has_floor_on =
            |side: f32| floors().any(|it| (it.0 - a.0).dot((b.0 - a.0).rot90()) * side > 0.0);
        // Whoever has not seen its posts has hardly seen both its sides.
        let is_unlikely = a.1 + b.1 < 3.0 && has_floor_on(1.0) && has_floor_on(-1.0);
        a.1 + b.1 + 2.0 * (a.0 - b.0).length() - f32::from(is_unlikely)
    };
    let pairs = posts.iter().flat_map(|a| posts.iter().map(move |b| (a.0, b.0, merit(a, b))));
    let Some((hinge, latch, _)) = pairs.max_by(|a, b| a.2.total_cmp(&b.2)) else { return };
    let along = latch - hinge;
    if pattern == Pattern::OpenDoor {
        let leaf = [hinge + along * 0.1, hinge + along * 0.3 + along.rot90() * 0.36];
        brush.line(&[hinge, latch], 0.1, Paint::shadow(0.35));
        brush.line(&leaf, 0.26, IRON);
        return brush.line(&leaf, 0.17, WOOD);
    }
    brush.line(&[hinge, latch], 0.66, IRON);
    for plank in [0.03, 0.27, 0.51, 0.75] {
        let tone = WOOD.times(brush.vary(0.88, 1.1));
        brush.line(&[hinge + along * plank, hinge + along * (plank + 0.22)], 0.52, tone);
    }
    let middle = hinge + along / 2.0;
    if pattern == Pattern::LockedDoor {
        brush.disc(middle, 0.36, IRON);
        brush.disc(middle, 0.29, BRASS);
        brush.disc(middle - vec2(0.0, 0.06), 0.09, IRON);
        let slot = [vec2(0.0, -0.08), vec2(0.08, 0.19), vec2(-0.08, 0.19)];
        brush.fill(slot.map(|corner| middle + corner), IRON);
    }
}

/// What is drawn over a background picture: the doors, and the terrain if it is to show.
pub(super) fn paint_over_picture(brush: &mut Brush, source: PatchSource, corner: Hex) {
    let PatchSource { view, rules, rendering } = source;
    brush.layer = Layer::Standing;
    // It is left clear, so that what has been painted stands out.
    let unpainted = Ident::from(Blueprint::open_ground(view.grid.scale));
    for hex in hexes(corner) {
        let Some(terrain) = rules.terrain_of(view.tiles.get(hex)) else { continue };
        brush.move_to(hex);
        if rendering.is_tinted && terrain.id != unpainted {
            tint(brush, terrain, rendering.tiling == Tiling::Drawn);
        }
        if matches!(terrain.pattern, Pattern::Door | Pattern::LockedDoor | Pattern::OpenDoor) {
            door(brush, terrain.pattern, ground::around(view, rules, hex));
        }
    }
    if rendering.is_tinted {
        chart::paint_ways(brush, view, rules, corner);
    }
}

/// A rim of the terrain's colour leaves the picture readable inside it. A dark line sets it off
/// from a picture of the same colour.
fn tint(brush: &mut Brush, terrain: &Terrain, has_emblem: bool) {
    let (colour, corners) = (Paint::from(terrain.colour), brush.layout.corners());
    brush.hexagon(0.8, colour.faded(if terrain.solid { 0.62 } else { 0.4 }));
    for (from, to) in (0..6).map(|at| (corners[at], corners[(at + 1) % 6])) {
        brush.fill([from * 0.74, from * 0.8, to * 0.8, to * 0.74], Paint::shadow(0.7));
        brush.fill([from * 0.8, from * 0.96, to * 0.96, to * 0.8], colour.times(0.9).faded(0.92));
    }
    if has_emblem {
        chart::paint_emblem(brush, terrain.pattern, colour);
    }
}
