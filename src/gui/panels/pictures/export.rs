//! The dialog that exports the map for print.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::{browse, main_button, window};
use crate::{
    game::Viewer,
    gui::{
        panels::{
            Desk,
            widgets::{at_right, caption},
        },
        pictures::{Edition, Purpose, Sheet},
    },
};

const DOTS_AN_INCH: f32 = 300.0;

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let Some(mut edition) = desk.table.pictures.edition.take() else { return };
    edition.map = desk.table.map;
    let (mut is_open, mut is_confirmed) = (true, false);
    window(icon::PRINTER, "Export the map", &mut is_open)
        .default_pos(desk.table.lens.frame.center())
        .resizable(false)
        .show(ctx, |ui| is_confirmed = form(ui, desk, &mut edition));
    if is_confirmed {
        browse(desk, Purpose::Print(edition));
    } else if is_open {
        desk.table.pictures.edition = Some(edition);
    }
}

/// Says whether it has been confirmed.
fn form(ui: &mut Ui, desk: &Desk, edition: &mut Edition) -> bool {
    ui.set_width(340.0);
    ui.label(caption("Whose map"));
    let gm = desk.table.is_gm().then_some(Viewer::Gm);
    let mut viewers: Vec<_> = gm.into_iter().chain(desk.table.players()).collect();
    viewers.extend(Some(desk.table.viewer().clone()).filter(|shown| !viewers.contains(shown)));
    ui.horizontal_wrapped(|ui| {
        for viewer in viewers {
            let label = viewer.label(desk.world);
            ui.selectable_value(&mut edition.viewer, viewer, label);
        }
    });
    ui.weak(if edition.viewer.is_gm() {
        "Everything, with every site and secret door."
    } else {
        "Only what they have explored. The rest is left blank."
    });
    ui.add_space(6.0);
    ui.label(caption("With"));
    ui.horizontal(|ui| {
        ui.checkbox(&mut edition.has_numbers, "Hex numbers");
        ui.checkbox(&mut edition.has_tokens, "Tokens and the trail");
    });
    ui.add_space(6.0);
    ui.label(caption("Size"));
    let sheet = |width| Sheet::of(desk.table.view.grid, width).pixels;
    let usual = sheet(None).x;
    ui.horizontal(|ui| {
        for (width, label) in
            [(Some(usual / 2), "Small"), (None, "Usual"), (Some(usual * 2), "Poster")]
        {
            ui.selectable_value(&mut edition.width, width, label);
        }
    });
    let pixels = sheet(edition.width);
    let inches = pixels.as_vec2() / DOTS_AN_INCH;
    let cm = inches * 2.54;
    ui.weak(format!(
        "{} by {} pixels. At {DOTS_AN_INCH} dpi that is {:.0} by {:.0} cm, or {:.1} by {:.1} inches.",
        pixels.x, pixels.y, cm.x, cm.y, inches.x, inches.y
    ));
    ui.add_space(8.0);
    ui.horizontal(|ui| at_right(ui, |ui| ui.add(main_button("Save as PNG…")).clicked())).inner
}
