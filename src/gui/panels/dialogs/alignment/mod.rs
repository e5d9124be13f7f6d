//! The dialog in which a grid is lined up on a picture.

mod preview;

use crate::gui::panels::prelude::*;
use crate::gui::pictures::alignment::{Alignment, Destination};
use crate::gui::pictures::finish_alignment;
use crate::gui::title::Title;
use crate::rules::map::background::STEPS;

const COLUMN: f32 = 290.0;
const LONGEST_SIDE: u16 = Limit::MAP_SIDE.max as u16;

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, alignment: &mut Alignment) {
    let (mut is_open, mut is_confirmed, screen) = (true, false, ctx.content_rect());
    let window = floating(icon::CROSSHAIR, "Line the grid up", &mut is_open);
    let window = window.pivot(Align2::CENTER_CENTER).default_pos(screen.center());
    let window = window.default_size(screen.size() * vec2(0.9, 0.82));
    window.min_size([COLUMN + 260.0, 300.0]).show(ctx, |ui| {
        let room = ui.available_size();
        ui.horizontal_top(|ui| {
            let is_under = alignment.destination == Destination::OpenMap;
            let grid = if is_under { cx.grid() } else { alignment.grid };
            preview::show(ui, room - vec2(COLUMN + 14.0, 0.0), alignment, grid, cx.world);
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.set_width(COLUMN);
                let area = filling_scroll().max_height(room.y - 36.0);
                area.show(ui, |ui| form(ui, cx, alignment));
                is_confirmed = confirm(ui, cx, alignment);
            });
        });
    });
    if !is_open {
        cx.close::<Alignment>();
    } else if is_confirmed && alignment.destination == Destination::NewScene {
        // It waits on the question whether to save the game.
        cx.request(FileAction::Picture);
    } else if is_confirmed {
        finish_alignment(cx, alignment);
    }
}

fn form(ui: &mut Ui, cx: &UiContext, alignment: &mut Alignment) {
    ui.label(caption("The picture"));
    ui.horizontal(|ui| {
        ui.selectable_value(&mut alignment.has_hexes, true, "Has hexes on it");
        if ui.selectable_value(&mut alignment.has_hexes, false, "Has none").changed() {
            let is_under = alignment.destination == Destination::OpenMap;
            alignment.grid = if is_under { cx.grid() } else { alignment.grid };
            alignment.spread(alignment.grid.width);
        }
    });
    card(ui, |ui| if alignment.has_hexes { pins(ui, alignment) } else { columns(ui, alignment) });
    ui.add_space(4.0);
    ui.label(caption("Fine adjustment, in pixels"));
    egui::Grid::new("fine").show(ui, |ui| fine(ui, alignment));
    if alignment.file.is_some() {
        ui.add_space(4.0);
        ui.label(caption("Make of it"));
        destination(ui, cx, alignment);
    }
}

/// A count of hexes along the side of a map.
fn side_field(count: &mut impl egui::emath::Numeric, speed: f64) -> DragValue<'_> {
    DragValue::new(count).range(1..=LONGEST_SIDE).speed(speed)
}

fn pins(ui: &mut Ui, alignment: &mut Alignment) {
    let steps = [
        "Click the centre of the top left hex.",
        "Click the centre of a hex beside it.",
        "If the grid drifts, click the centres of hexes further and further off.",
    ];
    for (number, text) in steps.into_iter().enumerate() {
        let is_due = number == alignment.pins.len().min(2);
        let (glyph, colour) = match number < alignment.pins.len().min(2) {
            true => (icon::CHECK_CIRCLE, theme::GOOD),
            false if is_due => (icon::ARROW_CIRCLE_RIGHT, theme::GOLD),
            false => (icon::CIRCLE, theme::FAINT),
        };
        ui.horizontal_top(|ui| {
            ui.colored_label(colour, glyph);
            let text = RichText::new(text).color(if is_due { theme::TEXT } else { theme::FAINT });
            wrapped(ui, text);
        });
    }
    if alignment.pins.len() == 2 {
        ui.horizontal(|ui| {
            let label = ui.label("Steps from 1 to 2, in a line");
            if ui.add(side_field(&mut alignment.apart, 0.05)).labelled_by(label.id).changed() {
                alignment.fit_afresh();
            }
        });
    }
    if !alignment.pins.is_empty() {
        ui.horizontal(|ui| {
            let (label, first) = (ui.label("Pin 1 is in column, row"), &mut alignment.first);
            let moved = [&mut first.col, &mut first.row].map(|count| {
                // People count them from 1, as the hex numbers do.
                let mut number = *count + 1;
                let is_changed =
                    ui.add(side_field(&mut number, 0.05)).labelled_by(label.id).changed();
                *count = number - 1;
                is_changed
            });
            if moved.contains(&true) {
                alignment.fit_to_pins();
            }
        });
    }
    ui.horizontal(|ui| {
        ui.label(footnote("Scroll or pinch to zoom. Pins can be dragged."));
        let undo = Button::new(format!("{} Pin", icon::ARROW_U_UP_LEFT)).small();
        let undo = at_right(ui, |ui| ui.add_enabled(!alignment.pins.is_empty(), undo));
        if undo.on_hover_text("Take the last pin out").clicked() {
            alignment.pins.pop();
            alignment.fit_to_pins();
        }
    });
}

fn columns(ui: &mut Ui, alignment: &mut Alignment) {
    let (mut columns, before) = (alignment.grid.width, alignment.grid.orientation);
    ui.horizontal(|ui| {
        let label = ui.label("Columns across it");
        ui.add(side_field(&mut columns, 0.2)).labelled_by(label.id);
    });
    let tops = [(Orientation::Flat, "Flat-topped"), (Orientation::Pointy, "Pointy-topped")];
    either(ui, &mut alignment.grid.orientation, tops);
    if (columns, alignment.grid.orientation) != (alignment.grid.width, before) {
        alignment.spread(columns);
    }
}

fn fine(ui: &mut Ui, alignment: &mut Alignment) {
    let (reach, background) = (2.0 * alignment.size().max_elem(), &mut alignment.background);
    let rows = [
        ("Centre of 0101", &mut background.origin, -reach..=reach, (0.1, 1)),
        ("Column, row step", &mut background.step, STEPS, (0.005, 3)),
    ];
    for (label, (x, y), range, (speed, decimals)) in rows {
        let label = ui.label(label);
        for value in [x, y] {
            let field = DragValue::new(value).range(range.clone()).clamp_existing_to_range(false);
            ui.add_sized([72.0, 22.0], field.speed(speed).fixed_decimals(decimals))
                .labelled_by(label.id);
        }
        ui.end_row();
    }
}

fn destination(ui: &mut Ui, cx: &UiContext, alignment: &mut Alignment) {
    if cx.is_gm() && !cx.world.contains_resource::<Title>() {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut alignment.destination, Destination::NewScene, "A new scene");
            ui.selectable_value(&mut alignment.destination, Destination::NewMap, "A new map");
            ui.selectable_value(&mut alignment.destination, Destination::OpenMap, "Under this");
        });
    }
    if alignment.destination == Destination::OpenMap {
        let Grid { width, height, .. } = cx.grid();
        ui.weak(format!("It goes under the open map, which stays {width} by {height} hexes."));
        return;
    }
    egui::Grid::new("new map").show(ui, |ui| {
        field_row(ui, "Name", |ui| {
            ui.add(TextEdit::singleline(&mut alignment.name).char_limit(60))
        });
        let label = ui.label("Columns, rows");
        ui.horizontal(|ui| {
            for side in [&mut alignment.grid.width, &mut alignment.grid.height] {
                ui.add(side_field(side, 0.1)).labelled_by(label.id);
            }
        });
        ui.end_row();
        let (label, scale) = (ui.label("A hex is"), &mut alignment.grid.scale);
        ui.horizontal(|ui| {
            let (Scale::Feet(size) | Scale::Miles(size)) = scale;
            ui.add(DragValue::new(size).range(1..=1_000).speed(0.1)).labelled_by(label.id);
            for (usual, unit) in [(Scale::Miles(6), "miles"), (Scale::Feet(5), "feet")] {
                let is_chosen = usual.is_overland() == scale.is_overland();
                if ui.selectable_label(is_chosen, unit).clicked() && !is_chosen {
                    *scale = usual;
                }
            }
        });
        ui.end_row();
    });
}

fn confirm(ui: &mut Ui, cx: &UiContext, alignment: &Alignment) -> bool {
    let label = match alignment.destination {
        Destination::NewScene => "Make the scene",
        Destination::NewMap => "Add the map",
        Destination::OpenMap => "Lay it under the map",
    };
    let verdict = alignment.check(cx);
    let button = main_button(label).min_size(vec2(110.0, 28.0));
    let button = right_row(ui, |ui| ui.add_enabled(verdict.is_ok(), button));
    button.on_disabled_hover_text(sentence(&verdict.err().unwrap_or_default())).clicked()
}
