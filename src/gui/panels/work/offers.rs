//! The work that a token could start, each with its duration, or with why not.

use bevy_egui::egui::{Button, RichText, TextEdit, Ui};

use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::icons;
use crate::gui::panels::widgets::remembered;
use crate::gui::play::walk::go_and_do;
use crate::rules::activity::Activity;
use crate::rules::activity::ActivityDef;
use crate::rules::activity::Need;
use crate::rules::activity::Span;
use crate::rules::hex::Hex;
use crate::rules::time::Turns;
use crate::sim::activity::Job;
use crate::sim::activity::commands::Parameter;
use crate::sim::activity::commands::Start;

fn suits_map(def: &ActivityDef, worker: OwnToken) -> bool {
    let is_overland = worker.map().grid.scale.is_overland();
    let unsuited = if is_overland { Need::Local } else { Need::Overland };
    let is_elsewhere = def.needs.contains(&unsuited) || is_overland && def.is_placed();
    !(is_elsewhere || def.needs.contains(&Need::Route))
}

fn start(worker: OwnToken, def: &ActivityDef, parameter: Option<Parameter>) -> Start {
    Start {
        token: worker.name.clone(),
        activity: def.id.clone(),
        parameters: Vec::from_iter(parameter),
    }
}

fn button<'a>(worker: OwnToken, def: &ActivityDef, label: &str, start: &Start) -> Button<'a> {
    let work = Activity::meant_by(*worker, &def.id, &start.parameters).ok();
    let duration = work.as_ref().and_then(|work| Job::new(*worker, work).ok()?.time_left());
    let duration = duration.map_or(String::new(), |turns| turns.to_string());
    Button::new(format!("{}  {label}", icons::inline(def.img.as_deref())))
        .right_text(RichText::new(duration).weak())
}

fn offer(
    ui: &mut Ui,
    cx: &mut UiContext,
    worker: OwnToken,
    def: &ActivityDef,
    label: &str,
    parameter: Option<Parameter>,
) {
    let start = start(worker, def, parameter);
    cx.custom_button(ui, button(worker, def, label, &start), start);
}

/// Work that is done to a hex. If only distance is in the way, the token walks there first.
pub(crate) fn at_hex(ui: &mut Ui, cx: &mut UiContext, worker: OwnToken, hex: Hex) {
    let (rules, cell) = (cx.rules(), cx.grid().cell(hex));
    let tile = cx.display.view.tiles.get(hex);
    for def in rules.activities.iter().filter(|def| def.is_placed() && suits_map(def, worker)) {
        let fits = def.needs.iter().all(|need| match need {
            Need::HexTo(deed) => rules.terrain_after(tile, deed).is_some(),
            _ => tile.is_known(),
        });
        let start = start(worker, def, Some(Parameter::At(cell)));
        let button = button(worker, def, def.label(), &start);
        if !fits {
            ui.add_enabled(false, button).on_disabled_hover_text("There is nothing here for that");
        } else if worker.position().hex.unsigned_distance_to(hex) <= def.reach {
            cx.custom_button(ui, button, start);
        } else if ui.add(button).on_hover_text("Walks there first").clicked() {
            go_and_do(cx, hex, start.into());
            cx.selection.menu = None;
        }
    }
}

/// Work that is done wherever the token stands.
pub(crate) fn in_place(ui: &mut Ui, cx: &mut UiContext, worker: OwnToken) {
    let rules = cx.rules();
    let usual = rules.activities.iter().filter(|def| !def.is_placed() && suits_map(def, worker));
    for def in usual.clone().filter(|def| !def.needs_name()) {
        if def.crafts() {
            for recipe in &rules.recipes {
                let label = format!("{} {}", def.label(), recipe.id);
                offer(ui, cx, worker, def, &label, Some(Parameter::Recipe(recipe.id.clone())));
            }
            continue;
        }
        offer(ui, cx, worker, def, def.label(), None);
        if matches!(def.lasts, Some(Span::For(turns)) if turns < Turns::HOUR) {
            for (span, parameter) in [
                ("an hour", Parameter::For(Turns::HOUR)),
                ("until dawn", Parameter::Until(Span::UntilDawn)),
            ] {
                offer(ui, cx, worker, def, &format!("{} {span}", def.label()), Some(parameter));
            }
        }
    }
    if usual.clone().any(ActivityDef::needs_name) {
        remembered(ui, "subject", |ui, subject: &mut Option<String>| {
            let subject = subject.get_or_insert_with(|| "history".into());
            for def in usual.filter(|def| def.needs_name()) {
                offer(
                    ui,
                    cx,
                    worker,
                    def,
                    def.label(),
                    Some(Parameter::Name(subject.as_str().into())),
                );
            }
            ui.horizontal(|ui| {
                let label = ui.weak("  Subject");
                ui.add(TextEdit::singleline(subject).desired_width(140.0)).labelled_by(label.id);
            });
        });
    }
}
