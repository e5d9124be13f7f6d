//! Choosing among several parties, splitting one, and joining up with another.

use crate::game::JourneyView;
use crate::gui::panels::prelude::*;
use crate::sim::encounter::stage::free_name;
use crate::sim::travel::commands::SetOut;
use crate::sim::travel::members::{PartyField, SetParty};

/// A button for each of the viewer's parties, if there are several.
pub(crate) fn chooser(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let mut all = Vec::from_iter(
        journey.others.iter().map(|it| (it.id, &it.name)).chain([(journey.id, &journey.name)]),
    );
    all.sort_by_key(|(id, _)| *id);
    if all.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for (id, name) in all {
                let button =
                    Button::new(format!("{} {name}", icon::USERS_THREE)).selected(id == journey.id);
                if ui
                    .add(button)
                    .on_hover_text("The map, this panel and its buttons are for this party")
                    .clicked()
                {
                    cx.display.choose_party(id);
                    cx.interrupt_play();
                    redraw(cx.world);
                }
            }
        });
    }
}

/// Sets out with every party that has a route.
pub(super) fn all_go(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let bound = journey.others.iter().filter(|it| !it.route.is_empty());
    let start = |name| AnyCommand::from(SetOut::onward(Some(0))).with_party(Some(name));
    let starts = Vec::from_iter(bound.filter_map(|it| cx.check(start(&it.name)).ok()));
    if !starts.is_empty()
        && cx.check(SetOut::onward(None)).is_ok()
        && ui.button(format!("{} All parties go", icon::PATH)).clicked()
    {
        starts.into_iter().for_each(|start| cx.session.give_and_travel(start, &cx.display.view));
    }
}

#[derive(Clone, Default)]
struct Splitting {
    name: String,
    leavers: Vec<Ident>,
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    if journey.party.members.len() > 1 {
        closed_section(ui, "Split the party", |ui| {
            remembered(ui, ("split", journey.id), |ui, plan| split(ui, cx, journey, plan))
        });
    }
}

/// What can be done about the other parties in the hex.
pub(crate) fn company(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    for name in &journey.company {
        card(ui, |ui| {
            truncated(ui, format!("{} Also here: {name}", icon::USERS_THREE));
            ui.horizontal(|ui| {
                cx.button(ui, "Join up", SetParty { field: PartyField::Merge(name.clone()) });
                cx.button(
                    ui,
                    "Give them our map",
                    SetParty { field: PartyField::Share(name.clone()) },
                )
                .on_hover_text("They copy what they lack, with any mistakes that it has");
            });
        });
    }
}

fn split(
    ui: &mut Ui,
    cx: &mut UiContext,
    journey: &JourneyView,
    Splitting { name, leavers }: &mut Splitting,
) {
    leavers.retain(|name| journey.party.members.iter().any(|it| it.name == *name));
    ui.horizontal_wrapped(|ui| {
        for member in &journey.party.members {
            let mut goes = leavers.contains(&member.name);
            if ui.checkbox(&mut goes, format!("{} goes", member.name)).changed() {
                leavers.retain(|name| *name != member.name);
                leavers.extend(goes.then(|| member.name.clone()));
            }
        }
    });
    let usual = free_name("Scouts", |name| {
        journey.name.is(name) || journey.others.iter().any(|it| it.name.is(name))
    });
    ui.horizontal(|ui| {
        named(
            ui.add(TextEdit::singleline(name).hint_text(usual.as_str()).desired_width(120.0)),
            "The new party's name",
        );
        let name = Some(Ident::from(name.as_str())).filter(|it| !it.is_empty()).unwrap_or(usual);
        let command = (!leavers.is_empty())
            .then(|| SetParty { field: PartyField::Split((name, leavers.clone())) });
        cx.button(ui, "Send them off", command.ok_or("tick who goes".to_owned()));
    });
}
