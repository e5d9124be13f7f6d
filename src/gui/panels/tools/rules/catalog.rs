//! The form of a sense or a condition.

use super::edit;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    any_of, chip, choice, heading, name, number, optional, row, tick, typed,
};
use crate::rules::sight::{CatalogEntry, Kind, PassiveStealth, Tie};

fn patch(kind: Kind, entry: CatalogEntry) -> ScenePatch {
    ScenePatch::with(|patch| match kind {
        Kind::Sense => patch.senses.push(entry),
        Kind::Condition => patch.conditions.push(entry),
    })
}

/// A new sense has a stat for its range, so that the form of every creature offers it.
pub(super) fn fresh(rules: &Ruleset, kind: Kind, name: Ident, model: &Ident) -> ScenePatch {
    let model = rules.catalog.find(model).map(|(_, entry)| entry.clone()).unwrap_or_default();
    let id = essence(name.as_str());
    let range_path = format!("attributes.senses.{id}").parse().ok().filter(|_| kind == Kind::Sense);
    let (id, aliases) = (id.into(), Vec::new());
    patch(kind, CatalogEntry { id, name, aliases, range_path, path: None, ..model })
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Some((kind, current)) = rules.catalog.find(id) else { return };
    let subject = if kind == Kind::Sense { RuleList::Sense } else { RuleList::Condition };
    let form = |ui: &mut Ui, entry: &mut CatalogEntry| {
        row(ui, "Name", |ui| name(ui, &mut entry.name, entry.id.as_str()));
        row(ui, "Icon", |ui| icon_picker(ui, &mut entry.img));
        match kind {
            Kind::Sense => sense(ui, rules, entry),
            Kind::Condition => condition(ui, rules, entry),
        }
        closed_section(ui, "Other names and stats", |ui| rest(ui, kind, entry));
    };
    edit(ui, cx, subject, id, current, |entry| patch(kind, entry), form);
}

fn all(rules: &Ruleset, kind: Kind) -> impl Iterator<Item = &CatalogEntry> {
    let is_listed =
        move |(own, it): &(Kind, &CatalogEntry)| *own == kind && !it.inert && !it.blinded;
    rules.catalog.iter().filter(is_listed).map(|(_, entry)| entry)
}

/// Either of a pair may name the other. `names_it` finds those that do so from their side.
fn opponents(
    ui: &mut Ui,
    rules: &Ruleset,
    kind: Kind,
    own: &mut Vec<Ident>,
    names_it: impl Fn(&CatalogEntry) -> bool,
) -> Response {
    let (given, open): (Vec<_>, Vec<_>) =
        all(rules, kind).partition(|it| names_it(it) && !own.contains(&it.id));
    for other in given {
        let chip = ui.add_enabled_ui(false, |ui| chip(ui, true, other.label().as_str()));
        chip.inner.on_disabled_hover_text(format!("The form of {} says so", other.label()));
    }
    any_of(ui, own, open.into_iter().map(|it| (it.id.clone(), it.label())))
}

fn reach(ui: &mut Ui, entry: &mut CatalogEntry) -> Response {
    let response = number(ui, &mut entry.distance.0, 0..=100_000, " ft");
    if entry.distance.0 == 0 {
        ui.weak("0 is any distance");
    }
    response
}

fn sense(ui: &mut Ui, rules: &Ruleset, entry: &mut CatalogEntry) {
    let lights = [
        (None, "as usual"),
        (Some(Light::Bright), "bright light only"),
        (Some(Light::Dim), "dim light"),
        (Some(Light::Dark), "darkness"),
        (Some(Light::MagicalDark), "even magical darkness"),
    ];
    if entry.blinded {
        return tick(ui, &mut entry.blinded, "It only blinds its bearer");
    }
    row(ui, "Usual range", |ui| reach(ui, entry));
    row(ui, "Works in", |ui| choice(ui, &mut entry.works_in, lights));
    row(ui, "With no penalty in", |ui| choice(ui, &mut entry.clear_in, lights));
    row(ui, "Finds what is", |ui| {
        let names_it = |it: &CatalogEntry| rules.catalog.ids_of(&it.sources).contains(&entry.id);
        opponents(ui, rules, Kind::Condition, &mut entry.targets, names_it)
    });
    heading(ui, "Its nature");
    tick(ui, &mut entry.imprecise, "It tells where something is, but not what");
    tick(ui, &mut entry.vague, "It tells only that something is near");
    tick(ui, &mut entry.through_walls, "It goes through walls");
    tick(ui, &mut entry.elevation, "It finds only what is at the same height");
    tick(ui, &mut entry.overrides_blindness, "It works while blinded");
    tick(ui, &mut entry.blinded, "It only blinds its bearer");
}

fn condition(ui: &mut Ui, rules: &Ruleset, entry: &mut CatalogEntry) {
    row(ui, "Seen through by", |ui| {
        let names_it = |it: &CatalogEntry| rules.catalog.ids_of(&it.targets).contains(&entry.id);
        opponents(ui, rules, Kind::Sense, &mut entry.sources, names_it)
    });
    if entry.falls_to_any_sense() {
        row(ui, "", |ui| ui.weak("With none chosen, any sense sees through it."));
    }
    row(ui, "From as far as", |ui| reach(ui, entry));
    tick(ui, &mut entry.elevation, "Only from the same height");
    row(ui, "Passive Perception", |ui| {
        let contests = [
            (None, "has no say"),
            (Some(Tie::ObserverWins), "beats it by matching its level"),
            (Some(Tie::BearerWins), "must exceed its level"),
        ];
        choice(ui, &mut entry.passive_perception, contests)
    });
    row(ui, "Passive Stealth", |ui| {
        let parts = [
            (None, "has no say"),
            (Some(PassiveStealth::Floor), "is its least level"),
            (Some(PassiveStealth::Fallback), "gives it to whoever has no other"),
        ];
        choice(ui, &mut entry.passive_stealth, parts)
    });
    row(ui, "Cancels", |ui| {
        let others = all(rules, Kind::Condition).filter(|it| it.id != entry.id);
        any_of(ui, &mut entry.voids, others.map(|it| (it.id.clone(), it.label())))
    });
}

fn rest(ui: &mut Ui, kind: Kind, entry: &mut CatalogEntry) {
    row(ui, "Effects call it", |ui| ui.monospace(format!("ATCV.{}", entry.id)));
    row(ui, "Also called", |ui| {
        let shown = entry.aliases.iter().map(Ident::as_str).collect::<Vec<_>>().join(", ");
        let read = |text: &str| {
            Ok::<_, String>(text.split(',').map(Ident::from).filter(|it| !it.is_empty()).collect())
        };
        typed(ui, shown, "names, with commas", 240.0, read, &mut entry.aliases)
    });
    let stat = |ui: &mut Ui, path: &mut Option<StatPath>| {
        let shown = path.as_ref().map(ToString::to_string).unwrap_or_default();
        let read = |text: &str| (!text.trim().is_empty()).then(|| text.parse()).transpose();
        typed(ui, shown, "none", 240.0, read, path)
    };
    row(ui, "Level from the stat", |ui| stat(ui, &mut entry.path));
    if kind == Kind::Sense {
        row(ui, "Range from the stat", |ui| stat(ui, &mut entry.range_path));
        row(ui, "Shows others as", |ui| icon_picker(ui, &mut entry.target_image));
    } else {
        row(ui, "Its bearer shows as", |ui| icon_picker(ui, &mut entry.source_image));
    }
    row(ui, "Index", |ui| {
        let response = optional(ui, &mut entry.index, (1, 1), "From", |ui, (least, most)| {
            let response = number(ui, least, -1_000..=1_000, "");
            ui.label("to");
            response | number(ui, most, -1_000..=1_000, "")
        });
        response
            .on_hover_text("Where no list decides, a sense finds the conditions within its index")
    });
}
