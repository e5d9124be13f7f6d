//! The window's own map, which also shows what is selected and what a click would do.

use bevy_egui::egui::{Align2, Painter, Shape, Stroke, vec2};

use super::{
    describe, editor, fog_brush, journey, lamps, lettering, notes, numbers, orders, tag, tokens,
    walk,
};
use crate::{
    gui::{
        icons::Emblem,
        map::MapCamera,
        panels::Desk,
        theme::{self, GOLD, TEXT, VOID},
    },
    rules::{hex::Hex, names::Ident},
    sim::sight::Fog,
};

pub(crate) fn paint(painter: &Painter, desk: &Desk) {
    let (state, display) = (&*desk.state, &desk.state.display);
    let (camera, hovered) = (&display.camera, state.hovered_hex());
    numbers::paint(painter, display);
    lettering::paint(painter, display, desk.rules());
    fog_brush::veil(painter, state);
    lamps(painter, display);
    let outlines = state.tools.outlines_sight && state.viewer().is_gm();
    let outlined = state.actor(desk.world).filter(|_| outlines);
    if let Some(token) = outlined {
        outline_view(painter, camera, token.get());
    }
    let is_brushing = state.tools.fog_brush.known.is_some();
    if let Some(hex) = hovered.filter(|_| is_brushing) {
        fog_brush::outline(painter, state, hex);
    } else if let Some(hex) = state.pointer.menu.map(|menu| menu.hex).or(hovered) {
        let edge = Stroke::new(1.5, TEXT.gamma_multiply(0.7));
        painter.add(Shape::closed_line(camera.outline(hex, 0.95), edge));
    }
    // With anything in hand, a click neither walks nor plots a route.
    let has_free_hands = !is_brushing && !state.editor.is_on && state.creature_in_hand().is_none();
    let aimed = hovered.filter(|_| has_free_hands && state.pointer.menu.is_none());
    let plan = state.pointer.walk_plan.as_ref().filter(|plan| {
        let is_free = display.view.seen_at(plan.goal).next().is_none();
        plan.is_sure && Some(plan.goal) == aimed && is_free && display.walk.is_none()
    });
    let aimed = aimed.filter(|_| !state.playback.is_playing());

    plan.inspect(|plan| walk::path(painter, display, plan));
    journey::paint(painter, display, aimed.and_then(|hex| journey::preview(painter, desk, hex)));
    tokens::paint(painter, display, tokens::Emphasis { selected: state.selected, outlined });
    plan.inspect(|plan| walk::cost(painter, display, plan));
    if let Some((creature, hex)) = state.creature_in_hand().zip(hovered) {
        return ghost(painter, desk, creature, hex);
    }
    if state.editor.is_on {
        editor::paint(painter, desk, hovered);
    } else {
        orders::goals(painter, display);
        aimed.inspect(|hex| orders::preview(painter, desk, *hex));
    }
    notes::paint(painter, display, hovered);
    if let Some(hex) = hovered {
        let corner = camera.frame.left_top() + vec2(10.0, 10.0);
        tag(painter, corner, Align2::LEFT_TOP, &describe(display, desk.rules(), hex), 13.5, TEXT);
    }
}

/// The creature that a click would place.
fn ghost(painter: &Painter, desk: &Desk, creature: &Ident, hex: Hex) {
    let (state, kind) = (&desk.state, desk.rules().creatures.iter().find(|it| it.id == *creature));
    let (centre, radius) = (state.display.camera.centre(hex), state.display.camera.radius * 0.72);
    let ring = Stroke::new(2.0, theme::disposition(state.tools.placing.side).0);
    painter.circle(centre, radius, VOID.gamma_multiply(0.7), ring);
    let (img, name) = (kind.and_then(|it| it.img.as_deref()), creature.as_str());
    Emblem { img, name, folder: &state.display.folder }.paint(painter, centre, radius * 0.85, TEXT);
    tag(painter, centre + vec2(0.0, radius + 3.0), Align2::CENTER_TOP, name, 13.0, TEXT);
}

fn outline_view(painter: &Painter, camera: &MapCamera, fog: &Fog) {
    for hex in fog
        .in_view
        .iter()
        .filter(|hex| camera.frame.expand(camera.radius).contains(camera.centre(*hex)))
    {
        for (_, ends) in
            camera.layout.edges().into_iter().filter(|(step, _)| !fog.in_view.contains(hex + *step))
        {
            painter.line_segment(
                ends.map(|end| camera.centre(hex) + end * camera.radius),
                Stroke::new(2.5, GOLD),
            );
        }
    }
}
