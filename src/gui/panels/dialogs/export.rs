//! The dialog that exports the map for print.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::Viewer,
    gui::{
        files::Purpose,
        panels::{
            Desk,
            widgets::{at_right, caption, floating, main_button},
        },
        pictures::{PageLayout, PrintOptions},
    },
};

const DOTS_AN_INCH: f32 = 300.0;

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let Some(mut options) = desk.state.dialogs.export.take() else { return };
    options.map = desk.state.display.map;
    let (mut is_open, mut is_confirmed) = (true, false);
    floating(icon::PRINTER, "Export the map", &mut is_open)
        .pivot(egui::Align2::CENTER_CENTER)
        .default_pos(desk.state.display.camera.frame.center())
        .resizable(false)
        .show(ctx, |ui| is_confirmed = form(ui, desk, &mut options));
    if is_confirmed {
        desk.state.pick_file(desk.world, Purpose::Print(options));
    } else if is_open {
        desk.state.dialogs.export = Some(options);
    }
}

/// Says whether it has been confirmed.
fn form(ui: &mut Ui, desk: &Desk, options: &mut PrintOptions) -> bool {
    ui.set_width(340.0);
    ui.label(caption("Whose map"));
    let gm = desk.state.is_gm().then_some(Viewer::Gm);
    let mut viewers: Vec<_> = gm.into_iter().chain(desk.state.players.clone()).collect();
    viewers.extend(Some(desk.state.viewer().clone()).filter(|shown| !viewers.contains(shown)));
    ui.horizontal_wrapped(|ui| {
        for viewer in viewers {
            let label = viewer.label(desk.world);
            ui.selectable_value(&mut options.viewer, viewer, label);
        }
    });
    ui.weak(if options.viewer.is_gm() {
        "Everything, with every site and secret door."
    } else {
        "Only what they have explored. The rest is left blank."
    });
    ui.add_space(6.0);
    ui.label(caption("With"));
    ui.horizontal(|ui| {
        ui.checkbox(&mut options.has_numbers, "Hex numbers");
        ui.checkbox(&mut options.has_tokens, "Tokens and the trail");
    });
    ui.add_space(6.0);
    ui.label(caption("Size"));
    let page = |width| PageLayout::of(desk.state.grid(), width).pixels;
    let usual = page(None).x;
    ui.horizontal(|ui| {
        for (width, label) in
            [(Some(usual / 2), "Small"), (None, "Usual"), (Some(usual * 2), "Poster")]
        {
            ui.selectable_value(&mut options.width, width, label);
        }
    });
    let pixels = page(options.width);
    let inches = pixels.as_vec2() / DOTS_AN_INCH;
    let cm = inches * 2.54;
    ui.weak(format!(
        "{} by {} pixels. At {DOTS_AN_INCH} dpi that is {:.0} by {:.0} cm, or {:.1} by {:.1} inches.",
        pixels.x, pixels.y, cm.x, cm.y, inches.x, inches.y
    ));
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            ui.add(main_button("Save as PNG…").min_size([110.0, 28.0].into())).clicked()
        })
    })
    .inner
}
