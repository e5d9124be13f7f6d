//! The open question, over the map. The rest of the window stays usable, so that one can look
//! around, or light a torch, before answering.

use crate::gui::panels::encounter;
use crate::gui::panels::prelude::*;
use crate::rules::activity::Cause;
use crate::sim::activity::Answer;
use crate::sim::activity::questions::{GiveAnswer, Question};

/// Each answer to a question, with its label and what it does.
fn answers(question: &Question) -> [(Answer, &'static str, &'static str); 3] {
    let halts = "Stop, to look around or do other work. The route is kept, and Go sets out again";
    let sets_aside = "Stop now, and keep the progress if the work allows it";
    let (stop, stops) =
        if question.is_partys { ("Halt here", halts) } else { ("Set aside", sets_aside) };
    let ignores = "Go on, and do not ask about such things again during this work";
    [
        (Answer::Stop, stop, stops),
        (Answer::Continue, "Continue", "Go on, and ask again next time"),
        (Answer::Ignore, "Ignore", ignores),
    ]
}

/// A GM who is previewing a narrower view must still be able to free the clock.
fn open(cx: &UiContext) -> Vec<Question> {
    if cx.display.view.ending().is_some() {
        Vec::new()
    } else if cx.is_gm() {
        // A preview may be on the table's screen, so it keeps to the players' words.
        let shown = cx.display.view.questions.iter().find(|question| question.is_partys);
        let as_shown =
            |question: Question| shown.filter(|_| question.is_partys).cloned().unwrap_or(question);
        Question::open_for(cx.world, &Viewer::Gm).into_iter().map(as_shown).collect()
    } else {
        cx.display.view.questions.clone()
    }
}

fn give(answer: Answer, question: &Question) -> GiveAnswer {
    GiveAnswer { answer, whose: Some(question.token.clone()) }
}

/// Gives the first open question the answer of that number, from 0.
pub(crate) fn answer_first(cx: &mut UiContext, number: u8) {
    let Some(question) = open(cx).into_iter().next() else { return };
    if let Some(encounter) = encounter::of(&cx.display.view, &question) {
        encounter::choose(cx, &encounter, number);
    } else if let Some(&(answer, ..)) = answers(&question).get(usize::from(number)) {
        cx.issue(give(answer, &question));
    }
}

pub(crate) fn show(ctx: &egui::Context, cx: &mut UiContext) {
    let questions = open(cx);
    let Some(first) = questions.first() else { return };
    // Low and to the left, where it hides the least of the map and leaves the latest day's card
    // clear.
    let at = pos2(cx.display.camera.frame.left() + 8.0, ctx.content_rect().bottom() - 8.0);
    let area = egui::Area::new("question".into()).order(egui::Order::Foreground);
    area.pivot(Align2::LEFT_BOTTOM).fixed_pos(at).show(ctx, |ui| {
        let frame = Frame::window(ui.style()).stroke(Stroke::new(1.5, theme::GOLD));
        frame.inner_margin(12).show(ui, |ui| {
            ui.set_width((cx.display.camera.frame.width() - 40.0).clamp(280.0, 520.0));
            if let Some(encounter) = encounter::of(&cx.display.view, first) {
                return encounter::opening(ui, cx, first, &encounter);
            }
            ask(ui, cx, first);
            if questions.len() > 1 {
                ask_all(ui, cx, &questions);
            }
        });
    });
}

fn ask(ui: &mut Ui, cx: &mut UiContext, question: &Question) {
    ui.label(gold(format!("{}: {}", question.token, question.phrase)).heading());
    for reason in &question.reasons {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(glyph(reason.cause)).size(17.0).color(theme::BAD));
            wrapped(ui, &reason.text);
        });
    }
    ui.add_space(4.0);
    let answers = answers(question);
    ui.columns(answers.len(), |columns| {
        for ((number, (answer, label, does)), ui) in (0..).zip(answers).zip(columns) {
            let button = answer_button(ui, cx, number, label);
            cx.custom_button(ui, button, give(answer, question))
                .on_hover_text(cx.tip(Action::Answer(number), does));
        }
    });
}

/// As wide as there is room for, with the key that gives that answer.
pub(crate) fn answer_button<'a>(ui: &Ui, cx: &UiContext, number: u8, label: &'a str) -> Button<'a> {
    let key = RichText::new(cx.preferences().keys.label(Action::Answer(number))).weak();
    Button::new(label).right_text(key).min_size(vec2(ui.available_width(), 30.0))
}

fn ask_all(ui: &mut Ui, cx: &mut UiContext, questions: &[Question]) {
    let others: Vec<&str> = questions[1..].iter().take(6).map(|it| it.token.as_str()).collect();
    ui.weak(format!("Also asking: {}", others.join(", ")));
    let answers = answers(&questions[0]);
    ui.columns(answers.len(), |columns| {
        for ((answer, label, _), ui) in answers.into_iter().zip(columns) {
            let button =
                Button::new(format!("{label}, all")).min_size(vec2(ui.available_width(), 24.0));
            cx.custom_button(ui, button, GiveAnswer::to_all(answer));
        }
    });
}

fn glyph(cause: Cause) -> &'static str {
    match cause {
        Cause::Hurt => icon::DROP,
        Cause::FoeNoticed => icon::EYE,
        Cause::FoeNear => icon::WARNING,
        Cause::Alarm => icon::BELL_RINGING,
        Cause::Weather => icon::CLOUD_LIGHTNING,
        Cause::Encounter => icon::PAW_PRINT,
        Cause::Found => icon::COMPASS,
        Cause::Supplies => icon::BREAD,
        Cause::Obstacle => icon::PROHIBIT,
    }
}
