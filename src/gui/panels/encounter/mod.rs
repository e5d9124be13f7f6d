//! The party on a local map: how each member is doing, and the orders for all of them.

pub(crate) mod opening;
pub(super) mod quest;

use bevy_egui::egui::Button;
use bevy_egui::egui::Label;
use bevy_egui::egui::ProgressBar;
use bevy_egui::egui::RichText;
use bevy_egui::egui::ScrollArea;
use bevy_egui::egui::Ui;
use bevy_egui::egui::vec2;
use egui_phosphor::regular as icon;

use super::controls::ToCommand;
use super::travel;
use super::widgets::at_right;
use super::widgets::card;
use crate::game::journey::party::MemberView;
use crate::game::journey::party::PartyView;
use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::theme;
use crate::rules::creature::Order;
use crate::rules::journey::Visit;
use crate::rules::time::Turns;
use crate::sim::activity::Job;
use crate::sim::clock::PassTime;
use crate::sim::conflict::commands::Attack;
use crate::sim::conflict::commands::Hold;
use crate::sim::conflict::commands::PARTY;
use crate::sim::encounter::commands::Dismiss;
use crate::sim::encounter::commands::Leave;

const HELP: &str =
    "Click a hex to walk there, or a foe to attack it. With a member selected, only that one goes.";

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, party: &PartyView, visit: &Visit) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(RichText::new(&visit.name).heading().color(theme::GOLD)).truncate());
        for member in &party.members {
            if let Some(token) = OwnToken::open(cx.world, cx.viewer(), member.id) {
                member_card(ui, cx, member, token);
            }
        }
        ui.horizontal(|ui| {
            ui.label("Pace");
            travel::choices::paces(ui, cx, party);
        });
        orders(ui, cx, party, visit);
        dismiss_button(ui, cx, visit.encounter.is_some());
        ui.label(RichText::new(HELP).small().weak());
        quest::goals(ui, cx);
    });
}

fn orders(ui: &mut Ui, cx: &mut UiContext, party: &PartyView, visit: &Visit) {
    let leaving = match visit.encounter {
        _ if party.is_beset => "Run",
        Some(_) => "Move on",
        None => "Leave",
    };
    ui.columns_const(|[attack, leave]| {
        order_button(
            attack,
            cx,
            format!("{} Attack", icon::SWORD),
            Attack { who: PARTY.into(), target: None },
        );
        order_button(leave, cx, format!("{} {leaving}", icon::SIGN_OUT), Leave {});
    });
    ui.columns_const(|[hold, wait]| {
        let size = vec2(hold.available_width(), 28.0);
        let button = |glyph, label| Button::new(format!("{glyph} {label}")).min_size(size);
        cx.custom_button(hold, button(icon::HAND_PALM, "Hold"), Hold { who: PARTY.into() });
        let tick = PassTime { turns: Turns::ONE };
        cx.custom_button(wait, button(icon::CARET_LINE_RIGHT, "One turn"), tick);
    });
}

/// The GM's way back to the journey, without playing this map out.
fn dismiss_button(ui: &mut Ui, cx: &mut UiContext, is_encounter: bool) {
    if cx.is_gm() {
        let label = if is_encounter { "End the encounter" } else { "Return to the journey" };
        cx.button(ui, format!("{} {label}", icon::MAP_TRIFOLD), Dismiss {}).on_hover_text(
            "Takes the party straight back to the overland map, with no chase and no cost. \
                 Use it when you would rather play this out in person",
        );
    }
}

/// Gives an order and lets the clock run on it.
fn order_button(ui: &mut Ui, cx: &mut UiContext, label: String, command: impl ToCommand) {
    let button = Button::new(label).min_size(vec2(ui.available_width(), 30.0));
    if let (_, Some(command)) = cx.checked_button(ui, button, command) {
        cx.session.give_order(command);
    }
}

fn member_card(ui: &mut Ui, cx: &mut UiContext, member: &MemberView, token: OwnToken) {
    let doing = match (token.try_get::<Order>(), Job::current(*token)) {
        _ if !member.is_standing => "fallen".into(),
        (Some(Order::Go(_)), _) => "walking".into(),
        (Some(Order::Attack(_)), _) => "attacking".into(),
        (Some(Order::Leave), _) => "leaving".into(),
        (None, job) => job.map_or(String::new(), |job| job.def.doing()),
    };
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            let is_selected = cx.selection.token == Some(member.id);
            if ui.selectable_label(is_selected, member.name.as_str()).clicked() {
                cx.select((!is_selected).then_some(member.id));
                cx.selection.shows_token = false;
            }
            ui.weak(doing);
            let figures = member.hit_points.map(|it| format!("{}/{}", it.left, it.max));
            at_right(ui, |ui| ui.label(figures.unwrap_or_default()));
        });
        if let Some(share) = member.hit_points.map(|it| it.share()) {
            ui.add(ProgressBar::new(share).desired_height(5.0).fill(theme::health(share)));
        }
    });
}
