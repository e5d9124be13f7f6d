//! The dialog that exports the map for print.

use crate::gui::panels::prelude::*;
use crate::gui::pictures::print::{PageLayout, PrintOptions};

const DOTS_AN_INCH: f32 = 300.0;

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, options: &mut PrintOptions) {
    options.map = cx.display.map;
    let (mut is_open, mut is_confirmed) = (true, false);
    let window = floating(icon::PRINTER, "Export the map", &mut is_open).resizable(false);
    let window = window.pivot(Align2::CENTER_CENTER).default_pos(cx.display.camera.frame.center());
    window.show(ctx, |ui| is_confirmed = form(ui, cx, options));
    if is_confirmed {
        cx.pick_file(Purpose::Print(options.clone()));
    }
    if is_confirmed || !is_open {
        cx.close::<PrintOptions>();
    }
}

/// Says whether it has been confirmed.
fn form(ui: &mut Ui, cx: &UiContext, options: &mut PrintOptions) -> bool {
    ui.set_width(340.0);
    ui.label(caption("Whose map"));
    let gm = cx.is_gm().then_some(Viewer::Gm);
    let mut viewers: Vec<_> = gm.into_iter().chain(cx.session.players().to_vec()).collect();
    viewers.extend(Some(cx.viewer().clone()).filter(|shown| !viewers.contains(shown)));
    ui.horizontal_wrapped(|ui| {
        for viewer in viewers {
            let label = viewer.label(cx.world);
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
    let page = |width| PageLayout::of(cx.grid(), width).pixels;
    let usual = page(None).x;
    let sizes = [(Some(usual / 2), "Small"), (None, "Usual"), (Some(usual * 2), "Poster")];
    ui.horizontal(|ui| sizes.map(|(it, label)| ui.selectable_value(&mut options.width, it, label)));
    let pixels = page(options.width);
    let inches = pixels.as_vec2() / DOTS_AN_INCH;
    let cm = inches * 2.54;
    ui.weak(format!(
        "{} by {} pixels. At {DOTS_AN_INCH} dpi that is {:.0} by {:.0} cm, or {:.1} by {:.1} inches.",
        pixels.x, pixels.y, cm.x, cm.y, inches.x, inches.y
    ));
    ui.add_space(8.0);
    right_row(ui, |ui| ui.add(main_button("Save as PNG…").min_size(vec2(110.0, 28.0)))).clicked()
}
