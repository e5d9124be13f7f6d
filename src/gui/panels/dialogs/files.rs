//! The dialogs around files: choosing one, the questions before saving and opening, and reloading a
//! changed scene.

use egui_file_dialog::DialogState;

use super::modal;
use crate::game::SavedGame;
use crate::gui::files::{FilePicker, FileQuestion, FileWatch, Files};
use crate::gui::panels::prelude::*;

pub(super) fn picker(ctx: &egui::Context, cx: &mut UiContext, picker: &mut FilePicker) {
    let paths = match picker.dialog.update(ctx).state().clone() {
        DialogState::Open => return,
        DialogState::Picked(path) => vec![path],
        DialogState::PickedMultiple(paths) => paths,
        DialogState::Closed | DialogState::Cancelled => {
            cx.edit(|files: &mut Files| files.after_saving = None);
            Vec::new()
        }
    };
    cx.close::<FilePicker>();
    paths.into_iter().for_each(|path| cx.use_file(&picker.purpose, path));
}

/// A question in words.
struct Wording {
    title: &'static str,
    text: String,
    /// The first is the one that Enter gives.
    answers: Vec<FileAnswer>,
    /// The answer that does nothing, which Escape gives.
    decline: &'static str,
}

struct FileAnswer {
    label: &'static str,
    action: FileAction,
    after_saving: Option<FileAction>,
}

impl Wording {
    fn of(question: FileQuestion) -> Self {
        let card = |title, text, answers, decline| Self { title, text, answers, decline };
        let answer = |label, action| FileAnswer { label, action, after_saving: None };
        let confirmed = |action| FileAction::Confirmed(Box::new(action));
        let open = |label, game: SavedGame| answer(label, confirmed(FileAction::Open(game.path)));
        match question {
            FileQuestion::Recover(game) => {
                let text = format!(
                    "Hexwatch did not close properly, but \"{}\" is safe. It is also under Game, \
                     Autosaves.",
                    game.name
                );
                card("Your game was recovered", text, vec![open("Continue it", game)], "Not now")
            }
            FileQuestion::ExportScene { contents } => card(
                "Export as a scene",
                contents,
                vec![answer("Choose a file", confirmed(FileAction::ExportScene))],
                "Cancel",
            ),
            FileQuestion::Overwrite { path, stranger, is_scene } => {
                let text = format!("{} holds {stranger}.", path.display());
                let (other, replace) = match is_scene {
                    true => (confirmed(FileAction::ExportScene), FileAction::WriteScene(path)),
                    false => (FileAction::SaveAs, FileAction::SaveTo(path)),
                };
                let answers = vec![
                    answer("Choose another file", other),
                    answer("Replace it", confirmed(replace)),
                ];
                card("Replace this file?", text, answers, "Cancel")
            }
            FileQuestion::Unsaved { then } => {
                let after_saving = Some(then.clone());
                let save = FileAnswer { label: "Save", action: FileAction::Save, after_saving };
                let answers = vec![save, answer("Don't save", confirmed(then))];
                let text = "This game has changes that are not saved.".into();
                card("Save first?", text, answers, "Cancel")
            }
            FileQuestion::NotSaved { cause } => {
                let answers = vec![answer("Save elsewhere", FileAction::SaveAs)];
                card("The game was not saved", cause, answers, "Cancel")
            }
            FileQuestion::NotExported { cause } => {
                card("The journal was not written", cause, Vec::new(), "Close")
            }
            FileQuestion::NotOpened { cause, backup } => {
                let answers = backup.map(|backup| open("Open the backup", backup));
                card("This file cannot be opened", cause, answers.into_iter().collect(), "Close")
            }
        }
    }
}

pub(super) fn question(
    ctx: &egui::Context,
    cx: &mut UiContext,
    question: &mut FileQuestion,
    files: &mut Files,
) {
    let card = &Wording::of(question.clone());
    let shown = modal(ctx, card.title, 440.0, |ui| {
        ui.add_space(4.0);
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| ui.label(&card.text));
        ui.add_space(12.0);
        right_row(ui, |ui| buttons(ui, card))
    });
    let Some(choice) = shown.inner else { return };
    cx.close::<FileQuestion>();
    let after_saving = &mut files.after_saving;
    match choice {
        Choice::Answer(answer) => {
            *after_saving = answer.after_saving.clone().or(after_saving.take());
            cx.request(answer.action.clone());
        }
        Choice::Decline => *after_saving = None,
    }
}

enum Choice<'a> {
    Answer(&'a FileAnswer),
    Decline,
}

fn buttons<'a>(ui: &mut Ui, card: &'a Wording) -> Option<Choice<'a>> {
    let mut choice = None;
    for (at, answer) in card.answers.iter().enumerate() {
        if ui.add(Button::new(answer.label).selected(at == 0)).clicked() {
            choice = Some(Choice::Answer(answer));
        }
    }
    let pressed = |ui: &Ui, key| ui.input(|input| input.key_pressed(key));
    if ui.button(card.decline).clicked() || pressed(ui, Key::Escape) {
        return Some(Choice::Decline);
    }
    let first = || card.answers.first().map_or(Choice::Decline, Choice::Answer);
    choice.or_else(|| pressed(ui, Key::Enter).then(first))
}

pub(super) fn offer_reload(ctx: &egui::Context, cx: &mut UiContext, watch: &mut FileWatch) {
    let Some(file) = watch.changed.clone() else { return };
    let at = cx.display.camera.frame.center_bottom() - vec2(0.0, 14.0);
    let area = egui::Area::new("reload".into()).order(egui::Order::Foreground);
    area.pivot(Align2::CENTER_BOTTOM).fixed_pos(at).show(ctx, |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.horizontal(|ui| {
                let name = file.file_name().unwrap_or_default().display().to_string();
                ui.label(gold(format!("{}  {name} has changed.", icon::ARROWS_CLOCKWISE)));
                if ui.add(Button::new("Reload").selected(true)).clicked() {
                    cx.request(FileAction::Open(file));
                }
                if ui.button("Not now").clicked() {
                    watch.changed = None;
                }
            });
        });
    });
}
