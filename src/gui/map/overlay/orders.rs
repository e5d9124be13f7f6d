//! On a map where walking takes time: where tokens are making for, and what a click would order.

use bevy_egui::egui::{Align2, Painter, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;

use super::tag;
use crate::{
    gui::{
        map::MapDisplay,
        panels::{Desk, widgets::cached},
        theme::{BAD, GOLD, SKY},
    },
    rules::{creature::Order, hex::Hex},
};

pub(super) fn goals(painter: &Painter, MapDisplay { view, camera, .. }: &MapDisplay) {
    for (_, identity) in view.seen().take_while(|_| view.is_timed) {
        if let Some(Order::Go(goal)) = identity.order {
            painter.add(Shape::closed_line(camera.outline(goal, 0.8), Stroke::new(2.0, SKY)));
        }
    }
}

pub(super) fn preview(painter: &Painter, desk: &Desk, hex: Hex) {
    let (state, camera) = (&desk.state, &desk.state.display.camera);
    let Some((tokens, who)) = state.ordered(desk.world) else { return };
    let (text, colour) = if state.is_target(hex) {
        (format!("{} {who}: attack", icon::SWORD), BAD)
    } else if state.display.view.seen_at(hex).any(|it| !it.is_down) {
        return;
    } else {
        let leader = tokens.iter().min_by_key(|token| token.position().hex.distance_to(hex));
        let Some(leader) = leader else { return };
        let made_from = (state.display.view_count, leader.id, hex);
        let way = cached(painter.ctx(), "way preview", made_from, || leader.way_to(hex));
        let points: Vec<_> =
            [leader.position().hex].iter().chain(way.iter()).map(|it| camera.centre(*it)).collect();
        painter.extend(Shape::dotted_line(
            &points,
            GOLD,
            camera.radius * 0.5,
            (camera.radius * 0.11).max(1.5),
        ));
        let turns = way.len().div_ceil(leader.hexes_a_turn().max(1) as usize);
        (format!("{who}: {turns} {}", if turns == 1 { "turn" } else { "turns" }), GOLD)
    };
    tag(
        painter,
        camera.centre(hex) - vec2(0.0, camera.radius * 0.9),
        Align2::CENTER_BOTTOM,
        &text,
        14.0,
        colour,
    );
}
