//! The menu entries for pictures, and the progress of those that are being read or written.

use bevy_egui::egui::Area;

use super::prelude::*;
use crate::gui::map::backgrounds::{Backgrounds, Loading};
use crate::gui::pictures::adjust_background;
use crate::gui::pictures::alignment::{Alignment, Destination};
use crate::gui::pictures::print::{Print, PrintOptions};
use crate::gui::preferences::Preferences;
use crate::sim::maps::SetBackground;

/// The entries of the Game menu.
pub(super) fn menu(ui: &mut Ui, cx: &mut UiContext, is_editing: bool) {
    if cx.is_gm() {
        ui.menu_button(format!("{}  Background", icon::IMAGE), |ui| background(ui, cx, is_editing));
    }
    let keys = cx.preferences().keys.label(Action::HexNumbers);

    let button =
        Button::new(format!("{}  Hex numbers", icon::HASH)).selected(cx.preferences().hex_numbers);
    if ui.add(button.shortcut_text(keys)).clicked() {
        cx.edit(|preferences: &mut Preferences| preferences.hex_numbers ^= true);
    }
    let button = Button::new(format!("{}  Export the map…", icon::PRINTER));
    if ui.add_enabled(!cx.world.contains_resource::<Print>(), button).clicked() {
        cx.open(PrintOptions::of(cx));
    }
}

/// All that can be done about backgrounds, a button a line.
pub(crate) fn background(ui: &mut Ui, cx: &mut UiContext, is_editing: bool) {
    for (glyph, label, destination) in [
        (icon::PLUS, "A new map from a picture…", Destination::NewScene),
        (icon::IMAGE, "A picture under this map…", Destination::OpenMap),
    ] {
        if ui.button(format!("{glyph}  {label}")).clicked() {
            cx.pick_file(Purpose::Background(destination));
        }
    }
    if cx.display.view.background.is_some() {
        if ui.button(format!("{}  Line the grid up again…", icon::CROSSHAIR)).clicked() {
            adjust_background(cx);
        }
        // The editor always shows it.
        if !is_editing {
            let tints = &mut cx.tools.tints_terrain;
            ui.toggle_value(tints, format!("{}  Show the terrain over it", icon::PALETTE));
        }
        let remove = SetBackground { map: cx.on_map(), background: None };
        cx.button(ui, format!("{}  Take the picture away", icon::TRASH), remove);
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
pub(super) fn show_progress(ctx: &egui::Context, cx: &mut UiContext) {
    let backgrounds = cx.world.get_resource::<Backgrounds>();
    let is_aligning = cx.world.contains_resource::<Alignment>();
    let loading = backgrounds.and_then(Backgrounds::loading).filter(|_| !is_aligning);
    let printing = cx.world.get_resource().map(Print::progress);
    let loading = loading.or(printing.map(|done| Loading { doing: "Exporting the map", done }));
    let background = backgrounds.zip(cx.display.view.background.as_ref()).filter(|_| cx.is_gm());
    let fault =
        background.and_then(|(backgrounds, it)| backgrounds.fault(&cx.display.folder, &it.picture));
    if loading.is_none() && fault.is_none() {
        return;
    }
    let area = Area::new("pictures".into()).interactable(false).pivot(Align2::LEFT_BOTTOM);
    area.fixed_pos(cx.display.camera.frame.left_bottom() + vec2(10.0, -10.0)).show(ctx, |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_max_width(380.0);
            loading.into_iter().for_each(|loading| progress_bar(ui, loading));
            if let Some(why) = fault {
                let heading =
                    format!("{}  The terrain is drawn in place of the picture", icon::WARNING);
                ui.colored_label(theme::GOLD, heading);
                ui.label(footnote(sentence(why)));
            }
        });
    });
}
