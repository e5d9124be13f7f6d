//! The form of a weather chain.

use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{heading, number, one_or_none, row, text};
use crate::rules::journey::weather_chain::WeatherChain;

fn patch(chain: WeatherChain) -> ScenePatch {
    ScenePatch::with(|patch| patch.weather_chains.push(chain))
}

pub(super) fn fresh(rules: &Ruleset, id: Ident, model: &Ident) -> ScenePatch {
    patch(WeatherChain {
        id,
        ..names::get(&rules.weather_chains, model).cloned().unwrap_or_default()
    })
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let (rules, kinds) = (cx.rules(), &cx.rules().travel.weather);
    let Some(current) = names::get(&rules.weather_chains, id) else { return };
    edit(ui, cx, RuleList::Weather, id, current, patch, |ui, chain| {
        row(ui, "In the season", |ui| {
            one_or_none(
                ui,
                &mut chain.season,
                "Any",
                rules.calendar.seasons.iter().map(|it| &it.name),
            )
        });
        let mut climate = chain.climate.as_ref().map(Ident::to_string).unwrap_or_default();
        row(ui, "In the climate", |ui| text(ui, &mut climate, "Any. A map's is in the editor"));
        chain.climate = Some(Ident::from(climate)).filter(|it| !it.is_empty());
        heading(ui, "How likely each is to come next");
        egui::Grid::new("chain").striped(true).show(ui, |ui| {
            ui.label(footnote("After"));
            kinds.iter().for_each(|kind| {
                _ = ui.label(icons::inline(Some(&kind.icon))).on_hover_text(kind.label())
            });
            ui.end_row();
            for last in kinds {
                ui.label(format!("{} {}", icons::inline(Some(&last.icon)), last.label()));
                let before = chain.weights(Some(last), kinds);
                let mut weights = before.clone();
                for (weight, next) in weights.iter_mut().zip(kinds) {
                    named(
                        number(ui, weight, 0..=1_000, ""),
                        &format!("{} after {}", next.label(), last.label()),
                    );
                }
                if weights != before {
                    let row = kinds
                        .iter()
                        .zip(weights)
                        .map(|(kind, weight)| (kind.name.clone(), weight as u16));
                    chain
                        .after
                        .insert(last.name.clone(), row.filter(|(_, weight)| *weight > 0).collect());
                }
                ui.end_row();
            }
        });
    });
}
