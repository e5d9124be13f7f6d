//! A token's work, backlog and inventory, in the inspector.

use bevy_egui::egui::Align;
use bevy_egui::egui::Button;
use bevy_egui::egui::ComboBox;
use bevy_egui::egui::Label;
use bevy_egui::egui::Layout;
use bevy_egui::egui::PopupCloseBehavior;
use bevy_egui::egui::ProgressBar;
use bevy_egui::egui::RichText;
use bevy_egui::egui::Sides;
use bevy_egui::egui::Ui;
use bevy_egui::egui::containers::menu::menu_style;
use egui_phosphor::regular as icon;

use super::offers;
use crate::game::Identity;
use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::icons;
use crate::gui::panels::widgets::card;
use crate::gui::panels::widgets::named;
use crate::gui::panels::widgets::sentence;
use crate::gui::theme;
use crate::rules::activity::Backlog;
use crate::rules::inventory::Inventory;
use crate::rules::names::Ident;
use crate::sim::activity::Job;
use crate::sim::activity::commands::Cancel;
use crate::sim::activity::commands::Forget;
use crate::sim::activity::commands::Resume;
use crate::sim::activity::commands::Stop;
use crate::sim::activity::items::Hand;
use crate::sim::activity::items::SetItem;
use crate::sim::activity::items::UseItem;
use crate::sim::command::ListEntry;
use crate::sim::tokens::TokenRef;
use crate::sim::travel::commands::HaltParty;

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
                ui.add(Label::new(RichText::new(time_left(job)).weak()).truncate());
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
    ComboBox::from_id_salt("start work")
        .selected_text("Start work")
        .width(250.0)
        .height(440.0)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show_ui(ui, |ui| {
            let queued = cx.session.queued();
            menu_style(ui.style_mut());
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                offers::in_place(ui, cx, token)
            });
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
                cx.custom_button(
                    ui,
                    Button::new("Use").small(),
                    UseItem { token: token.name.clone(), item: stack.item.clone() },
                );
            }
            hand_over(ui, cx, token, stack.item.as_str());
        };
        let name = format!("{glyph}  {}", sentence(stack.item.as_str()));
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), figures);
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
    let names = Vec::from_iter(
        beside.filter(|it| it.id != token.id).map(|it| (it.name.clone(), to_seat(it))),
    );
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
