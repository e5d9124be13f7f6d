//! The time of day, and the buttons that move it.

use bevy_egui::egui::{Button, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{named, sentence},
};
use crate::{
    gui::{icons, input::Action, theme},
    rules::light::{Ambient, Light},
    sim::clock::Upkeep,
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (clock, rules) = (desk.table.view.clock, desk.rules());
    let sky = match rules.daylight.light(Ambient::Daylight, clock.time_of_day()) {
        Light::Bright => icon::SUN,
        Light::Dim => icon::SUN_HORIZON,
        Light::Dark | Light::MagicalDark => icon::MOON_STARS,
    };
    let time = format!("{sky} Day {}, {}", clock.day(), clock.time_of_day());
    ui.label(RichText::new(time).color(theme::GOLD))
        .on_hover_text(format!("Turn {}", clock.now().0));
    let name = desk.table.view.journey.as_ref().and_then(|journey| journey.weather.as_ref());
    if let Some(weather) = rules.travel.weather.iter().find(|weather| Some(&weather.name) == name) {
        let about = format!("Weather: {}. {}", weather.name, weather.effects);
        ui.label(icons::inline(Some(&weather.icon))).on_hover_text(sentence(about.trim_end()));
    }
    let is_free = desk.world.resource::<Upkeep>().halted.is_none();
    let mut press = |glyph: &str, is_on: bool, tip: String| {
        let button = ui.add_enabled(is_free, Button::new(glyph).selected(is_on));
        named(button, &tip).on_disabled_hover_text("A question is waiting for its answer").clicked()
    };
    let is_playing = desk.table.playback.is_some();
    let (glyph, verb) = if is_playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
    let (event, wait) = desk.table.next_event(desk.world);
    if press(icon::CARET_LINE_RIGHT, false, Action::StepTurn.tip("Step one turn")) {
        desk.table.step_turn();
    }
    if press(glyph, is_playing, Action::Play.tip(verb)) {
        desk.table.play_or_pause();
    }
    if press(icon::FAST_FORWARD, false, Action::Skip.tip(&format!("Skip {wait}, to {event}"))) {
        desk.table.skip(desk.world);
    }
}
