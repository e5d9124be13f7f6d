//! The map behind the title, which fades into the dark of its column.

use bevy_egui::egui::{self, Mesh, Ui};

use super::{COLUMN, MARGIN};
use crate::gui::{map::overlay, theme::VOID, title::Backdrop};

/// Over this width the dark of the column gives way to the map.
const DUSK: f32 = 130.0;

/// Says whether the picture has moved.
pub(super) fn paint(ui: &Ui, Backdrop { display, rules }: &mut Backdrop) -> bool {
    let (whole, edge) = (ui.max_rect(), ui.max_rect().left() + COLUMN + 1.7 * MARGIN);
    let has_moved = display.camera.set_frame(whole.with_min_x(edge - 20.0));
    display.camera.cover(display.view.grid);
    overlay::paint(ui.painter(), display, rules);

    let mut shade = Mesh::default();
    let steps = (0..=12_u8).map(|step| f32::from(step) / 12.0);
    let fading = steps.map(|part| (edge + DUSK * part, 1.0 - part.powi(2) * (3.0 - 2.0 * part)));
    for (at, (x, opacity)) in (0..).zip([(whole.left(), 1.0)].into_iter().chain(fading)) {
        for y in [whole.top(), whole.bottom()] {
            shade.colored_vertex(egui::pos2(x, y), VOID.gamma_multiply(opacity));
        }
        if at > 0 {
            shade.add_triangle(2 * at - 2, 2 * at - 1, 2 * at);
            shade.add_triangle(2 * at - 1, 2 * at, 2 * at + 1);
        }
    }
    ui.painter().add(shade);
    has_moved
}
