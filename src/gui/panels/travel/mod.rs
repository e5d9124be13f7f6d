//! The journey's panel: how the party stands, who leads, how fast, and what that is likely to cost.

pub(super) mod cards;
pub(super) mod choices;
mod duties;
mod forecast;
mod status;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{cached, closed_section, main_button, section},
};
use crate::{
    game::{JourneyView, Route},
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
        section(ui, "Forecast", |ui| forecast::show(ui, desk, party));
        closed_section(ui, "Camp", |ui| duties::show(ui, desk, party));
        if desk.state.is_gm() {
            closed_section(ui, "Rules of the road", |ui| choices::switches(ui, desk, party));
        }
    });
}

fn offer_quicker_speed(ui: &mut Ui, desk: &mut Desk) {
    let quicker = cached(ui.ctx(), "quicker speed", desk.state.display.view_count, || {
        Route::quicker_speed(desk.world, &desk.state.seat).cloned()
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
        if desk.check(&start).is_ok() && journey.mode == Mode::Halted && ui.add(button).clicked() {
            desk.state.start_and_play(start);
        }
    }
}

fn go(ui: &mut Ui, desk: &mut Desk, journey: &JourneyView) {
    ui.horizontal(|ui| {
        let (glyph, label) = if desk.state.playback.is_playing() {
            (icon::PAUSE, "Pause")
        } else {
            (icon::PATH, "Go")
        };
        let button = main_button(RichText::new(format!("{glyph} {label}")).size(16.0));
        let button =
            desk.checked_button(ui, button.min_size(vec2(104.0, 30.0)), &Command::new("travel"));
        let tip = desk.tip(Action::Play, "Travel until there is something to decide");
        if button.on_hover_text(tip).clicked() {
            desk.state.play_or_pause();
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
