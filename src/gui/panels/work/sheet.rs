//! A token's work, backlog and inventory, in the inspector.

use bevy_egui::egui::{
    Align, Button, ComboBox, Label, Layout, PopupCloseBehavior, ProgressBar, RichText, Sides, Ui,
    containers::menu::menu_style,
};
use egui_phosphor::regular as icon;

use super::offers;
use crate::{
    game::Sheet,
    gui::{
        icons,
        panels::{
            Desk,
            widgets::{card, named, sentence},
        },
        theme,
    },
    rules::{activity::Backlog, inventory::Inventory},
    sim::{activity::Job, command::Command},
};

fn title(job: Job) -> String {
    format!("{}  {}", icons::inline(job.def.img.as_deref()), sentence(&job.describe()))
}

fn time_left(job: Job) -> String {
    job.time_left().map_or("until it is done".into(), |left| format!("{left} left"))
}

pub(crate) fn work(ui: &mut Ui, desk: &mut Desk, token: Sheet) {
    let order = |verb| Command::new(verb).with(token.name);
    if let Some(job) = Job::current(*token) {
        card(ui, |ui| {
            ui.label(title(job));
            let done = f32::from(job.percent_done().unwrap_or(0)) / 100.0;
            ui.add(ProgressBar::new(done).desired_height(7.0).fill(theme::GOOD));
            ui.horizontal(|ui| {
                if job.def.id == desk.rules().journey.activity {
                    desk.button(ui, "Halt the party", Command::new("halt"))
                        .on_hover_text("Everyone stops here. The route is kept");
                } else {
                    desk.button(ui, "Set aside", order("cancel"))
                        .on_hover_text("It can be resumed later");
                    desk.button(ui, "Stop", order("stop")).on_hover_text("Its progress is lost");
                }
                ui.add(Label::new(RichText::new(time_left(job)).weak()).truncate());
            });
            job.stall().map(|why| ui.colored_label(theme::BAD, why));
        });
    }
    let backlog = token.get::<Backlog>();
    for (at, work) in backlog.iter().enumerate().rev() {
        let (job, entry) = (Job::new(*token, work).ok(), format!("@{}", at + 1));
        card(ui, |ui| {
            ui.label(job.map_or_else(|| work.id.to_string(), title));
            ui.horizontal(|ui| {
                desk.button(ui, "Resume", order("resume").with(&entry));
                named(desk.button(ui, icon::TRASH, order("forget").with(&entry)), "Forget it");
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
            let queued = desk.state.queued();
            menu_style(ui.style_mut());
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                offers::in_place(ui, desk, token)
            });
            if desk.state.queued() > queued {
                ui.close();
            }
        });
}

pub(crate) fn inventory(ui: &mut Ui, desk: &mut Desk, token: Sheet) {
    let (rules, inventory) = (desk.rules(), token.get::<Inventory>());
    let set = |item| Command::new("item").with(token.name).with(item);
    if inventory.iter().next().is_none() {
        ui.weak("Nothing.");
    }
    for (_, stack) in inventory.iter() {
        let item = rules.item(&stack.item).ok();
        let glyph = icons::inline(item.and_then(|item| item.img.as_deref()));
        let figures = |ui: &mut Ui| {
            item.filter(|item| !item.unit.is_empty()).map(|item| ui.weak(&item.unit));
            if desk.state.is_gm() {
                desk.number(ui, stack.count.into(), 0..=u32::MAX.into(), set(&stack.item));
            } else {
                ui.label(stack.count.to_string());
            }
            if item.is_some_and(|item| item.grants.is_some()) {
                desk.custom_button(
                    ui,
                    Button::new("Use").small(),
                    Command::new("use").with(token.name).with(&stack.item),
                );
            }
            hand_over(ui, desk, token, stack.item.as_str());
        };
        let name = format!("{glyph}  {}", sentence(stack.item.as_str()));
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), figures);
    }
    if desk.state.is_gm() {
        ComboBox::from_id_salt("add item").selected_text("Add an item").show_ui(ui, |ui| {
            for item in rules.items.iter().filter(|item| inventory.count(&item.id) == 0) {
                desk.button(ui, sentence(item.id.as_str()), set(&item.id).with(1));
            }
        });
    }
}

fn hand_over(ui: &mut Ui, desk: &mut Desk, token: Sheet, item: &str) {
    let Some((here, _)) = desk.state.display.view.token(token.id) else { return };
    let beside = here.hex.range(1).flat_map(|hex| desk.state.display.view.seen_at(hex));
    let names: Vec<_> = beside
        .filter(|it| it.id != token.id)
        .map(|it| (it.name.clone(), desk.state.command_name(desk.world, it)))
        .collect();
    if !names.is_empty() {
        let menu = ui.menu_button(RichText::new(icon::HAND_COINS).small(), |ui| {
            for (name, word) in names {
                let hand = Command::new("hand").with(token.name).with(item).with(1).with(word);
                desk.button(ui, format!("Hand one to {name}"), hand);
            }
        });
        named(menu.response, &format!("Hand over {item}"));
    }
}
