//! The file dialog, and the questions around saving and opening.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, Button, Key, Modal, RichText, ScrollArea, Ui};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use egui_phosphor::regular as icon;

use super::{Desk, widgets::at_right};
use crate::{
    game::SavedGame,
    gui::{
        files::{Errand, Files, Question},
        theme,
    },
};

/// A dialog to save under `file_name`, or with none, to open.
pub(in crate::gui) fn file_dialog(folder: PathBuf, file_name: Option<String>) -> FileDialog {
    const KIND: &str = "Saves and scenes";
    let mut dialog = dialog_in(folder)
        .title(if file_name.is_some() { "Save the game" } else { "Open a save or a scene" })
        .default_file_name(file_name.as_deref().unwrap_or_default())
        .add_file_filter_extensions(KIND, vec!["ron", "bak"])
        .default_file_filter(KIND);
    if file_name.is_some() {
        dialog.save_file()
    } else {
        dialog.pick_file()
    }
    dialog
}

pub(in crate::gui) fn journal_dialog(folder: PathBuf, file_name: &str) -> FileDialog {
    let mut dialog = dialog_in(folder).title("Export the journal").default_file_name(file_name);
    dialog.save_file();
    dialog
}

pub(in crate::gui) fn scene_dialog(folder: PathBuf, file_name: &str) -> FileDialog {
    let mut dialog = dialog_in(folder).title("Save the scene").default_file_name(file_name);
    dialog.save_file();
    dialog
}

pub(super) fn dialog_in(folder: PathBuf) -> FileDialog {
    FileDialog::new()
        .initial_directory(folder)
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        .show_devices(false)
        // Frames come only with input, so a thread's result could wait unseen.
        .load_via_thread(false)
        .default_size([720.0, 400.0])
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
}

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    super::pictures::show(ctx, desk);
    super::import::show(ctx, desk);
    if let Some(dialog) = &mut desk.table.files.dialog {
        let is_saving = dialog.mode() == DialogMode::SaveFile;
        match dialog.update(ctx).state().clone() {
            DialogState::Open => return,
            DialogState::Picked(path)
                if let Some((viewer, format)) = desk.table.files.exporting.clone() =>
            {
                let has_ending = path.extension().is_some();
                let path = if has_ending { path } else { path.with_extension(format.ending()) };
                // The dialog has asked only about the name as it was typed.
                if !has_ending && path.exists() {
                    desk.table.tell(format!("{} exists; choose it to replace it", path.display()));
                } else {
                    desk.table.send(Errand::ExportTo(viewer, path));
                }
            }
            DialogState::Picked(path) if !is_saving => desk.table.send(Errand::Open(path)),
            DialogState::Picked(path) if path.extension().is_some() => {
                desk.table.send(Errand::SaveTo(path));
            }
            DialogState::Picked(path) => {
                desk.table.send(Errand::SaveTo(path.with_extension("ron")))
            }
            _ => desk.table.files.after_saving = None,
        }
        (desk.table.files.dialog, desk.table.is_stirred) = (None, true);
    } else if let Some(question) = desk.table.files.question.clone() {
        ask(ctx, desk, &Card::of(question));
    }
}

/// A question in words.
struct Card {
    title: &'static str,
    text: String,
    /// The first is the one that Enter gives.
    answers: Vec<Answer>,
    /// The answer that does nothing, which Escape gives.
    decline: &'static str,
}

struct Answer {
    label: &'static str,
    errand: Errand,
    after_saving: Option<Errand>,
}

impl Card {
    fn of(question: Question) -> Self {
        let card = |title, text, answers, decline| Self { title, text, answers, decline };
        let answer = |label, errand| Answer { label, errand, after_saving: None };
        let confirmed = |errand| Errand::Confirmed(Box::new(errand));
        let open = |label, game: SavedGame| answer(label, confirmed(Errand::Open(game.path)));
        match question {
            Question::Recover(game) => {
                let text = format!(
                    "Hexwatch did not close properly, but \"{}\" is safe. It is also under Game, \
                     Autosaves.",
                    game.name
                );
                card("Your game was recovered", text, vec![open("Continue it", game)], "Not now")
            }
            Question::Overwrite { path, stranger } => {
                let text = format!("{} holds {stranger}.", path.display());
                let answers = vec![
                    answer("Choose another file", Errand::SaveAs),
                    answer("Replace it", confirmed(Errand::SaveTo(path))),
                ];
                card("Replace this file?", text, answers, "Cancel")
            }
            Question::Unsaved { then } => {
                let save =
                    Answer { after_saving: Some(then.clone()), ..answer("Save", Errand::Save) };
                let answers = vec![save, answer("Don't save", confirmed(then))];
                let text = "This game has changes that are not saved.".into();
                card("Save first?", text, answers, "Cancel")
            }
            Question::NotSaved { cause } => {
                let answers = vec![answer("Save elsewhere", Errand::SaveAs)];
                card("The game was not saved", cause, answers, "Cancel")
            }
            Question::NotExported { cause } => {
                card("The journal was not written", cause, Vec::new(), "Close")
            }
            Question::NotOpened { cause, backup } => {
                let answers = backup.map(|backup| open("Open the backup", backup));
                card("This file cannot be opened", cause, answers.into_iter().collect(), "Close")
            }
        }
    }
}

fn ask(ctx: &egui::Context, desk: &mut Desk, card: &Card) {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20);
    let shown = Modal::new(egui::Id::new(card.title)).frame(frame).show(ctx, |ui| {
        ui.set_width(440.0);
        ui.label(RichText::new(card.title).size(20.0).color(theme::GOLD));
        ui.add_space(4.0);
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| ui.label(&card.text));
        ui.add_space(12.0);
        ui.horizontal(|ui| at_right(ui, |ui| buttons(ui, card))).inner
    });
    let Some(choice) = shown.inner else { return };
    let Files { question, after_saving, .. } = &mut desk.table.files;
    *question = None;
    match choice {
        Some(answer) => {
            *after_saving = answer.after_saving.clone().or(after_saving.take());
            desk.table.send(answer.errand.clone());
        }
        None => (*after_saving, desk.table.is_stirred) = (None, true),
    }
}

/// `Some(None)` if the question was declined.
fn buttons<'a>(ui: &mut Ui, card: &'a Card) -> Option<Option<&'a Answer>> {
    let mut choice = None;
    for (at, answer) in card.answers.iter().enumerate() {
        if ui.add(Button::new(answer.label).selected(at == 0)).clicked() {
            choice = Some(Some(answer));
        }
    }
    let pressed = |ui: &Ui, key| ui.input(|input| input.key_pressed(key));
    if ui.button(card.decline).clicked() || pressed(ui, Key::Escape) {
        return Some(None);
    }
    choice.or_else(|| pressed(ui, Key::Enter).then(|| card.answers.first()))
}
