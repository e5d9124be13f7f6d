//! The form of one of the travel day's checks.

use std::mem::discriminant;

use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    choice, heading, lines, number, one_of, paragraph, parsed, row, tick,
};
use crate::rules::dice::{DiceExpr, Die};
use crate::rules::montage::procedure::{
    Check, CheckRow, ENCOUNTER, NAVIGATION, Outcome, Threshold, WEATHER, When,
};
use crate::rules::montage::{Faces, Land, TravelRules};

/// The check, and the watches of a day.
fn patch((check, checks_per_day): (Check, Option<u8>)) -> ScenePatch {
    ScenePatch::with(|patch| {
        patch.travel =
            Some(TravelRules { checks: vec![check], checks_per_day, ..TravelRules::default() })
    })
}

/// With no model, it is a d6 in each watch that does nothing yet.
pub(super) fn fresh(rules: &Ruleset, name: &Ident, model: &Ident) -> ScenePatch {
    let model = rules.travel.check_called(model.as_str()).filter(|it| it.has_rows());
    let rows = (1..=6)
        .map(|face| CheckRow { range: Faces(face, face), brings: Outcome::Nothing })
        .collect();
    let blank =
        Check { dice: Some(Die::D6.into()), when: When::EachWatch, rows, ..Check::default() };
    patch((Check { id: name.to_string(), ..model.map_or(blank, |it| it.into_owned()) }, None))
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Some(check) = rules.travel.check_called(id.as_str()) else { return };
    let current = (check.into_owned(), rules.travel.checks_per_day);
    edit(ui, cx, RuleList::Check, id, &current, patch, |ui, (check, watches)| {
        row(ui, "It is made", |ui| choice(ui, &mut check.when, times(&check.id)));
        if let Some(watches) = watches.as_mut().filter(|_| check.when == When::EachWatch) {
            row(ui, "A day has", |ui| number(ui, watches, 1..=24, " watches"));
        }
        if check.when == When::Never {
            return;
        }
        row(ui, "Dice", |ui| parsed(ui, check.dice.get_or_insert(Die::D20.into()), "1d6", 80.0));
        match check.id.as_str() {
            NAVIGATION => {
                threshold(ui, "Lost when", check, &[Threshold::Under, Threshold::AtMost]);
                tick(ui, &mut check.skilled, "The navigator's skill counts");
                tick(ui, &mut check.open, "With real dice, the navigator's player rolls it");
            }
            ENCOUNTER => threshold(
                ui,
                "Met when",
                check,
                &[Threshold::AtLeast, Threshold::AtMost, Threshold::Under],
            ),
            WEATHER => {}
            _ => {
                tick(ui, &mut check.marching, "Only on the march");
                tick(ui, &mut check.open, "The players see it rolled");
                rows(ui, rules, check);
            }
        }
    });
}

fn times(id: &str) -> impl Iterator<Item = (When, &'static str)> + use<> {
    let all = [
        (When::Dawn, "at dawn"),
        (When::EachWatch, "in each watch"),
        (When::Daily, "once a day, at any hour"),
        (When::ByDay, "once, by day"),
        (When::ByNight, "once, by night"),
        (When::Never, "never"),
    ];
    let allowed: &[When] = match id {
        NAVIGATION => &[When::Dawn, When::Never],
        WEATHER => &[When::Dawn, When::EachWatch],
        _ => &[],
    };
    all.into_iter().filter(move |(when, _)| allowed.is_empty() || allowed.contains(when))
}

fn threshold(ui: &mut Ui, label: &str, check: &mut Check, allowed: &[Threshold]) {
    let words = |it: &Threshold| match it {
        Threshold::Under => "it is under the terrain's number",
        Threshold::AtMost => "it is the terrain's number or less",
        Threshold::AtLeast => "it is the terrain's number or more",
    };
    row(ui, label, |ui| {
        choice(ui, check.on.get_or_insert(allowed[0]), allowed.iter().map(|it| (*it, words(it))))
    });
}

fn rows(ui: &mut Ui, rules: &Ruleset, check: &mut Check) {
    heading(ui, "What each total brings");
    lines(ui, &mut check.rows, |ui, CheckRow { range, brings }| {
        ui.horizontal(|ui| {
            named(number(ui, &mut range.0, 0..=1_000, ""), "From");
            ui.weak("to");
            named(number(ui, &mut range.1, 0..=1_000, ""), "To");
            outcome(ui, rules, brings);
        });
    });
    if ui.button(format!("{} Add a row", icon::PLUS)).clicked() {
        let next = check.rows.iter().map(|row| row.range.1 + 1).max().unwrap_or(1);
        check.rows.push(CheckRow { range: Faces(next, next), brings: Outcome::Nothing });
    }
}

fn outcome(ui: &mut Ui, rules: &Ruleset, brings: &mut Outcome) {
    let (food, some) = (&rules.journey.food, DiceExpr::from(Die::D6));
    let kinds = [
        (Outcome::Nothing, "Nothing"),
        (Outcome::Encounter, "An encounter"),
        (Outcome::Weather, "New weather"),
        (Outcome::Sign("Something has passed this way.".into()), "A sign"),
        (Outcome::Fatigue(1), "Fatigue"),
        (Outcome::Gain(food.clone(), some.clone()), "They gain"),
        (Outcome::Lose(food.clone(), some), "They lose"),
    ];
    let own = brings.clone();
    let kinds = kinds.map(|(it, words)| {
        (if discriminant(&it) == discriminant(&own) { own.clone() } else { it }, words)
    });
    named(choice(ui, brings, kinds), "What it brings");
    match brings {
        Outcome::Sign(text) => {
            _ = named(paragraph(ui, text, "What they are told"), "What they are told")
        }
        Outcome::Fatigue(levels) => _ = number(ui, levels, 1..=6, " exhaustion"),
        Outcome::Gain(item, amount) | Outcome::Lose(item, amount) => {
            named(parsed(ui, amount, "1d6", 50.0), "How many");
            one_of(ui, item, rules.items.iter().map(|it| &it.id));
        }
        _ => {}
    }
}

/// The field for a terrain's number in the navigation or the encounter check, in the words of the rules.
pub(super) fn number_of(ui: &mut Ui, rules: &Ruleset, id: &str, land: &mut Land) -> Response {
    let check = rules.travel.own_check(id);
    if check.when == When::Never {
        return ui.weak("never, by these rules");
    }
    ui.weak(format!(
        "on a {} {}",
        check.die(),
        if check.on == Some(Threshold::Under) { "under" } else { "of" }
    ));
    let unit = match check.on {
        Some(Threshold::AtLeast) => " or more",
        Some(Threshold::AtMost) => " or less",
        _ => "",
    };
    number(
        ui,
        if id == NAVIGATION { &mut land.navigation_dc } else { &mut land.encounter_dc },
        -20..=100,
        unit,
    )
}
