//! The party on its overland map: where it has been, where it is, and where it means to go.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{solid_icon, tag};
use crate::game::JourneyView;
use crate::game::journey::Route;
use crate::gui::map::{MapCamera, MapDisplay};
use crate::gui::theme;
use crate::gui::theme::{BAD, GOLD, INK, PAPER, SKY, TEXT, VOID};
use crate::rules::hex::Hex;

const TRUE_INK: Color32 = Color32::from_rgb(196, 40, 36);

/// From afar the party and its way are drawn as if hexes had this radius, so that they still show.
pub(super) fn drawn_size(camera: &MapCamera) -> f32 {
    camera.radius.max(14.0)
}

/// The route that a click on a hex would plot, or why there is none.
pub(crate) struct RoutePreview {
    pub(crate) goal: Hex,
    pub(crate) route: Result<Route, String>,
}

/// The trails and the routes, which lie under the map's names.
pub(crate) fn paint_ways(
    painter: &Painter,
    display @ MapDisplay { view, camera, .. }: &MapDisplay,
    preview: Option<&RoutePreview>,
) {
    super::bands::paint_ways(painter, display);
    let Some(journey) = view.journey_here() else { return };
    let from_here = |steps: &[Hex]| centres(camera, &[&[journey.believed], steps].concat());
    trails(painter, camera, journey);
    for other in journey.others.iter().filter(|it| it.map == journey.map) {
        route(
            painter,
            &centres(camera, &[&[other.hex], &other.route[..]].concat()),
            drawn_size(camera),
            0.4,
        );
    }
    route(painter, &from_here(&journey.route), drawn_size(camera), 1.0);
    if let Some(RoutePreview { route: Ok(Route { steps, .. }), .. }) = preview {
        route(painter, &from_here(steps), drawn_size(camera), 0.55);
    }
}

/// Where [`paint`] draws, for names to keep clear of.
pub(super) fn covered(MapDisplay { view, camera, .. }: &MapDisplay) -> Vec<Rect> {
    let Some(journey) = view.journey_here() else { return Vec::new() };
    let square = |hex, size: f32| {
        Rect::from_center_size(camera.centre(hex), Vec2::splat(size * drawn_size(camera)))
    };
    let caption = if journey.is_lost || !journey.others.is_empty() { 20.0 } else { 0.0 };
    let markers = journey.truth.into_iter().chain([journey.believed]).map(|hex| square(hex, 1.45));
    let others = journey
        .others
        .iter()
        .map(|it| square(it.hex, 1.45))
        .map(|it| it.with_max_y(it.max.y + 20.0));
    let bands = view.bands.iter().map(|band| square(band.hex(view.grid), 1.1));
    let markers = markers.map(|it| it.with_max_y(it.max.y + caption));
    markers
        .chain(others)
        .chain(bands)
        .chain(journey.waypoints.iter().map(|hex| square(*hex, 0.95)))
        .collect()
}

/// The markers of the party and its waypoints.
pub(crate) fn paint(
    painter: &Painter,
    display @ MapDisplay { view, camera, .. }: &MapDisplay,
    preview: Option<RoutePreview>,
) {
    super::bands::paint(painter, display);
    let Some(journey) = view.journey_here() else { return };
    waypoints(painter, camera, &journey.waypoints);
    markers(painter, camera, journey);
    if let Some(preview) = preview {
        let (text, colour) = match preview.route {
            Ok(Route { steps, new_speed }) => {
                let unit = if steps.len() == 1 { "hex" } else { "hexes" };
                let change = new_speed.map_or(String::new(), |it| format!(", changing to {it}"));
                (format!("{} {unit}{change}", steps.len()), GOLD)
            }
            Err(why) => (format!("{} {why}", icon::PROHIBIT), BAD),
        };
        let above = camera.centre(preview.goal) - vec2(0.0, drawn_size(camera) * 0.7);
        tag(painter, above, Align2::CENTER_BOTTOM, &text, 14.0, colour);
    }
}

fn centres(camera: &MapCamera, hexes: &[Hex]) -> Vec<Pos2> {
    hexes.iter().map(|hex| camera.centre(*hex)).collect()
}

fn trails(painter: &Painter, camera: &MapCamera, journey: &JourneyView) {
    let size = drawn_size(camera);
    if journey.true_trail != journey.trail && !journey.true_trail.is_empty() {
        let mut line = centres(camera, &journey.true_trail);
        line.iter_mut().for_each(|point| *point += vec2(0.12, 0.12) * size);
        painter.add(Shape::line(line.clone(), Stroke::new(size * 0.26, PAPER.gamma_multiply(0.7))));
        painter.add(Shape::line(line, Stroke::new(size * 0.13, TRUE_INK)));
    }
    let believed = centres(camera, &journey.trail);
    for (radius, colour) in [(0.16, PAPER.gamma_multiply(0.8)), (0.1, INK)] {
        painter.extend(Shape::dotted_line(&believed, colour, size * 0.4, size * radius));
    }
}

fn waypoints(painter: &Painter, camera: &MapCamera, hexes: &[Hex]) {
    for (number, centre) in (1..).zip(centres(camera, hexes)) {
        let sign = if number == hexes.len() { icon::FLAG.to_owned() } else { number.to_string() };
        painter.circle(centre, drawn_size(camera) * 0.48, VOID, Stroke::new(1.5, GOLD));
        solid_icon(painter, centre, &sign, drawn_size(camera) * 0.58, GOLD);
    }
}

fn route(painter: &Painter, points: &[Pos2], size: f32, opacity: f32) {
    // Dashed, so that a road or a river under it still shows.
    for (width, colour) in [(0.2, VOID), (0.1, GOLD)] {
        let stroke = Stroke::new(size * width, colour.gamma_multiply(opacity));
        painter.extend(Shape::dashed_line(points, stroke, size * 0.38, size * 0.24));
    }
}

fn markers(painter: &Painter, camera: &MapCamera, journey: &JourneyView) {
    let size = drawn_size(camera);
    let marker = |hex, glyph, opacity: f32| {
        let (mut painter, centre) = (painter.clone(), camera.centre(hex));
        painter.set_opacity(opacity);
        let shadow = Color32::from_black_alpha(120);
        painter.circle_filled(centre + vec2(0.08, 0.12) * size, size * 0.76, shadow);
        painter.circle(centre, size * 0.68, theme::CARD, Stroke::new(size * 0.13, SKY));
        solid_icon(&painter, centre, glyph, size * 0.85, TEXT);
    };
    let caption = |hex, text, colour| {
        let below = camera.centre(hex) + vec2(0.0, size * 0.8);
        tag(painter, below, Align2::CENTER_TOP, text, 12.0, colour);
    };
    let place = journey.truth.unwrap_or(journey.believed);
    for other in journey.others.iter().filter(|it| it.map == journey.map && it.hex != place) {
        marker(
            other.hex,
            if other.members.len() == 1 { icon::USER } else { icon::USERS_THREE },
            0.75,
        );
        caption(other.hex, other.name.as_str(), TEXT);
    }
    if place != journey.believed {
        marker(journey.believed, icon::QUESTION_MARK, 0.7);
        caption(journey.believed, "They think", TEXT);
    }
    let is_unknown = journey.is_lost && journey.truth.is_none();
    marker(place, if is_unknown { icon::QUESTION_MARK } else { icon::USERS_THREE }, 1.0);
    if journey.is_lost {
        caption(place, "Lost", BAD);
    } else if !journey.others.is_empty() {
        caption(place, journey.name.as_str(), GOLD);
    }
}
