//! On a map where walking takes time: where tokens are making for, and what a click would order.

use bevy_egui::egui::{Align2, Painter, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;

use super::tag;
use crate::{
    gui::{
        panels::Desk,
        theme::{BAD, GOLD, SKY},
    },
    rules::{creature::Order, hex::Hex},
};

pub(super) fn paint(painter: &Painter, desk: &Desk, hovered: Option<Hex>) {
    let (table, lens) = (&desk.table, &desk.table.lens);
    for (_, identity) in table.view.seen().take_while(|_| table.view.is_timed) {
        if let Some(Order::Go(goal)) = identity.order {
            painter.add(Shape::closed_line(lens.outline(goal, 0.8), Stroke::new(2.0, SKY)));
        }
    }
    let hovered = hovered.filter(|_| table.menu.is_none() && table.playback.is_none());
    let (Some(hex), Some((tokens, who))) = (hovered, table.ordered(desk.world)) else { return };
    let (text, colour) = if table.is_target(hex) {
        (format!("{} {who}: attack", icon::SWORD), BAD)
    } else if table.view.seen_at(hex).any(|it| !it.is_down) {
        return;
    } else {
        let leader = tokens.iter().min_by_key(|token| token.position().hex.distance_to(hex));
        let Some(leader) = leader else { return };
        let (id, key) = ("way preview".into(), (table.view_count, leader.id, hex));
        let kept = painter
            .ctx()
            .data(|data| data.get_temp::<(_, Vec<Hex>)>(id))
            .filter(|(known, _)| key.eq(known));
        let way = kept.map_or_else(|| leader.way_to(hex), |(_, way)| way);
        let points: Vec<_> =
            [leader.position().hex].iter().chain(&way).map(|it| lens.centre(*it)).collect();
        painter.extend(Shape::dotted_line(
            &points,
            GOLD,
            lens.radius * 0.5,
            (lens.radius * 0.11).max(1.5),
        ));
        let turns = way.len().div_ceil(leader.stride().max(1) as usize);
        painter.ctx().data_mut(|data| data.insert_temp(id, (key, way)));
        (format!("{who}: {turns} {}", if turns == 1 { "turn" } else { "turns" }), GOLD)
    };
    tag(
        painter,
        lens.centre(hex) - vec2(0.0, lens.radius * 0.9),
        Align2::CENTER_BOTTOM,
        &text,
        14.0,
        colour,
    );
}
