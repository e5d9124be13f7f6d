//! What is drawn over a background picture: doors, which change, and for the GM a tint of the
//! terrain.

use super::{
    PatchSource,
    brush::{Brush, Layer, Paint},
    chart, ground, hexes, masonry,
    tiling::Tiling,
};
use crate::{
    game::Blueprint,
    rules::{
        hex::Hex,
        map::{Pattern, Terrain},
        names::Ident,
    },
};

pub(super) fn paint(brush: &mut Brush, PatchSource { view, rules, rendering }: PatchSource, corner: Hex) {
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
            masonry::door(brush, terrain.pattern, ground::around(view, rules, hex));
        }
    }
    if rendering.is_tinted {
        chart::ways::paint(brush, view, rules, corner);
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
