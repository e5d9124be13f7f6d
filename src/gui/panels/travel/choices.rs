//! The party's standing orders: who leads, how fast and for how long, and the GM's switches.

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Ui};

use crate::{
    game::journey::party::{MemberView, PartyView},
    gui::{context::UiContext, panels::widgets::sentence},
    rules::montage::Pace,
    sim::travel::settings::{PartyField, SetParty},
};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    Grid::new("journey").min_col_width(0.0).show(ui, |ui| {
        navigator(ui, cx, party);
        ui.end_row();
        ui.label("Pace");
        paces(ui, cx, party);
        ui.end_row();
        ui.label("Speed");
        let speeds = cx.rules().travel.speeds.iter();
        let speeds = speeds.map(|it| (&it.id, it.describe()));
        options(ui, cx, PartyField::Speed, &party.speed, speeds);
        ui.end_row();
        let label = ui.label("Days");
        let days = &mut cx.session.travel_days;
        ui.add(DragValue::new(days).range(1..=365).prefix("up to ")).labelled_by(label.id);
        ui.end_row();
    });
}

fn navigator(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    let wording = |it: &MemberView| format!("{}  {:+}", it.name, it.navigation);
    let (label, chosen) = (ui.label("Navigator"), party.navigator().map(wording));
    let list = ComboBox::from_id_salt("navigator").width(150.0);
    let list = list.selected_text(chosen.unwrap_or_default()).show_ui(ui, |ui| {
        for member in party.standing() {
            cx.button(
                ui,
                wording(member),
                SetParty { field: PartyField::Navigator(member.name.clone()) },
            );
        }
    });
    list.response.labelled_by(label.id);
}

pub(crate) fn paces(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    let paces = cx.rules().travel.paces.iter().map(|pace| (&pace.id, describe(pace)));
    options(ui, cx, PartyField::Pace, &party.pace, paces);
}

fn describe(pace: &Pace) -> String {
    let mut about = format!("Navigation DC {:+}.", pace.dc_change);
    if let Some(roll) = pace.hex_roll {
        about += &format!(" {:+} hex on {} of a d{}.", roll.hexes, roll.range, roll.die.sides());
    }
    if pace.passive_perception != 0 {
        about += &format!(" Passive Perception {:+}.", pace.passive_perception);
    }
    about.extend(pace.passive_stealth.then_some(" The party moves stealthily."));
    about
}

/// A button for each value of a field, with what it means.
fn options<'a>(
    ui: &mut Ui,
    cx: &mut UiContext,
    field: fn(String) -> PartyField,
    chosen: &str,
    all: impl Iterator<Item = (&'a String, String)>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (id, about) in all {
            let button = Button::new(sentence(id)).selected(id == chosen);
            cx.custom_button(ui, button, SetParty { field: field(id.clone()) })
                .on_hover_text(about);
        }
    });
}

pub(super) fn switches(ui: &mut Ui, cx: &mut UiContext, PartyView { switches, .. }: &PartyView) {
    let rows: [(_, fn(bool) -> PartyField, _); 4] = [
        ("Food and water", PartyField::Supplies, switches.supplies),
        ("Play encounters on a map", PartyField::PlayEncounters, switches.play_encounters),
        ("Exhaustion", PartyField::Exhaustion, switches.exhaustion),
        ("Tell the players when they are lost", PartyField::TellLost, switches.tell_lost),
    ];
    for (label, field, is_on) in rows {
        cx.switch(ui, label, is_on, |is_on| SetParty { field: field(is_on) });
    }
}
