//! The dialog in which a grid is lined up on a picture.

use bevy_egui::egui::{self, DragValue, RichText, ScrollArea, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{main_button, preview, window};
use crate::{
    gui::{
        panels::{
            Desk,
            widgets::{at_right, caption, card, sentence},
        },
        pictures::{Destination, Gallery, Lining},
        theme,
    },
    rules::{
        hex::{Orientation, Scale},
        limits::Limit,
        map::background::STEPS,
    },
};

const COLUMN: f32 = 290.0;
const LONGEST_SIDE: u16 = Limit::MAP_SIDE.most as u16;

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let Some(mut lining) = desk.table.pictures.lining.take() else { return };
    let (mut is_open, mut is_confirmed, screen) = (true, false, ctx.content_rect());
    window(icon::CROSSHAIR, "Line the grid up", &mut is_open)
        .default_pos(screen.center())
        .default_size(screen.size() * vec2(0.9, 0.82))
        .min_size([COLUMN + 260.0, 300.0])
        .show(ctx, |ui| {
            let room = ui.available_size();
            ui.horizontal_top(|ui| {
                let is_under = lining.destination == Destination::OpenMap;
                let grid = if is_under { desk.table.view.grid } else { lining.grid };
                let gallery = desk.world.get_resource::<Gallery>();
                preview::show(ui, room - vec2(COLUMN + 14.0, 0.0), &mut lining, grid, gallery);
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    ui.set_width(COLUMN);
                    let area = ScrollArea::vertical().auto_shrink(false).max_height(room.y - 36.0);
                    area.show(ui, |ui| form(ui, desk, &mut lining));
                    is_confirmed = confirm(ui, desk, &lining);
                });
            });
        });
    desk.table.pictures.lining = is_open.then_some(lining);
    if is_confirmed {
        desk.table.confirm_lining();
    }
}

fn form(ui: &mut Ui, desk: &Desk, lining: &mut Lining) {
    ui.label(caption("The picture"));
    ui.horizontal(|ui| {
        ui.selectable_value(&mut lining.has_hexes, true, "Has hexes on it");
        if ui.selectable_value(&mut lining.has_hexes, false, "Has none").changed() {
            let is_under = lining.destination == Destination::OpenMap;
            lining.grid = if is_under { desk.table.view.grid } else { lining.grid };
            lining.spread(lining.grid.width);
        }
    });
    card(ui, |ui| if lining.has_hexes { pins(ui, lining) } else { columns(ui, lining) });
    ui.add_space(4.0);
    ui.label(caption("Fine adjustment, in pixels"));
    egui::Grid::new("fine").show(ui, |ui| fine(ui, lining));
    if lining.file.is_some() {
        ui.add_space(4.0);
        ui.label(caption("Make of it"));
        destination(ui, desk, lining);
    }
}

fn pins(ui: &mut Ui, lining: &mut Lining) {
    let steps = [
        "Click the centre of the top left hex.",
        "Click the centre of a hex beside it.",
        "If the grid drifts, click the centres of hexes further and further off.",
    ];
    for (number, text) in steps.into_iter().enumerate() {
        let is_due = number == lining.pins.len().min(2);
        let (glyph, colour) = match number < lining.pins.len().min(2) {
            true => (icon::CHECK_CIRCLE, theme::GOOD),
            false if is_due => (icon::ARROW_CIRCLE_RIGHT, theme::GOLD),
            false => (icon::CIRCLE, theme::FAINT),
        };
        ui.horizontal_top(|ui| {
            ui.colored_label(colour, glyph);
            let text = RichText::new(text).color(if is_due { theme::TEXT } else { theme::FAINT });
            ui.add(egui::Label::new(text).wrap());
        });
    }
    if lining.pins.len() == 2 {
        ui.horizontal(|ui| {
            let label = ui.label("Steps from 1 to 2, in a line");
            let field = DragValue::new(&mut lining.apart).range(1..=LONGEST_SIDE).speed(0.05);
            if ui.add(field).labelled_by(label.id).changed() {
                lining.solve(true);
            }
        });
    }
    if !lining.pins.is_empty() {
        ui.horizontal(|ui| {
            let (label, first) = (ui.label("Pin 1 is in column, row"), &mut lining.first);
            let moved = [&mut first.col, &mut first.row].map(|count| {
                // People count them from 1, as the hex numbers do.
                let mut number = *count + 1;
                let field = DragValue::new(&mut number).range(1..=LONGEST_SIDE).speed(0.05);
                let is_changed = ui.add(field).labelled_by(label.id).changed();
                *count = number - 1;
                is_changed
            });
            if moved.contains(&true) {
                lining.solve(false);
            }
        });
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new("Scroll to zoom. Pins can be dragged.").small().weak());
        let undo = egui::Button::new(format!("{} Pin", icon::ARROW_U_UP_LEFT)).small();
        let undo = at_right(ui, |ui| ui.add_enabled(!lining.pins.is_empty(), undo));
        if undo.on_hover_text("Take the last pin out").clicked() {
            lining.pins.pop();
            lining.solve(false);
        }
    });
}

fn columns(ui: &mut Ui, lining: &mut Lining) {
    let (mut columns, before) = (lining.grid.width, lining.grid.orientation);
    ui.horizontal(|ui| {
        let label = ui.label("Columns across it");
        ui.add(DragValue::new(&mut columns).range(1..=LONGEST_SIDE).speed(0.2))
            .labelled_by(label.id);
    });
    ui.horizontal(|ui| {
        ui.selectable_value(&mut lining.grid.orientation, Orientation::Flat, "Flat-topped");
        ui.selectable_value(&mut lining.grid.orientation, Orientation::Pointy, "Pointy-topped");
    });
    if (columns, lining.grid.orientation) != (lining.grid.width, before) {
        lining.spread(columns);
    }
}

fn fine(ui: &mut Ui, lining: &mut Lining) {
    let (reach, background) = (2.0 * lining.size().max_elem(), &mut lining.background);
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

fn destination(ui: &mut Ui, desk: &Desk, lining: &mut Lining) {
    if desk.table.is_gm() && desk.table.title.is_none() {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut lining.destination, Destination::NewScene, "A new scene");
            ui.selectable_value(&mut lining.destination, Destination::NewMap, "A new map");
            ui.selectable_value(&mut lining.destination, Destination::OpenMap, "Under this");
        });
    }
    if lining.destination == Destination::OpenMap {
        let grid = desk.table.view.grid;
        ui.weak(format!(
            "It goes under the open map, which stays {} by {} hexes.",
            grid.width, grid.height
        ));
        return;
    }
    egui::Grid::new("new map").show(ui, |ui| {
        let label = ui.label("Name");
        ui.add(TextEdit::singleline(&mut lining.name).char_limit(60)).labelled_by(label.id);
        ui.end_row();
        let label = ui.label("Columns, rows");
        ui.horizontal(|ui| {
            for side in [&mut lining.grid.width, &mut lining.grid.height] {
                ui.add(DragValue::new(side).range(1..=LONGEST_SIDE).speed(0.1))
                    .labelled_by(label.id);
            }
        });
        ui.end_row();
        let (label, scale) = (ui.label("A hex is"), &mut lining.grid.scale);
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

fn confirm(ui: &mut Ui, desk: &Desk, lining: &Lining) -> bool {
    let label = match lining.destination {
        Destination::NewScene => "Make the scene",
        Destination::NewMap => "Add the map",
        Destination::OpenMap => "Lay it under the map",
    };
    let verdict = desk.table.check_lining(desk.world, lining);
    let button =
        ui.horizontal(|ui| at_right(ui, |ui| ui.add_enabled(verdict.is_ok(), main_button(label))));
    button.inner.on_disabled_hover_text(sentence(&verdict.err().unwrap_or_default())).clicked()
}
