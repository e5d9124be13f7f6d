//! The party on a local map: how each member is doing, and the orders for all of them.

pub(in crate::gui) mod opening;
pub(super) mod quest;

use bevy_egui::egui::{Button, Label, ProgressBar, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Desk, travel,
    widgets::{at_right, card, sentence},
};
use crate::{
    game::{self, Sheet},
    gui::theme,
    rules::{
        creature::Order,
        journey::Locale,
        stats::{StatPath, Stats},
    },
    sim::{activity::Job, command::Command, travel::PartyRef},
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, locale: &Locale) {
    let Some(party) = PartyRef::find(desk.world) else { return };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(RichText::new(&locale.name).heading().color(theme::GOLD)).truncate());
        for member in party.members().filter_map(|it| Sheet::open(desk.world, desk.table.viewer(), it.id)).collect::<Vec<_>>() {
            member_card(ui, desk, member);
        }
        ui.horizontal(|ui| {
            ui.label("Pace");
            travel::paces(ui, desk, party);
        });
        let all = |verb| Command::new(verb).with("party");
        let may_slip = locale.encounter.is_some() && !party.is_beset();
        ui.columns_const(|[attack, leave]| {
            order_button(attack, desk, format!("{} Attack", icon::SWORD), all("attack"));
            let label = if may_slip { "Move on" } else if party.is_beset() { "Run" } else { "Leave" };
            order_button(leave, desk, format!("{} {label}", icon::SIGN_OUT), Command::new("leave"));
        });
        ui.columns_const(|[hold, wait]| {
            let size = vec2(hold.available_width(), 28.0);
            desk.custom_button(hold, Button::new(format!("{} Hold", icon::HAND_PALM)).min_size(size), all("hold"));
            let turn = Button::new(format!("{} One turn", icon::CARET_LINE_RIGHT)).min_size(size);
            desk.custom_button(wait, turn, Command::new("tick").with(1));
        });
        if desk.table.is_gm() {
            desk.button(ui, "Settled at the table", Command::new("dismiss"));
        }
        ui.label(RichText::new("Click a hex to walk there, or a foe to attack it. With a member selected, only that one goes.").small().weak());
        quest::goals(ui, desk);
    });
}

/// Gives an order and lets the clock run on it.
fn order_button(
    ui: &mut Ui,
    desk: &mut Desk,
    label: String,
    command: Command,
) -> bevy_egui::egui::Response {
    let verdict = game::check(desk.world, &command, &desk.table.seat);
    let button = ui.add_enabled(
        verdict.is_ok(),
        Button::new(label).min_size(vec2(ui.available_width(), 30.0)),
    );
    if button.clicked() {
        desk.table.give_order(command);
    }
    button
        .on_disabled_hover_text(verdict.err().map_or(String::new(), |it| sentence(&it.to_string())))
}

fn member_card(ui: &mut Ui, desk: &mut Desk, member: Sheet) {
    let doing = match (member.try_get::<Order>(), Job::current(*member)) {
        _ if member.get::<Stats>().is_down() => "fallen".into(),
        (Some(Order::Go(_)), _) => "walking".into(),
        (Some(Order::Attack(_)), _) => "attacking".into(),
        (Some(Order::Leave), _) => "leaving".into(),
        (None, job) => job.map_or(String::new(), |job| job.def.doing()),
    };
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (hp, most) = (member.get::<Stats>().get(&StatPath::hp()), member.most_hp());
        ui.horizontal(|ui| {
            let is_selected = desk.table.selected() == Some(member.id);
            if ui.selectable_label(is_selected, member.name.as_str()).clicked() {
                desk.table.select(desk.world, (!is_selected).then_some(member.id));
                desk.table.shows_token = false;
            }
            ui.weak(doing);
            at_right(ui, |ui| hp.zip(most).map(|(hp, most)| ui.label(format!("{hp}/{most}"))));
        });
        if let Some(share) = hp.zip(most).map(|(hp, most)| hp as f32 / most.max(1) as f32) {
            ui.add(ProgressBar::new(share).desired_height(5.0).fill(theme::health(share)));
        }
    });
}
