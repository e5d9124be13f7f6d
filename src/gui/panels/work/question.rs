//! The open question, over the map. The rest of the window stays usable, so that one can look
//! around, or light a torch, before answering.

use bevy::prelude::World;
use bevy_egui::egui::{self, Align2, Button, RichText, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::{
    gui::{
        WindowState,
        input::Action,
        panels::{Desk, locale::opening},
        theme,
    },
    rules::activity::Cause,
    sim::{activity::questions::Question, command::Command},
};

#[derive(Clone, Copy)]
struct Answer {
    /// As the command `answer` takes it.
    word: &'static str,
    label: &'static str,
    does: &'static str,
}

const SET_ASIDE: Answer = Answer {
    word: "stop",
    label: "Set aside",
    does: "Stop now, and keep the progress if the work allows it",
};
const HALT: Answer = Answer {
    word: "stop",
    label: "Halt here",
    does: "Stop, to look around or do other work. The route is kept, and Go sets out again",
};
const CONTINUE: Answer =
    Answer { word: "continue", label: "Continue", does: "Go on, and ask again next time" };
const IGNORE: Answer = Answer {
    word: "ignore",
    label: "Ignore",
    does: "Go on, and do not ask about such things again during this work",
};

fn answers(question: &Question) -> [Answer; 3] {
    [if question.is_partys { HALT } else { SET_ASIDE }, CONTINUE, IGNORE]
}

/// A GM who is previewing a narrower view must still be able to free the clock.
fn open(world: &World, state: &WindowState) -> Vec<Question> {
    if state.display.ending().is_some() {
        Vec::new()
    } else if state.is_gm() {
        // A preview may be on the table's screen, so it keeps to the players' words.
        let shown = state.display.view.questions.iter().find(|question| question.is_partys);
        let as_shown =
            |question: Question| shown.filter(|_| question.is_partys).cloned().unwrap_or(question);
        Question::all(world).into_iter().map(as_shown).collect()
    } else {
        state.display.view.questions.clone()
    }
}

fn answer(word: &str, question: &Question) -> Command {
    Command::new("answer").with(word).with(&question.token)
}

/// Gives the first open question the answer of that number, from 0.
pub(crate) fn answer_first(world: &World, state: &mut WindowState, number: u8) {
    let Some(question) = open(world, state).into_iter().next() else { return };
    if let Some(encounter) = opening::of(&state.display.view, &question) {
        opening::choose(state, &encounter, number);
    } else if let Some(Answer { word, .. }) = answers(&question).get(usize::from(number)) {
        state.issue(answer(word, &question));
    }
}

pub(crate) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let questions = open(desk.world, desk.state);
    let Some(first) = questions.first() else { return };
    // Low and to the left, where it hides the least of the map and leaves the latest day's card
    // clear.
    let at =
        egui::pos2(desk.state.display.camera.frame.left() + 8.0, ctx.content_rect().bottom() - 8.0);
    let area = egui::Area::new("question".into()).order(egui::Order::Foreground);
    area.pivot(Align2::LEFT_BOTTOM).fixed_pos(at).show(ctx, |ui| {
        let frame = egui::Frame::window(ui.style()).stroke(Stroke::new(1.5, theme::GOLD));
        frame.inner_margin(12).show(ui, |ui| {
            ui.set_width((desk.state.display.camera.frame.width() - 40.0).clamp(280.0, 520.0));
            if let Some(encounter) = opening::of(&desk.state.display.view, first) {
                return opening::show(ui, desk, first, &encounter);
            }
            ask(ui, desk, first);
            if questions.len() > 1 {
                ask_all(ui, desk, &questions);
            }
        });
    });
}

fn ask(ui: &mut Ui, desk: &mut Desk, question: &Question) {
    ui.label(
        RichText::new(format!("{}: {}", question.token, question.phrase))
            .heading()
            .color(theme::GOLD),
    );
    for reason in &question.reasons {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(glyph(reason.cause)).size(17.0).color(theme::BAD));
            ui.add(egui::Label::new(&reason.text).wrap());
        });
    }
    ui.add_space(4.0);
    let answers = answers(question);
    ui.columns(answers.len(), |columns| {
        for ((number, Answer { word, label, does }), ui) in (0..).zip(answers).zip(columns) {
            let button = answer_button(ui, desk, number, label);
            desk.custom_button(ui, button, answer(word, question))
                .on_hover_text(desk.tip(Action::Answer(number), does));
        }
    });
}

/// As wide as there is room for, with the key that gives that answer.
pub(crate) fn answer_button<'a>(ui: &Ui, desk: &Desk, number: u8, label: &'a str) -> Button<'a> {
    let key = RichText::new(desk.state.preferences.keys.label(Action::Answer(number))).weak();
    Button::new(label).right_text(key).min_size(vec2(ui.available_width(), 30.0))
}

fn ask_all(ui: &mut Ui, desk: &mut Desk, questions: &[Question]) {
    let others: Vec<&str> = questions[1..].iter().take(6).map(|it| it.token.as_str()).collect();
    ui.weak(format!("Also asking: {}", others.join(", ")));
    let answers = answers(&questions[0]);
    ui.columns(answers.len(), |columns| {
        for (Answer { word, label, .. }, ui) in answers.into_iter().zip(columns) {
            let button =
                Button::new(format!("{label}, all")).min_size(vec2(ui.available_width(), 24.0));
            desk.custom_button(ui, button, Command::new("answer").with(word).with("all"));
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
