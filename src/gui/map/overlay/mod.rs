//! What egui draws over the terrain, crisp at any zoom: tokens, lights, notes and hex numbers.

mod bands;
pub(crate) mod journey;
pub(crate) mod lettering;
pub(crate) mod tokens;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;
pub(crate) use tokens::Disc;

use super::MapDisplay;
use crate::gui::theme;
use crate::gui::theme::{GOLD, INK, PAPER, SKY, VOID};
use crate::rules::creature::Order;
use crate::rules::prelude::*;
use crate::rules::prose;
use crate::sim::sight::FogState;

/// A map that is only looked at.
pub(crate) fn paint(painter: &Painter, display: &MapDisplay, rules: &Ruleset) {
    paint_numbers(painter, display);
    journey::paint_ways(painter, display, None);
    lettering::paint(painter, display, rules);
    lamps(painter, display);
    journey::paint(painter, display, None);
    tokens::paint(painter, display, tokens::Emphasis::default());
    goals(painter, display);
    paint_notes(painter, display, None);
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
    let font = theme::solid_icons(theme::font_size(size));
    painter.text(centre, Align2::CENTER_CENTER, glyph, font, colour);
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
    let font = FontId::proportional(theme::font_size(size));
    let galley = painter.layout_no_wrap(text.to_owned(), font, colour);
    let padding = vec2(size * 0.35, size * 0.06);
    let plate = anchor.anchor_size(at, galley.size() + padding * 2.0);
    let fill = VOID.gamma_multiply(0.92 * f32::from(colour.a()) / 255.0);
    painter.rect_filled(plate, size * 0.35, fill);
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

/// What the view knows of a hex, in a line.
pub(crate) fn describe(display: &MapDisplay, rules: &Ruleset, hex: Hex) -> String {
    let view = &display.view;
    let look = view.look(hex);
    let cell = view.grid.cell(hex);
    let number = (display.shows_numbers || view.numbers.are_in_use).then(|| view.numbers.of(cell));
    let mut parts: Vec<_> = number.into_iter().chain([cell.to_string()]).collect();
    parts.extend(view.terrain(hex, rules).map(ToString::to_string));
    let ways = [(look.tile.river, "river"), (look.tile.road, "road")];
    parts.extend(ways.iter().filter(|(links, _)| !links.is_empty()).map(|(_, way)| (*way).into()));
    let zones = look.tile.zones.of(&rules.zones).filter(|zone| zone.light.is_none());
    parts.extend(zones.map(|zone| zone.id.to_string()));
    parts.push(match look.fog {
        FogState::InView => view.light(hex, rules).to_string(),
        FogState::Remembered => "remembered".into(),
        FogState::Unexplored if view.murk.contains(hex) => "impenetrable darkness".into(),
        FogState::Unexplored => "unexplored".into(),
    });
    parts.extend(view.marks.iter().filter(|mark| mark.hex == hex).map(|mark| mark.name.clone()));
    parts.extend(
        view.bands
            .iter()
            .filter(|it| it.at == cell)
            .map(|it| format!("{} ({} ×{})", it.name, it.creature, it.number)),
    );
    parts.extend(view.lamps.iter().filter(|(at, _)| *at == hex).map(|(_, name)| name.to_string()));
    parts.extend(view.tokens_at(hex).map(|token| match &token.identity {
        None => "something sensed".into(),
        Some(it) if it.badges.is_empty() => it.name.to_string(),
        Some(it) => {
            let badges = Vec::from_iter(it.badges.iter().map(|badge| badge.name.as_str()));
            format!("{} ({})", it.name, badges.join(", "))
        }
    }));
    parts.join("  ·  ")
}

/// A mark on each hex that has a note of the GM's or a player's, and the text of the one under the pointer.
pub(crate) fn paint_notes(painter: &Painter, display: &MapDisplay, hovered: Option<Hex>) {
    let (camera, view) = (&display.camera, &display.view);
    let size = (camera.radius * 0.6).clamp(9.0, 22.0).round();
    // An entry of the key has a mark of its own.
    let noted = view
        .sites
        .iter()
        .filter(|site| !site.is_entry() && !site.note.is_empty())
        .map(|site| site.hex);
    for hex in view
        .notes
        .iter()
        .map(|note| note.hex)
        .chain(noted)
        .filter(|hex| camera.frame.contains(camera.centre(*hex)))
    {
        let at = camera.centre(hex) + vec2(0.5, 0.42) * camera.radius;
        painter.circle_filled(at, size * 0.68, VOID.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, icon::NOTE, theme::solid_icons(size), GOLD);
    }
    let pins = &display.view.pins;
    for pin in pins.iter().filter(|pin| camera.frame.contains(camera.centre(pin.hex))) {
        let at = camera.centre(pin.hex) + vec2(-0.5, 0.42) * camera.radius;
        painter.circle_filled(at, size * 0.68, VOID.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, icon::PUSH_PIN, theme::solid_icons(size), SKY);
    }
    let is_hovered = |(hex, text): &(Hex, &str)| Some(*hex) == hovered && !text.is_empty();
    let told = view
        .sites
        .iter()
        .map(|it| (it.hex, &*it.text))
        .chain(view.found.iter().map(|it| (it.hex, &*it.text)));
    let told = told.filter(is_hovered).map(|(_, text)| (prose::plain(text), theme::TEXT));
    let own = told.chain(
        view.all_notes().filter(is_hovered).map(|(_, text)| (prose::plain(text), theme::SECRET)),
    );
    let pinned = pins.iter().filter(|pin| Some(pin.hex) == hovered);
    let pinned = pinned
        .map(|pin| format!("{}: {}", pin.author.as_ref().map_or("GM", Ident::as_str), pin.text));
    let mut job = LayoutJob::default();
    (job.wrap.max_width, job.wrap.max_rows) = (340.0, 14);
    for (text, colour) in own.chain(pinned.map(|text| (text, GOLD))) {
        let text = if job.is_empty() { text } else { format!("\n{text}") };
        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(14.5), colour));
    }
    if !job.is_empty() {
        let galley = painter.layout_job(job);
        let plate =
            Align2::LEFT_TOP.anchor_size(camera.frame.min + vec2(18.0, 42.0), galley.size());
        painter.rect_filled(plate.expand(8.0), 6, VOID.gamma_multiply(0.94));
        painter.galley(plate.min, galley, GOLD);
    }
}

/// Below this radius of a hex, its number could not be read.
const MIN_NUMBERED: f32 = 15.0;

pub(crate) fn paint_numbers(painter: &Painter, display: &MapDisplay) {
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
    let is_numbered = |hex: &Hex| is_overland || view.fog(*hex) != FogState::Unexplored;
    for hex in camera.hexes(view.grid).filter(is_numbered) {
        let text = view.numbers.of(view.grid.cell(hex));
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

pub(crate) fn goals(painter: &Painter, MapDisplay { view, camera, .. }: &MapDisplay) {
    for (_, identity) in view.seen().take_while(|_| view.is_timed) {
        if let Some(Order::Go(goal)) = identity.order {
            painter.add(Shape::closed_line(camera.outline(goal, 0.8), Stroke::new(2.0, SKY)));
        }
    }
}
