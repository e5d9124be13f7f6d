//! The tokens in the current view.

use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{at_right, disc, named},
};
use crate::{
    game::{Sheet, Viewer},
    gui::theme,
};

const ROW: f32 = 26.0;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.add(
        Label::new(RichText::new(&desk.state.source.title).heading().color(theme::GOLD)).truncate(),
    );
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW,
        desk.state.display.view.tokens.len(),
        |ui, rows| {
            for row in rows {
                let token = desk.state.display.view.tokens[row].clone();
                ui.horizontal(|ui| {
                    disc(ui, desk, &token, ROW);
                    let Some(identity) = &token.identity else {
                        ui.weak(format!("Something at {}", desk.state.grid().cell(token.hex)));
                        return;
                    };
                    at_right(ui, |ui| {
                        let own_view = Viewer::Token(identity.id);
                        if Sheet::open(desk.world, &desk.state.seat, identity.id).is_some() {
                            let is_shown = *desk.state.viewer() == own_view;
                            let button = ui
                                .add(Button::selectable(is_shown, RichText::new(icon::EYE).weak()));
                            if named(button, &format!("View as {}", identity.name)).clicked() {
                                desk.state.view_as(
                                    desk.world,
                                    if is_shown { desk.state.seat.clone() } else { own_view },
                                );
                            }
                        }
                        let is_selected = desk.state.selected == Some(identity.id);
                        let row = Button::selectable(is_selected, identity.name.as_str())
                            .right_text("")
                            .truncate();
                        if ui.add(row.min_size([ui.available_width(), ROW].into())).clicked() {
                            desk.state.select(desk.world, Some(identity.id));
                            desk.state.display.camera.reveal(token.hex);
                        }
                    });
                });
            }
        },
    );
}
