//! Whose view is shown, the clock, and the buttons that open the tools.

use bevy_egui::egui::{Button, ComboBox, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk, Tool,
    widgets::{at_right, cached, named, visible_rows},
};
use crate::{game::Viewer, gui::input::Action, sim::maps::Maps};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        super::game_menu::show(ui, desk);
        if desk.table.is_gm() {
            super::editor::mode(ui, desk);
        }
        view_as(ui, desk);
        if *desk.table.viewer() == Viewer::Gm {
            choose_map(ui, desk);
            let outline = ui.toggle_value(&mut desk.table.outlines_sight, icon::POLYGON);
            named(outline, &desk.tip(Action::Outline, "Outline what the selected token sees"));
        }
        ui.separator();
        if desk.table.editor.is_on {
            super::editor::bar(ui, desk)
        } else {
            super::clock::show(ui, desk)
        }
        at_right(ui, |ui| {
            if desk.table.is_gm() {
                players_screen(ui, desk);
            }
            tools(ui, desk);
        });
    });
}

/// In a row that runs from the right. Those that it has no room for are in a menu.
fn tools(ui: &mut Ui, desk: &mut Desk) {
    const ICON: f32 = 36.0;
    const NAME: f32 = 56.0;
    let mut tools = Tool::ALL.to_vec();
    tools.retain(|tool| desk.table.is_gm() || !tool.is_gm_only());
    let spare = ui.available_width() - ICON * tools.len() as f32;
    let (names_all, names_some) = (spare > NAME * tools.len() as f32, spare > NAME * 3.0);
    if spare < 0.0 {
        let shown = ((ui.available_width() / ICON) as usize).saturating_sub(1);
        let rest = tools.split_off(shown.min(tools.len()));
        let menu = ui.menu_button(icon::DOTS_THREE, |ui| {
            rest.into_iter().for_each(|tool| tool_button(ui, desk, tool, true));
        });
        named(menu.response, "More tools");
    }
    for tool in tools.into_iter().rev() {
        let is_named =
            names_all || names_some && matches!(tool, Tool::Matrix | Tool::Why | Tool::Help);
        tool_button(ui, desk, tool, is_named);
    }
}

fn tool_button(ui: &mut Ui, desk: &mut Desk, tool: Tool, is_named: bool) {
    let about = tool.about();
    let label =
        if is_named { format!("{} {}", about.icon, about.title) } else { about.icon.into() };
    let button = ui.add(Button::new(label).selected(desk.table.tools.contains(&tool)));
    if named(button, &desk.tip(Action::Open(tool), about.title)).clicked() {
        desk.table.toggle(tool);
    }
}

/// In a row that runs from the right.
fn players_screen(ui: &mut Ui, desk: &mut Desk) {
    let players = desk.table.players();
    if let Some(screen) = desk.table.screen.as_mut().filter(|_| players.len() > 1) {
        let menu = ui.menu_button(icon::CARET_DOWN, |ui| {
            for player in players {
                if ui
                    .selectable_label(player == *screen.table.viewer(), player.label(desk.world))
                    .clicked()
                {
                    screen.choice = Some(player);
                }
            }
        });
        named(menu.response, "Whose view the players' screen shows");
    }
    let button = ui.add(Button::new(icon::MONITOR).selected(desk.table.screen.is_some()));
    let tip = desk.tip(Action::PlayersScreen, "The players' screen, for a TV");
    if named(button, &tip).clicked() {
        desk.table.toggle_screen();
    }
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
            let choices =
                cached(ui, "views", desk.table.view_count, || desk.table.seat.choices(desk.world));
            visible_rows(ui, &choices, |ui, choice| {
                if ui
                    .selectable_label(choice == desk.table.viewer(), choice.label(desk.world))
                    .clicked()
                {
                    desk.table.view_as(desk.world, choice.clone());
                }
            });
        });
    list.response
        .labelled_by(label.id)
        .on_hover_text(desk.tip(Action::NextView, "Whose eyes the map is seen through"));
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
