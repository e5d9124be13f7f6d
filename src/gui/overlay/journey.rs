//! The party on its overland map: where it has been, where it is, and where it means to go.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;

use super::tag;
use crate::{
    game::{JourneyView, Route},
    gui::{
        panels::Desk,
        theme::{self, BAD, GOLD, SKY, TEXT, VOID},
    },
    rules::hex::Hex,
};

const INK: Color32 = Color32::from_rgb(58, 36, 24);
const TRUE_INK: Color32 = Color32::from_rgb(196, 40, 36);
const PAPER: Color32 = Color32::from_rgb(246, 236, 208);

pub(super) fn paint(painter: &Painter, desk: &Desk, hovered: Option<Hex>) {
    let Some(journey) = desk.table.view.journey_here() else { return };
    let (lens, size) = (&desk.table.lens, desk.table.lens.radius);
    let points =
        |hexes: &[Hex]| -> Vec<Pos2> { hexes.iter().map(|hex| lens.centre(*hex)).collect() };
    if journey.true_trail != journey.trail && !journey.true_trail.is_empty() {
        let beside =
            points(&journey.true_trail).into_iter().map(|point| point + vec2(0.12, 0.12) * size);
        let line: Vec<Pos2> = beside.collect();
        painter.add(Shape::line(line.clone(), Stroke::new(size * 0.26, PAPER.gamma_multiply(0.7))));
        painter.add(Shape::line(line, Stroke::new(size * 0.13, TRUE_INK)));
    }
    for (radius, colour) in [(0.16, PAPER.gamma_multiply(0.8)), (0.1, INK)] {
        painter.extend(Shape::dotted_line(
            &points(&journey.trail),
            colour,
            size * 0.4,
            size * radius,
        ));
    }
    let from_here = |steps: &[Hex]| points(&[&[journey.believed], steps].concat());
    route(painter, &from_here(&journey.route), size, 1.0);
    for (number, hex) in (1..).zip(&journey.waypoints) {
        let is_last = number == journey.waypoints.len();
        let sign = if is_last { icon::FLAG.to_owned() } else { number.to_string() };
        painter.circle(lens.centre(*hex), size * 0.48, VOID, Stroke::new(1.5, GOLD));
        painter.text(
            lens.centre(*hex),
            Align2::CENTER_CENTER,
            sign,
            theme::solid_icons((size * 0.58).round()),
            GOLD,
        );
    }
    let preview = hovered
        .filter(|hex| *hex != journey.believed && Some(hex) != journey.waypoints.last())
        .and_then(|hex| Some((hex, preview(painter, desk, hex)?)));
    if let Some((_, Ok(Route { steps, .. }))) = &preview {
        route(painter, &from_here(steps), size, 0.55);
    }
    markers(painter, desk, journey);
    if let Some((hex, outcome)) = preview {
        let (text, colour) = match outcome {
            Ok(Route { steps, new_speed: speed }) => {
                let unit = if steps.len() == 1 { "hex" } else { "hexes" };
                let change = speed.map_or(String::new(), |speed| format!(", changing to {speed}"));
                (format!("{} {unit}{change}", steps.len()), GOLD)
            }
            Err(why) => (format!("{} {why}", icon::PROHIBIT), BAD),
        };
        tag(
            painter,
            lens.centre(hex) - vec2(0.0, size * 0.7),
            Align2::CENTER_BOTTOM,
            &text,
            14.0,
            colour,
        );
    }
}

fn route(painter: &Painter, points: &[Pos2], size: f32, opacity: f32) {
    // Dashed, so that a road or a river under it still shows.
    for (width, colour) in [(0.2, VOID), (0.1, GOLD)] {
        let stroke = Stroke::new(size * width, colour.gamma_multiply(opacity));
        painter.extend(Shape::dashed_line(points, stroke, size * 0.38, size * 0.24));
    }
}

/// The route that a click would plot. It is kept until the pointer or the game moves.
fn preview(painter: &Painter, desk: &Desk, hex: Hex) -> Option<Result<Route, String>> {
    let table =
        Some(&desk.table).filter(|table| table.menu.is_none() && table.playback.is_none())?;
    let (id, key) = ("route preview".into(), (table.view_count, hex, table.adds_waypoint));
    let kept = painter.ctx().data(|data| data.get_temp::<((u64, Hex, bool), _)>(id));
    let outcome = kept.filter(|(known, _)| *known == key).map(|(_, outcome)| outcome);
    let outcome = outcome.or_else(|| table.route_to(desk.world, hex))?;
    painter.ctx().data_mut(|data| data.insert_temp(id, (key, outcome.clone())));
    Some(outcome)
}

fn markers(painter: &Painter, desk: &Desk, journey: &JourneyView) {
    let (lens, size) = (&desk.table.lens, desk.table.lens.radius.max(14.0));
    let marker = |hex, glyph, opacity: f32| {
        let mut painter = painter.clone();
        painter.set_opacity(opacity);
        let centre = lens.centre(hex);
        painter.circle_filled(
            centre + vec2(0.08, 0.12) * size,
            size * 0.76,
            Color32::from_black_alpha(120),
        );
        painter.circle(centre, size * 0.68, theme::CARD, Stroke::new(size * 0.13, SKY));
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            glyph,
            theme::solid_icons((size * 0.85).round()),
            TEXT,
        );
    };
    let caption = |hex, text, colour| {
        tag(
            painter,
            lens.centre(hex) + vec2(0.0, size * 0.8),
            Align2::CENTER_TOP,
            text,
            12.0,
            colour,
        )
    };
    let place = journey.truth.unwrap_or(journey.believed);
    if place != journey.believed {
        marker(journey.believed, icon::QUESTION_MARK, 0.7);
        caption(journey.believed, "They think", TEXT);
    }
    marker(
        place,
        if journey.is_lost && journey.truth.is_none() {
            icon::QUESTION_MARK
        } else {
            icon::USERS_THREE
        },
        1.0,
    );
    if journey.is_lost {
        caption(place, "Lost", BAD);
    }
}
