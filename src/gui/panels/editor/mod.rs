//! The panels of edit mode.

mod hex;
mod map;
pub(super) mod palette;
mod site;

use bevy_egui::egui::{Button, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::{
    inspector,
    widgets::{named, tabs},
};
use crate::{
    game::history::commands::{Redo, Undo},
    gui::{
        context::UiContext, editor::Editor, files::FileAction, keys::Action, selection::EditorPage,
    },
    session::SaveManager,
};

/// The switch between playing and editing.
pub(super) fn mode(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let is_on = editor.is_on;
    let button = ui.add(Button::new(format!("{} Edit", icon::PENCIL_SIMPLE)).selected(is_on));
    let tip = if is_on { "Stop editing, and play" } else { "Edit the scene" };
    if button.on_hover_text(cx.tip(Action::Edit, tip)).clicked() {
        editor.toggle(cx);
    }
}

/// What the top bar has in place of the clock.
pub(super) fn bar(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    named(
        cx.button(ui, icon::ARROW_U_UP_LEFT, Undo { steps: None }),
        &cx.tip(Action::Undo, "Undo"),
    );
    named(
        cx.button(ui, icon::ARROW_U_UP_RIGHT, Redo { steps: None }),
        &cx.tip(Action::Redo, "Redo"),
    );
    let save = Button::new(format!("{} Save scene", icon::FLOPPY_DISK))
        .selected(SaveManager::is_unsaved(cx.world));
    if ui.add(save).on_hover_text(cx.tip(Action::Save, "Write the scene's file")).clicked() {
        cx.request(FileAction::Save);
    }
    if ui.button(format!("{} Play", icon::PLAY)).clicked() {
        editor.toggle(cx);
    }
}

/// The panel to the right of the map.
pub(super) fn details(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let pages = [(EditorPage::Hex, "Hex"), (EditorPage::Token, "Token"), (EditorPage::Map, "Map")];
    tabs(ui, &mut cx.selection.page, pages);
    let area = ScrollArea::vertical().auto_shrink(false);
    match cx.selection.page {
        EditorPage::Token => inspector::show(ui, cx),
        EditorPage::Hex => _ = area.show(ui, |ui| hex::show(ui, cx, editor)),
        EditorPage::Map => _ = area.show(ui, |ui| map::show(ui, cx)),
    }
}
