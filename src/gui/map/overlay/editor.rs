//! What edit mode shows on the map: what is picked, and where the tool will work.

use bevy_egui::egui::{Align2, Painter, Shape, Stroke};

use super::{fog_brush, tag};
use crate::{
    gui::{
        editor::EditTool,
        panels::Desk,
        theme::{BAD, GOLD, SKY, TEXT},
    },
    rules::{creature::Mind, hex::Hex},
};

pub(super) fn paint(painter: &Painter, desk: &Desk, hovered: Option<Hex>) {
    let (state, camera, tool) = (&desk.state, &desk.state.display.camera, desk.state.edit_tool());
    let editor = &state.editor;
    if let Some(hex) = editor.picked {
        fog_brush::ring(painter, camera, hex, 0, SKY);
    }
    if let Some(stroke) = editor.stroke {
        let grid = state.grid();
        let floor = camera.hexes(grid).take_while(|_| tool == EditTool::Room && !camera.is_far());
        let floor = floor.filter(|hex| stroke.encloses(grid.cell(*hex), grid));
        let walls = stroke.walls(tool, grid).into_iter().map(|hex| (hex, GOLD.gamma_multiply(0.7)));
        for (hex, colour) in walls.chain(floor.map(|hex| (hex, TEXT.gamma_multiply(0.25)))) {
            painter.add(Shape::convex_polygon(camera.outline(hex, 0.94), colour, Stroke::NONE));
        }
        if tool == EditTool::Select && stroke.start != stroke.last {
            let ends = [stroke.start, stroke.last].map(|hex| camera.centre(hex));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(3.0, GOLD), 8.0, 5.0));
        }
    }
    patrol(painter, desk);
    if let Some(hex) = hovered.filter(|_| tool != EditTool::Select || editor.stroke.is_some()) {
        let radius = if tool.is_broad() { editor.radius } else { 0 };
        fog_brush::ring(painter, camera, hex, radius, if editor.erases { BAD } else { GOLD });
    }
}

fn patrol(painter: &Painter, desk: &Desk) {
    let Some(mind) = desk.state.actor(desk.world).and_then(|token| token.try_get::<Mind>()) else {
        return;
    };
    let stops = mind.patrol.iter().map(|hex| desk.state.display.camera.centre(*hex));
    let round: Vec<_> = stops.clone().chain(stops.clone().take(1)).collect();
    painter.extend(Shape::dashed_line(&round, Stroke::new(2.5, GOLD), 7.0, 5.0));
    for (number, stop) in (1..).zip(stops) {
        tag(painter, stop, Align2::CENTER_CENTER, &format!("{number}"), 14.0, GOLD);
    }
}
