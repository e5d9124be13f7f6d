//! All that is on the picked hex.

use crate::gui::editor::{EditTool, Editor, new_light, new_site, relight};

use crate::gui::panels::controls::select_all;
use crate::gui::panels::prelude::*;
use crate::gui::panels::{key, note_box};
use crate::rules::map::Lamp;

use crate::sim::editing::sites::SetLabel;
use crate::sim::maps::RemoveLight;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let Some(hex) = cx.selection.hex else {
        let advice = "Select a hex to give it a label, a note, a site or a light.";
        return placeholder(ui, icon::HEXAGON, advice);
    };
    let map = cx.true_map();
    let terrain = cx.rules().terrain_of(map.tiles.get(hex)).map(|it| sentence(it.id.as_str()));
    ui.horizontal(|ui| {
        ui.heading(terrain.unwrap_or_default());
        ui.weak(map.hex_name(hex));
    });

    let (on, at) = (cx.on_map(), map.grid.cell(hex));
    let title = ui.label(caption("Label"));
    let label = map.labels.iter().find(|it| it.hex == hex).map_or("", |it| &it.text);
    let field = cx.paragraph(ui, label, "A name, written on the map", 1, |text| SetLabel {
        map: on.clone(),
        at,
        text,
    });
    offer_keyboard(cx, editor, EditTool::Label, &field.labelled_by(title.id));
    let title = ui.label(caption("Your note"));
    let field = note_box::show(ui, cx, hex, 4);
    offer_keyboard(cx, editor, EditTool::Note, &field.labelled_by(title.id));
    ui.separator();
    for own in map.sites.iter().filter(|site| site.hex == hex) {
        let name = ui.push_id(own.name.as_str(), |ui| key::form::show(ui, cx, own, false)).inner;
        offer_keyboard(cx, editor, EditTool::Site, &name);
        ui.separator();
    }
    for lamp in map.lamps.iter().filter(|lamp| lamp.hex == hex) {
        ui.push_id(lamp.name.as_str(), |ui| light(ui, cx, lamp));
    }
    additions(ui, cx, hex);
    // A site that is still in the queue has yet to show its field.
    editor.wants_typing &= cx.session.queued() > 0;
}

/// Hands a field the keyboard, if its tool has just been used.
fn offer_keyboard(cx: &UiContext, editor: &mut Editor, tool: EditTool, field: &Response) {
    if editor.tool(cx) == tool && std::mem::take(&mut editor.wants_typing) {
        select_all(field);
    }
}

fn additions(ui: &mut Ui, cx: &mut UiContext, hex: Hex) {
    let site = new_site(cx, hex);
    let light = new_light(cx, hex).filter(|_| EditTool::Light.suits(cx.grid().scale));
    let offers = [(icon::MAP_PIN, "Add a site", site), (icon::FIRE, "Add a light", light)];
    ui.horizontal(|ui| {
        for (glyph, label, command) in offers {
            command.map(|command| cx.button(ui, format!("{glyph} {label}"), command));
        }
    });
}

type Reach = fn(&mut Radiance) -> &mut Feet;

fn light(ui: &mut Ui, cx: &mut UiContext, lamp: &Lamp) {
    ui.label(caption(lamp.name.as_str()));
    egui::Grid::new("light").show(ui, |ui| {
        let reaches: [(&str, Reach); 2] =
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
