//! The menu entries for pictures, and the progress of those that are being read or written.

use bevy_egui::egui::{self, Align2, Area, Button, ProgressBar, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Desk, widgets::sentence};
use crate::{
    gui::{
        files::Purpose,
        input::Action,
        pictures::{Backgrounds, Destination, Loading},
        theme,
    },
    sim::{command::Command, maps::Maps},
};

/// The entries of the Game menu.
pub(super) fn menu(ui: &mut Ui, desk: &mut Desk) {
    if desk.state.is_gm() {
        ui.menu_button(format!("{}  Background", icon::IMAGE), |ui| background(ui, desk));
    }
    let keys = desk.state.preferences.keys.label(Action::HexNumbers);
    let numbers = &mut desk.state.preferences.hex_numbers;
    let button = Button::new(format!("{}  Hex numbers", icon::HASH)).selected(*numbers);
    *numbers ^= ui.add(button.shortcut_text(keys)).clicked();
    let button = Button::new(format!("{}  Export the map…", icon::PRINTER));
    if ui.add_enabled(desk.state.pictures.print.is_none(), button).clicked() {
        desk.state.open_export();
    }
}

/// All that can be done about backgrounds, a button a line.
pub(crate) fn background(ui: &mut Ui, desk: &mut Desk) {
    for (glyph, label, destination) in [
        (icon::PLUS, "A new map from a picture…", Destination::NewScene),
        (icon::IMAGE, "A picture under this map…", Destination::OpenMap),
    ] {
        if ui.button(format!("{glyph}  {label}")).clicked() {
            desk.state.pick_file(desk.world, Purpose::Background(destination));
        }
    }
    if desk.state.display.view.background.is_some() {
        if ui.button(format!("{}  Line the grid up again…", icon::CROSSHAIR)).clicked() {
            desk.state.adjust_background();
        }
        // The editor always shows it.
        if !desk.state.editor.is_on {
            let tints = &mut desk.state.pictures.tints_terrain;
            ui.toggle_value(tints, format!("{}  Show the terrain over it", icon::PALETTE));
        }
        let map = &desk.world.resource::<Maps>().get(desk.state.display.map).id;
        let remove = Command::new("background").with("on").with(map).with("none");
        desk.button(ui, format!("{}  Take the picture away", icon::TRASH), remove);
    }
}

pub(super) fn progress_bar(ui: &mut Ui, Loading { doing, done }: Loading) {
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(doing);
    });
    ui.add(ProgressBar::new(done).desired_width(220.0).desired_height(5.0).fill(theme::GOLD));
}

/// At the foot of the map: what is under way, or why the background is missing.
pub(super) fn show_progress(ctx: &egui::Context, desk: &Desk) {
    let (state, backgrounds) = (&desk.state, desk.world.get_resource::<Backgrounds>());
    let loading =
        backgrounds.and_then(Backgrounds::loading).filter(|_| state.dialogs.alignment.is_none());
    let printing = state.pictures.print.as_ref().map(|print| print.progress());
    let loading = loading.or(printing.map(|done| Loading { doing: "Exporting the map", done }));
    let background =
        backgrounds.zip(state.display.view.background.as_ref()).filter(|_| state.is_gm());
    let fault = background
        .and_then(|(backgrounds, it)| backgrounds.fault(&state.display.folder, &it.picture));
    if loading.is_none() && fault.is_none() {
        return;
    }
    let area = Area::new("pictures".into()).interactable(false).pivot(Align2::LEFT_BOTTOM);
    area.fixed_pos(state.display.camera.frame.left_bottom() + vec2(10.0, -10.0)).show(ctx, |ui| {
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
