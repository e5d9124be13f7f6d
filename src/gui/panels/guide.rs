//! The scene's hints, one at a time, under the map.

use bevy_egui::egui::{self, Label, Panel, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{at_right, named},
};
use crate::{format::Hint, game::Viewer, gui::theme, sim::tokens::Roster};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (read, count) = (desk.state.guide.read, desk.state.guide.hints.len());
    let Some(hint) = desk.state.guide.current().cloned() else { return };
    if desk.state.preferences.guides_done.contains(&key(desk)) {
        return;
    }
    let frame = egui::Frame::NONE.fill(theme::CARD).inner_margin(egui::Margin::symmetric(12, 4));
    Panel::bottom("hints").frame(frame).exact_size(66.0).show_inside(ui, |ui| {
        at_right(ui, |ui| {
            if named(ui.button(icon::X), "Skip the guide").clicked() {
                finish(desk);
            }
            if ui.button(if read + 1 == count { "Done" } else { "Next" }).clicked() {
                desk.state.guide.read += 1;
                // Once the reader follows along, each hint shows what it speaks of.
                if let Some(next) = desk.state.guide.current().cloned() {
                    demonstrate(desk, &next);
                } else {
                    finish(desk);
                }
            }
            if (hint.view_as.is_some() || hint.why.is_some() && desk.state.is_gm())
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
fn key(desk: &Desk) -> String {
    format!(
        "{}, as {}",
        desk.state.source.title,
        if desk.state.is_gm() { "GM" } else { "a player" }
    )
}

fn finish(desk: &mut Desk) {
    if desk.state.source.title.is_empty() {
        desk.state.guide.read = desk.state.guide.hints.len();
    } else {
        let guide = key(desk);
        desk.state.preferences.guides_done.insert(guide);
        desk.state.guide.read = 0;
    }
}

fn demonstrate(desk: &mut Desk, hint: &Hint) {
    let roster = desk.world.resource::<Roster>();
    if let Some(id) = hint.view_as.as_ref().and_then(|name| roster.id(name.as_str()))
        && desk.state.seat.choices(desk.world).contains(&Viewer::Token(id))
    {
        desk.state.tools.open.clear();
        desk.state.view_as(desk.world, Viewer::Token(id));
    }
    if let Some((observer, target)) =
        hint.why.as_ref().and_then(|(a, b)| roster.id(a.as_str()).zip(roster.id(b.as_str())))
        && desk.state.is_gm()
    {
        desk.state.view_as(desk.world, Viewer::Gm);
        desk.state.ask_why(observer, target);
    }
}
