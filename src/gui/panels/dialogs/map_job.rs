//! What the window shows while a large map is being made.

use bevy_egui::egui;

use super::modal;
use crate::gui::{context::UiContext, new_map::MapJob, panels::widgets::at_right};

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, job: &mut MapJob) {
    let text =
        format!("{} by {} hexes. It may take some seconds.", job.grid.width, job.grid.height);
    let shown = modal(ctx, "Making the map…", 420.0, |ui| {
        let row = ui.horizontal(|ui| {
            ui.spinner();
            ui.label(text);
            job.is_in_background() && at_right(ui, |ui| ui.button("Cancel")).clicked()
        });
        row.inner
    });
    if shown.inner {
        cx.close::<MapJob>();
    }
}
