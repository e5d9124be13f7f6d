//! The panel of frame times.

use std::time::Duration;

use super::prelude::*;
use crate::gui::theme::{BAD, FAINT, GOLD, GOOD, SKY, TEXT};
use crate::gui::timings::{Frame, Part, Timings};

const WIDTH: f32 = 300.0;
const BAR: f32 = 2.5;
/// What a frame may take at 60 a second.
const BUDGET_MS: f32 = 1000.0 / 60.0;
const COLOURS: [Color32; Part::ALL.len()] =
    [BAD, GOLD, GOOD, SKY, Color32::from_rgb(190, 150, 240), TEXT];
const ENGINE: Color32 = Color32::from_rgb(96, 104, 128);

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, timings: &mut Timings) {
    let mut is_open = timings.is_shown;
    if !is_open {
        return;
    }
    let corner = cx.display.camera.frame.right_bottom() - vec2(6.0, 6.0);
    let window = floating(icon::GAUGE, "Frame times", &mut is_open).resizable(false);
    window.pivot(Align2::RIGHT_BOTTOM).default_pos(corner).show(ctx, |ui| {
        ui.set_width(WIDTH);
        chart(ui, timings);
        figures(ui, timings);
    });
    timings.is_shown = is_open;
}

fn ms(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}

/// What Bevy and egui take besides.
fn engine(frame: &Frame) -> Duration {
    frame.whole.saturating_sub(frame.parts.iter().sum())
}

fn chart(ui: &mut Ui, timings: &Timings) {
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 64.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4, theme::VOID);
    let top = timings.frames.iter().map(|it| ms(it.whole)).fold(1.25 * BUDGET_MS, f32::max);
    for (age, frame) in (0..=u8::MAX).zip(timings.frames.iter().rev()) {
        let (right, mut foot) = (rect.right() - f32::from(age) * BAR, rect.bottom());
        let parts = frame.parts.into_iter().zip(COLOURS);
        for (time, colour) in [(engine(frame), ENGINE)].into_iter().chain(parts) {
            let head = foot - ms(time) / top * rect.height();
            let bar = Rect::from_min_max(pos2(right - BAR, head), pos2(right, foot));
            painter.rect_filled(bar, 0, colour);
            foot = head;
        }
    }
    let line = rect.bottom() - BUDGET_MS / top * rect.height();
    painter.hline(rect.x_range(), line, Stroke::new(1.0, FAINT));
    let font = FontId::proportional(11.0);
    painter.text(pos2(rect.left() + 4.0, line), Align2::LEFT_BOTTOM, "60 a second", font, FAINT);
}

fn figures(ui: &mut Ui, timings: &Timings) {
    ui.spacing_mut().interact_size.y = 15.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    let line = |ui: &mut Ui, colour, name: RichText, figures: String| {
        ui.horizontal(|ui| {
            let (dot, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
            ui.painter().rect_filled(dot, 2, colour);
            ui.label(name.size(13.0));
            at_right(ui, |ui| ui.monospace(figures));
        });
    };
    let row = |ui: &mut Ui, colour, name: &str, of: &dyn Fn(&Frame) -> Duration| {
        let mut times: Vec<f32> = timings.frames.iter().map(|frame| ms(of(frame))).collect();
        times.sort_by(f32::total_cmp);
        let [median, worst] =
            [times.get(times.len() / 2), times.last()].map(|it| it.unwrap_or(&0.0));
        line(ui, colour, name.into(), format!("{median:7.2} {worst:7.1}"));
    };
    line(ui, Color32::TRANSPARENT, RichText::new("Milliseconds").weak(), "median   worst".into());
    for ((part, name), colour) in Part::ALL.into_iter().zip(COLOURS) {
        row(ui, colour, name, &|frame| frame.parts[part as usize]);
    }
    row(ui, ENGINE, "Bevy and egui", &engine);
    ui.separator();
    row(ui, Color32::TRANSPARENT, "The whole frame", &|frame| frame.whole);
    row(ui, Color32::TRANSPARENT, "Drawing, alongside", &|frame| frame.drawing);
    ui.add_space(4.0);
    let first = timings.first_frame.unwrap_or_default().as_secs_f32();
    let note = format!(
        "{} frames since this opened; none is drawn while nothing happens. The first was on screen \
         {first:.2} s after the graphics device was ready.",
        timings.count
    );
    ui.label(footnote(note));
}
