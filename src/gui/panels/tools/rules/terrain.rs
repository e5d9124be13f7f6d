//! The form of a terrain: how it is drawn, and how it is walked or travelled.

use super::check::number_of;
use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    any_of, choice, heading, number, one_or_none, parsed, row, tick,
};
use crate::rules::map::{Pattern, Terrain};
use crate::rules::montage::procedure::{ENCOUNTER, NAVIGATION};
use crate::rules::montage::{Land, TravelRules};

const OVERLAND: [Pattern; 11] = {
    use Pattern::*;
    [Meadow, Beach, Forest, Jungle, Marsh, Hills, Mountains, Peaks, Dunes, Snow, Waves]
};
const LOCAL: [Pattern; 17] = {
    use Pattern::*;
    [
        Plain,
        Flagstones,
        Grass,
        Dirt,
        Water,
        Bushes,
        Tree,
        Stones,
        Boulders,
        Wall,
        CrackedWall,
        Pillar,
        Door,
        LockedDoor,
        OpenDoor,
        Carcass,
        Bones,
    ]
};

fn patch((terrain, land): (Terrain, Option<Land>)) -> ScenePatch {
    ScenePatch::with(|patch| {
        patch.terrain.push(terrain);
        patch.travel =
            land.map(|land| TravelRules { terrain: vec![land], ..TravelRules::default() });
    })
}

/// With no model, it takes after the overland terrain that blank country is taken for.
pub(super) fn fresh(rules: &Ruleset, id: Ident, model: &Ident) -> ScenePatch {
    let model = names::get(&rules.terrain, model)
        .or(names::get(&rules.terrain, &rules.journey.uncharted.as_str().into()));
    let land = model
        .and_then(|it| rules.land_called(it))
        .map(|land| Land { id: id.to_string(), ..land.clone() });
    patch((Terrain { id, land: None, ..model.cloned().unwrap_or_default() }, land))
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Some(terrain) = names::get(&rules.terrain, id) else { return };
    let current = (terrain.clone(), rules.land_called(terrain).cloned());
    edit(ui, cx, RuleList::Terrain, id, &current, patch, |ui, (terrain, land)| {
        let patterns = if land.is_some() { &OVERLAND[..] } else { &LOCAL };
        row(ui, "Drawn as", |ui| {
            let swatch = ui.color_edit_button_srgb(&mut terrain.colour.0);
            choice(ui, &mut terrain.pattern, patterns.iter().map(|it| (*it, format!("{it:?}"))))
                | swatch
        });
        match land {
            Some(land) => travelled(ui, rules, land),
            None => walked(ui, rules, terrain),
        }
    });
}

fn travelled(ui: &mut Ui, rules: &Ruleset, land: &mut Land) {
    heading(ui, &format!("Travel in {}", land.id));
    row(ui, "Open to", |ui| {
        any_of(ui, &mut land.speeds, rules.travel.speeds.iter().map(|it| (it.id.clone(), &it.id)))
    });
    row(ui, "A hex takes", |ui| number(ui, &mut land.cost, 1..=1_000, "% of the usual time"));
    row(ui, "Lost", |ui| number_of(ui, rules, NAVIGATION, land));
    row(ui, "Foraging DC", |ui| number(ui, &mut land.foraging_dc, -20..=40, ""));
    row(ui, "Height", |ui| {
        choice(ui, &mut land.height, (0..).zip(["Flat", "Trees or hills", "Mountains", "Peaks"]))
    });
    row(ui, "From it one sees", |ui| number(ui, &mut land.sight, 0..=20, " hexes"));
    heading(ui, "Encounters");
    row(ui, "Table", |ui| {
        choice(ui, &mut land.table, rules.travel.tables.iter().map(|it| (it.id.clone(), &it.id)))
    });
    row(ui, "Met", |ui| number_of(ui, rules, ENCOUNTER, land));
    row(ui, "Feet away", |ui| parsed(ui, &mut land.encounter_distance, "2d6*10", 80.0));
}

fn walked(ui: &mut Ui, rules: &Ruleset, terrain: &mut Terrain) {
    tick(ui, &mut terrain.solid, "It cannot be walked into");
    tick(ui, &mut terrain.blocks_sight, "It blocks sight");
    tick(ui, &mut terrain.cover, "One can hide in it");
    tick(ui, &mut terrain.roofed, "It has a roof");
    row(ui, "A step costs", |ui| number(ui, &mut terrain.cost, 1..=10, " hexes of movement"));
    row(ui, "It is all", |ui| {
        one_or_none(ui, &mut terrain.zone, "No zone", rules.zones.iter().map(|it| &it.id))
    });
    row(ui, "Players take it for", |ui| {
        one_or_none(
            ui,
            &mut terrain.looks_like,
            "What it is",
            rules.terrain.iter().map(|it| &it.id),
        )
    });
}
