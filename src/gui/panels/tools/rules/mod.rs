//! The Rules window: a list of entries for each subject, and the form of the chosen one.

mod activity;
mod catalog;
mod check;
mod creature;
mod effect;
mod item;
mod table;
mod terrain;
mod weather;

pub(super) use table::patch as table_patch;

use super::form;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::game::define::{Define, Undefine};
use crate::gui::panels::prelude::*;
use crate::rules::montage::procedure::{ENCOUNTER, NAVIGATION, WEATHER};
use crate::rules::sight::Kind;

/// Where the GM is in the window.
#[derive(Clone, Default)]
struct OpenEntry {
    subject: RuleList,
    chosen: Ident,
    search: String,
    new_name: String,
    /// Why the chosen entry was not removed.
    refusal: Option<String>,
    /// The chosen entry has yet to be scrolled to.
    is_sought: bool,
}

/// An entry as the list shows it.
struct Listed<'a> {
    id: &'a str,
    label: &'a str,
    icon: &'static str,
}

const PLACE: &str = "place in the rules";
const HEIGHT: f32 = 560.0;

/// Opens the window on one entry.
pub(super) fn open_at(ui: &mut Ui, cx: &mut UiContext, subject: RuleList, id: &str) {
    remembered(ui, PLACE, |_, place: &mut OpenEntry| {
        *place = OpenEntry { subject, chosen: id.into(), is_sought: true, ..OpenEntry::default() };
    });
    cx.tools.open.insert(Tool::Rules);
}

/// The command that lays a patch over the game.
pub(super) fn defining(subject: RuleList, id: &str, patch: &ScenePatch) -> Define {
    Define::titled(&format!("{} {id}", subject.name()), &patch.to_text())
}

/// Shows the form of an entry, whose changes are laid over the game as a patch.
fn edit<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    cx: &mut UiContext,
    subject: RuleList,
    id: &Ident,
    current: &T,
    patch: impl FnOnce(T) -> ScenePatch,
    fields: impl FnOnce(&mut Ui, &mut T),
) {
    let command = |edited| defining(subject, id.as_str(), &patch(edited)).into();
    form::edit(ui, cx, ("draft", subject, id.as_str()), current, command, fields);
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.set_min_height(HEIGHT.min(ui.ctx().content_rect().height() - 140.0));
    remembered(ui, PLACE, |ui, place: &mut OpenEntry| {
        let mut next = place.subject;
        ui.horizontal_wrapped(|ui| {
            for subject in RuleList::ALL {
                ui.selectable_value(&mut next, subject, tab(subject));
            }
        });
        ui.separator();
        let entries = entries(cx.rules(), place.subject);
        let chosen = entries.iter().find(|it| place.chosen == it.id.into()).or(entries.first());
        let side = Frame::NONE.inner_margin(Margin { right: 8, ..Margin::ZERO });
        let list = Panel::left("rules list").frame(side).resizable(false).exact_size(200.0);
        list.show_inside(ui, |ui| {
            let foot = Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO });
            let foot = Panel::bottom("new rule").frame(foot);
            foot.show_inside(ui, |ui| add(ui, cx, place, &entries, chosen));
            choose(ui, place, &entries, chosen);
        });
        Frame::NONE.inner_margin(Margin { left: 10, ..Margin::ZERO }).show(ui, |ui| match chosen {
            Some(entry) => page(ui, cx, place, entry),
            None => drop(ui.weak("There is none yet. Type a name below the list to make one.")),
        });
        // The form is drawn once more first, to give up what was being typed in it.
        if next != place.subject {
            *place = OpenEntry { subject: next, ..OpenEntry::default() };
            redraw(cx.world);
        }
    });
}

fn tab(subject: RuleList) -> &'static str {
    match subject {
        RuleList::Creature => "Creatures",
        RuleList::Table => "Encounter tables",
        RuleList::Behaviour => "Behaviours",
        RuleList::Sense => "Senses",
        RuleList::Condition => "Conditions",
        RuleList::Activity => "Activities",
        RuleList::Effect => "Effects",
        RuleList::Item => "Items",
        RuleList::Terrain => "Terrain",
        RuleList::Weather => "Weather",
        RuleList::Check => "Travel day",
    }
}

fn entries(rules: &Ruleset, subject: RuleList) -> Vec<Listed<'_>> {
    fn listed<'a>(id: &'a Ident, label: &'a str, img: &Option<String>) -> Listed<'a> {
        Listed { id: id.as_str(), label, icon: icons::inline(img.as_deref()) }
    }
    fn plain<'a>(id: &'a str, img: Option<&str>) -> Listed<'a> {
        Listed { id, label: id, icon: icons::inline(img) }
    }
    let catalog = |kind| {
        let entries = rules.catalog.iter().filter(|(own, it)| *own == kind && !it.inert);
        entries.map(|(_, it)| listed(&it.id, it.label().as_str(), &it.img)).collect()
    };
    let Ruleset { creatures, behaviours, activities, effects, travel, .. } = rules;
    let mut entries: Vec<Listed> = match subject {
        RuleList::Creature => {
            creatures.iter().map(|it| plain(it.id.as_str(), it.img.as_deref())).collect()
        }
        RuleList::Table => {
            travel.tables.iter().map(|it| plain(&it.id, Some("dice-five"))).collect()
        }
        RuleList::Behaviour => {
            behaviours.iter().map(|it| plain(it.id.as_str(), Some("brain"))).collect()
        }
        RuleList::Sense => catalog(Kind::Sense),
        RuleList::Item => {
            rules.items.iter().map(|it| plain(it.id.as_str(), it.img.as_deref())).collect()
        }
        RuleList::Terrain => {
            rules.terrain.iter().map(|it| plain(it.id.as_str(), Some("hexagon"))).collect()
        }
        RuleList::Weather => {
            rules.weather_chains.iter().map(|it| plain(it.id.as_str(), Some("cloud-sun"))).collect()
        }
        RuleList::Condition => catalog(Kind::Condition),
        RuleList::Check => {
            let others = travel.checks.iter().filter(|it| it.has_rows()).map(|it| it.id.as_str());
            [NAVIGATION, ENCOUNTER, WEATHER]
                .into_iter()
                .chain(others)
                .map(|id| plain(id, Some("dice-six")))
                .collect()
        }
        RuleList::Activity => {
            activities.iter().map(|it| listed(&it.id, it.label(), &it.img)).collect()
        }
        RuleList::Effect => {
            effects.iter().map(|it| plain(it.name.as_str(), it.img.as_deref())).collect()
        }
    };
    entries.sort_by_cached_key(|entry| entry.label.to_lowercase());
    entries
}

fn choose(ui: &mut Ui, place: &mut OpenEntry, entries: &[Listed], chosen: Option<&Listed>) {
    let search = TextEdit::singleline(&mut place.search).hint_text("Search");
    named(ui.add(search.desired_width(f32::INFINITY)), "Search the list");
    let found: Vec<_> = entries.iter().filter(|it| is_found(it.label, &place.search)).collect();
    let is_chosen = |entry: &Listed| chosen.is_some_and(|chosen| chosen.id == entry.id);
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut area = filling_scroll().id_salt(place.subject);
    let sought = || found.iter().position(|it| place.chosen == it.id.into());
    if let Some(row) = place.is_sought.then(sought).flatten() {
        area = area.vertical_scroll_offset(row.saturating_sub(4) as f32 * (height + 1.0));
        place.is_sought = false;
    }
    area.show_rows(ui, height, found.len(), |ui, rows| {
        for entry in &found[rows] {
            let label = format!("{}  {}", entry.icon, sentence(entry.label));
            let button = Button::selectable(is_chosen(entry), label).right_text("").truncate();
            if ui.add(button.min_size([ui.available_width(), height].into())).clicked() {
                (place.chosen, place.refusal) = (entry.id.into(), None);
            }
        }
    });
}

fn add(
    ui: &mut Ui,
    cx: &mut UiContext,
    place: &mut OpenEntry,
    all: &[Listed],
    chosen: Option<&Listed>,
) {
    let hint = format!("Name of a new {}", place.subject.name());
    let field = TextEdit::singleline(&mut place.new_name).hint_text(&hint).char_limit(60);
    named(ui.add(field.desired_width(f32::INFINITY)), &hint);
    let name = Ident::from(place.new_name.as_str());
    let obstacle = if name.is_empty() {
        Some("Type its name first")
    } else {
        let is_taken = all.iter().any(|it| name == it.id.into() || name == it.label.into());
        is_taken.then_some("That name is taken")
    };
    ui.horizontal(|ui| {
        let (blank, copy) =
            (format!("{} New", icon::PLUS), format!("{} Copy this one", icon::COPY));
        for (label, model) in [(blank, None), (copy, chosen.map(|it| it.id))] {
            let button = ui.add_enabled(obstacle.is_none(), Button::new(label));
            if button.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
                let patch = fresh(cx.rules(), place.subject, name.clone(), model);
                cx.issue(defining(place.subject, name.as_str(), &patch));
                let (subject, chosen) = (place.subject, name.clone());
                *place = OpenEntry { subject, chosen, is_sought: true, ..OpenEntry::default() };
            }
        }
    });
}

/// A new entry, which takes after `model` if there is one.
fn fresh(rules: &Ruleset, subject: RuleList, name: Ident, model: Option<&str>) -> ScenePatch {
    let model = Ident::from(model.unwrap_or_default());
    match subject {
        RuleList::Creature => creature::fresh(rules, name, &model),
        RuleList::Behaviour => creature::fresh_behaviour(rules, name, &model),
        RuleList::Table => table::fresh(rules, &name, &model),
        RuleList::Sense => catalog::fresh(rules, Kind::Sense, name, &model),
        RuleList::Condition => catalog::fresh(rules, Kind::Condition, name, &model),
        RuleList::Activity => activity::fresh(rules, essence(name.as_str()).into(), &name, &model),
        RuleList::Effect => effect::fresh(rules, name, &model),
        RuleList::Item => item::fresh(rules, name, &model),
        RuleList::Terrain => terrain::fresh(rules, name, &model),
        RuleList::Weather => weather::fresh(rules, name, &model),
        RuleList::Check => check::fresh(rules, &name, &model),
    }
}

fn page(ui: &mut Ui, cx: &mut UiContext, place: &mut OpenEntry, entry: &Listed) {
    ui.horizontal(|ui| {
        ui.label(gold(entry.icon).size(22.0));
        ui.label(RichText::new(sentence(entry.label)).heading());
        at_right(ui, |ui| {
            if ui.button(format!("{} Remove", icon::TRASH)).clicked() {
                match cx.check(Undefine { subject: place.subject, name: entry.id.into() }) {
                    Ok(command) => cx.issue(command),
                    Err(refusal) => place.refusal = Some(refusal.to_string()),
                }
            }
        });
    });
    place.refusal.take_if(|why| form::complaint(ui, why, "Keep it"));
    let id = Ident::from(entry.id);
    match place.subject {
        RuleList::Creature => creature::show(ui, cx, &id),
        RuleList::Behaviour => creature::show_behaviour(ui, cx, &id),
        RuleList::Table => table::show(ui, cx, &id),
        RuleList::Sense | RuleList::Condition => catalog::show(ui, cx, &id),
        RuleList::Activity => activity::show(ui, cx, &id),
        RuleList::Effect => effect::show(ui, cx, &id),
        RuleList::Item => item::show(ui, cx, &id),
        RuleList::Terrain => terrain::show(ui, cx, &id),
        RuleList::Weather => weather::show(ui, cx, &id),
        RuleList::Check => check::show(ui, cx, &id),
    };
}
