//! The lettering of a printed map: its marks and tokens, and around it a title and a scale.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{StrokeKind, TextFormat};

use crate::gui::map::overlay;
use crate::gui::panels::prelude::*;
use crate::gui::pictures::print::{PageLayout, Print};
use crate::gui::theme::{INK, RED_INK};

/// The bar of the scale has this many parts, and about this length in ems.
const PARTS: u32 = 4;
const BAR_IN_EMS: f32 = 14.0;

pub(crate) fn draw(ui: &mut Ui, world: &mut World) {
    if let Some(print) = world.get_resource::<Print>() {
        ui.ctx().set_zoom_factor(print.page.zoom);
        if theme::install(ui.ctx()) {
            overlay::paint(ui.painter(), &print.display, world.resource::<Rules>());
            heading(ui.painter(), print);
            scale(ui.painter(), print);
        }
    }
}

/// The font is a light one, so it is written over itself to give it weight.
fn write(painter: &Painter, at: Pos2, text: &str, format: TextFormat) -> Rect {
    let galley = painter.layout_job(LayoutJob::single_section(text.to_owned(), format));
    let place = Align2::CENTER_CENTER.anchor_size(at, galley.size());
    (0..3).for_each(|_| painter.galley(place.min, galley.clone(), INK));
    place
}

fn lettering(size: f32, spacing: f32, ink: Color32) -> TextFormat {
    let format = TextFormat::simple(FontId::proportional(size.max(1.0)), ink);
    TextFormat { extra_letter_spacing: size * spacing, ..format }
}

fn heading(painter: &Painter, print: &Print) {
    let PageLayout { em, map, pixels, zoom, .. } = print.page;
    let top = map.center_top() + print.shift();
    let title: String = print.title.chars().take(100).flat_map(char::to_uppercase).collect();
    let fitting = (pixels.x as f32 / zoom - 4.0 * em) / (0.8 * title.chars().count() as f32);
    write(painter, top - vec2(0.0, 3.5 * em), &title, lettering(fitting.min(1.9 * em), 0.12, INK));
    let format = TextFormat { italics: true, ..lettering(0.85 * em, 0.08, RED_INK) };
    let written = write(painter, top - vec2(0.0, 1.45 * em), &print.subtitle, format);
    for (end, outwards) in [(written.left_center(), -em), (written.right_center(), em)] {
        let rule = [0.8, 5.0].map(|ems| end + vec2(ems * outwards, 0.0));
        painter.line_segment(rule, Stroke::new(0.04 * em, RED_INK));
    }
}

fn scale(painter: &Painter, print: &Print) {
    let (PageLayout { em, map, radius, .. }, display) = (print.page, &print.display);
    let hex = display.camera.layout.centre(Hex::new(1, 0)).length() * radius;
    let round = [1, 10, 100].into_iter().flat_map(|tens| [tens, 2 * tens, 5 * tens]);
    let fitting = round.take_while(|hexes| (hexes * PARTS) as f32 * hex <= 1.5 * BAR_IN_EMS * em);
    let (hexes, parts) = fitting.last().map_or((1, 1), |hexes| (hexes, PARTS));
    let part = vec2(hexes as f32 * hex, 0.36 * em);
    let middle = map.center_bottom() + print.shift() + vec2(0.0, 1.9 * em);
    let bar = Rect::from_center_size(middle, vec2(part.x * parts as f32, part.y));
    let (size, unit) = match display.view.grid.scale {
        Scale::Feet(feet) => (feet, "feet"),
        Scale::Miles(miles) => (miles, "miles"),
    };
    for number in 0..=parts {
        let start = bar.min + vec2(number as f32 * part.x, 0.0);
        let length = u64::from(number * hexes) * u64::from(size);
        let format = lettering(0.62 * em, 0.0, INK);
        write(painter, start - vec2(0.0, 0.5 * em), &length.to_string(), format);
        if number % 2 == 0 && number < parts {
            painter.rect_filled(Rect::from_min_size(start, part), 0.0, INK);
        }
    }
    painter.rect_stroke(bar, 0.0, Stroke::new(0.05 * em, INK), StrokeKind::Middle);
    let format = TextFormat { italics: true, ..lettering(0.66 * em, 0.1, INK) };
    // An overland map says the size of its hexes in its own margin.
    let is_said = display.view.grid.scale.is_overland();
    let caption = if is_said { unit.into() } else { format!("{unit}, at {size} to the hex") };
    write(painter, middle + vec2(0.0, 0.85 * em), &caption, format);
}
