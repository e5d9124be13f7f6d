//! A token's stats, and the GM's fields.

use bevy_egui::egui::{Button, Grid, Label, RichText, Sides, TextEdit, Ui};
use egui_phosphor::regular as icon;

use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::files::Purpose;
use crate::gui::panels::widgets::named;
use crate::gui::panels::widgets::remembered;
use crate::gui::theme;
use crate::rules::stats::StatPath;
use crate::rules::stats::Stats;
use crate::rules::token::Disposition;
use crate::rules::token::Side;
use crate::rules::token::SightSwitches;
use crate::sim::tokens::Portrait;
use crate::sim::tokens::Speed;
use crate::sim::tokens::commands::Hurt;
use crate::sim::tokens::commands::RemoveToken;
use crate::sim::tokens::commands::SetStat;
use crate::sim::tokens::commands::SetToken;
use crate::sim::tokens::commands::TokenField;

const ANY: std::ops::RangeInclusive<i64> = -1_000_000_000..=1_000_000_000;

pub(super) fn numbers(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let stat =
        |path: &StatPath, value| SetStat { token: token.name.clone(), path: path.clone(), value };
    for (path, live) in token.live_stats().iter() {
        let figures = |ui: &mut Ui| match token.get::<Stats>().get(path).filter(|_| cx.is_gm()) {
            None => drop(ui.label(live.to_string())),
            Some(own) => {
                let remove = Button::new(icon::TRASH).frame_when_inactive(false).small();
                named(cx.custom_button(ui, remove, stat(path, None)), &format!("Remove {path}"));
                cx.number(ui, own, ANY, |value| stat(path, Some(value)));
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
    if cx.is_gm() {
        ui.horizontal(|ui| {
            remembered(ui, "new stat", |ui, path: &mut String| {
                ui.add(TextEdit::singleline(path).hint_text("A new stat").desired_width(160.0));
                let add = |path| stat(&path, token.get::<Stats>().get(&path).or(Some(0)));
                if cx.button(ui, "Add", path.parse().map(add)).clicked() {
                    path.clear();
                }
            });
        });
    }
}

pub(super) fn fields(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let set = |field| SetToken { token: token.name.clone(), field };
    let side = token.get::<Side>();
    Grid::new("fields").show(ui, |ui| {
        let texts: [(_, fn(String) -> TokenField, _, _); 3] = [
            ("Name", |name| TokenField::Name(name.into()), token.name.as_str(), ""),
            (
                "Owner",
                TokenField::Owner,
                side.owner.as_ref().map_or("", |owner| owner.as_str()),
                "Nobody",
            ),
            (
                "Image",
                TokenField::Img,
                token.get::<Portrait>().0.as_deref().unwrap_or(""),
                "An icon or a file",
            ),
        ];
        for (title, field, value, hint) in texts {
            let label = ui.label(title);
            ui.horizontal(|ui| {
                cx.text(ui, value, hint, |text| set(field(text))).labelled_by(label.id);
                if title == "Image" && named(ui.button(icon::IMAGE), "Choose a picture").clicked() {
                    cx.pick_file(Purpose::Portrait(token.name.clone()));
                }
            });
            ui.end_row();
        }
        let (label, feet) = (ui.label("Elevation"), token.position().elevation.0);
        cx.number(ui, feet, ANY, |feet| set(TokenField::Elevation(feet))).labelled_by(label.id);
        ui.end_row();
        let (label, speed) = (ui.label("Work speed"), token.get::<Speed>().0);
        cx.number(ui, speed, 0..=1_000_000_000, |it| set(TokenField::Speed(it)))
            .labelled_by(label.id);
        ui.end_row();
    });
    ui.horizontal(|ui| {
        for disposition in [Disposition::Friendly, Disposition::Neutral, Disposition::Hostile] {
            let (_, name) = theme::disposition(disposition);
            cx.custom_button(
                ui,
                Button::new(name).selected(side.disposition == disposition),
                set(TokenField::Disposition(disposition)),
            );
        }
    });
    let now = token.get::<SightSwitches>();
    let switches: [(_, _, _, fn(bool) -> TokenField); 4] = [
        ("Uses its senses", "vision", now.vision, TokenField::Vision),
        ("Hidden by the GM", "gm_hidden", now.gm_hidden, TokenField::GmHidden),
        ("Forced visible", "force_visible", now.force_visible, TokenField::ForceVisible),
        (
            "Uses passive Stealth",
            "use_stealth_passive",
            now.use_stealth_passive,
            TokenField::UseStealthPassive,
        ),
    ];
    for (label, in_scenes, is_on, field) in switches {
        cx.switch(ui, label, is_on, |is_on| set(field(is_on))).on_hover_text(in_scenes);
    }
    ui.horizontal(|ui| {
        cx.button(
            ui,
            format!("{} Hurt by 1", icon::DROP),
            Hurt { token: token.name.clone(), damage: 1 },
        );
        cx.button(ui, format!("{} Remove", icon::TRASH), RemoveToken { token: token.name.clone() });
    });
}
