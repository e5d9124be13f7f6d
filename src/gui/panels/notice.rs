//! The notice at the top of the map.

use bevy_egui::egui::{self, Align2, vec2};
use egui_phosphor::regular as icon;

use super::widgets::sentence;
use crate::gui::{context::UiContext, notice::Notice, theme};

pub(super) fn show(
    ctx: &egui::Context,
    cx: &mut UiContext,
    Notice { text, is_warning, .. }: &mut Notice,
) {
    let frame = cx.display.camera.frame;
    let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).interactable(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos(frame.center_top() + vec2(0.0, 44.0)).show(
        ctx,
        |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(frame.width() * 0.7);
                let (colour, glyph) = if !*is_warning {
                    (theme::GOOD, icon::CHECK)
                } else {
                    (theme::GOLD, icon::WARNING)
                };
                ui.colored_label(colour, format!("{glyph}  {}", sentence(text)));
            });
        },
    );
}
