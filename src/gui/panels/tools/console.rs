//! A prompt for the command language.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Id, TextStyle};
use itertools::Itertools;

use crate::game::commands::Help;
use crate::gui::commands::{Transcript, issue_typed};
use crate::gui::panels::prelude::*;
use crate::rules::names::matches_prefix;
use crate::sim::command::Reply;

const HELP: &str = "Type a command, or help for the list. The arrow keys bring back earlier ones.";

#[derive(Clone, Default)]
struct Prompt {
    line: String,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
    last_pass: u64,
    /// The line was changed from outside the field, so the cursor must go to its end.
    is_replaced: bool,
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let Transcript(transcript) = cx.world.resource();
    filling_scroll().max_height(220.0).stick_to_bottom(true).show(ui, |ui| {
        if transcript.is_empty() {
            ui.weak(HELP);
        }
        for (line, outcome) in transcript.iter().rev().take(100).rev() {
            ui.label(gold(format!("> {line}")).monospace());
            let (text, colour) = match outcome {
                Ok(reply) => (answer(reply), theme::TEXT),
                Err(refusal) => (format!("refused: {refusal}"), theme::BAD),
            };
            ui.add(Label::new(RichText::new(text).monospace().color(colour)).selectable(true));
        }
    });
    remembered(ui, "prompt", |ui, prompt: &mut Prompt| {
        let (id, pass) = (Id::new("prompt field"), ui.ctx().cumulative_pass_nr());
        let has_opened = std::mem::replace(&mut prompt.last_pass, pass) + 1 < pass;
        // It takes the keyboard at once, or the first letters typed would be keys of the map.
        if has_opened {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if std::mem::take(&mut prompt.is_replaced) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let end = CCursor::new(prompt.line.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), id);
        }
        let field = TextEdit::singleline(&mut prompt.line).id(id).font(TextStyle::Monospace);
        let field = ui.add(field.hint_text("Command").desired_width(f32::INFINITY));
        // A new window is measured for a frame, at the end of which its field lets go.
        if !ui.is_enabled() {
            field.request_focus();
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            issue_typed(cx, &std::mem::take(&mut prompt.line));
            prompt.recalled = 0;
            field.request_focus();
        }
        let presses = |key| isize::from(ui.input(|input| input.key_pressed(key)));
        let back = presses(Key::ArrowUp) - presses(Key::ArrowDown);
        if field.has_focus() && back != 0 {
            prompt.recalled = prompt.recalled.saturating_add_signed(back).min(transcript.len());
            let recalled = transcript.get(transcript.len() - prompt.recalled);
            prompt.line = recalled.map(|(line, _)| line.clone()).unwrap_or_default();
            prompt.is_replaced = true;
        }
        let word = prompt.line.split_whitespace().next().unwrap_or_default();
        let verbs = cx.world.resource::<Verbs>().0.iter();
        for verb in verbs.filter(|verb| matches_prefix(verb.name(), word)).take(4) {
            ui.label(footnote(format!("{}  —  {}", verb.usage, verb.summary)));
        }
    });
}

fn answer(reply: &Reply) -> String {
    match reply.typed::<Help>() {
        Some(Help { help }) => help.join("\n"),
        None if reply.json().is_empty() => "ok".into(),
        None => reply.json().iter().map(|(key, value)| format!("{key}: {value}")).join("\n"),
    }
}
