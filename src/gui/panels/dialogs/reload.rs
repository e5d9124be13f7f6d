//! Offers the scene's file again, once another program has changed it.

use bevy_egui::egui::{self, Align2, Button, RichText, vec2};
use egui_phosphor::regular as icon;

use crate::gui::{
    context::UiContext,
    files::{FileAction, FileWatch},
    theme,
};

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, watch: &mut FileWatch) {
    let Some(file) = watch.changed.clone() else { return };
    let area = egui::Area::new("reload".into())
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(cx.display.camera.frame.center_bottom() - vec2(0.0, 14.0)).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.horizontal(|ui| {
                let name = file.file_name().unwrap_or_default().display().to_string();
                let news = format!("{}  {name} has changed.", icon::ARROWS_CLOCKWISE);
                ui.label(RichText::new(news).color(theme::GOLD));
                if ui.add(Button::new("Reload").selected(true)).clicked() {
                    cx.request(FileAction::Open(file));
                }
                if ui.button("Not now").clicked() {
                    watch.changed = None;
                }
            });
        });
    });
}
