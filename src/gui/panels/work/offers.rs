//! The work that a token could start, each with its duration, or with why not.

use bevy_egui::egui::{Button, RichText, TextEdit, Ui};

use crate::{
    game::Sheet,
    gui::{
        icons,
        panels::{Desk, widgets::remembered},
        play::after_walk::go_and_do,
    },
    rules::{
        activity::{Activity, ActivityDef, Need, Span},
        hex::Hex,
        time::Turns,
    },
    sim::{activity::Job, command::Command},
};

fn suits_map(def: &ActivityDef, worker: Sheet) -> bool {
    let is_overland = worker.map().grid.scale.is_overland();
    let unsuited = if is_overland { Need::Local } else { Need::Overland };
    let is_elsewhere = def.needs.contains(&unsuited) || is_overland && def.is_placed();
    !(is_elsewhere || def.needs.contains(&Need::Route))
}

fn start(worker: Sheet, words: &[String]) -> Command {
    Command::new("start").with(worker.name).with_all(words)
}

fn button<'a>(worker: Sheet, def: &ActivityDef, label: &str, words: &[String]) -> Button<'a> {
    let work = Activity::meant_by(*worker, words).ok();
    let duration = work.as_ref().and_then(|work| Job::new(*worker, work).ok()?.time_left());
    let duration = duration.map_or(String::new(), |turns| turns.to_string());
    Button::new(format!("{}  {label}", icons::inline(def.img.as_deref())))
        .right_text(RichText::new(duration).weak())
}

fn offer(
    ui: &mut Ui,
    desk: &mut Desk,
    worker: Sheet,
    def: &ActivityDef,
    label: &str,
    more: &[&str],
) {
    let words: Vec<String> =
        [def.id.as_str()].iter().chain(more).map(ToString::to_string).collect();
    desk.custom_button(ui, button(worker, def, label, &words), start(worker, &words));
}

/// Work that is done to a hex. If only distance is in the way, the token walks there first.
pub(crate) fn at_hex(ui: &mut Ui, desk: &mut Desk, worker: Sheet, hex: Hex) {
    let (rules, cell) = (desk.rules(), desk.state.grid().cell(hex).to_string());
    let tile = desk.state.display.view.tiles.get(hex);
    for def in rules.activities.iter().filter(|def| def.is_placed() && suits_map(def, worker)) {
        let fits = def.needs.iter().all(|need| match need {
            Need::HexTo(deed) => rules.terrain_after(tile, deed).is_some(),
            _ => tile.is_known(),
        });
        let words = [def.id.to_string(), "at".into(), cell.clone()];
        let button = button(worker, def, def.label(), &words);
        if !fits {
            ui.add_enabled(false, button).on_disabled_hover_text("There is nothing here for that");
        } else if worker.position().hex.unsigned_distance_to(hex) <= def.reach {
            desk.custom_button(ui, button, start(worker, &words));
        } else if ui.add(button).on_hover_text("Walks there first").clicked() {
            go_and_do(desk.world, desk.state, hex, start(worker, &words));
            desk.state.pointer.menu = None;
        }
    }
}

/// Work that is done wherever the token stands.
pub(crate) fn in_place(ui: &mut Ui, desk: &mut Desk, worker: Sheet) {
    let rules = desk.rules();
    let usual = rules.activities.iter().filter(|def| !def.is_placed() && suits_map(def, worker));
    for def in usual.clone().filter(|def| !def.needs_name()) {
        if def.crafts() {
            for recipe in &rules.recipes {
                let label = format!("{} {}", def.label(), recipe.id);
                offer(ui, desk, worker, def, &label, &["recipe", recipe.id.as_str()]);
            }
            continue;
        }
        offer(ui, desk, worker, def, def.label(), &[]);
        if matches!(def.lasts, Some(Span::For(turns)) if turns < Turns::HOUR) {
            offer(
                ui,
                desk,
                worker,
                def,
                &format!("{} an hour", def.label()),
                &["for", &Turns::HOUR.0.to_string()],
            );
            offer(
                ui,
                desk,
                worker,
                def,
                &format!("{} until dawn", def.label()),
                &["until", "dawn"],
            );
        }
    }
    if usual.clone().any(ActivityDef::needs_name) {
        remembered(ui, "subject", |ui, subject: &mut Option<String>| {
            let subject = subject.get_or_insert_with(|| "history".into());
            for def in usual.filter(|def| def.needs_name()) {
                offer(ui, desk, worker, def, def.label(), &["name", subject]);
            }
            ui.horizontal(|ui| {
                let label = ui.weak("  Subject");
                ui.add(TextEdit::singleline(subject).desired_width(140.0)).labelled_by(label.id);
            });
        });
    }
}
