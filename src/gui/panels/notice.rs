//! The notice at the top of the map.

use bevy_egui::egui::{self, Align2, vec2};
use egui_phosphor::regular as icon;

use super::{Desk, widgets::sentence};
use crate::gui::{
    state::{Notice, Tone},
    theme,
};

pub(super) fn show(ctx: &egui::Context, desk: &Desk) {
    let Some(Notice { text, tone, .. }) = &desk.state.notice else { return };
    let frame = desk.state.display.camera.frame;
    let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).interactable(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos(frame.center_top() + vec2(0.0, 44.0)).show(
        ctx,
        |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(frame.width() * 0.7);
                let (colour, glyph) = if *tone == Tone::Success {
                    (theme::GOOD, icon::CHECK)
                } else {
                    (theme::GOLD, icon::WARNING)
                };
                ui.colored_label(colour, format!("{glyph}  {}", sentence(text)));
            });
        },
    );
}
