//! A token's stats, and the GM's fields.

use bevy_egui::egui::{Button, Grid, Label, RichText, Sides, TextEdit, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::Sheet,
    gui::{
        files::Purpose,
        panels::{
            Desk,
            widgets::{named, remembered},
        },
        theme,
    },
    rules::{
        stats::Stats,
        token::{Disposition, Side, SightSwitches},
    },
    sim::{
        command::Command,
        tokens::{Portrait, Speed},
    },
};

const ANY: std::ops::RangeInclusive<i64> = -1_000_000_000..=1_000_000_000;

pub(super) fn numbers(ui: &mut Ui, desk: &mut Desk, token: Sheet) {
    let stat = || Command::new("stat").with(token.name);
    for (path, live) in token.live_stats().iter() {
        let figures =
            |ui: &mut Ui| match token.get::<Stats>().get(path).filter(|_| desk.state.is_gm()) {
                None => drop(ui.label(live.to_string())),
                Some(own) => {
                    let remove = Button::new(icon::TRASH).frame_when_inactive(false).small();
                    named(
                        desk.custom_button(ui, remove, stat().with(path).with("none")),
                        &format!("Remove {path}"),
                    );
                    desk.number(ui, own, ANY, stat().with(path));
                    if live != own {
                        ui.colored_label(theme::GOLD, format!("now {live}"));
                    }
                }
            };
        Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.add(Label::new(RichText::new(path.as_str()).size(13.0))),
            figures,
        );
    }
    if desk.state.is_gm() {
        ui.horizontal(|ui| {
            remembered(ui, "new stat", |ui, path: &mut String| {
                ui.add(TextEdit::singleline(path).hint_text("A new stat").desired_width(160.0));
                let value =
                    path.parse().ok().and_then(|path| token.get::<Stats>().get(&path)).unwrap_or(0);
                if desk.button(ui, "Add", stat().with(&path).with(value)).clicked() {
                    path.clear();
                }
            });
        });
    }
}

pub(super) fn fields(ui: &mut Ui, desk: &mut Desk, token: Sheet) {
    let set = |field| Command::new("set").with(token.name).with(field);
    let side = token.get::<Side>();
    Grid::new("fields").show(ui, |ui| {
        let texts = [
            ("Name", "name", token.name.as_str(), ""),
            ("Owner", "owner", side.owner.as_ref().map_or("", |owner| owner.as_str()), "Nobody"),
            (
                "Image",
                "img",
                token.get::<Portrait>().0.as_deref().unwrap_or(""),
                "An icon or a file",
            ),
        ];
        for (label, field, value, hint) in texts {
            let label = ui.label(label);
            ui.horizontal(|ui| {
                desk.text(ui, value, hint, set(field)).labelled_by(label.id);
                if field == "img" && named(ui.button(icon::IMAGE), "Choose a picture").clicked() {
                    desk.state.pick_file(desk.world, Purpose::Portrait(token.name.clone()));
                }
            });
            ui.end_row();
        }
        let numbers = [
            ("Elevation", "elevation", token.position().elevation.0, ANY),
            ("Work speed", "speed", token.get::<Speed>().0.into(), 0..=*ANY.end()),
        ];
        for (label, field, value, range) in numbers {
            let label = ui.label(label);
            desk.number(ui, value, range, set(field)).labelled_by(label.id);
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        for disposition in [Disposition::Friendly, Disposition::Neutral, Disposition::Hostile] {
            let (_, name) = theme::disposition(disposition);
            desk.custom_button(
                ui,
                Button::new(name).selected(side.disposition == disposition),
                set("disposition").with(name),
            );
        }
    });
    let labels = ["Uses its senses", "Hidden by the GM", "Forced visible", "Uses passive Stealth"];
    let mut switches = *token.get::<SightSwitches>();
    for ((field, is_on), label) in switches.by_name().into_iter().zip(labels) {
        desk.switch(ui, label, *is_on, set(field)).on_hover_text(field);
    }
    ui.horizontal(|ui| {
        desk.button(
            ui,
            format!("{} Hurt by 1", icon::DROP),
            Command::new("hurt").with(token.name).with(1),
        );
        desk.button(ui, format!("{} Remove", icon::TRASH), Command::new("remove").with(token.name));
    });
}
