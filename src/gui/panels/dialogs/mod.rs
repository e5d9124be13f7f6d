//! The dialogs, each of which shows while its part of `Dialogs` is there.

mod alignment;
mod export;
mod file_picker;
mod file_question;
mod import;
mod map_job;
pub(super) mod new_map;
mod reload;
mod settings;

use bevy_egui::egui::{self, Modal, ModalResponse, RichText, Ui};

use super::{Desk, pictures};
use crate::gui::theme;

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    reload::show(ctx, desk);
    new_map::show(ctx, desk);
    map_job::show(ctx, desk);
    settings::show(ctx, desk);
    alignment::show(ctx, desk);
    export::show(ctx, desk);
    pictures::show_progress(ctx, desk);
    let dialogs = &desk.state.dialogs;
    // Each of these may have opened the one before it, and then waits behind that.
    if dialogs.picker.is_some() {
        file_picker::show(ctx, desk);
    } else if dialogs.question.is_some() {
        file_question::show(ctx, desk);
    } else if dialogs.alignment.is_none() {
        import::show(ctx, desk);
    }
}

/// A dialog in the middle of the window, which has all the input.
fn modal<R>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    show: impl FnOnce(&mut Ui) -> R,
) -> ModalResponse<R> {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20);
    Modal::new(egui::Id::new(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        heading(ui, title);
        show(ui)
    })
}

fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).size(20.0).color(theme::GOLD));
}
