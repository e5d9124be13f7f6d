//! The tokens in the current view.

use super::prelude::*;
use crate::game::Identity;

const ROW: f32 = 26.0;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    truncated(ui, gold(cx.title()).heading());
    filling_scroll().show_rows(ui, ROW, cx.display.view.tokens.len(), |ui, rows| {
        for row in rows {
            let token = cx.display.view.tokens[row].clone();
            ui.horizontal(|ui| {
                disc(ui, cx, &token, ROW);
                match &token.identity {
                    Some(identity) => at_right(ui, |ui| buttons(ui, cx, identity, token.hex)),
                    None => {
                        _ = ui.weak(format!("Something at {}", cx.display.view.hex_name(token.hex)))
                    }
                }
            });
        }
    });
}

fn buttons(ui: &mut Ui, cx: &mut UiContext, Identity { id, name, .. }: &Identity, hex: Hex) {
    if OwnToken::open(cx.world, cx.session.seat(), *id).is_some() {
        let is_shown = *cx.viewer() == Viewer::Token(*id);
        let button = ui.add(Button::selectable(is_shown, RichText::new(icon::EYE).weak()));
        if named(button, &format!("View as {name}")).clicked() {
            cx.view_as(if is_shown { cx.session.seat().clone() } else { Viewer::Token(*id) });
        }
    }
    let row = Button::selectable(cx.selection.token == Some(*id), name.as_str());
    if ui.add(row.right_text("").truncate().min_size(vec2(ui.available_width(), ROW))).clicked() {
        cx.select(Some(*id));
        cx.display.camera.reveal(hex);
    }
}
