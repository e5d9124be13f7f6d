//! The form of an item.

use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{one_or_none, row, text};
use crate::rules::inventory::Item;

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
        ui.weak("To sell it somewhere, add it to a settlement's price list in the key.");
    });
}
