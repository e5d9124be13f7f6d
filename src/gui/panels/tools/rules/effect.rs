//! The form of an effect: a ready one, a creature's own, or one that lasts while work does.

use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    add_menu, choice, duration, heading, lines, name, number, optional, parsed, row,
};
use crate::rules::effect::{Amount, Change, Meaning};

fn patch(effect: EffectDef) -> ScenePatch {
    ScenePatch::with(|patch| patch.effects.push(effect))
}

pub(super) fn fresh(rules: &Ruleset, name: Ident, model: &Ident) -> ScenePatch {
    patch(EffectDef { name, ..rules.ready_effect(model).cloned().unwrap_or_default() })
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Ok(current) = rules.ready_effect(id) else { return };
    edit(ui, cx, RuleList::Effect, id, current, patch, |ui, effect| {
        ui.weak("A ready effect, which creatures start with, work grants and the GM hands out.");
        form(ui, rules, effect);
    });
}

/// Effects that belong to another entry.
pub(super) fn list(ui: &mut Ui, rules: &Ruleset, effects: &mut Vec<EffectDef>) {
    lines(ui, effects, |ui, effect| {
        card(ui, |ui| {
            row(ui, "Name", |ui| name(ui, &mut effect.name, ""));
            form(ui, rules, effect);
        });
    });
    if ui.button(format!("{} An effect of its own", icon::PLUS)).clicked() {
        effects.push(EffectDef { name: "New effect".into(), ..EffectDef::default() });
    }
}

fn form(ui: &mut Ui, rules: &Ruleset, effect: &mut EffectDef) {
    row(ui, "Icon", |ui| icon_picker(ui, &mut effect.img));
    row(ui, "Duration", |ui| {
        optional(ui, &mut effect.duration, Turns::HOUR, "Runs out after", duration)
    });
    row(ui, "Light", |ui| {
        let usual = rules.effects.iter().find_map(|it| it.light).unwrap_or_default();
        optional(ui, &mut effect.light, usual, "Shines", |ui, Radiance { bright, dim }| {
            number(ui, &mut bright.0, 0..=10_000, " ft bright")
                | number(ui, &mut dim.0, 0..=10_000, " ft dim")
        })
    });
    heading(ui, "What it does");
    lines(ui, &mut effect.changes, |ui, it| {
        drop(ui.horizontal_wrapped(|ui| change(ui, rules, it)))
    });
    let offers = [
        ("Give a sense or a condition", format!("ATCV.{} = 1", rules.sight.innate)),
        ("Limit its range", "ATCV.conditionDistance = 60".to_owned()),
        ("Add to a stat", format!("{} += 5", rules.sight.passive_perception)),
        ("Any other change, typed", "ATCV.conditionElevation = true".to_owned()),
    ];
    let offers = offers.into_iter().filter_map(|(words, text)| Some((words, text.parse().ok()?)));
    add_menu(ui, "Add a change", &mut effect.changes, offers);
}

/// The usual changes read as sentences, and the rest as they are written.
fn change(ui: &mut Ui, rules: &Ruleset, change: &mut Change) {
    let (response, text) = match change.meaning().clone() {
        Meaning::Grant(id, Amount::Number(mut level)) => {
            ui.label("Gives");
            let mut id = rules.catalog.find(&id).map_or(id, |(_, entry)| entry.id.clone());
            let known = rules.catalog.iter().map(|(_, it)| (it.id.clone(), it.label()));
            let picked = choice(ui, &mut id, known);
            ui.label("at level");
            let typed = number(ui, &mut level, -1..=100, "").on_hover_text("-1 cannot be beaten");
            (picked | typed, format!("ATCV.{id} = {level}"))
        }
        Meaning::Distance(Feet(mut feet)) => {
            ui.label("Reaches");
            (number(ui, &mut feet, 0..=10_000, " ft"), format!("ATCV.conditionDistance = {feet}"))
        }
        Meaning::Bonus(mut path, mut amount) => {
            ui.label("Adds");
            let typed = number(ui, &mut amount, -100_000..=100_000, "");
            ui.label("to");
            (typed | parsed(ui, &mut path, "a stat", 170.0), format!("{path} += {amount}"))
        }
        _ => return drop(parsed(ui, change, "KEY = VALUE", f32::INFINITY)),
    };
    if let Some(changed) = text.parse().ok().filter(|_| response.changed()) {
        *change = changed;
    }
}
