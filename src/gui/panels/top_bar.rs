//! Whose view is shown, the clock, and the buttons that open the tools.

use bevy_egui::egui::{Button, ComboBox, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk, Tool,
    widgets::{at_right, named},
};
use crate::{game::Viewer, gui::input::Action, sim::maps::Maps};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        super::game_menu::show(ui, desk);
        view_as(ui, desk);
        if *desk.table.viewer() == Viewer::Gm {
            choose_map(ui, desk);
            let outline = ui.toggle_value(&mut desk.table.outlines_sight, icon::POLYGON);
            named(outline, &Action::Outline.tip("Outline what the selected token sees"));
        }
        ui.separator();
        super::clock::show(ui, desk);
        let (has_room, has_some) = (ui.available_width() > 900.0, ui.available_width() > 440.0);
        at_right(ui, |ui| {
            for tool in Tool::ALL.into_iter().rev() {
                let about = tool.about();
                if desk.table.is_gm() || !tool.is_gm_only() {
                    let is_named = has_room
                        || has_some && matches!(tool, Tool::Matrix | Tool::Why | Tool::Help);
                    let label = if is_named {
                        format!("{} {}", about.icon, about.title)
                    } else {
                        about.icon.into()
                    };
                    let button =
                        ui.add(Button::new(label).selected(desk.table.tools.contains(&tool)));
                    if named(button, &Action::Open(tool).tip(about.title)).clicked() {
                        desk.table.toggle(tool);
                    }
                }
            }
        });
    });
}

fn view_as(ui: &mut Ui, desk: &mut Desk) {
    let label = ui.label("View as");
    let current = format!("{}  {}", icon::EYE, desk.table.viewer().label(desk.world));
    let list = ComboBox::from_id_salt("view as")
        .selected_text(current)
        .width(130.0)
        .height(420.0)
        .truncate()
        .show_ui(ui, |ui| {
            for choice in desk.table.seat.choices(desk.world) {
                if ui
                    .selectable_label(choice == *desk.table.viewer(), choice.label(desk.world))
                    .clicked()
                {
                    desk.table.view_as(desk.world, choice);
                }
            }
        });
    list.response
        .labelled_by(label.id)
        .on_hover_text(Action::NextView.tip("Whose eyes the map is seen through"));
}

fn choose_map(ui: &mut Ui, desk: &mut Desk) {
    let maps = desk.world.resource::<Maps>();
    if maps.0.len() > 1 {
        let current = format!("{}  {}", icon::MAP_TRIFOLD, maps.get(desk.table.map).id);
        ComboBox::from_id_salt("map").selected_text(current).show_ui(ui, |ui| {
            for (id, map) in maps.iter() {
                ui.selectable_value(&mut desk.table.map, id, map.id.as_str());
            }
        });
    }
}
