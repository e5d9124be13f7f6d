//! Long work in the window: what a token could start, what it is doing, and what it carries.

pub(crate) mod question;

use bevy_egui::egui::containers::menu::menu_style;
use bevy_egui::egui::{Align, Layout, PopupCloseBehavior};

use super::prelude::*;
use crate::game::Identity;
use crate::game::offers::{self, Offer};
use crate::gui::play::walk::go_and_do;
use crate::rules::activity::Backlog;
use crate::rules::inventory::Inventory;
use crate::sim::activity::Job;
use crate::sim::activity::commands::{Cancel, Forget, Parameter, Resume, Stop};
use crate::sim::activity::items::{Hand, SetItem, UseItem};
use crate::sim::command::ListEntry;
use crate::sim::travel::commands::HaltParty;

fn button<'a>(worker: OwnToken, offer: &Offer) -> Button<'a> {
    let duration = offer.takes(*worker).map_or(String::new(), |turns| turns.to_string());
    Button::new(format!("{}  {}", icons::inline(offer.def.img.as_deref()), offer.label))
        .right_text(RichText::new(duration).weak())
}

/// Work that is done to a hex. If only distance is in the way, the token walks there first.
pub(crate) fn at_hex(ui: &mut Ui, cx: &mut UiContext, worker: OwnToken, hex: Hex) {
    for offer in offers::work_at(*worker, cx.grid().cell(hex)) {
        let (button, start) = (button(worker, &offer), offer.start(*worker));
        if !offer.fits(cx.display.view.tiles.get(hex), cx.rules()) {
            ui.add_enabled(false, button).on_disabled_hover_text("There is nothing here for that");
        } else if worker.position().hex.unsigned_distance_to(hex) <= offer.def.reach {
            cx.custom_button(ui, button, start);
        } else if ui.add(button).on_hover_text("Walks there first").clicked() {
            go_and_do(cx, hex, start.into());
            cx.selection.menu = None;
        }
    }
}

/// Work that is done wherever the token stands.
pub(crate) fn in_place(ui: &mut Ui, cx: &mut UiContext, worker: OwnToken) {
    let mut show = |ui: &mut Ui, offer: Offer| {
        cx.custom_button(ui, button(worker, &offer), offer.start(*worker));
    };
    let (studies, others): (Vec<_>, Vec<_>) =
        offers::work_in_place(*worker).into_iter().partition(|it| it.def.needs_name());
    others.into_iter().for_each(|offer| show(ui, offer));
    if !studies.is_empty() {
        remembered(ui, "subject", |ui, subject: &mut Option<String>| {
            let subject = subject.get_or_insert_with(|| "history".into());
            for offer in studies {
                show(ui, offer.with(Parameter::Name(subject.as_str().into())));
            }
            ui.horizontal(|ui| {
                let label = ui.weak("  Subject");
                ui.add(TextEdit::singleline(subject).desired_width(140.0)).labelled_by(label.id);
            });
        });
    }
}

fn title(job: Job) -> String {
    format!("{}  {}", icons::inline(job.def.img.as_deref()), sentence(&job.describe()))
}

fn time_left(job: Job) -> String {
    job.time_left().map_or("until it is done".into(), |left| format!("{left} left"))
}

pub(crate) fn work(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let name = || token.name.clone();
    if let Some(job) = Job::current(*token) {
        card(ui, |ui| {
            ui.label(title(job));
            let done = f32::from(job.percent_done().unwrap_or(0)) / 100.0;
            ui.add(ProgressBar::new(done).desired_height(7.0).fill(theme::GOOD));
            ui.horizontal(|ui| {
                if job.def.id == cx.rules().journey.activity {
                    cx.button(ui, "Halt the party", HaltParty {})
                        .on_hover_text("Everyone stops here. The route is kept");
                } else {
                    cx.button(ui, "Set aside", Cancel { token: name() })
                        .on_hover_text("It can be resumed later");
                    cx.button(ui, "Stop", Stop { token: name() })
                        .on_hover_text("Its progress is lost");
                }
                truncated(ui, RichText::new(time_left(job)).weak());
            });
            job.stall().map(|why| ui.colored_label(theme::BAD, why));
        });
    }
    let backlog = token.get::<Backlog>();
    for (at, work) in backlog.iter().enumerate().rev() {
        let (job, entry) = (Job::new(*token, work).ok(), Some(ListEntry::Numbered(at + 1)));
        card(ui, |ui| {
            ui.label(job.map_or_else(|| work.id.to_string(), title));
            ui.horizontal(|ui| {
                cx.button(ui, "Resume", Resume { token: name(), entry: entry.clone() });
                named(cx.button(ui, icon::TRASH, Forget { token: name(), entry }), "Forget it");
                ui.weak(format!("set aside, {}", job.map_or("unknown work".into(), time_left)));
            });
        });
    }
    let list = ComboBox::from_id_salt("start work").selected_text("Start work");
    let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    list.width(250.0).height(440.0).show_ui(ui, |ui| {
        let queued = cx.session.queued();
        menu_style(ui.style_mut());
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| in_place(ui, cx, token));
        if cx.session.queued() > queued {
            ui.close();
        }
    });
}

pub(crate) fn inventory(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let (rules, inventory) = (cx.rules(), token.get::<Inventory>());
    let set =
        |item: &Ident, count| SetItem { token: token.name.clone(), item: item.clone(), count };
    if inventory.iter().next().is_none() {
        ui.weak("Nothing.");
    }
    for (_, stack) in inventory.iter() {
        let item = rules.item(&stack.item).ok();
        let glyph = icons::inline(item.and_then(|item| item.img.as_deref()));
        let figures = |ui: &mut Ui| {
            item.filter(|item| !item.unit.is_empty()).map(|item| ui.weak(&item.unit));
            if cx.is_gm() {
                cx.number(ui, stack.count, 0..=u32::MAX, |count| set(&stack.item, count));
            } else {
                ui.label(stack.count.to_string());
            }
            if item.is_some_and(|item| item.grants.is_some()) {
                let using = UseItem { token: token.name.clone(), item: stack.item.clone() };
                cx.custom_button(ui, Button::new("Use").small(), using);
            }
            hand_over(ui, cx, token, stack.item.as_str());
        };
        let name = format!("{glyph}  {}", sentence(stack.item.as_str()));
        name_row(ui, name.into(), figures);
    }
    if cx.is_gm() {
        ComboBox::from_id_salt("add item").selected_text("Add an item").show_ui(ui, |ui| {
            for item in rules.items.iter().filter(|item| inventory.count(&item.id) == 0) {
                cx.button(ui, sentence(item.id.as_str()), set(&item.id, 1));
            }
        });
    }
}

fn hand_over(ui: &mut Ui, cx: &mut UiContext, token: OwnToken, item: &str) {
    let Some((here, _)) = cx.display.view.token(token.id) else { return };
    let beside = here.hex.range(1).flat_map(|hex| cx.display.view.seen_at(hex));
    // A GM who previews a player's view reads other names there than the GM's commands take.
    let to_seat = |it: &Identity| {
        TokenRef::of(cx.world, it.id).filter(|_| cx.is_gm()).map_or(&it.name, |it| it.name).clone()
    };
    let others = beside.filter(|it| it.id != token.id);
    let names = Vec::from_iter(others.map(|it| (it.name.clone(), to_seat(it))));
    if !names.is_empty() {
        let menu = ui.menu_button(RichText::new(icon::HAND_COINS).small(), |ui| {
            for (name, to) in names {
                let hand = Hand { token: token.name.clone(), item: item.into(), count: 1, to };
                cx.button(ui, format!("Hand one to {name}"), hand);
            }
        });
        named(menu.response, &format!("Hand over {item}"));
    }
}
