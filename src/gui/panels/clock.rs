//! The time of day, and the buttons that move it.

use bevy_egui::egui::{Button, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{named, sentence},
};
use crate::{
    gui::{icons, input::Action, theme},
    rules::{
        light::{Ambient, Light},
        montage::Weather,
    },
    sim::clock::Upkeep,
};

/// Such as `Day 3, 06:00`, after the sun or the moon.
pub(super) fn time(desk: &Desk) -> String {
    let clock = desk.table.view.clock;
    let sky = match desk.rules().daylight.light(Ambient::Daylight, clock.time_of_day()) {
        Light::Bright => icon::SUN,
        Light::Dim => icon::SUN_HORIZON,
        Light::Dark | Light::MagicalDark => icon::MOON_STARS,
    };
    format!("{sky} Day {}, {}", clock.day(), clock.time_of_day())
}

/// With its icon.
pub(super) fn weather<'a>(desk: &Desk<'a>) -> Option<(&'static str, &'a Weather)> {
    let name = desk.table.view.journey.as_ref()?.weather.as_ref()?;
    let weather = desk.rules().travel.weather.iter().find(|weather| weather.name == *name)?;
    Some((icons::inline(Some(&weather.icon)), weather))
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.label(RichText::new(time(desk)).color(theme::GOLD))
        .on_hover_text(format!("Turn {}", desk.table.view.clock.now().0));
    if let Some((glyph, weather)) = weather(desk) {
        let about = format!("Weather: {}. {}", weather.name, weather.effects);
        ui.label(glyph).on_hover_text(sentence(about.trim_end()));
    }
    let is_free = desk.world.resource::<Upkeep>().halted.is_none();
    let mut press = |glyph: &str, is_on: bool, tip: String| {
        let button = ui.add_enabled(is_free, Button::new(glyph).selected(is_on));
        named(button, &tip).on_disabled_hover_text("A question is waiting for its answer").clicked()
    };
    let is_playing = desk.table.playback.is_some();
    let (glyph, verb) = if is_playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
    let (event, wait) = desk.table.next_event(desk.world);
    if press(icon::CARET_LINE_RIGHT, false, desk.tip(Action::StepTurn, "Step one turn")) {
        desk.table.step_turn();
    }
    if press(glyph, is_playing, desk.tip(Action::Play, verb)) {
        desk.table.play_or_pause();
    }
    if press(icon::FAST_FORWARD, false, desk.tip(Action::Skip, &format!("Skip {wait}, to {event}")))
    {
        desk.table.skip(desk.world);
    }
}
