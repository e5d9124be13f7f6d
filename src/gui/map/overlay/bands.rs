//! The bands on the GM's map, with their tracks.

use bevy_egui::egui::{Align2, Painter, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;

use super::journey::drawn_size;
use super::{solid_icon, tag};
use crate::gui::map::MapDisplay;
use crate::gui::theme::{CARD, PAPER, SECRET};
use crate::rules::map::band::Band;

/// Below this radius of a hex, names would be only clutter.
const MIN_NAMED: f32 = 20.0;

fn on_screen(MapDisplay { view, camera, .. }: &MapDisplay) -> impl Iterator<Item = &Band> {
    let near = camera.frame.expand(camera.radius * 8.0);
    view.bands
        .iter()
        .filter(move |band| band.number > 0 && near.contains(camera.centre(band.hex(view.grid))))
}

pub(super) fn paint_ways(painter: &Painter, display: &MapDisplay) {
    let (camera, size) = (&display.camera, drawn_size(&display.camera));
    for track in on_screen(display).flat_map(|band| &band.underway.tracks) {
        let ends = [track.hex, track.to].map(|hex| camera.centre(hex));
        for (radius, colour) in [(0.12, CARD), (0.075, SECRET)] {
            painter.extend(Shape::dotted_line(&ends, colour, size * 0.45, size * radius));
        }
    }
}

pub(super) fn paint(painter: &Painter, display: &MapDisplay) {
    let (view, camera, size) = (&display.view, &display.camera, drawn_size(&display.camera));
    for band in on_screen(display) {
        // It stands aside, so that a site or a party in its hex still shows.
        let centre = camera.centre(band.hex(view.grid)) + vec2(0.5, -0.45) * size;
        painter.circle(centre, size * 0.46, CARD, Stroke::new(size * 0.09, SECRET));
        solid_icon(painter, centre, icon::FLAG_BANNER, size * 0.55, PAPER);
        if camera.radius >= MIN_NAMED {
            tag(
                painter,
                centre - vec2(0.0, size * 0.55),
                Align2::CENTER_BOTTOM,
                band.name.as_str(),
                11.0,
                SECRET,
            );
        }
    }
}
