//! What holds for the whole of the map on screen.

use bevy_egui::egui::{Button, ComboBox, Grid, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::{Blueprint, Campaign},
    gui::panels::{
        Desk,
        dialogs::new_map,
        pictures,
        widgets::{caption, named, remembered},
    },
    rules::{
        hex::{Orientation, Scale},
        light::Ambient,
        map::{HexMap, wilderness::Wilderness},
    },
    sim::command::Command,
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let map = desk.state.edited_map(desk.world);
    ui.add_space(4.0);
    Grid::new("map").num_columns(2).show(ui, |ui| fields(ui, desk, map));
    if !map.grid.scale.is_overland() {
        let timed = desk.switch(ui, "Walking takes time", map.is_timed, set(map, "timed"));
        timed.on_hover_text("Players give orders, and creatures act as the clock runs");
    }
    ui.separator();
    ui.label(caption(&format!("{} columns, {} rows", map.grid.width, map.grid.height)));
    edges(ui, desk, map);
    ui.separator();
    ui.label(caption("Background"));
    pictures::background(ui, desk);
    if map.grid.scale.is_overland() {
        ui.separator();
        ui.label(caption("Start over with a wilderness"));
        remembered(ui, "wilderness", |ui, wanted: &mut Option<Wilderness>| {
            let wanted = wanted.get_or_insert(Wilderness::of_seed(1));
            Grid::new("wilderness").num_columns(2).show(ui, |ui| new_map::wilderness(ui, wanted));
            let command = Blueprint::generate(
                desk.state.on_map(desk.world, Command::new("generate")),
                *wanted,
            );
            let button = Button::new(format!("{} Generate", icon::MAGIC_WAND));
            let button = desk.checked_button(ui, button, &command);
            if button
                .on_hover_text("Replaces all that is on this map. Undo brings it back")
                .clicked()
            {
                desk.state.make_map(map.id.as_str(), map.grid, vec![command]);
            }
        });
    }
    ui.separator();
    desk.button(
        ui,
        format!("{} Remove this map", icon::TRASH),
        Command::new("unmap").with(&map.id),
    );
}

fn set(map: &HexMap, field: &str) -> Command {
    Command::new("map").with(&map.id).with(field)
}

fn fields(ui: &mut Ui, desk: &mut Desk, map: &HexMap) {
    let title = &desk.world.resource::<Campaign>().name;
    for (label, value, command) in [
        ("Scene", &**title, Command::new("title")),
        ("This map", map.id.as_str(), set(map, "name")),
    ] {
        let label = ui.label(label);
        desk.text(ui, value, "A name", command).labelled_by(label.id);
        ui.end_row();
    }
    let (label, unit, size) = match map.grid.scale {
        Scale::Feet(feet) => ("Feet a hex", "feet", feet),
        Scale::Miles(miles) => ("Miles a hex", "miles", miles),
    };
    let label = ui.label(label);
    desk.number(ui, size.into(), 1..=1_000, set(map, unit)).labelled_by(label.id);
    ui.end_row();
    ui.label("Light");
    ComboBox::from_id_salt("light").selected_text(format!("{:?}", map.ambient)).show_ui(ui, |ui| {
        for light in [Ambient::Daylight, Ambient::Bright, Ambient::Dim, Ambient::Dark] {
            let command =
                desk.state.on_map(desk.world, Command::new("ambient")).with(format!("{light:?}"));
            desk.custom_button(
                ui,
                Button::selectable(light == map.ambient, format!("{light:?}")),
                command,
            );
        }
    });
    ui.end_row();
}

fn edges(ui: &mut Ui, desk: &mut Desk, map: &HexMap) {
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
                        let command =
                            desk.state.on_map(desk.world, Command::new("resize")).with_all(changes);
                        named(
                            desk.button(ui, glyph, command),
                            &format!("{verb} the {} edge", name.to_lowercase()),
                        );
                    }
                });
            }
            ui.end_row();
        }
    });
}
