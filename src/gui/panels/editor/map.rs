//! What holds for the whole of the map on screen.

use bevy_egui::egui::{Button, ComboBox, Grid, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::{Blueprint, campaign::commands::SetTitle},
    gui::{
        context::UiContext,
        new_map::make_map,
        panels::{
            dialogs::new_map,
            pictures,
            widgets::{caption, named, remembered},
        },
    },
    rules::{
        hex::{Orientation, Scale},
        light::Ambient,
        map::{HexMap, wilderness::Wilderness},
    },
    sim::{
        editing::maps::{MapField, RemoveMap, Resize, SetMap},
        maps::commands::SetAmbient,
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let map = cx.true_map();
    ui.add_space(4.0);
    Grid::new("map").num_columns(2).show(ui, |ui| fields(ui, cx, map));
    if !map.grid.scale.is_overland() {
        let timed = cx.switch(ui, "Walking takes time", map.is_timed, |is_timed| {
            set(map, MapField::Timed(is_timed))
        });
        timed.on_hover_text("Players give orders, and creatures act as the clock runs");
    }
    ui.separator();
    ui.label(caption(&format!("{} columns, {} rows", map.grid.width, map.grid.height)));
    edges(ui, cx, map);
    ui.separator();
    ui.label(caption("Background"));
    pictures::background(ui, cx, true);
    if map.grid.scale.is_overland() {
        ui.separator();
        ui.label(caption("Start over with a wilderness"));
        remembered(ui, "wilderness", |ui, wanted: &mut Option<Wilderness>| {
            let wanted = wanted.get_or_insert(Wilderness::of_seed(1));
            Grid::new("wilderness").num_columns(2).show(ui, |ui| new_map::wilderness(ui, wanted));
            let command = Blueprint::generate(&map.id, *wanted);
            let button = Button::new(format!("{} Generate", icon::MAGIC_WAND));
            let (button, clicked) = cx.checked_button(ui, button, command);
            button.on_hover_text("Replaces all that is on this map. Undo brings it back");
            clicked.into_iter().for_each(|it| make_map(cx, map.id.clone(), map.grid, vec![it]));
        });
    }
    ui.separator();
    cx.button(ui, format!("{} Remove this map", icon::TRASH), RemoveMap { map: map.id.clone() });
}

fn set(map: &HexMap, field: MapField) -> SetMap {
    SetMap { map: map.id.clone(), field }
}

fn fields(ui: &mut Ui, cx: &mut UiContext, map: &HexMap) {
    let label = ui.label("Scene");
    cx.text(ui, cx.title(), "A name", |title| SetTitle { title }).labelled_by(label.id);
    ui.end_row();
    let (label, rename) =
        (ui.label("This map"), |name: String| set(map, MapField::Name(name.into())));
    cx.text(ui, map.id.as_str(), "A name", rename).labelled_by(label.id);
    ui.end_row();
    let (label, size, field): (_, _, fn(u32) -> MapField) = match map.grid.scale {
        Scale::Feet(feet) => (ui.label("Feet a hex"), feet, MapField::Feet),
        Scale::Miles(miles) => (ui.label("Miles a hex"), miles, MapField::Miles),
    };
    cx.number(ui, size, 1..=1_000, |size| set(map, field(size))).labelled_by(label.id);
    ui.end_row();
    ui.label("Light");
    ComboBox::from_id_salt("light").selected_text(format!("{:?}", map.ambient)).show_ui(ui, |ui| {
        for light in [Ambient::Daylight, Ambient::Bright, Ambient::Dim, Ambient::Dark] {
            let command = SetAmbient { map: cx.on_map(), ambient: light };
            cx.custom_button(
                ui,
                Button::selectable(light == map.ambient, format!("{light:?}")),
                command,
            );
        }
    });
    ui.end_row();
}

fn edges(ui: &mut Ui, cx: &mut UiContext, map: &HexMap) {
    // Every second column, or row, sits half a hex off, so those come and go in twos.
    let in_twos = usize::from(map.grid.orientation == Orientation::Pointy);
    Grid::new("edges").spacing([14.0, 5.0]).show(ui, |ui| {
        for row in [[(0, "West"), (2, "East")], [(1, "North"), (3, "South")]] {
            for (edge, name) in row {
                ui.label(name);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for (glyph, verb, sign) in [(icon::MINUS, "Cut", -1), (icon::PLUS, "Extend", 1)]
                    {
                        let mut changes = [0; 4];
                        changes[edge] = if edge == in_twos { 2 * sign } else { sign };
                        let [left, top, right, bottom] = changes;
                        let command =
                            Resize { map: cx.on_map(), left, top, right, bottom, terrain: None };
                        named(
                            cx.button(ui, glyph, command),
                            &format!("{verb} the {} edge", name.to_lowercase()),
                        );
                    }
                });
            }
            ui.end_row();
        }
    });
}
