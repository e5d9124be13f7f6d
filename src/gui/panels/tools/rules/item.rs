//! The form of an item.

use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{any_of, choice, number, one_or_none, optional, row, text};
use crate::rules::inventory::Item;
use crate::rules::journey::load::{Carrier, CarrierKind, Pounds};

fn patch(item: Item) -> ScenePatch {
    ScenePatch::with(|patch| patch.items.push(item))
}

pub(super) fn fresh(rules: &Ruleset, id: Ident, model: &Ident) -> ScenePatch {
    patch(Item { id, plural: None, ..rules.item(model).cloned().unwrap_or_default() })
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Ok(current) = rules.item(id) else { return };
    edit(ui, cx, RuleList::Item, id, current, patch, |ui, item| {
        row(ui, "Icon", |ui| icon_picker(ui, &mut item.img));
        let mut plural = item.plural.take().unwrap_or_default();
        row(ui, "Several are", |ui| text(ui, &mut plural, "torches"));
        item.plural = Some(plural).filter(|it| !it.is_empty());
        row(ui, "Counted in", |ui| text(ui, &mut item.unit, "whole things, or a unit such as gal"));
        row(ui, "Using one gives", |ui| {
            one_or_none(ui, &mut item.grants, "Nothing", rules.effects.iter().map(|it| &it.name))
        });
        row(ui, "One weighs", |ui| pounds(ui, &mut item.weight));
        row(ui, "It carries", |ui| {
            optional(
                ui,
                &mut item.carrier,
                Carrier { feet: 30, ..Carrier::default() },
                "others' load",
                |ui, it| {
                    choice(
                        ui,
                        &mut it.kind,
                        [
                            (CarrierKind::Beast, "as a beast"),
                            (CarrierKind::Cart, "as a cart"),
                            (CarrierKind::Boat, "as a boat"),
                        ],
                    )
                },
            )
        });
        item.carrier.iter_mut().for_each(|it| carrier(ui, rules, it));
        ui.weak("To sell it somewhere, add it to a settlement's price list in the key.");
    });
}

fn pounds(ui: &mut Ui, weight: &mut Pounds) -> Response {
    let mut pounds = f64::from(*weight);
    let response = number(ui, &mut pounds, 0.0..=100_000.0, " lb");
    *weight = pounds.try_into().unwrap_or(*weight);
    response
}

fn carrier(ui: &mut Ui, rules: &Ruleset, carrier: &mut Carrier) {
    row(ui, "Goods", |ui| pounds(ui, &mut carrier.carries));
    row(ui, "Riders", |ui| number(ui, &mut carrier.riders, 0..=1_000, ""));
    if carrier.kind != CarrierKind::Boat {
        let lands = rules.travel.terrain.iter().filter(|land| !land.speeds.is_empty());
        row(ui, "Its speed", |ui| number(ui, &mut carrier.feet, 0..=1_000, " ft"));
        row(ui, "It eats", |ui| number(ui, &mut carrier.eats, 0..=100, " rations a day"));
        row(ui, "It needs a road in", |ui| {
            any_of(ui, &mut carrier.shuns, lands.map(|it| (it.id.as_str().into(), &it.id)))
        });
    }
}
