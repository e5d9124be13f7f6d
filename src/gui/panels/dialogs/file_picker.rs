//! The dialog that chooses a file.

use bevy_egui::egui;
use egui_file_dialog::DialogState;

use crate::gui::{
    context::UiContext,
    files::{FilePicker, Files},
};

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, picker: &mut FilePicker) {
    let paths = match picker.dialog.update(ctx).state().clone() {
        DialogState::Open => return,
        DialogState::Picked(path) => vec![path],
        DialogState::PickedMultiple(paths) => paths,
        DialogState::Closed | DialogState::Cancelled => {
            cx.edit(|files: &mut Files| files.after_saving = None);
            Vec::new()
        }
    };
    cx.close::<FilePicker>();
    paths.into_iter().for_each(|path| cx.use_file(&picker.purpose, path));
}
