//! Hex numbers, as published maps have them.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Rect, vec2};

use crate::{
    gui::{
        map::MapDisplay,
        theme::{INK, PAPER},
    },
    rules::hex::{Cell, Grid, Orientation},
    sim::sight::FogState,
};

/// Below this radius of a hex, its number could not be read.
const MIN_NUMBERED: f32 = 15.0;

/// The column and then the row, counted from 1: `0412`. Each has as many digits as the longer side.
pub(crate) fn hex_number(grid: Grid, Cell { col, row }: Cell) -> String {
    let digits = grid.width.max(grid.height).max(10).ilog10() as usize + 1;
    format!("{:0digits$}{:0digits$}", col + 1, row + 1)
}

pub(crate) fn paint(painter: &Painter, display: &MapDisplay) {
    let (view, camera) = (&display.view, &display.camera);
    if !display.shows_numbers || camera.radius < MIN_NUMBERED {
        return;
    }
    let is_overland = view.grid.scale.is_overland();
    let is_on_paper = is_overland || view.background.is_some();
    let (ink, backing) = if is_on_paper { (INK, PAPER) } else { (PAPER, Color32::BLACK) };
    let font = FontId::proportional((camera.radius * 0.3).clamp(9.0, 18.0).round());
    let height = if view.grid.orientation == Orientation::Flat { 0.64 } else { 0.54 };
    // The blank paper of an overland map has its grid, so it has its numbers too.
    for hex in
        camera.hexes(view.grid).filter(|hex| is_overland || view.fog(*hex) != FogState::Unexplored)
    {
        let text = hex_number(view.grid, view.grid.cell(hex));
        let galley = painter.layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER);
        let middle = camera.centre(hex) - vec2(0.0, height * camera.radius);
        let corner = Align2::CENTER_CENTER.anchor_size(middle, galley.size()).min;
        if view.fog(hex) == FogState::Unexplored {
            painter.galley(corner, galley, ink.gamma_multiply(0.75));
        } else {
            let plate =
                Rect::from_min_size(corner, galley.size()).expand2(vec2(0.2, -0.06) * font.size);
            painter.rect_filled(plate, 0.3 * font.size, backing.gamma_multiply(0.92));
            // The font is a light one, so it is written over itself to give it weight.
            painter.galley(corner, galley.clone(), ink);
            painter.galley(corner, galley, ink);
        }
    }
}
