//! The opening of an encounter: who noticed whom and why, and what the party does about it.

use bevy_egui::egui::Color32;
use bevy_egui::egui::Label;
use bevy_egui::egui::RichText;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use crate::game::View;
use crate::gui::context::UiContext;
use crate::gui::panels::work::question::answer_button;
use crate::gui::theme;
use crate::rules::activity::Cause;
use crate::rules::journey::Encounter;
use crate::rules::journey::Noticed;
use crate::sim::activity::Answer;
use crate::sim::activity::questions::GiveAnswer;
use crate::sim::activity::questions::Question;
use crate::sim::command::AnyCommand;
use crate::sim::conflict::commands::Attack;
use crate::sim::conflict::commands::PARTY;
use crate::sim::encounter::commands::Leave;

/// The encounter that a question is about, if it is about one.
pub(crate) fn of(view: &View, question: &Question) -> Option<Encounter> {
    let visit = view.journey.as_ref()?.visit.as_ref()?;
    let is_about_it = question.reasons.iter().any(|it| it.cause == Cause::Encounter);
    visit.encounter.clone().filter(|_| question.is_partys && is_about_it)
}

fn is_beset(cx: &UiContext) -> bool {
    cx.display.view.journey.as_ref().is_some_and(|journey| journey.party.is_beset)
}

fn choices(cx: &UiContext, encounter: &Encounter) -> [(&'static str, &'static str, AnyCommand); 3] {
    let (is_beset, is_known) = (is_beset(cx), encounter.theirs.has_noticed);
    let cost = "Make for the edge of the map. A party that runs drops food, and leaves its fallen";
    [
        if is_beset {
            ("Run", cost, Leave {}.into())
        } else {
            ("Slip away", "Go back to the journey", Leave {}.into())
        },
        (
            if is_known { "Stand" } else { "Watch" },
            "Stay, and give your own orders",
            GiveAnswer { answer: Answer::Continue, whose: None }.into(),
        ),
        (
            if is_known { "Fight" } else { "Ambush" },
            "Everyone attacks. Whoever is unseen has advantage",
            Attack { who: PARTY.into(), target: None }.into(),
        ),
    ]
}

pub(crate) fn choose(cx: &mut UiContext, encounter: &Encounter, number: u8) {
    if let Some((.., command)) = choices(cx, encounter).into_iter().nth(number.into()) {
        cx.session.give_order(command);
        // Whoever slips away means to get on.
        if number == 0 {
            cx.session.then_travel_on();
        }
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut UiContext, question: &Question, encounter: &Encounter) {
    for reason in &question.reasons {
        ui.add(Label::new(RichText::new(&reason.text).size(17.0).color(theme::GOLD)).wrap());
    }
    notices(ui, encounter);
    ui.add_space(4.0);
    ui.columns(3, |columns| {
        for ((number, (label, about, command)), ui) in
            (0..).zip(choices(cx, encounter)).zip(columns)
        {
            let button = answer_button(ui, cx, number, label);
            if cx.checked_button(ui, button, command).0.on_hover_text(about).clicked() {
                choose(cx, encounter, number);
            }
        }
    });
    if is_beset(cx) {
        ui.weak("A party that is still being chased when it gets away drops some of its food.");
    }
    super::dismiss_button(ui, cx, true);
}

pub(crate) fn notices(ui: &mut Ui, Encounter { ours, theirs, .. }: &Encounter) {
    match ours.has_noticed {
        true => notice(ui, ours, theme::GOOD, "You noticed it."),
        false => notice(ui, ours, theme::BAD, "You did not notice it."),
    }
    match theirs.has_noticed {
        false if theirs.why.is_empty() => {
            notice(ui, theirs, theme::FAINT, "You cannot tell whether it has noticed you.")
        }
        true => notice(ui, theirs, theme::BAD, "It has noticed you."),
        false => notice(ui, theirs, theme::GOOD, "It has not noticed you."),
    }
}

fn notice(ui: &mut Ui, notice: &Noticed, colour: Color32, verdict: &str) {
    let glyph = if notice.has_noticed { icon::EYE } else { icon::EYE_SLASH };
    ui.colored_label(colour, format!("{glyph}  {verdict}"));
    if !notice.why.is_empty() {
        ui.add(Label::new(RichText::new(&notice.why).size(13.0).weak()).wrap());
    }
}
