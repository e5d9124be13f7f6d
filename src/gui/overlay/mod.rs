//! What egui draws over the terrain, crisp at any zoom: tokens, lights, paths and outlines.

mod brush;
mod chart;
mod editor;
mod journey;
mod numbers;
mod orders;
mod tokens;

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;
pub(super) use numbers::hex_number;
pub(super) use tokens::Face;

use super::{
    icons::Emblem,
    panels::Desk,
    theme::{self, BAD, GOLD, TEXT, VOID},
    walk::WalkPlan,
};
use crate::{
    game::Viewer,
    rules::{hex::Hex, names::Ident},
    sim::sight::{Fog, FogState},
};

pub(super) fn paint(painter: &Painter, desk: &Desk) {
    let (table, lens) = (&desk.table, &desk.table.lens);
    numbers::paint(painter, desk);
    chart::paint(painter, desk);
    brush::veil(painter, desk);
    let near = lens.frame.expand(lens.radius);
    let lamps = table.view.lamps.iter().take_while(|_| !lens.is_far());
    for (hex, _) in lamps.filter(|(hex, _)| near.contains(lens.centre(*hex))) {
        let (centre, size) = (lens.centre(*hex), lens.radius);
        painter.circle(
            centre,
            size * 0.52,
            Color32::from_rgb(58, 40, 30),
            Stroke::new(size * 0.1, Color32::from_rgb(28, 22, 22)),
        );
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            icon::FIRE,
            theme::solid_icons((size * 0.85).round()),
            GOLD,
        );
    }
    let outlined =
        table.actor(desk.world).filter(|_| table.outlines_sight && *table.viewer() == Viewer::Gm);
    if let Some(token) = outlined {
        outline_view(painter, desk, token.get());
    }
    let hovered = table
        .pointer
        .map(|pointer| lens.hex_at(pointer))
        .filter(|hex| table.view.grid.contains(*hex));
    if let Some((creature, hex)) = table.creature_in_hand().zip(hovered) {
        tokens::paint(painter, desk, outlined);
        return ghost(painter, desk, creature, hex);
    }
    // With the brush in hand, a click neither walks nor plots a route.
    let aimed = hovered.filter(|_| table.brush.known.is_none() && !table.editor.is_on);
    if let Some(hex) = hovered.filter(|_| table.brush.known.is_some()) {
        brush::outline(painter, desk, hex);
    } else if let Some(hex) = table.menu.map(|(hex, _)| hex).or(hovered) {
        painter.add(Shape::closed_line(
            lens.outline(hex, 0.95),
            Stroke::new(1.5, TEXT.gamma_multiply(0.7)),
        ));
    }
    let is_free = |hex| {
        table.menu.is_none() && table.stroll.is_none() && table.view.seen_at(hex).next().is_none()
    };
    let plan = table
        .walk_plan
        .as_ref()
        .filter(|plan| plan.is_sure && Some(plan.goal) == aimed && is_free(plan.goal));
    plan.inspect(|plan| path(painter, desk, plan));
    journey::paint(painter, desk, aimed);
    tokens::paint(painter, desk, outlined);
    plan.inspect(|plan| cost(painter, desk, plan));
    if table.editor.is_on {
        editor::paint(painter, desk, hovered);
    } else {
        orders::paint(painter, desk, hovered);
    }
    editor::notes(painter, desk, hovered);
    if let Some(hex) = hovered {
        tag(
            painter,
            lens.frame.left_top() + vec2(10.0, 10.0),
            Align2::LEFT_TOP,
            &describe(desk, hex),
            13.5,
            TEXT,
        );
    }
}

/// The creature that a click would place.
fn ghost(painter: &Painter, desk: &Desk, creature: &Ident, hex: Hex) {
    let (table, kind) = (&desk.table, desk.rules().creatures.iter().find(|it| it.id == *creature));
    let (centre, radius) = (table.lens.centre(hex), table.lens.radius * 0.72);
    let ring = Stroke::new(2.0, theme::disposition(table.hand.side).0);
    painter.circle(centre, radius, VOID.gamma_multiply(0.7), ring);
    let (img, name) = (kind.and_then(|it| it.img.as_deref()), creature.as_str());
    Emblem { img, name, folder: &table.source.folder }.paint(painter, centre, radius * 0.85, TEXT);
    tag(painter, centre + vec2(0.0, radius + 3.0), Align2::CENTER_TOP, name, 13.0, TEXT);
}

/// A few words on a dark plate, readable over any terrain.
pub(super) fn tag(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> egui::Rect {
    let galley =
        painter.layout_no_wrap(text.to_owned(), FontId::proportional(size.round()), colour);
    let padding = vec2(size * 0.35, size * 0.06);
    let plate = anchor.anchor_size(at, galley.size() + padding * 2.0);
    painter.rect_filled(
        plate,
        size * 0.35,
        VOID.gamma_multiply(0.92 * f32::from(colour.a()) / 255.0),
    );
    painter.galley(plate.min + padding, galley, colour);
    plate
}

fn outline_view(painter: &Painter, desk: &Desk, fog: &Fog) {
    let lens = &desk.table.lens;
    for hex in
        fog.in_view.iter().filter(|hex| lens.frame.expand(lens.radius).contains(lens.centre(*hex)))
    {
        for (_, ends) in
            lens.layout.edges().into_iter().filter(|(step, _)| !fog.in_view.contains(hex + *step))
        {
            painter.line_segment(
                ends.map(|end| lens.centre(hex) + end * lens.radius),
                Stroke::new(2.5, GOLD),
            );
        }
    }
}

fn path(painter: &Painter, desk: &Desk, plan: &WalkPlan) {
    let (lens, view) = (&desk.table.lens, &desk.table.view);
    let (Some(path), Some((walker, _))) = (&plan.path, view.token(plan.walker)) else { return };
    let points: Vec<Pos2> =
        [walker.hex].iter().chain(&path.steps).map(|hex| lens.centre(*hex)).collect();
    for (width, colour) in [(0.24, VOID.gamma_multiply(0.7)), (0.11, GOLD)] {
        painter.add(Shape::line(points.clone(), Stroke::new(lens.radius * width, colour)));
        for point in &points {
            painter.circle_filled(*point, lens.radius * (width / 2.0 + 0.09), colour);
        }
    }
}

fn cost(painter: &Painter, desk: &Desk, plan: &WalkPlan) {
    let (lens, scale) = (&desk.table.lens, desk.table.view.grid.scale);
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
    let goal = lens.centre(plan.goal);
    let is_clear = |spot: &Pos2| {
        let plate =
            egui::Rect::from_center_size(*spot, vec2(8.0 * text.chars().count() as f32, 18.0));
        let apart = |hex| plate.distance_to_pos(lens.centre(hex));
        let around = (plan.goal - Hex::splat(4), plan.goal + Hex::splat(4));
        desk.table.view.tokens_in(around).all(|token| apart(token.hex) > lens.radius * 0.75)
    };
    let spots = [-1.0, 1.0].map(|side| goal + vec2(0.0, side * (lens.radius * 0.4 + 10.0)));
    let spot = spots.into_iter().find(is_clear).unwrap_or(goal);
    tag(painter, spot, Align2::CENTER_CENTER, &text, 15.0, colour);
}

/// What the view knows of a hex, in a line.
pub(super) fn describe(desk: &Desk, hex: Hex) -> String {
    let (view, rules) = (&desk.table.view, desk.rules());
    let look = view.look(hex);
    let cell = view.grid.cell(hex);
    let number = desk.table.preferences.hex_numbers.then(|| hex_number(view.grid, cell));
    let mut parts: Vec<_> = number.into_iter().chain([cell.to_string()]).collect();
    parts.extend(view.terrain(hex, rules).map(ToString::to_string));
    let ways = [(look.tile.river, "river"), (look.tile.road, "road")];
    parts.extend(ways.iter().filter(|(links, _)| !links.is_empty()).map(|(_, way)| (*way).into()));
    parts.extend(
        look.tile
            .zones
            .of(&rules.zones)
            .filter(|zone| zone.light.is_none())
            .map(|zone| zone.id.to_string()),
    );
    parts.push(match look.fog {
        FogState::InView => view.light(hex, rules).to_string(),
        FogState::Remembered => "remembered".into(),
        FogState::Unexplored if view.murk.contains(hex) => "impenetrable darkness".into(),
        FogState::Unexplored => "unexplored".into(),
    });
    parts.extend(view.marks.iter().filter(|mark| mark.hex == hex).map(|mark| mark.name.clone()));
    parts.extend(view.lamps.iter().filter(|(at, _)| *at == hex).map(|(_, name)| name.to_string()));
    parts.extend(view.tokens_at(hex).map(|token| match &token.identity {
        None => "something sensed".into(),
        Some(it) if it.badges.is_empty() => it.name.to_string(),
        Some(it) => format!(
            "{} ({})",
            it.name,
            it.badges.iter().map(|badge| badge.name.as_str()).collect::<Vec<_>>().join(", ")
        ),
    }));
    parts.join("  ·  ")
}
