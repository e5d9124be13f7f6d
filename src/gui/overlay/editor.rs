//! What edit mode shows on the map: where the implement will work, and the GM's notes.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;

use super::{brush, tag};
use crate::{
    gui::{
        editor::Implement,
        panels::Desk,
        theme::{self, BAD, GOLD, SKY, TEXT, VOID},
    },
    rules::{creature::Mind, hex::Hex},
};

pub(super) fn paint(painter: &Painter, desk: &Desk, hovered: Option<Hex>) {
    let (table, lens, implement) = (&desk.table, &desk.table.lens, desk.table.implement());
    let editor = &table.editor;
    if let Some(hex) = editor.picked {
        brush::ring(painter, lens, (hex, 0), SKY);
    }
    if let Some(stroke) = editor.stroke {
        let (walls, floor) = stroke.shape(implement, table.view.grid);
        for (hexes, colour) in
            [(walls, GOLD.gamma_multiply(0.7)), (floor, TEXT.gamma_multiply(0.25))]
        {
            for hex in hexes {
                painter.add(Shape::convex_polygon(lens.outline(hex, 0.94), colour, Stroke::NONE));
            }
        }
        if implement == Implement::Select && stroke.start != stroke.last {
            let ends = [stroke.start, stroke.last].map(|hex| lens.centre(hex));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(3.0, GOLD), 8.0, 5.0));
        }
    }
    patrol(painter, desk);
    if let Some(hex) = hovered.filter(|_| implement != Implement::Select || editor.stroke.is_some())
    {
        let radius = if implement.is_broad() { editor.radius } else { 0 };
        brush::ring(painter, lens, (hex, radius), if editor.erases { BAD } else { GOLD });
    }
}

fn patrol(painter: &Painter, desk: &Desk) {
    let Some(mind) = desk.table.actor(desk.world).and_then(|token| token.try_get::<Mind>()) else {
        return;
    };
    let stops = mind.patrol.iter().map(|hex| desk.table.lens.centre(*hex));
    let round: Vec<_> = stops.clone().chain(stops.clone().take(1)).collect();
    painter.extend(Shape::dashed_line(&round, Stroke::new(2.5, GOLD), 7.0, 5.0));
    for (number, stop) in (1..).zip(stops) {
        tag(painter, stop, Align2::CENTER_CENTER, &format!("{number}"), 14.0, GOLD);
    }
}

/// A slip of paper on each hex that has a note, and the text of the one under the pointer.
pub(super) fn notes(painter: &Painter, desk: &Desk, hovered: Option<Hex>) {
    let (lens, notes) = (&desk.table.lens, &desk.table.view.notes);
    let size = (lens.radius * 0.6).clamp(9.0, 22.0).round();
    for note in notes.iter().filter(|note| lens.frame.contains(lens.centre(note.hex))) {
        let at = lens.centre(note.hex) + vec2(0.5, 0.42) * lens.radius;
        painter.circle_filled(at, size * 0.68, VOID.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, icon::NOTE, theme::solid_icons(size), GOLD);
    }
    let here = notes.iter().filter(|note| Some(note.hex) == hovered);
    let text = here.map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n");
    if !text.is_empty() {
        let galley = painter.layout(text, FontId::proportional(14.5), Color32::PLACEHOLDER, 340.0);
        let plate = Align2::LEFT_TOP.anchor_size(lens.frame.min + vec2(18.0, 42.0), galley.size());
        painter.rect_filled(plate.expand(8.0), 6, VOID.gamma_multiply(0.94));
        painter.galley(plate.min, galley, GOLD);
    }
}
