//! The journey's panel: how the party stands, who leads, how fast, and what that is likely to cost.

pub(super) mod cards;
pub(super) mod choices;
mod duties;
mod forecast;
pub(super) mod montage;
mod status;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{cached, section, sentence},
};
use crate::{
    game::{self, JourneyView, Route},
    gui::{input::Action, theme},
    rules::{
        activity::{ActivityDef, Step},
        journey::Mode,
    },
    sim::command::Command,
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, journey: &JourneyView) {
    let party = &journey.party;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        status::show(ui, desk, journey);
        ui.separator();
        choices::show(ui, desk, party);
        ui.add_space(2.0);
        go(ui, desk, journey);
        offer_quicker_speed(ui, desk);
        things_to_do_here(ui, desk, journey);
        super::locale::quest::goals(ui, desk);
        section(ui, "Forecast", true, |ui| forecast::show(ui, desk, party));
        section(ui, "Camp", false, |ui| duties::show(ui, desk, party));
        if desk.table.is_gm() {
            section(ui, "Rules of the road", false, |ui| choices::switches(ui, desk, party));
        }
    });
}

fn offer_quicker_speed(ui: &mut Ui, desk: &mut Desk) {
    let quicker = cached(ui, "quicker speed", desk.table.view_count, || {
        Route::quicker_speed(desk.world, &desk.table.seat).cloned()
    });
    if let Some(speed) = &*quicker {
        let label = RichText::new(format!("It would be quicker {}", speed.phrase));
        desk.button(ui, label.color(theme::GOLD), Route::speed_command(&speed.id));
    }
}

fn things_to_do_here(ui: &mut Ui, desk: &mut Desk, journey: &JourneyView) {
    let wide = |ui: &Ui, label| Button::new(label).min_size(vec2(ui.available_width(), 26.0));
    for site in &journey.doorways {
        let button =
            wide(ui, RichText::new(format!("{} Enter {site}", icon::DOOR_OPEN)).color(theme::GOLD));
        desk.custom_button(ui, button, Command::new("enter").with(site));
    }
    let searches = |def: &&ActivityDef| def.steps().contains(&&Step::Explore);
    let search = desk.rules().activities.iter().find(searches);
    if let Some((guide, def)) = journey.party.navigator().zip(search) {
        let button = wide(ui, RichText::new(format!("{} {}", icon::MAGNIFYING_GLASS, def.label())));
        let start = Command::new("start").with(&guide.name).with(&def.id);
        if game::check(desk.world, &start, &desk.table.seat).is_ok()
            && journey.mode == Mode::Halted
            && ui.add(button).clicked()
        {
            desk.table.start_and_play(start);
        }
    }
}

fn go(ui: &mut Ui, desk: &mut Desk, journey: &JourneyView) {
    ui.horizontal(|ui| {
        let is_playing = desk.table.playback.is_some();
        let verdict = game::check(desk.world, &Command::new("travel"), &desk.table.seat);
        let label = if is_playing {
            format!("{} Pause", icon::PAUSE)
        } else {
            format!("{} Go", icon::PATH)
        };
        let button =
            Button::new(RichText::new(label).size(16.0).color(theme::VOID)).fill(theme::GOLD);
        let button = ui.add_enabled(verdict.is_ok(), button.min_size(vec2(104.0, 30.0)));
        let why = verdict.err().map_or(String::new(), |refusal| sentence(&refusal.to_string()));
        if button
            .on_hover_text(desk.tip(Action::Play, "Travel until there is something to decide"))
            .on_disabled_hover_text(why)
            .clicked()
        {
            desk.table.play_or_pause();
        }
        let tall = |label| Button::new(label).min_size(vec2(0.0, 30.0));
        desk.custom_button(ui, tall(format!("{} Camp", icon::TENT)), Command::new("camp"))
            .on_hover_text("Stay here until dawn");
        desk.custom_button(ui, tall("Halt".into()), Command::new("halt"))
            .on_hover_text("Stop here to do other work. The route is kept");
    });
    if journey.route.is_empty() {
        ui.weak("Click a hex to plot a route.");
    }
}
