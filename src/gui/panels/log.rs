//! The lines of the log that the current view may read.

use bevy_egui::egui::{FontId, ScrollArea, TextFormat, Ui, text::LayoutJob};

use super::{Desk, widgets::caption};
use crate::gui::theme;

pub(super) fn show(ui: &mut Ui, desk: &Desk) {
    let view = &desk.table.view;
    ui.add_space(6.0);
    ui.label(caption("Log"));
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        if view.log.is_empty() {
            ui.weak("Nothing has happened yet.");
        }
        for line in &view.log {
            let mut job = LayoutJob::default();
            let time = view.clock.at(line.turn).time_of_day().to_string();
            job.append(&time, 0.0, TextFormat::simple(FontId::proportional(13.0), theme::FAINT));
            job.append(
                &line.text,
                6.0,
                TextFormat::simple(FontId::proportional(13.0), theme::TEXT),
            );
            ui.label(job);
        }
    });
}
