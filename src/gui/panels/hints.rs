//! The scene's hints, one at a time, under the map.

use bevy_egui::egui::{self, Label, Panel, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{at_right, named},
};
use crate::{format::Hint, game::Viewer, gui::theme, sim::tokens::Roster};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (read, count) = (desk.table.source.hints_read, desk.table.source.hints.len());
    let Some(hint) = desk.table.source.hints.get(read).cloned() else { return };
    if desk.table.preferences.guides_done.contains(&guide(desk)) {
        return;
    }
    let frame = egui::Frame::NONE.fill(theme::CARD).inner_margin(egui::Margin::symmetric(12, 4));
    Panel::bottom("hints").frame(frame).exact_size(66.0).show_inside(ui, |ui| {
        at_right(ui, |ui| {
            if named(ui.button(icon::X), "Skip the guide").clicked() {
                finish(desk);
            }
            if ui.button(if read + 1 == count { "Done" } else { "Next" }).clicked() {
                desk.table.source.hints_read += 1;
                // Once the reader follows along, each hint shows what it speaks of.
                if let Some(next) = desk.table.source.hints.get(read + 1).cloned() {
                    demonstrate(desk, &next);
                } else {
                    finish(desk);
                }
            }
            if (hint.view_as.is_some() || hint.why.is_some() && desk.table.is_gm())
                && ui.button(RichText::new("Show me").color(theme::GOLD)).clicked()
            {
                demonstrate(desk, &hint);
            }
            ui.weak(format!("{}/{count}", read + 1));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.label(RichText::new(icon::LIGHTBULB).size(22.0).color(theme::GOLD));
                ui.add(Label::new(&hint.text).wrap());
            });
        });
    });
}

/// What the guide is remembered as. The GM's has more in it than a player's.
fn guide(desk: &Desk) -> String {
    format!(
        "{}, as {}",
        desk.table.source.title,
        if desk.table.is_gm() { "GM" } else { "a player" }
    )
}

fn finish(desk: &mut Desk) {
    if desk.table.source.title.is_empty() {
        desk.table.source.hints_read = desk.table.source.hints.len();
    } else {
        let guide = guide(desk);
        desk.table.preferences.guides_done.insert(guide);
        desk.table.source.hints_read = 0;
    }
}

fn demonstrate(desk: &mut Desk, hint: &Hint) {
    let roster = desk.world.resource::<Roster>();
    if let Some(id) = hint.view_as.as_ref().and_then(|name| roster.id(name.as_str()))
        && desk.table.seat.choices(desk.world).contains(&Viewer::Token(id))
    {
        desk.table.tools.clear();
        desk.table.view_as(desk.world, Viewer::Token(id));
    }
    if let Some((observer, target)) =
        hint.why.as_ref().and_then(|(a, b)| roster.id(a.as_str()).zip(roster.id(b.as_str())))
        && desk.table.is_gm()
    {
        desk.table.view_as(desk.world, Viewer::Gm);
        desk.table.ask_why(observer, target);
    }
}
