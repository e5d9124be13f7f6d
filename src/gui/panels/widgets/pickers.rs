//! Menus with a search field, for lists that are too long to read: creatures and icons.

use bevy_egui::egui::{
    Button, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui, vec2,
};
use egui_phosphor::regular::{self as phosphor, ICONS};

use super::{named, remembered};
use crate::{
    gui::{icons, theme},
    rules::{Ruleset, creature::Creature, names},
};

/// Whether a text has every word of a search in it.
pub(crate) fn is_found(text: &str, search: &str) -> bool {
    search.split_whitespace().all(|word| names::essence(text).contains(&names::essence(word)))
}

/// The creatures whose names have every word of a search, by name.
fn creatures<'r>(rules: &'r Ruleset, search: &str) -> Vec<&'r Creature> {
    let mut found: Vec<_> =
        rules.creatures.iter().filter(|it| is_found(it.id.as_str(), search)).collect();
    found.sort_by_cached_key(|creature| creature.id.as_str().to_lowercase());
    found
}

/// The menu of a button. `show` is given what has been typed, and closes it by giving a choice.
fn searching<T>(button: &Response, show: impl FnOnce(&mut Ui, &str) -> Option<T>) -> Option<T> {
    let menu = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = menu.show(|ui| {
        ui.set_width(260.0);
        remembered(ui, "search in a menu", |ui, search: &mut String| {
            if button.clicked() {
                search.clear();
            }
            let field =
                TextEdit::singleline(search).hint_text("Search").desired_width(f32::INFINITY);
            ui.add(field).request_focus();
            show(ui, search.trim()).inspect(|_| ui.close())
        })
    });
    shown?.inner
}

/// What Enter picks: the only match.
fn entered<'a, T>(ui: &Ui, found: &'a [T]) -> Option<&'a T> {
    found.first().filter(|_| found.len() == 1 && ui.input(|input| input.key_pressed(Key::Enter)))
}

/// A button with a name that may be a creature's. Gives the one that is chosen in its place.
pub(crate) fn creature(ui: &mut Ui, rules: &Ruleset, name: &str, width: f32) -> Option<String> {
    let known = names::position(&rules.creatures, &name.into()).map(|at| &rules.creatures[at]);
    let label = match known {
        Some(it) => RichText::new(format!("{} {name}", icons::inline(it.img.as_deref()))),
        None => RichText::new(format!("{} {name}", phosphor::QUESTION)).color(theme::GOLD),
    };
    let button = Button::new(label).right_text(phosphor::CARET_DOWN).truncate();
    let mut button = ui.add_sized([width, ui.spacing().interact_size.y], button);
    if known.is_none() {
        let stand_in = &rules.conflict.stand_in;
        button = button.on_hover_text(format!(
            "\"{name}\" is not in the bestiary, so it has the figures of {stand_in}"
        ));
    }
    creature_menu(&button, rules)
}

/// A name that no creature has can be chosen too.
pub(crate) fn creature_menu(button: &Response, rules: &Ruleset) -> Option<String> {
    searching(button, |ui, search| {
        let (found, mut choice) = (creatures(rules, search), None);
        let height = ui.spacing().interact_size.y;
        let area = ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0);
        area.auto_shrink([false, true]).show_rows(ui, height, found.len(), |ui, rows| {
            for it in &found[rows] {
                if ui.button(format!("{}  {}", icons::inline(it.img.as_deref()), it.id)).clicked() {
                    choice = Some(it.id.to_string());
                }
            }
        });
        choice = choice.or(entered(ui, &found).map(|only| only.id.to_string()));
        let is_new = found.is_empty() && !names::essence(search).is_empty();
        if is_new && ui.button(format!("Call it \"{search}\"")).clicked() {
            choice = Some(search.to_owned());
        }
        choice
    })
}

/// A button with an icon, which opens on all the others.
pub(crate) fn icon(ui: &mut Ui, img: &mut Option<String>) -> Response {
    const IN_A_ROW: usize = 7;
    let label = img
        .as_deref()
        .map_or_else(|| "None".into(), |it| format!("{}  {it}", icons::inline(Some(it))));
    let button = ui.add(Button::new(label).right_text(phosphor::CARET_DOWN));
    let chosen = searching(&button, |ui, search| {
        let found: Vec<_> = ICONS.iter().filter(|(name, _)| is_found(name, search)).collect();
        let spelt = |name: &str| name.to_lowercase().replace('_', "-");
        let mut choice = ui.button("None").clicked().then_some(None);
        choice = choice.or(entered(ui, &found).map(|(name, _)| Some(spelt(name))));
        let area = ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0);
        area.auto_shrink(false).show_rows(ui, 30.0, found.len().div_ceil(IN_A_ROW), |ui, rows| {
            for row in found.chunks(IN_A_ROW).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for (name, glyph) in row {
                        let name = spelt(name);
                        let button = Button::new(RichText::new(*glyph).size(20.0));
                        if named(ui.add_sized(vec2(30.0, 30.0), button), &name).clicked() {
                            choice = Some(Some(name));
                        }
                    }
                });
            }
        });
        choice
    });
    chosen.into_iter().for_each(|chosen| *img = chosen);
    button
}
