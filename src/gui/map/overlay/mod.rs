//! What egui draws over the terrain, crisp at any zoom: tokens, lights, paths and outlines.

mod describe;
mod disc;
pub(crate) mod journey;
pub(crate) mod lettering;
pub(crate) mod notes;
pub(crate) mod numbers;
pub(crate) mod orders;
mod token_labels;
pub(crate) mod tokens;

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Stroke, vec2};
pub(crate) use describe::describe;
pub(crate) use disc::Disc;
use egui_phosphor::regular as icon;
pub(crate) use numbers::hex_number;

use super::MapDisplay;
use crate::{
    gui::theme::{self, GOLD, VOID},
    rules::Ruleset,
};

/// A map that is only looked at.
pub(crate) fn paint(painter: &Painter, display: &MapDisplay, rules: &Ruleset) {
    numbers::paint(painter, display);
    lettering::paint(painter, display, rules);
    lamps(painter, display);
    journey::paint(painter, display, None);
    tokens::paint(painter, display, tokens::Emphasis::default());
    orders::goals(painter, display);
    notes::paint(painter, display, None);
}

pub(crate) fn lamps(painter: &Painter, MapDisplay { view, camera, .. }: &MapDisplay) {
    let (size, near) = (camera.radius, camera.frame.expand(camera.radius));
    let lamps = view.lamps.iter().take_while(|_| !camera.is_far());
    for centre in lamps.map(|(hex, _)| camera.centre(*hex)).filter(|it| near.contains(*it)) {
        let rim = Stroke::new(size * 0.1, Color32::from_rgb(28, 22, 22));
        painter.circle(centre, size * 0.52, Color32::from_rgb(58, 40, 30), rim);
        solid_icon(painter, centre, icon::FIRE, size * 0.85, GOLD);
    }
}

fn solid_icon(painter: &Painter, centre: Pos2, glyph: &str, size: f32, colour: Color32) {
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        glyph,
        theme::solid_icons(theme::font_size(size)),
        colour,
    );
}

/// A few words on a dark plate, readable over any terrain.
pub(crate) fn tag(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) {
    let galley = painter.layout_no_wrap(
        text.to_owned(),
        FontId::proportional(theme::font_size(size)),
        colour,
    );
    let padding = vec2(size * 0.35, size * 0.06);
    let plate = anchor.anchor_size(at, galley.size() + padding * 2.0);
    painter.rect_filled(
        plate,
        size * 0.35,
        VOID.gamma_multiply(0.92 * f32::from(colour.a()) / 255.0),
    );
    painter.galley(plate.min + padding, galley, colour);
}

/// Hexes that are one mesh show no seams, as separate shapes would.
pub(crate) fn add_hexagon(
    mesh: &mut Mesh,
    corners: impl IntoIterator<Item = Pos2>,
    colour: Color32,
) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    (1..5).for_each(|at| mesh.add_triangle(first, first + at, first + at + 1));
}
