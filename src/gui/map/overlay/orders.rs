//! On a map where walking takes time: where tokens are making for, and what a click would order.

use bevy_egui::egui::{Painter, Shape, Stroke};

use crate::{
    gui::{map::MapDisplay, theme::SKY},
    rules::creature::Order,
};

pub(crate) fn goals(painter: &Painter, MapDisplay { view, camera, .. }: &MapDisplay) {
    for (_, identity) in view.seen().take_while(|_| view.is_timed) {
        if let Some(Order::Go(goal)) = identity.order {
            painter.add(Shape::closed_line(camera.outline(goal, 0.8), Stroke::new(2.0, SKY)));
        }
    }
}
