//! The dialogs that bring pictures in and write maps out, and the menu that opens them.

mod export;
mod lining;
mod preview;
pub(super) mod sheet;

use bevy_egui::egui::{self, Align2, Area, Button, ProgressBar, RichText, Ui, vec2};
use egui_file_dialog::DialogState;
use egui_phosphor::regular as icon;

use super::{Desk, file_questions::dialog_in, widgets::sentence};
use crate::{
    format::Picture,
    game::Keeper,
    gui::{
        input::Action,
        pictures::{Destination, Gallery, Loading, Print, Purpose},
        theme,
    },
    sim::{command::Command, maps::Maps},
};

/// The entries of the Game menu.
pub(super) fn menu(ui: &mut Ui, desk: &mut Desk) {
    if desk.table.is_gm() {
        ui.menu_button(format!("{}  Background", icon::IMAGE), |ui| background(ui, desk));
    }
    let keys = desk.table.preferences.keys.label(Action::HexNumbers);
    let numbers = &mut desk.table.preferences.hex_numbers;
    let button = Button::new(format!("{}  Hex numbers", icon::HASH)).selected(*numbers);
    *numbers ^= ui.add(button.shortcut_text(keys)).clicked();
    let button = Button::new(format!("{}  Export the map…", icon::PRINTER));
    if ui.add_enabled(desk.table.pictures.print.is_none(), button).clicked() {
        desk.table.open_export();
    }
}

/// All that can be done about backgrounds, a button a line.
pub(in crate::gui) fn background(ui: &mut Ui, desk: &mut Desk) {
    for (glyph, label, destination) in [
        (icon::PLUS, "A new map from a picture…", Destination::NewScene),
        (icon::IMAGE, "A picture under this map…", Destination::OpenMap),
    ] {
        if ui.button(format!("{glyph}  {label}")).clicked() {
            browse(desk, Purpose::Background(destination));
        }
    }
    if desk.table.view.background.is_some() {
        if ui.button(format!("{}  Line the grid up again…", icon::CROSSHAIR)).clicked() {
            desk.table.adjust_background();
        }
        // The editor always shows it.
        if !desk.table.editor.is_on {
            let tints = &mut desk.table.pictures.tints_terrain;
            ui.toggle_value(tints, format!("{}  Show the terrain over it", icon::PALETTE));
        }
        let map = &desk.world.resource::<Maps>().get(desk.table.map).id;
        let remove = Command::new("background").with("on").with(map).with("none");
        desk.button(ui, format!("{}  Take the picture away", icon::TRASH), remove);
    }
}

/// Lets the user choose a file.
pub(super) fn browse(desk: &mut Desk, purpose: Purpose) {
    const KIND: &str = "Pictures";
    let is_picture = |path: &std::path::Path| {
        let ending = path.extension().unwrap_or_default();
        Picture::ENDINGS.iter().any(|kind| ending.eq_ignore_ascii_case(kind))
    };
    let last = desk.table.pictures.last_folder.clone();
    let mut dialog = dialog_in(last.or_else(|| std::env::current_dir().ok()).unwrap_or_default())
        .add_file_filter(KIND, egui_file_dialog::Filter::new(is_picture))
        .default_file_filter(KIND);
    if let Purpose::Print(edition) = &purpose {
        let whose = if edition.viewer.is_gm() { "gm" } else { "players" };
        let name = format!("{}-map-{whose}.png", Keeper::file_stem(desk.world));
        dialog = dialog.title("Export the map").default_file_name(&name);
        dialog.save_file();
    } else {
        dialog = dialog.title("Choose a picture");
        dialog.pick_file();
    }
    desk.table.pictures.browsing = Some((dialog, purpose));
}

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    lining::show(ctx, desk);
    export::show(ctx, desk);
    show_progress(ctx, desk);
    let Some((dialog, purpose)) = &mut desk.table.pictures.browsing else { return };
    let (state, purpose) = (dialog.update(ctx).state().clone(), purpose.clone());
    if state == DialogState::Open {
        return;
    }
    (desk.table.pictures.browsing, desk.table.is_stirred) = (None, true);
    let DialogState::Picked(path) = state else { return };
    desk.table.pictures.last_folder = path.parent().map(ToOwned::to_owned);
    match purpose {
        Purpose::Background(destination) => desk.table.open_picture_for(destination, &path),
        Purpose::Portrait(token) => desk.table.give_portrait(desk.world, &token, &path),
        Purpose::Print(edition) => {
            let is_named = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
            let named = if is_named { path } else { path.with_added_extension("png") };
            // The dialog has asked only about the name as it was typed.
            if !is_named && named.exists() {
                return desk
                    .table
                    .tell(format!("{} exists; choose it to replace it", named.display()));
            }
            let print = Print::new(desk.world, desk.table, &edition, &named);
            desk.table.pictures.print = Some(Box::new(print));
        }
    }
}

fn progress_bar(ui: &mut Ui, Loading { doing, done }: Loading) {
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(doing);
    });
    ui.add(ProgressBar::new(done).desired_width(220.0).desired_height(5.0).fill(theme::GOLD));
}

/// At the foot of the map: what is under way, or why the background is missing.
fn show_progress(ctx: &egui::Context, desk: &Desk) {
    let (table, gallery) = (&desk.table, desk.world.get_resource::<Gallery>());
    let loading = gallery.and_then(Gallery::loading).filter(|_| table.pictures.lining.is_none());
    let printing = table.pictures.print.as_ref().map(|print| print.progress());
    let loading = loading.or(printing.map(|done| Loading { doing: "Exporting the map", done }));
    let background = gallery.zip(table.view.background.as_ref()).filter(|_| table.is_gm());
    let fault =
        background.and_then(|(gallery, it)| gallery.fault(&table.source.folder, &it.picture));
    if loading.is_none() && fault.is_none() {
        return;
    }
    let area = Area::new("pictures".into()).interactable(false).pivot(Align2::LEFT_BOTTOM);
    area.fixed_pos(table.lens.frame.left_bottom() + vec2(10.0, -10.0)).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_max_width(380.0);
            loading.into_iter().for_each(|loading| progress_bar(ui, loading));
            if let Some(why) = fault {
                let heading =
                    format!("{}  The terrain is drawn in place of the picture", icon::WARNING);
                ui.colored_label(theme::GOLD, heading);
                ui.label(RichText::new(sentence(why)).small().weak());
            }
        });
    });
}

/// A dialog that leaves the rest of the window usable.
fn window<'a>(glyph: &str, title: &str, is_open: &'a mut bool) -> egui::Window<'a> {
    egui::Window::new(RichText::new(format!("{glyph}  {title}")).size(16.0))
        .open(is_open)
        .collapsible(false)
        .pivot(Align2::CENTER_CENTER)
}

/// The button that a dialog ends with.
fn main_button(label: &str) -> Button<'_> {
    Button::new(RichText::new(label).color(theme::VOID))
        .fill(theme::GOLD)
        .min_size(vec2(110.0, 28.0))
}
