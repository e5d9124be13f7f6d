//! The tokens in the current view.

use super::prelude::*;
use super::widgets::disc;
use crate::game::own_token::OwnToken;

const ROW: f32 = 26.0;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.add(Label::new(RichText::new(cx.title()).heading().color(theme::GOLD)).truncate());
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW,
        cx.display.view.tokens.len(),
        |ui, rows| {
            for row in rows {
                let token = cx.display.view.tokens[row].clone();
                ui.horizontal(|ui| {
                    disc(ui, cx, &token, ROW);
                    let Some(identity) = &token.identity else {
                        ui.weak(format!("Something at {}", cx.grid().cell(token.hex)));
                        return;
                    };
                    at_right(ui, |ui| {
                        let own_view = Viewer::Token(identity.id);
                        if OwnToken::open(cx.world, cx.session.seat(), identity.id).is_some() {
                            let is_shown = *cx.viewer() == own_view;
                            let button = ui
                                .add(Button::selectable(is_shown, RichText::new(icon::EYE).weak()));
                            if named(button, &format!("View as {}", identity.name)).clicked() {
                                cx.view_as(if is_shown {
                                    cx.session.seat().clone()
                                } else {
                                    own_view
                                });
                            }
                        }
                        let is_selected = cx.selection.token == Some(identity.id);
                        let row = Button::selectable(is_selected, identity.name.as_str())
                            .right_text("")
                            .truncate();
                        if ui.add(row.min_size([ui.available_width(), ROW].into())).clicked() {
                            cx.select(Some(identity.id));
                            cx.display.camera.reveal(token.hex);
                        }
                    });
                });
            }
        },
    );
}
