//! The panels of edit mode.

mod hex;
mod map;
pub(super) mod palette;
mod site;

use bevy_egui::egui::{Button, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk, inspector,
    widgets::{named, tabs},
};
use crate::{
    game::Keeper,
    gui::{editor::Page, files::FileAction, input::Action},
    sim::command::Command,
};

/// The switch between playing and editing.
pub(super) fn mode(ui: &mut Ui, desk: &mut Desk) {
    let is_on = desk.state.editor.is_on;
    let button = ui.add(Button::new(format!("{} Edit", icon::PENCIL_SIMPLE)).selected(is_on));
    let tip = if is_on { "Stop editing, and play" } else { "Edit the scene" };
    if button.on_hover_text(desk.tip(Action::Edit, tip)).clicked() {
        desk.state.toggle_editing(desk.world);
    }
}

/// What the top bar has in place of the clock.
pub(super) fn bar(ui: &mut Ui, desk: &mut Desk) {
    for (glyph, verb, action) in [
        (icon::ARROW_U_UP_LEFT, "Undo", Action::Undo),
        (icon::ARROW_U_UP_RIGHT, "Redo", Action::Redo),
    ] {
        named(desk.button(ui, glyph, Command::new(&verb.to_lowercase())), &desk.tip(action, verb));
    }
    let save = Button::new(format!("{} Save scene", icon::FLOPPY_DISK))
        .selected(Keeper::is_unsaved(desk.world));
    if ui.add(save).on_hover_text(desk.tip(Action::Save, "Write the scene's file")).clicked() {
        desk.state.request(FileAction::Save);
    }
    if ui.button(format!("{} Play", icon::PLAY)).clicked() {
        desk.state.toggle_editing(desk.world);
    }
}

/// The panel to the right of the map.
pub(super) fn details(ui: &mut Ui, desk: &mut Desk) {
    let pages = [(Page::Hex, "Hex"), (Page::Token, "Token"), (Page::Map, "Map")];
    tabs(ui, &mut desk.state.editor.page, pages);
    let show = match desk.state.editor.page {
        Page::Token => return inspector::show(ui, desk),
        Page::Hex => hex::show,
        Page::Map => map::show,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show(ui, desk));
}
