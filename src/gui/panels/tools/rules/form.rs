//! How the changes in a form become a command.

use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::defining;
use crate::{
    format::{patch::ScenePatch, ruleset::removal::RuleList},
    gui::{
        context::UiContext,
        panels::widgets::{at_left, at_right, remembered, sentence},
        redraw::redraw,
        theme,
    },
    rules::names::Ident,
};

#[derive(Clone)]
struct FormDraft<T> {
    /// The entry as the game has it.
    base: T,
    edited: T,
    /// What was last put to the game, and why it was refused if it was.
    judged: Option<(T, Option<String>)>,
}

/// Shows a form for an entry. A change is made as soon as its field is let go; one that the game
/// refuses stays in the form, under the reason.
pub(super) fn edit<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    cx: &mut UiContext,
    subject: RuleList,
    id: &Ident,
    current: &T,
    patch: impl FnOnce(T) -> ScenePatch,
    form: impl FnOnce(&mut Ui, &mut T),
) {
    let key = ("draft", subject, id.as_str());
    remembered(ui, key, |ui, draft: &mut Option<FormDraft<T>>| {
        let fresh = || FormDraft { base: current.clone(), edited: current.clone(), judged: None };
        draft.take_if(|draft| draft.base != *current);
        let draft = draft.get_or_insert_with(fresh);
        if let Some((_, Some(why))) = &draft.judged
            && complaint(ui, &format!("Not changed yet: {why}"), "Take it back")
        {
            *draft = fresh();
        }
        ScrollArea::vertical().id_salt(key).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 12.0);
            form(ui, &mut draft.edited);
        });
        let is_held = ui.ctx().text_edit_focused() || ui.ctx().dragged_id().is_some();
        if draft.edited == draft.base {
            draft.judged = None;
        } else if !is_held && draft.judged.as_ref().is_none_or(|(it, _)| *it != draft.edited) {
            let command = defining(subject, id.as_str(), &patch(draft.edited.clone()));
            let refusal = cx.check(command).map(|command| cx.issue(command)).err();
            draft.judged = Some((draft.edited.clone(), refusal.map(|it| it.to_string())));
            redraw(cx.world);
        }
    });
}

/// Says why something was refused, and whether its button was pressed.
pub(super) fn complaint(ui: &mut Ui, why: &str, button: &str) -> bool {
    let frame = Frame::NONE.fill(theme::BAD.gamma_multiply(0.14)).corner_radius(6).inner_margin(7);
    let row = |ui: &mut Ui| {
        at_right(ui, |ui| {
            let is_pressed = ui.button(button).clicked();
            let text = format!("{}  {}", icon::WARNING, sentence(why));
            at_left(ui, |ui| {
                ui.add(Label::new(RichText::new(text).color(theme::BAD)).wrap());
            });
            is_pressed
        })
    };
    frame.show(ui, |ui| ui.horizontal(row).inner).inner
}
