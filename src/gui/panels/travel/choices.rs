//! The party's standing orders: who leads, how fast and for how long, and the GM's switches.

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Ui};

use crate::{
    game::{MemberView, PartyView},
    gui::panels::{Desk, widgets::sentence},
    rules::montage::Pace,
    sim::command::Command,
};

fn order(field: &str) -> Command {
    Command::new("party").with(field)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, party: &PartyView) {
    Grid::new("journey").min_col_width(0.0).show(ui, |ui| {
        navigator(ui, desk, party);
        ui.end_row();
        ui.label("Pace");
        paces(ui, desk, party);
        ui.end_row();
        ui.label("Speed");
        let speeds = desk.rules().travel.speeds.iter();
        let speeds = speeds.map(|it| (&it.id, it.describe()));
        options(ui, desk, "speed", &party.speed, speeds);
        ui.end_row();
        let label = ui.label("Days");
        let days = &mut desk.state.playback.travel_days;
        ui.add(DragValue::new(days).range(1..=365).prefix("up to ")).labelled_by(label.id);
        ui.end_row();
    });
}

fn navigator(ui: &mut Ui, desk: &mut Desk, party: &PartyView) {
    let wording = |it: &MemberView| format!("{}  {:+}", it.name, it.navigation);
    let (label, chosen) = (ui.label("Navigator"), party.navigator().map(wording));
    let list = ComboBox::from_id_salt("navigator").width(150.0);
    let list = list.selected_text(chosen.unwrap_or_default()).show_ui(ui, |ui| {
        for member in party.standing() {
            desk.button(ui, wording(member), order("navigator").with(&member.name));
        }
    });
    list.response.labelled_by(label.id);
}

pub(crate) fn paces(ui: &mut Ui, desk: &mut Desk, party: &PartyView) {
    let paces = desk.rules().travel.paces.iter().map(|pace| (&pace.id, describe(pace)));
    options(ui, desk, "pace", &party.pace, paces);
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
    desk: &mut Desk,
    field: &str,
    chosen: &str,
    all: impl Iterator<Item = (&'a String, String)>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (id, about) in all {
            let button = Button::new(sentence(id)).selected(id == chosen);
            desk.custom_button(ui, button, order(field).with(id)).on_hover_text(about);
        }
    });
}

pub(super) fn switches(ui: &mut Ui, desk: &mut Desk, PartyView { switches, .. }: &PartyView) {
    for (label, field, is_on) in [
        ("Food and water", "supplies", switches.supplies),
        ("Play encounters on a map", "play_encounters", switches.play_encounters),
        ("Exhaustion", "exhaustion", switches.exhaustion),
        ("Tell the players when they are lost", "tell_lost", switches.tell_lost),
    ] {
        desk.switch(ui, label, is_on, order(field));
    }
}
