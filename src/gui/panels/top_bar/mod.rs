//! Whose view is shown, the clock, and the buttons that open the tools.

pub(super) mod clock;
mod game_menu;

use bevy_egui::egui::{Button, ComboBox, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk, Tool, editor,
    widgets::{at_right, cached, named, visible_rows},
};
use crate::{game::Viewer, gui::input::Action, sim::maps::Maps};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        game_menu::show(ui, desk);
        if desk.state.is_gm() {
            editor::mode(ui, desk);
        }
        view_as(ui, desk);
        if *desk.state.viewer() == Viewer::Gm {
            choose_map(ui, desk);
            let outline = ui.toggle_value(&mut desk.state.tools.outlines_sight, icon::POLYGON);
            named(outline, &desk.tip(Action::Outline, "Outline what the selected token sees"));
        }
        ui.separator();
        if desk.state.editor.is_on {
            editor::bar(ui, desk)
        } else {
            clock::show(ui, desk)
        }
        at_right(ui, |ui| {
            if desk.state.is_gm() {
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
    let mut tools: Vec<_> = desk.state.allowed_tools().collect();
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
    let button = ui.add(Button::new(label).selected(desk.state.tools.open.contains(&tool)));
    if named(button, &desk.tip(Action::Open(tool), about.title)).clicked() {
        desk.state.toggle(tool);
    }
}

/// In a row that runs from the right.
fn players_screen(ui: &mut Ui, desk: &mut Desk) {
    let players = desk.state.players.clone();
    if let Some(screen) = desk.state.players_screen.as_mut().filter(|_| players.len() > 1) {
        let menu = ui.menu_button(icon::CARET_DOWN, |ui| {
            for player in players {
                if ui
                    .selectable_label(player == *screen.display.viewer(), player.label(desk.world))
                    .clicked()
                {
                    screen.choice = Some(player);
                }
            }
        });
        named(menu.response, "Whose view the players' screen shows");
    }
    let button = ui.add(Button::new(icon::MONITOR).selected(desk.state.players_screen.is_some()));
    let tip = desk.tip(Action::PlayersScreen, "The players' screen, for a TV");
    if named(button, &tip).clicked() {
        desk.state.toggle_players_screen();
    }
}

fn view_as(ui: &mut Ui, desk: &mut Desk) {
    let label = ui.label("View as");
    let current = format!("{}  {}", icon::EYE, desk.state.viewer().label(desk.world));
    let list = ComboBox::from_id_salt("view as")
        .selected_text(current)
        .width(130.0)
        .height(420.0)
        .truncate()
        .show_ui(ui, |ui| {
            let choices = cached(ui.ctx(), "views", desk.state.display.view_count, || {
                desk.state.seat.choices(desk.world)
            });
            visible_rows(ui, &choices, |ui, choice| {
                if ui
                    .selectable_label(choice == desk.state.viewer(), choice.label(desk.world))
                    .clicked()
                {
                    desk.state.view_as(desk.world, choice.clone());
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
        let current = format!("{}  {}", icon::MAP_TRIFOLD, maps.get(desk.state.display.map).id);
        ComboBox::from_id_salt("map").selected_text(current).show_ui(ui, |ui| {
            for (id, map) in maps.iter() {
                ui.selectable_value(&mut desk.state.display.map, id, map.id.as_str());
            }
        });
    }
}
