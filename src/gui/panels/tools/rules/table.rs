//! The form of an encounter table, with the terrain that it is for.

use super::form::{chip, edit, heading, number, parsed, row};
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::rules::montage::{EncounterEntry, EncounterTable, Land, TravelRules};

/// The table, and the terrain that has it.
pub(crate) fn patch((table, terrain): (EncounterTable, Vec<Land>)) -> ScenePatch {
    let travel = TravelRules { tables: vec![table], terrain, ..TravelRules::default() };
    ScenePatch::with(|patch| patch.travel = Some(travel))
}

pub(super) fn fresh(rules: &Ruleset, name: &Ident, model: &Ident) -> ScenePatch {
    let mut table = EncounterTable { id: name.to_string(), entries: Vec::new() };
    match rules.travel.table(model.as_str()) {
        Ok(model) => table.entries.clone_from(&model.entries),
        Err(_) => table.add(EncounterEntry::of(rules.conflict.stand_in.as_str())),
    }
    patch((table, Vec::new()))
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Ok(table) = rules.travel.table(id.as_str()) else { return };
    let lands = rules.travel.terrain.iter().filter(|land| land.table == table.id);
    let current = (table.clone(), lands.cloned().collect());
    edit(ui, cx, RuleList::Table, id, &current, patch, |ui, (table, lands)| {
        terrain(ui, rules, &table.id, lands);
        heading(ui, "Entries");
        entries(ui, rules, table);
    });
}

fn terrain(ui: &mut Ui, rules: &Ruleset, table: &str, lands: &mut Vec<Land>) {
    row(ui, "Rolled in", |ui| {
        for land in rules.travel.terrain.iter().filter(|land| !land.speeds.is_empty()) {
            let is_own = lands.iter().any(|own| own.id == land.id);
            let own = "Every terrain has a table, so choose this one in the form of another";
            let other = format!("In place of the table \"{}\"", land.table);
            let tip = if is_own { own } else { &other };
            if chip(ui, is_own, &land.id).on_hover_text(tip).clicked() && !is_own {
                lands.push(Land { table: table.to_owned(), ..land.clone() });
            }
        }
        ui.response()
    });
    for land in lands.iter_mut().filter(|land| !land.speeds.is_empty()) {
        row(ui, &format!("Met in {}", land.id), |ui| {
            ui.weak("on a d20 of");
            let response = number(ui, &mut land.encounter_dc, 1..=21, " or more");
            ui.weak("at");
            parsed(ui, &mut land.encounter_distance, "2d6*10", 64.0);
            ui.weak("ft");
            response
        });
    }
}

fn entries(ui: &mut Ui, rules: &Ruleset, table: &mut EncounterTable) {
    let (mut removed, mut weighed, greatest) = (None, None, table.greatest_chance());
    let can_remove = table.entries.len() > 1;
    ui.horizontal(|ui| {
        for (title, width) in
            [("d100", 44.0), ("Chance", 48.0), ("Number", 46.0), ("Creature", 136.0)]
        {
            ui.add_sized([width, 16.0], Label::new(footnote(title)));
        }
    });
    for (at, entry) in table.entries.iter_mut().enumerate() {
        ui.push_id(at, |ui| {
            ui.horizontal(|ui| {
                let faces = Label::new(footnote(entry.range.to_string()));
                ui.add_sized([44.0, 22.0], faces);
                weighed = weighed.or(chance(ui, entry, greatest).map(|faces| (at, faces)));
                named(parsed(ui, &mut entry.number, "1d6", 46.0), "How many");
                if let Some(creature) = creature_picker(ui, rules, &entry.creature) {
                    (entry.creature, entry.like) = (creature, None);
                }
                at_right(ui, |ui| {
                    let remove = ui.add_enabled(can_remove, Button::new(icon::X));
                    if named(remove, &format!("Remove {}", entry.creature)).clicked() {
                        removed = Some(at);
                    }
                });
            });
            for (label, text, hint) in [
                ("You read", &mut entry.doing, "what they are doing"),
                ("They read", &mut entry.seen, "only the creatures"),
            ] {
                ui.horizontal_top(|ui| {
                    let label = ui.add_sized([98.0, 20.0], Label::new(footnote(label)));
                    let field =
                        TextEdit::multiline(text).return_key(None).desired_rows(1).hint_text(hint);
                    ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
                });
            }
            ui.separator();
        });
    }
    weighed.into_iter().for_each(|(at, faces)| table.set_chance(at, faces));
    removed.into_iter().for_each(|at| table.remove(at));
    ui.add_enabled_ui(table.has_room(), |ui| {
        let button = ui.button(format!("{} Add a creature", icon::PLUS));
        if let Some(creature) = creature_menu(&button, rules) {
            table.add(EncounterEntry::of(&creature));
        }
    });
    ui.weak("The chances always add up to 100: changing one changes the others in proportion.");
}

/// The new chance, once it is let go. Sharing out at each step of a drag would pile up roundings.
fn chance(ui: &mut Ui, entry: &EncounterEntry, greatest: u32) -> Option<u32> {
    remembered(ui, ui.next_auto_id(), |ui, dragged: &mut Option<u32>| {
        let mut faces = dragged.unwrap_or(entry.chance());
        ui.spacing_mut().interact_size.x = 48.0;
        let response = number(ui, &mut faces, 1..=greatest, "%");
        *dragged = response.dragged().then_some(faces);
        (!response.dragged() && faces != entry.chance()).then_some(faces)
    })
}
