//! The party on a local map: how each member is doing, its orders, and the opening of an encounter.

pub(super) mod quest;

use super::controls::ToCommand;
use super::decisions::answer_button;
use super::prelude::*;
use super::travel;
use crate::game::journey::{MemberView, PartyView};
use crate::rules::activity::Cause;
use crate::rules::creature::Order;
use crate::rules::journey::{Encounter, Noticed, Visit};
use crate::sim::activity::questions::{GiveAnswer, Question};
use crate::sim::activity::{Answer, Job};
use crate::sim::clock::PassTime;
use crate::sim::conflict::commands::{Attack, Hold};
use crate::sim::conflict::fights::Fights;
use crate::sim::encounter::commands::{Dismiss, Leave};

const HELP: &str =
    "Click a hex to walk there, or a foe to attack it. With a member selected, only that one goes.";

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, party: &PartyView, visit: &Visit) {
    filling_scroll().show(ui, |ui| {
        truncated(ui, gold(&visit.name).heading());
        for member in &party.members {
            if let Some(token) = OwnToken::open(cx.world, cx.viewer(), member.id) {
                member_card(ui, cx, member, token);
            }
        }
        ui.horizontal(|ui| {
            ui.label("Pace");
            travel::paces(ui, cx, party);
        });
        orders(ui, cx, party, visit);
        dismiss_button(ui, cx, visit.encounter.is_some());
        ui.label(footnote(HELP));
        quest::goals(ui, cx);
    });
}

fn orders(ui: &mut Ui, cx: &mut UiContext, party: &PartyView, visit: &Visit) {
    let rounds = cx.world.resource::<Fights>().rounds(cx.world, cx.viewer());
    let leaving = match visit.encounter {
        _ if party.is_beset => "Run",
        Some(_) => "Move on",
        None => "Leave",
    };
    ui.columns_const(|[attack, leave]| {
        let charge = Attack { who: cx.party_word(), target: None };
        order_button(attack, cx, format!("{} Attack", icon::SWORD), charge);
        order_button(leave, cx, format!("{} {leaving}", icon::SIGN_OUT), Leave {});
    });
    ui.columns_const(|[hold, wait]| {
        let size = vec2(hold.available_width(), 28.0);
        let button = |glyph, label| Button::new(format!("{glyph} {label}")).min_size(size);
        cx.custom_button(hold, button(icon::HAND_PALM, "Hold"), Hold { who: cx.party_word() });
        let label = if rounds.is_some() || party.is_beset { "Next round" } else { "One turn" };
        cx.custom_button(
            wait,
            button(icon::CARET_LINE_RIGHT, label),
            PassTime { turns: Turns::ONE },
        )
        .on_hover_text("Everyone goes on with their orders for six seconds");
    });
    let mut stops = cx.session.is_round_by_round();
    ui.horizontal(|ui| {
        if ui.checkbox(&mut stops, "Stop after each round").changed() {
            cx.session.round_by_round = Some(stops);
        }
        rounds.map(|round| at_right(ui, |ui| ui.label(gold(format!("Round {round}")))));
    });
}

/// The GM's way back to the journey, without playing this map out.
fn dismiss_button(ui: &mut Ui, cx: &mut UiContext, is_encounter: bool) {
    if cx.is_gm() {
        let label = if is_encounter {
            "End it here, or play it in person"
        } else {
            "Return to the journey"
        };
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
            at_right(ui, |ui| travel::hit_points(ui, cx, member));
        });
        if let Some(share) = member.hit_points.map(|it| it.share()) {
            ui.add(ProgressBar::new(share).desired_height(5.0).fill(theme::health(share)));
        }
    });
}

/// The encounter that a question is about, if it is about one.
pub(crate) fn of(view: &View, question: &Question) -> Option<Encounter> {
    let visit = view.journey.as_ref().filter(|it| it.name == question.token)?.visit.as_ref()?;
    let is_about_it = question.reasons.iter().any(|it| it.cause == Cause::Encounter);
    visit.encounter.clone().filter(|_| question.is_partys && is_about_it)
}

fn is_beset(cx: &UiContext) -> bool {
    cx.display.view.journey.as_ref().is_some_and(|journey| journey.party.is_beset)
}

fn choices(cx: &UiContext, encounter: &Encounter) -> [(&'static str, &'static str, AnyCommand); 3] {
    let (is_beset, is_known) = (is_beset(cx), encounter.theirs.has_noticed);
    let cost = "Make for the edge of the map. A party that runs drops food, and leaves its fallen";
    let (leave, about) = if is_beset {
        ("Run, and drop some food", cost)
    } else {
        ("Slip away, and travel on", "Go back to the journey")
    };
    let stay = if is_known { "Stand, and give orders" } else { "Watch, and give orders" };
    let attack = match (is_known, cx.session.is_round_by_round()) {
        (true, true) => "Fight one round",
        (true, false) => "Fight it out",
        (false, true) => "Ambush them, for one round",
        (false, false) => "Ambush them, and fight it out",
    };
    let staying = GiveAnswer {
        answer: Answer::Continue,
        whose: cx.display.view.journey.as_ref().map(|it| it.name.clone()),
    };
    let attacking = Attack { who: cx.party_word(), target: None };
    [
        (leave, about, Leave {}.into()),
        (stay, "Stay, and give your own orders", staying.into()),
        (attack, "Everyone attacks. Whoever is unseen has advantage", attacking.into()),
    ]
}

pub(crate) fn choose(cx: &mut UiContext, encounter: &Encounter, number: u8) {
    if let Some((.., command)) = choices(cx, encounter).into_iter().nth(number.into()) {
        cx.session.give_order(command);
        // Whoever slips away means to get on.
        if number == 0 {
            cx.session.then_travel_on();
        }
    }
}

pub(crate) fn opening(ui: &mut Ui, cx: &mut UiContext, question: &Question, encounter: &Encounter) {
    for reason in &question.reasons {
        wrapped(ui, gold(&reason.text).size(16.0));
    }
    notices(ui, encounter);
    ui.add_space(4.0);
    for (number, (label, about, command)) in (0..).zip(choices(cx, encounter)) {
        let button = answer_button(ui, cx, number, label);
        if cx.checked_button(ui, button, command).0.on_hover_text(about).clicked() {
            choose(cx, encounter, number);
        }
    }
    dismiss_button(ui, cx, true);
}

pub(crate) fn notices(ui: &mut Ui, Encounter { ours, theirs, .. }: &Encounter) {
    match ours.has_noticed {
        true => notice(ui, ours, theme::GOOD, "You noticed it."),
        false => notice(ui, ours, theme::BAD, "You did not notice it."),
    }
    match theirs.has_noticed {
        false if theirs.why.is_empty() => {
            notice(ui, theirs, theme::FAINT, "You cannot tell whether it has noticed you.")
        }
        true => notice(ui, theirs, theme::BAD, "It has noticed you."),
        false => notice(ui, theirs, theme::GOOD, "It has not noticed you."),
    }
}

fn notice(ui: &mut Ui, notice: &Noticed, colour: Color32, verdict: &str) {
    let glyph = if notice.has_noticed { icon::EYE } else { icon::EYE_SLASH };
    ui.colored_label(colour, format!("{glyph}  {verdict}"));
    if !notice.why.is_empty() {
        wrapped(ui, RichText::new(&notice.why).size(13.0).weak());
    }
}
