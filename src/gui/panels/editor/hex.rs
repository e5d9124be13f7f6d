//! All that is on the picked hex.

use bevy_egui::egui::{DragValue, Grid, Response, RichText, Ui};
use egui_phosphor::regular as icon;

use super::site;
use crate::{
    gui::{
        editor::EditTool,
        panels::{
            Desk,
            widgets::{caption, sentence},
        },
    },
    rules::{
        hex::{Feet, Hex},
        light::Radiance,
        map::{Label, Lamp},
    },
    sim::command::Command,
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(hex) = desk.state.editor.picked else {
        ui.add_space(24.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon::HEXAGON).size(34.0).weak());
            ui.weak("Select a hex to give it a label, a note, a site or a light.");
        });
        return;
    };
    let map = desk.state.edited_map(desk.world);
    let terrain = desk.rules().terrain_of(map.tiles.get(hex)).map(|it| sentence(it.id.as_str()));
    ui.horizontal(|ui| {
        ui.heading(terrain.unwrap_or_default());
        ui.weak(map.grid.cell(hex).to_string());
    });
    let text_of =
        |labels: &[Label]| labels.iter().find(|it| it.hex == hex).map(|it| it.text.clone());
    for (tool, verb, title, labels, hint, rows) in [
        (EditTool::Label, "label", "Label", &map.labels, "A name, written on the map", 1),
        (EditTool::Note, "note", "Your note", &map.notes, "Players never see this", 4),
    ] {
        let title = ui.label(caption(title));
        let command = desk.state.on_map(desk.world, Command::new(verb)).with(map.grid.cell(hex));
        let field = desk.paragraph(ui, &text_of(labels).unwrap_or_default(), hint, rows, command);
        offer_keyboard(desk, tool, &field.labelled_by(title.id));
    }
    ui.separator();
    for own in map.sites.iter().filter(|site| site.hex == hex) {
        ui.push_id(own.name.as_str(), |ui| site::show(ui, desk, own));
    }
    for lamp in map.lamps.iter().filter(|lamp| lamp.hex == hex) {
        ui.push_id(lamp.name.as_str(), |ui| light(ui, desk, lamp));
    }
    additions(ui, desk, hex);
    // A site that is still in the queue has yet to show its field.
    desk.state.editor.wants_typing &= desk.state.queued() > 0;
}

/// Hands a field the keyboard, if its tool has just been used.
pub(super) fn offer_keyboard(desk: &mut Desk, tool: EditTool, field: &Response) {
    if desk.state.edit_tool() == tool && std::mem::take(&mut desk.state.editor.wants_typing) {
        Desk::select_all(field);
    }
}

fn additions(ui: &mut Ui, desk: &mut Desk, hex: Hex) {
    let site = desk.state.new_site(desk.world, hex);
    let light = desk
        .state
        .new_light(desk.world, hex)
        .filter(|_| EditTool::Light.suits(desk.state.grid().scale));
    ui.horizontal(|ui| {
        for (glyph, label, command) in
            [(icon::MAP_PIN, "Add a site", site), (icon::FIRE, "Add a light", light)]
        {
            command.map(|command| desk.button(ui, format!("{glyph} {label}"), command));
        }
    });
}

type Reach = fn(&mut Radiance) -> &mut Feet;

fn light(ui: &mut Ui, desk: &mut Desk, lamp: &Lamp) {
    ui.label(caption(lamp.name.as_str()));
    Grid::new("light").show(ui, |ui| {
        let reaches: [(&str, Reach); 2] =
            [("Bright to, in feet", |it| &mut it.bright), ("Dim to, in feet", |it| &mut it.dim)];
        for (label, reach) in reaches {
            let (label, mut radiance) = (ui.label(label), lamp.radiance);
            let field = DragValue::new(&mut reach(&mut radiance).0).range(0..=1_000).speed(0.2);
            let field = ui.add(field.clamp_existing_to_range(false).update_while_editing(false));
            if radiance != lamp.radiance {
                let command = desk.state.relight(desk.world, &Lamp { radiance, ..lamp.clone() });
                desk.issue_from(&field, command);
            }
            field.labelled_by(label.id);
            ui.end_row();
        }
    });
    let remove = desk.state.on_map(desk.world, Command::new("unlight").with(&lamp.name));
    desk.button(ui, format!("{} Remove the light", icon::TRASH), remove);
    ui.separator();
}
