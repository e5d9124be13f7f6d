//! The panels of edit mode.

mod hex;
mod map;
pub(super) mod palette;
mod site;

use bevy_egui::egui::{self, Align2, Button, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Desk, inspector,
    widgets::{named, tabs},
};
use crate::{
    game::Keeper,
    gui::{editor::Page, files::FileAction, input::Action, theme},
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

/// Offers the scene's file again, once another program has changed it.
pub(super) fn offer_reload(ctx: &egui::Context, desk: &mut Desk) {
    let Some(file) = desk.state.files.scene_watch.changed.clone() else { return };
    let area = egui::Area::new("reload".into())
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(desk.state.display.camera.frame.center_bottom() - vec2(0.0, 14.0)).show(
        ctx,
        |ui| {
            egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let name = file.file_name().unwrap_or_default().display().to_string();
                    let news = format!("{}  {name} has changed.", icon::ARROWS_CLOCKWISE);
                    ui.label(RichText::new(news).color(theme::GOLD));
                    if ui.add(Button::new("Reload").selected(true)).clicked() {
                        desk.state.request(FileAction::Open(file));
                    }
                    if ui.button("Not now").clicked() {
                        desk.state.files.scene_watch.changed = None;
                    }
                });
            });
        },
    );
}
