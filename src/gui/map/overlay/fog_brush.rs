//! The brush's outline and, on the GM's own map, a veil over what the players do not know.

use bevy_egui::egui::{Color32, Mesh, Painter, Stroke};

use super::add_hexagon;
use crate::{
    gui::{WindowState, map::MapCamera, theme},
    rules::hex::Hex,
    sim::sight::FogState,
};

pub(super) fn veil(painter: &Painter, state: &WindowState) {
    let (camera, grid) = (&state.display.camera, state.grid());
    let Some(known) = state.tools.fog_brush.known.as_ref().filter(|_| state.viewer().is_gm())
    else {
        return;
    };
    // From afar, one hex stands for several.
    let stride = (MapCamera::LEAST_DRAWN / camera.radius).ceil().max(1.0) as i32;
    let (low, high) = camera.block(stride as f32);
    let every = move |from: i32, to: i32| {
        (from.div_euclid(stride)..=to / stride).map(move |it| it * stride)
    };
    let hexes =
        every(low.y, high.y).flat_map(|y| every(low.x, high.x).map(move |x| Hex::new(x, y)));
    let near = camera.frame.expand(camera.radius * stride as f32);
    let mut mesh = Mesh::default();
    for hex in hexes.filter(|hex| grid.contains(*hex) && near.contains(camera.centre(*hex))) {
        if known.fog(hex) == FogState::Unexplored {
            add_hexagon(
                &mut mesh,
                camera.outline(hex, stride as f32),
                theme::VOID.gamma_multiply(0.8),
            );
        }
    }
    painter.add(mesh);
}

pub(super) fn outline(painter: &Painter, state: &WindowState, centre: Hex) {
    let brush = &state.tools.fog_brush;
    let colour = if brush.conceals { theme::BAD } else { theme::GOLD };
    ring(painter, &state.display.camera, centre, brush.radius, colour);
}

/// The edge of the hexes within a radius.
pub(super) fn ring(
    painter: &Painter,
    camera: &MapCamera,
    centre: Hex,
    radius: u32,
    colour: Color32,
) {
    for (width, colour) in [(5.0, theme::VOID), (2.5, colour)] {
        for hex in centre.ring(radius) {
            for (step, ends) in camera.layout.edges() {
                if (hex + step).unsigned_distance_to(centre) > radius {
                    let ends = ends.map(|end| camera.centre(hex) + end * camera.radius);
                    painter.line_segment(ends, Stroke::new(width, colour));
                }
            }
        }
    }
}
