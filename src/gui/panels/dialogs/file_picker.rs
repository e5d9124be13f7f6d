//! The dialog that chooses a file.

use bevy_egui::egui;
use egui_file_dialog::DialogState;

use crate::gui::panels::Desk;

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let Some(mut picker) = desk.state.dialogs.picker.take() else { return };
    let paths = match picker.dialog.update(ctx).state().clone() {
        DialogState::Open => {
            desk.state.dialogs.picker = Some(picker);
            return;
        }
        DialogState::Picked(path) => vec![path],
        DialogState::PickedMultiple(paths) => paths,
        DialogState::Closed | DialogState::Cancelled => {
            desk.state.files.after_saving = None;
            Vec::new()
        }
    };
    for path in paths {
        desk.state.use_file(desk.world, &picker.purpose, path);
    }
    desk.state.wants_frames = true;
}
