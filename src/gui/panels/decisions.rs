//! All that waits for an answer: a roll for the GM, a question, and the players' proposals. It has
//! the head of the right panel, so that it covers nothing. The rest of the window stays usable, so
//! that one can look around, or light a torch, before answering.

use super::prelude::*;
use super::work::question;
use super::{proposals, real_dice, ruling};

/// What is left for the panel under it, at the least.
const ROOM_BELOW: f32 = 90.0;
const KEYED_ANSWERS: u8 = 3;
const FLOATING_WIDTH: f32 = 280.0;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let area =
        ScrollArea::vertical().id_salt("decisions").max_height(ui.available_height() - ROOM_BELOW);
    area.min_scrolled_height(0.0).show(ui, |ui| cards(ui, cx));
}

/// For when there is no right panel, or the editor has it.
pub(super) fn show_floating(ctx: &egui::Context, cx: &mut UiContext) {
    let at = cx.display.camera.frame.right_top() + vec2(-8.0, 8.0);
    egui::Area::new("decisions".into()).pivot(Align2::RIGHT_TOP).fixed_pos(at).show(ctx, |ui| {
        ui.set_max_width(FLOATING_WIDTH);
        cards(ui, cx);
    });
}

fn cards(ui: &mut Ui, cx: &mut UiContext) {
    real_dice::card(ui, cx);
    ruling::show(ui, cx);
    question::show(ui, cx);
    proposals::show(ui, cx);
}

/// Gives what is uppermost the answer of that number, from 0.
pub(crate) fn answer_first(cx: &mut UiContext, number: u8) {
    if !ruling::answer(cx, number) {
        question::answer_first(cx, number);
    }
}

/// A card whose edge says whose it is.
pub(super) fn framed(ui: &mut Ui, edge: Color32, show: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(theme::CARD).stroke(Stroke::new(1.5, edge)).corner_radius(8);
    frame.inner_margin(9).show(ui, |ui| {
        ui.set_width(ui.available_width());
        show(ui);
    });
}

/// As wide as there is room for, with the key that gives that answer.
pub(super) fn answer_button<'a>(
    ui: &Ui,
    cx: &UiContext,
    number: u8,
    label: impl Into<String>,
) -> Button<'a> {
    let key = RichText::new(if number < KEYED_ANSWERS {
        cx.preferences().keys.label(Action::Answer(number))
    } else {
        String::new()
    })
    .weak();
    Button::new(label.into()).right_text(key).wrap().min_size(vec2(ui.available_width(), 28.0))
}
