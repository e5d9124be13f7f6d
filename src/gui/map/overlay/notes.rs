//! The GM's notes.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, vec2};
use egui_phosphor::regular as icon;

use crate::{
    gui::{
        map::MapDisplay,
        theme::{self, GOLD, VOID},
    },
    rules::hex::Hex,
};

/// A slip of paper on each hex that has a note, and the text of the one under the pointer.
pub(crate) fn paint(painter: &Painter, display: &MapDisplay, hovered: Option<Hex>) {
    let (camera, notes) = (&display.camera, &display.view.notes);
    let size = (camera.radius * 0.6).clamp(9.0, 22.0).round();
    for note in notes.iter().filter(|note| camera.frame.contains(camera.centre(note.hex))) {
        let at = camera.centre(note.hex) + vec2(0.5, 0.42) * camera.radius;
        painter.circle_filled(at, size * 0.68, VOID.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, icon::NOTE, theme::solid_icons(size), GOLD);
    }
    let here = notes.iter().filter(|note| Some(note.hex) == hovered);
    let text = here.map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n");
    if !text.is_empty() {
        let galley = painter.layout(text, FontId::proportional(14.5), Color32::PLACEHOLDER, 340.0);
        let plate =
            Align2::LEFT_TOP.anchor_size(camera.frame.min + vec2(18.0, 42.0), galley.size());
        painter.rect_filled(plate.expand(8.0), 6, VOID.gamma_multiply(0.94));
        painter.galley(plate.min, galley, GOLD);
    }
}
