//! The path that a click would walk, and what it costs.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;

use super::tag;
use crate::{
    gui::{
        map::MapDisplay,
        play::WalkPlan,
        theme::{BAD, GOLD, VOID},
    },
    rules::hex::Hex,
};

pub(super) fn path(painter: &Painter, display: &MapDisplay, plan: &WalkPlan) {
    let (camera, view) = (&display.camera, &display.view);
    let (Some(path), Some((walker, _))) = (&plan.path, view.token(plan.walker)) else { return };
    let points: Vec<Pos2> =
        [walker.hex].iter().chain(&path.steps).map(|hex| camera.centre(*hex)).collect();
    for (width, colour) in [(0.24, VOID.gamma_multiply(0.7)), (0.11, GOLD)] {
        painter.add(Shape::line(points.clone(), Stroke::new(camera.radius * width, colour)));
        for point in &points {
            painter.circle_filled(*point, camera.radius * (width / 2.0 + 0.09), colour);
        }
    }
}

pub(super) fn cost(painter: &Painter, display: &MapDisplay, plan: &WalkPlan) {
    let (camera, scale) = (&display.camera, display.view.grid.scale);
    let (text, colour) = match &plan.path {
        None => (format!("{} no way", icon::PROHIBIT), BAD),
        Some(path) if plan.opens_door && path.steps.is_empty() => {
            (format!("{} open", icon::DOOR_OPEN), GOLD)
        }
        Some(path) if plan.opens_door => {
            (format!("{}, then {} open", scale.length(path.cost), icon::DOOR_OPEN), GOLD)
        }
        Some(path) => (scale.length(path.cost).to_string(), GOLD),
    };
    // Above the goal, below it or on it: the first place that covers no token.
    let goal = camera.centre(plan.goal);
    let is_clear = |spot: &Pos2| {
        let plate =
            egui::Rect::from_center_size(*spot, vec2(8.0 * text.chars().count() as f32, 18.0));
        let apart = |hex| plate.distance_to_pos(camera.centre(hex));
        let around = (plan.goal - Hex::splat(4), plan.goal + Hex::splat(4));
        display.view.tokens_in(around).all(|token| apart(token.hex) > camera.radius * 0.75)
    };
    let spots = [-1.0, 1.0].map(|side| goal + vec2(0.0, side * (camera.radius * 0.4 + 10.0)));
    let spot = spots.into_iter().find(is_clear).unwrap_or(goal);
    tag(painter, spot, Align2::CENTER_CENTER, &text, 15.0, colour);
}
