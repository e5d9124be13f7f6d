//! All that is on the picked hex.

use bevy_egui::egui::{Grid, Response, RichText, Ui};
use egui_phosphor::regular as icon;

use super::site;
use crate::{
    gui::{
        context::UiContext,
        editor::{EditTool, Editor, new_light, new_site, relight},
        panels::{
            controls::select_all,
            widgets::{caption, sentence},
        },
    },
    rules::{
        hex::{Feet, Hex},
        light::Radiance,
        map::{Label, Lamp},
    },
    sim::{
        command::AnyCommand,
        editing::sites::{SetLabel, SetNote},
        maps::commands::RemoveLight,
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let Some(hex) = cx.selection.hex else {
        ui.add_space(24.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon::HEXAGON).size(34.0).weak());
            ui.weak("Select a hex to give it a label, a note, a site or a light.");
        });
        return;
    };
    let map = cx.true_map();
    let terrain = cx.rules().terrain_of(map.tiles.get(hex)).map(|it| sentence(it.id.as_str()));
    ui.horizontal(|ui| {
        ui.heading(terrain.unwrap_or_default());
        ui.weak(map.grid.cell(hex).to_string());
    });
    let text_of =
        |labels: &[Label]| labels.iter().find(|it| it.hex == hex).map(|it| it.text.clone());
    let (on, at) = (cx.on_map(), map.grid.cell(hex));
    for (tool, title, labels, hint, rows) in [
        (EditTool::Label, "Label", &map.labels, "A name, written on the map", 1),
        (EditTool::Note, "Your note", &map.notes, "Players never see this", 4),
    ] {
        let title = ui.label(caption(title));
        let field =
            cx.paragraph(ui, &text_of(labels).unwrap_or_default(), hint, rows, |text| match tool {
                EditTool::Label => AnyCommand::from(SetLabel { map: on.clone(), at, text }),
                _ => SetNote { map: on.clone(), at, text }.into(),
            });
        offer_keyboard(cx, editor, tool, &field.labelled_by(title.id));
    }
    ui.separator();
    for own in map.sites.iter().filter(|site| site.hex == hex) {
        ui.push_id(own.name.as_str(), |ui| site::show(ui, cx, editor, own));
    }
    for lamp in map.lamps.iter().filter(|lamp| lamp.hex == hex) {
        ui.push_id(lamp.name.as_str(), |ui| light(ui, cx, lamp));
    }
    additions(ui, cx, hex);
    // A site that is still in the queue has yet to show its field.
    editor.wants_typing &= cx.session.queued() > 0;
}

/// Hands a field the keyboard, if its tool has just been used.
pub(super) fn offer_keyboard(
    cx: &UiContext,
    editor: &mut Editor,
    tool: EditTool,
    field: &Response,
) {
    if editor.tool(cx) == tool && std::mem::take(&mut editor.wants_typing) {
        select_all(field);
    }
}

fn additions(ui: &mut Ui, cx: &mut UiContext, hex: Hex) {
    let site = new_site(cx, hex);
    let light = new_light(cx, hex).filter(|_| EditTool::Light.suits(cx.grid().scale));
    ui.horizontal(|ui| {
        for (glyph, label, command) in
            [(icon::MAP_PIN, "Add a site", site), (icon::FIRE, "Add a light", light)]
        {
            command.map(|command| cx.button(ui, format!("{glyph} {label}"), command));
        }
    });
}

type BrushReach = fn(&mut Radiance) -> &mut Feet;

fn light(ui: &mut Ui, cx: &mut UiContext, lamp: &Lamp) {
    ui.label(caption(lamp.name.as_str()));
    Grid::new("light").show(ui, |ui| {
        let reaches: [(&str, BrushReach); 2] =
            [("Bright to, in feet", |it| &mut it.bright), ("Dim to, in feet", |it| &mut it.dim)];
        for (label, reach) in reaches {
            let (label, mut command) = (ui.label(label), relight(cx, lamp));
            let field = cx.number(ui, reach(&mut command.radiance).0, 0..=1_000, |feet| {
                reach(&mut command.radiance).0 = feet;
                command
            });
            field.labelled_by(label.id);
            ui.end_row();
        }
    });
    let remove = RemoveLight { name: lamp.name.clone(), map: cx.on_map() };
    cx.button(ui, format!("{} Remove the light", icon::TRASH), remove);
    ui.separator();
}
