//! The form of an encounter table, with the terrain that it is for.

use super::check::number_of;
use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    add_menu, any_of, chip, choice, heading, lines, number, one_of, one_or_none, paragraph, parsed,
    row, tick,
};
use crate::rules::montage::procedure::ENCOUNTER;
use crate::rules::montage::{
    Circumstance, EncounterEntry, EncounterTable, Happening, Hour, Land, TravelRules,
};

/// The table, and the terrain that has it.
pub(crate) fn patch((table, terrain): (EncounterTable, Vec<Land>)) -> ScenePatch {
    let travel = TravelRules { tables: vec![table], terrain, ..TravelRules::default() };
    ScenePatch::with(|patch| patch.travel = Some(travel))
}

pub(super) fn fresh(rules: &Ruleset, name: &Ident, model: &Ident) -> ScenePatch {
    let mut table = EncounterTable::new(name.to_string(), Vec::new());
    match rules.travel.table(model.as_str()) {
        Ok(model) => table.entries.clone_from(&model.entries),
        Err(_) => table.add(EncounterEntry::of(rules.conflict.stand_in.as_str())),
    }
    patch((table, Vec::new()))
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let (rules, map) = (cx.rules(), cx.true_map());
    let Ok(table) = rules.travel.table(id.as_str()) else { return };
    let lands = rules.travel.terrain.iter().filter(|land| land.table == table.id);
    let current = (table.clone(), lands.cloned().collect());
    edit(ui, cx, RuleList::Table, id, &current, patch, |ui, (table, lands)| {
        terrain(ui, rules, &table.id, lands);
        let regions =
            Vec::from_iter(map.sites.iter().filter(|it| it.table.is_some()).map(|it| &it.name));
        closed_section(ui, "Roll it in place of others, when…", |ui| {
            circumstance(ui, rules, &regions, &mut table.when)
        });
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
            let response = number_of(ui, rules, ENCOUNTER, land);
            ui.weak("at");
            parsed(ui, &mut land.encounter_distance, "2d6*10", 64.0);
            ui.weak("ft");
            response
        });
    }
}

fn circumstance(ui: &mut Ui, rules: &Ruleset, regions: &[&Ident], when: &mut Circumstance) {
    let lands = rules.travel.terrain.iter().filter(|land| !land.speeds.is_empty());
    row(ui, "The terrain is", |ui| {
        any_of(ui, &mut when.terrain, lands.map(|it| (it.id.as_str().into(), &it.id)))
    });
    row(ui, "The hour is", |ui| {
        choice(
            ui,
            &mut when.hour,
            [(None, "Any"), (Some(Hour::Day), "Day"), (Some(Hour::Night), "Night")],
        )
    });
    row(ui, "The season is", |ui| {
        one_or_none(ui, &mut when.season, "Any", rules.calendar.seasons.iter().map(|it| &it.name))
    });
    row(ui, "The region is", |ui| {
        one_or_none(ui, &mut when.region, "Any", regions.iter().copied())
    });
    tick(ui, &mut when.road, "The hex has a road");
}

/// The fields of a row that brings no creature.
fn happening(ui: &mut Ui, rules: &Ruleset, happening: &mut Happening) {
    let (Happening::Sign(text) | Happening::Hazard { text, .. } | Happening::Find { text, .. }) =
        happening
    else {
        return;
    };
    row(ui, "They are told", |ui| paragraph(ui, text, ""));
    match happening {
        Happening::Hazard { dc, damage, .. } => row(ui, "Each saves at DC", |ui| {
            let response = number(ui, dc, 0..=40, "");
            ui.weak("or takes");
            named(parsed(ui, damage, "1d6", 60.0), "Damage");
            response
        }),
        Happening::Find { loot, .. } => {
            lines(ui, loot, |ui, stack| {
                ui.horizontal(|ui| {
                    number(ui, &mut stack.count, 1..=1_000_000, "")
                        | one_of(ui, &mut stack.item, rules.items.iter().map(|it| &it.id))
                });
            });
            if let Some(item) = rules
                .items
                .first()
                .filter(|_| ui.small_button(format!("{} Loot", icon::PLUS)).clicked())
            {
                loot.push((item.id.clone(), 1).into());
            }
        }
        _ => {}
    }
}

fn entries(ui: &mut Ui, rules: &Ruleset, table: &mut EncounterTable) {
    let (mut removed, mut weighed, greatest) = (None, None, table.greatest_chance());
    let can_remove = table.entries.len() > 1;
    let (dice, shares) = (table.own_dice().to_string(), table.shares());
    ui.horizontal(|ui| {
        for (title, width) in
            [(dice.as_str(), 44.0), ("Chance", 48.0), ("Number", 46.0), ("Creature", 136.0)]
        {
            ui.add_sized([width, 16.0], Label::new(footnote(title)));
        }
    });
    for (at, entry) in table.entries.iter_mut().enumerate() {
        ui.push_id(at, |ui| {
            ui.horizontal(|ui| {
                let faces = Label::new(footnote(entry.range.to_string()));
                ui.add_sized([44.0, 22.0], faces);
                weighed = weighed.or(chance(ui, shares[at], greatest).map(|faces| (at, faces)));
                match &mut entry.brings {
                    None => {
                        named(parsed(ui, &mut entry.number, "1d6", 46.0), "How many");
                        if let Some(creature) = creature_picker(ui, rules, &entry.creature) {
                            (entry.creature, entry.like) = (creature, None);
                        }
                        ui.checkbox(&mut entry.speaks, "Speaks")
                            .on_hover_text("They can be talked with, whatever the bestiary says");
                    }
                    Some(Happening::Table(id)) => {
                        ui.weak("Roll on");
                        choice(
                            ui,
                            id,
                            rules.travel.tables.iter().map(|it| (it.id.clone(), &it.id)),
                        );
                    }
                    Some(Happening::Sign(_)) => _ = ui.weak("A sign"),
                    Some(Happening::Hazard { .. }) => _ = ui.weak("A hazard"),
                    Some(Happening::Find { .. }) => _ = ui.weak("A find"),
                }
                at_right(ui, |ui| {
                    let remove = ui.add_enabled(can_remove, Button::new(icon::X));
                    if named(remove, &format!("Remove {}", entry.creature)).clicked() {
                        removed = Some(at);
                    }
                });
            });
            let is_creature = entry.brings.is_none();
            entry.brings.iter_mut().for_each(|it| happening(ui, rules, it));
            let texts = [
                ("You read", &mut entry.doing, "what they are doing"),
                ("They read", &mut entry.seen, "only the creatures"),
            ];
            for (label, text, hint) in texts.into_iter().filter(|_| is_creature) {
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
        ui.horizontal(|ui| {
            let button = ui.button(format!("{} Add a creature", icon::PLUS));
            if let Some(creature) = creature_menu(&button, rules) {
                table.add(EncounterEntry::of(&creature));
            }
            let other = rules
                .travel
                .tables
                .iter()
                .find(|it| it.id != table.id)
                .map(|it| ("A roll on another table", Happening::Table(it.id.clone())));
            let offers = [
                ("A sign", Happening::Sign("Something has passed this way.".into())),
                (
                    "A hazard",
                    Happening::Hazard {
                        text: "The ground gives way.".into(),
                        dc: 10,
                        damage: "1d6".parse().expect("they are dice"),
                    },
                ),
                (
                    "A find",
                    Happening::Find { text: "A pack lies by the way.".into(), loot: Vec::new() },
                ),
            ];
            let mut added = Vec::new();
            add_menu(ui, "Something else", &mut added, offers.into_iter().chain(other));
            added.into_iter().for_each(|it| {
                table.add(EncounterEntry { brings: Some(it), ..EncounterEntry::of("") })
            });
        });
    });
    ui.weak("The chances always add up to 100: changing one changes the others in proportion.");
    if table.dice.is_some() {
        ui.weak(format!("To change a chance, or add or remove an entry, moves the table from its {dice} to a d100."));
    }
}

/// The new chance, once it is let go. Sharing out at each step of a drag would pile up roundings.
fn chance(ui: &mut Ui, share: u32, greatest: u32) -> Option<u32> {
    remembered(ui, ui.next_auto_id(), |ui, dragged: &mut Option<u32>| {
        let mut faces = dragged.unwrap_or(share);
        ui.spacing_mut().interact_size.x = 48.0;
        let response = number(ui, &mut faces, 1..=greatest, "%");
        *dragged = response.dragged().then_some(faces);
        (!response.dragged() && faces != share).then_some(faces)
    })
}
