//! The dialogs, each of which shows while its resource is there.

mod alignment;
mod export;
mod files;
mod import;
pub(super) mod new_map;
pub(crate) mod settings;

use bevy::prelude::App;
use bevy_egui::egui::{Modal, ModalResponse};
use settings::SettingsDialog;

use super::pictures;
use super::prelude::*;
use crate::gui::context::show;
use crate::gui::files::{FilePicker, FileQuestion};
use crate::gui::import::Importer;
use crate::gui::new_map::{MapJob, NewMap};
use crate::gui::opening::close_with_game;
use crate::gui::pictures::alignment::Alignment;
use crate::gui::pictures::print::PrintOptions;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((close_with_game::<NewMap>, close_with_game::<MapJob>));
    app.add_plugins((close_with_game::<Importer>, close_with_game::<Alignment>));
    app.add_plugins((close_with_game::<PrintOptions>, close_with_game::<SettingsDialog>));
}

pub(super) fn show_open(ctx: &egui::Context, world: &mut World) {
    show(ctx, world, files::offer_reload);
    show(ctx, world, new_map::show);
    show(ctx, world, new_map::show_job);
    show(ctx, world, settings::show);
    show(ctx, world, alignment::show);
    show(ctx, world, export::show);
    show(ctx, world, pictures::show_progress);
    // Each of these may have opened the one before it, and then waits behind that.
    if world.contains_resource::<FilePicker>() {
        show(ctx, world, files::picker);
    } else if world.contains_resource::<FileQuestion>() {
        show(ctx, world, files::question);
    } else if !world.contains_resource::<Alignment>() {
        show(ctx, world, import::show);
    }
}

/// Whether a dialog has the keyboard and the pointer. Those for pictures leave the window usable.
pub(super) fn cover_window(world: &World) -> bool {
    world.contains_resource::<FilePicker>()
        || world.contains_resource::<FileQuestion>()
        || world.contains_resource::<Importer>()
        || world.contains_resource::<SettingsDialog>()
        || world.contains_resource::<NewMap>()
        || world.contains_resource::<MapJob>()
}

/// A dialog in the middle of the window, which has all the input.
fn modal<R>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    show: impl FnOnce(&mut Ui) -> R,
) -> ModalResponse<R> {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(20);
    Modal::new(egui::Id::new(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        heading(ui, title);
        show(ui)
    })
}

fn heading(ui: &mut Ui, title: &str) {
    ui.label(gold(title).size(20.0));
}
