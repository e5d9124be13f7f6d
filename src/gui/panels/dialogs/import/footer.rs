//! Where an import goes, and the button that sends it there.

use bevy_egui::egui::{Button, Label, ProgressBar, RichText, TextEdit, Ui, vec2};

use super::Gist;
use crate::gui::{
    import::{Importer, ImportTarget},
    panels::widgets::{at_right, main_button, named, sentence},
    theme,
};

pub(super) fn foremost(label: &str) -> Button<'static> {
    main_button(RichText::new(label).size(15.5)).min_size(vec2(0.0, 30.0))
}

pub(super) fn show(ui: &mut Ui, importer: &mut Importer, open_title: &str) -> Option<Gist> {
    ui.horizontal(|ui| target(ui, importer, open_title));
    let obstacle = obstacle(importer);
    let label =
        if importer.request.target == ImportTarget::Open { "Add to the game" } else { "Start the scene" };
    let buttons = |ui: &mut Ui| {
        let is_ready = importer.is_current() && obstacle.is_none();
        let mut verdict =
            ui.add_enabled(is_ready, foremost(label)).clicked().then_some(Gist::Import);
        if ui.add(Button::new("Cancel").min_size(vec2(0.0, 30.0))).clicked() {
            verdict = Some(Gist::Cancel);
        }
        ui.add_space(10.0);
        if let Some((share, words)) = importer.reading.as_ref().map(|it| it.progress()) {
            ui.add(
                ProgressBar::new(share).desired_width(140.0).desired_height(8.0).fill(theme::GOLD),
            );
            ui.add(Label::new(RichText::new(words).weak()).truncate());
        } else if let Some(obstacle) = &obstacle {
            ui.add(Label::new(RichText::new(sentence(obstacle)).color(theme::GOLD)).truncate());
        }
        verdict
    };
    ui.allocate_ui(vec2(ui.available_width(), 30.0), |ui| at_right(ui, buttons)).inner
}

fn target(ui: &mut Ui, importer: &mut Importer, open_title: &str) {
    let target = &mut importer.request.target;
    let was = *target;
    if importer.can_add {
        let title = if open_title.is_empty() { "the open game" } else { open_title };
        ui.radio_value(
            target,
            ImportTarget::Open,
            format!("Add to {}", title.chars().take(30).collect::<String>()),
        )
        .on_hover_text("One step of undo takes it all back");
        ui.add_space(10.0);
    }
    if !importer.can_add {
        ui.label("The new scene is called");
    } else if ui.radio(*target != ImportTarget::Open, "Make a new scene").clicked()
        && *target == ImportTarget::Open
    {
        *target = ImportTarget::New;
    }
    if *target != ImportTarget::Open {
        let usual = importer.preview.as_ref().and_then(|it| it.batch.map_title());
        let name = TextEdit::singleline(&mut importer.name)
            .hint_text(usual.unwrap_or_else(|| "Its name".into()));
        named(ui.add(name.desired_width(200.0).char_limit(80)), "The scene's name");
        let mut keeps = *target == ImportTarget::NewWithOpenRules;
        if importer.can_add
            && ui.checkbox(&mut keeps, "with the open game's creatures and tables").changed()
        {
            *target = if keeps { ImportTarget::NewWithOpenRules } else { ImportTarget::New };
        }
    }
    if *target != was {
        importer.has_chosen_target = true;
    }
}

/// Why the import cannot be carried out as it stands.
fn obstacle(importer: &Importer) -> Option<String> {
    let preview = importer.preview.as_ref()?;
    if preview.batch.files.iter().any(Result::is_err) {
        return Some("leave out the file that cannot be imported".into());
    }
    if importer.request.target != ImportTarget::Open && preview.batch.map_title().is_none() {
        return Some("a new scene needs a map: add one to the files".into());
    }
    preview.outcome.as_ref().err().cloned()
}
