//! The lines of the log that the current view may read, by the day.

use bevy_egui::egui::TextFormat;
use bevy_egui::egui::text::LayoutJob;

use super::prelude::*;

pub(super) fn show(ui: &mut Ui, cx: &UiContext) {
    ui.add_space(6.0);
    ui.label(caption("Log"));
    filling_scroll().stick_to_bottom(true).show(ui, |ui| {
        if cx.display.view.log.is_empty() {
            ui.weak("Nothing has happened yet.");
        }
        // Lines wrap, so each is laid out to learn its height, but only when the log has changed.
        let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.y);
        let made_from = (cx.display.view_count, width.to_bits(), ui.pixels_per_point().to_bits());
        let rows = cached(ui.ctx(), "log", made_from, || {
            let measured = |(mut job, figures): (LayoutJob, String)| {
                job.wrap.max_width = width;
                (ui.painter().layout_job(job.clone()).size().y, job, figures)
            };
            Vec::from_iter(rows(cx).into_iter().map(measured))
        });
        for (height, job, figures) in rows.iter() {
            if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(width, *height))) {
                ui.add_space(height + gap);
            } else if figures.is_empty() {
                ui.label(job.clone());
            } else {
                ui.label(job.clone()).on_hover_text(sentence(figures));
            }
        }
    });
}

/// The heading of each day and its lines, each with the figures behind it.
fn rows(cx: &UiContext) -> Vec<(LayoutJob, String)> {
    let format = |colour| TextFormat::simple(FontId::proportional(13.0), colour);
    let (view, mut rows, mut last) = (&cx.display.view, Vec::new(), (None, String::new()));
    for line in &view.log {
        let then = view.clock.at(line.turn);
        let (day, time) = (then.day_in(&cx.rules().daylight), then.time_of_day().to_string());
        if last.0 != Some(day) {
            let heading = TextFormat {
                line_height: Some(20.0),
                valign: egui::Align::BOTTOM,
                ..format(theme::GOLD)
            };
            rows.push((LayoutJob::single_section(format!("Day {day}"), heading), String::new()));
        }
        let mut job = LayoutJob::default();
        if last != (Some(day), time.clone()) {
            job.append(&format!("{time}  "), 0.0, format(theme::FAINT));
        }
        job.append(&line.text, 0.0, format(theme::TEXT));
        if !line.figures.is_empty() {
            job.append(icon::DICE_FIVE, 4.0, format(theme::FAINT));
        }
        rows.push((job, line.figures.clone()));
        last = (Some(day), time);
    }
    rows
}
