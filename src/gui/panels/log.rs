//! The lines of the log that the current view may read.

use bevy_egui::egui::TextFormat;
use bevy_egui::egui::text::LayoutJob;

use super::prelude::*;
use crate::game::LogLine;

pub(super) fn show(ui: &mut Ui, cx: &UiContext) {
    let view = &cx.display.view;
    ui.add_space(6.0);
    ui.label(caption("Log"));
    filling_scroll().stick_to_bottom(true).show(ui, |ui| {
        if view.log.is_empty() {
            ui.weak("Nothing has happened yet.");
        }
        // Lines wrap, so each is laid out to learn its height, but only when the log has changed.
        let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.y);
        let made_from = (cx.display.view_count, width.to_bits(), ui.pixels_per_point().to_bits());
        let lay_out = |line| ui.painter().layout_job(job(view, line, width));
        let heights = cached(ui.ctx(), "log", made_from, || {
            Vec::from_iter(view.log.iter().map(|it| lay_out(it).size().y))
        });
        for (line, height) in view.log.iter().zip(heights.iter()) {
            let place = Rect::from_min_size(ui.cursor().min, vec2(width, *height));
            if ui.is_rect_visible(place) {
                ui.label(job(view, line, width));
            } else {
                ui.add_space(height + gap);
            }
        }
    });
}

fn job(view: &View, line: &LogLine, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let time = view.clock.at(line.turn).time_of_day().to_string();
    job.append(&time, 0.0, TextFormat::simple(FontId::proportional(13.0), theme::FAINT));
    job.append(&line.text, 6.0, TextFormat::simple(FontId::proportional(13.0), theme::TEXT));
    job
}
