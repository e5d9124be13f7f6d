//! The brush's outline and, on the GM's own map, a veil over what the players do not know.

use bevy_egui::egui::{Color32, Mesh, Painter, Stroke};

use crate::{
    gui::{lens::Lens, panels::Desk, theme},
    rules::hex::Hex,
    sim::sight::FogState,
};

pub(super) fn veil(painter: &Painter, desk: &Desk) {
    let (table, lens, grid) = (&desk.table, &desk.table.lens, desk.table.view.grid);
    let Some((_, _, known)) = table.brush.known.as_ref().filter(|_| table.viewer().is_gm()) else {
        return;
    };
    // From afar, one hex stands for several.
    let stride = (Lens::LEAST_DRAWN / lens.radius).ceil().max(1.0) as i32;
    let (low, high) = lens.block(stride as f32);
    let every = move |from: i32, to: i32| {
        (from.div_euclid(stride)..=to / stride).map(move |it| it * stride)
    };
    let hexes =
        every(low.y, high.y).flat_map(|y| every(low.x, high.x).map(move |x| Hex::new(x, y)));
    let near = lens.frame.expand(lens.radius * stride as f32);
    // One mesh, as separate shapes would show their seams.
    let mut mesh = Mesh::default();
    for hex in hexes.filter(|hex| grid.contains(*hex) && near.contains(lens.centre(*hex))) {
        if known.fog(hex) == FogState::Unexplored {
            let start = mesh.vertices.len() as u32;
            for corner in lens.outline(hex, stride as f32) {
                mesh.colored_vertex(corner, theme::VOID.gamma_multiply(0.8));
            }
            (1..5).for_each(|at| mesh.add_triangle(start, start + at, start + at + 1));
        }
    }
    painter.add(mesh);
}

pub(super) fn outline(painter: &Painter, desk: &Desk, centre: Hex) {
    let brush = &desk.table.brush;
    let colour = if brush.conceals { theme::BAD } else { theme::GOLD };
    ring(painter, &desk.table.lens, (centre, brush.radius), colour);
}

/// The edge of the hexes within a radius.
pub(super) fn ring(painter: &Painter, lens: &Lens, (centre, radius): (Hex, u32), colour: Color32) {
    for (width, colour) in [(5.0, theme::VOID), (2.5, colour)] {
        for hex in centre.ring(radius) {
            for (step, ends) in lens.layout.edges() {
                if (hex + step).unsigned_distance_to(centre) > radius {
                    let ends = ends.map(|end| lens.centre(hex) + end * lens.radius);
                    painter.line_segment(ends, Stroke::new(width, colour));
                }
            }
        }
    }
}
