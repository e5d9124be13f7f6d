//! What is wrong with the scene, in the words of `hexwatch check`.

use bevy_egui::egui::CentralPanel;

use crate::format::{Problems, Severity};
use crate::gui::opening::GameSource;
use crate::gui::panels::prelude::*;

pub(crate) fn show_errors(ui: &mut Ui, cx: &mut UiContext, source: &mut GameSource) {
    let frame = Frame::NONE.fill(theme::PANEL).inner_margin(48);
    CentralPanel::default().frame(frame).show_inside(ui, |ui| {
        ui.label(gold("This scene cannot be opened").size(26.0));
        ui.label("Mend the file in your editor, then try again.");
        if ui.button("Try again").clicked() {
            cx.request(FileAction::Retry);
        }
        if let Some(backup) = source.backup.clone()
            && ui.button("Open the backup").clicked()
        {
            cx.request(FileAction::Open(backup));
        }
        ui.add_space(12.0);
        list(ui, &source.problems);
    });
}

pub(crate) fn show_warnings(ctx: &egui::Context, cx: &mut UiContext, source: &mut GameSource) {
    let mut is_open = !source.problems.is_empty();
    let window = egui::Window::new("Warnings about this scene").collapsible(false);
    let window = window.default_pos(cx.display.camera.frame.min).default_width(520.0);
    window.open(&mut is_open).show(ctx, |ui| list(ui, &source.problems));
    if !is_open {
        source.problems = Problems::default();
    }
}

fn list(ui: &mut Ui, problems: &Problems) {
    ScrollArea::vertical().show(ui, |ui| {
        for problem in problems.iter().take(500) {
            let colour =
                if problem.severity == Severity::Error { theme::TEXT } else { theme::FAINT };
            let text = RichText::new(problem.to_string()).color(colour);
            card(ui, |ui| ui.add(Label::new(text).selectable(true)));
        }
    });
}
