//! The open question, and its answers.

use crate::game::JourneyView;
use crate::gui::panels::decisions::{answer_button, framed};
use crate::gui::panels::prelude::*;
use crate::gui::panels::{encounter, travel};
use crate::rules::activity::Cause;
use crate::sim::activity::Answer;
use crate::sim::activity::questions::{GiveAnswer, Question};
use crate::sim::travel::parley::{Approach, Treat};

/// Each answer to a question, with its label and what it does.
fn answers(question: &Question) -> [(Answer, String, &'static str); 3] {
    let halts = "Stop, to look around or do other work. The route is kept, and Go sets out again";
    let sets_aside = "Stop now, and keep the progress if the work allows it";
    let (stop, stops, until) = match question.is_partys {
        true => ("Halt here", halts, "It holds until the party arrives"),
        false => ("Set aside", sets_aside, "It holds for as long as this work lasts"),
    };
    let causes = Vec::from_iter(question.reasons.iter().map(|it| it.cause));
    let ignore = format!("Go on, and no longer stop for {}", Cause::in_words(&causes));
    [
        (Answer::Stop, stop.into(), stops),
        (Answer::Continue, "Continue".into(), "Go on, and ask again next time"),
        (Answer::Ignore, ignore, until),
    ]
}

/// A GM who is previewing a narrower view must still be able to free the clock.
fn open(cx: &UiContext) -> Vec<Question> {
    if cx.display.view.ending().is_some() {
        Vec::new()
    } else if cx.is_gm() {
        // A preview may be on the table's screen, so it keeps to the players' words.
        let as_shown =
            |question: Question| {
                let shown =
                    cx.display.view.questions.iter().find(|it| {
                        it.is_partys && question.is_partys && it.token == question.token
                    });
                shown.cloned().unwrap_or(question)
            };
        own_first(cx, Question::open_for(cx.world, &Viewer::Gm).into_iter().map(as_shown).collect())
    } else {
        own_first(cx, cx.display.view.questions.clone())
    }
}

/// The journey, if a question is that of the party on screen.
fn journey_of<'a>(cx: &'a UiContext, question: &Question) -> Option<&'a JourneyView> {
    cx.display
        .view
        .journey
        .as_ref()
        .filter(|journey| question.is_partys && journey.name == question.token)
}

fn own_first(cx: &UiContext, mut questions: Vec<Question>) -> Vec<Question> {
    questions.sort_by_key(|question| journey_of(cx, question).is_none());
    questions
}

/// What the party can do about creatures that are not hostile, if it has met any.
fn approaches(cx: &UiContext, question: &Question) -> Vec<Approach> {
    journey_of(cx, question).map(|journey| journey.parley.clone()).unwrap_or_default()
}

fn give(answer: Answer, question: &Question) -> GiveAnswer {
    GiveAnswer { answer, whose: Some(question.token.clone()) }
}

/// Gives the first open question the answer of that number, from 0.
pub(crate) fn answer_first(cx: &mut UiContext, number: u8) {
    let Some(question) = open(cx).into_iter().next() else { return };
    if let Some(encounter) = encounter::of(&cx.display.view, &question) {
        encounter::choose(cx, &encounter, number);
    } else if let approaches = approaches(cx, &question)
        && !approaches.is_empty()
    {
        approaches
            .get(usize::from(number))
            .filter(|it| **it != Approach::Fight)
            .inspect(|approach| cx.issue(Treat { approach: **approach }));
    } else if let Some((answer, ..)) = answers(&question).into_iter().nth(number.into()) {
        cx.issue(give(answer, &question));
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let questions = open(cx);
    let Some(first) = questions.first() else { return };
    framed(ui, theme::GOLD, |ui| {
        if let Some(encounter) = encounter::of(&cx.display.view, first) {
            return encounter::opening(ui, cx, first, &encounter);
        }
        ask(ui, cx, first);
        if questions.len() > 1 {
            ask_all(ui, cx, &questions);
        }
    });
}

fn ask(ui: &mut Ui, cx: &mut UiContext, question: &Question) {
    wrapped(ui, gold(format!("{}: {}", question.token, question.phrase)).size(16.0));
    for reason in &question.reasons {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(glyph(reason.cause)).size(17.0).color(theme::BAD));
            wrapped(ui, &reason.text);
        });
    }
    if let approaches = approaches(cx, question)
        && !approaches.is_empty()
    {
        for (number, approach) in (0..).zip(approaches) {
            // No key attacks, as the same one goes on from any other question.
            let number = if approach == Approach::Fight { u8::MAX } else { number };
            let button = answer_button(ui, cx, number, approach.label());
            cx.custom_button(ui, button, Treat { approach });
        }
        return;
    }
    if journey_of(cx, question).is_some_and(|it| it.has_tracks)
        && question.reasons.iter().all(|it| it.cause == Cause::Signs)
    {
        let button = Button::new("Follow the tracks")
            .right_text(icon::FOOTPRINTS)
            .min_size(vec2(ui.available_width(), 28.0));
        travel::follow_button(ui, cx, button);
    }
    for (number, (answer, label, does)) in (0..).zip(answers(question)) {
        // Nothing passes an obstacle over.
        if answer != Answer::Ignore || question.reasons.iter().any(|it| it.cause != Cause::Obstacle)
        {
            let button = answer_button(ui, cx, number, label);
            cx.custom_button(ui, button, give(answer, question)).on_hover_text(does);
        }
    }
}

fn ask_all(ui: &mut Ui, cx: &mut UiContext, questions: &[Question]) {
    let others: Vec<&str> = questions[1..].iter().take(6).map(|it| it.token.as_str()).collect();
    ui.weak(format!("Also asking: {}", others.join(", ")));
    ui.columns_const::<2, _>(|columns| {
        for ((answer, label, _), ui) in answers(&questions[0]).into_iter().zip(columns) {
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
        Cause::Discovery => icon::MAP_PIN,
        Cause::Signs => icon::FOOTPRINTS,
        Cause::Event => icon::CALENDAR_STAR,
        Cause::Supplies => icon::BREAD,
        Cause::Obstacle => icon::PROHIBIT,
    }
}
