//! Who does what until when: a bar for each piece of work, and for each effect that will run out.

use crate::game::agenda::Engagement;
use crate::gui::panels::prelude::*;

const ROW: f32 = 26.0;
const NAMES: f32 = 86.0;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let (clock, entries, mut clicked) = (cx.display.view.clock, &cx.display.view.agenda.0, None);
    if entries.is_empty() {
        let advice = "Right-click a token to give it work.";
        return drop(ui.weak(format!("Nobody is working, and nothing is running out. {advice}")));
    }
    let daylight = cx.rules().daylight;
    let left = |entry: &Engagement| entry.until.map(|until| until.since(clock.now()));
    let longest = entries.iter().filter_map(left).max().unwrap_or(Turns::HOUR).0.max(1);
    let area = ScrollArea::vertical().auto_shrink([false, true]);
    area.show_rows(ui, ROW, entries.len(), |ui, rows| {
        for entry in &entries[rows] {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
            let track = rect.with_min_x(rect.left() + NAMES);
            let share = left(entry).map_or(1.0, |left| left.0 as f32 / longest as f32);
            let bar = Rect::from_min_size(track.min, vec2((track.width() * share).max(4.0), ROW));
            let colour = if entry.progress.is_some() { theme::GOOD } else { theme::GOLD };
            let painter = ui.painter_at(rect);
            painter.rect_filled(track, 5, theme::CARD);
            painter.rect_filled(bar, 5, colour.gamma_multiply(0.3));
            let until = match (entry.until.map(|until| clock.at(until)), left(entry)) {
                (Some(end), Some(left)) if left >= Turns::DAY => {
                    format!("until day {}, {}", end.day_in(&daylight), end.time_of_day())
                }
                (Some(end), Some(left)) => format!("{left}, until {}", end.time_of_day()),
                _ => "until it is done".into(),
            };
            let what = format!("{} {}", icons::inline(entry.img.as_deref()), sentence(&entry.what));
            let (font, inset) = (|| FontId::proportional(14.0), vec2(7.0, 0.0));
            let names = ui.painter_at(rect.with_max_x(track.left() - 4.0));
            names.text(rect.left_center(), Align2::LEFT_CENTER, &entry.who, font(), theme::TEXT);
            let (start, end) = (track.left_center() + inset, track.right_center() - inset);
            painter.text(start, Align2::LEFT_CENTER, what, font(), theme::TEXT);
            painter.text(end, Align2::RIGHT_CENTER, until, font(), theme::FAINT);
            if response.clicked() {
                clicked = Some(entry.token);
            }
        }
    });
    if clicked.is_some() {
        cx.select(clicked);
    }
}
