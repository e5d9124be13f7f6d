//! The time of day, and the buttons that move it.

use bevy_egui::egui::{Button, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::View,
    gui::{context::UiContext, icons, keys::Action, panels::widgets::named, theme},
    rules::{
        Ruleset,
        light::{Ambient, Light},
        montage::Weather,
        time::Turns,
    },
    session::next_event,
    sim::clock::is_halted,
};

/// Such as `Day 3, 06:00`, after the sun or the moon.
pub(crate) fn time(view: &View, rules: &Ruleset) -> String {
    let clock = view.clock;
    let sky = match rules.daylight.light(Ambient::Daylight, clock.time_of_day()) {
        Light::Bright => icon::SUN,
        Light::Dim => icon::SUN_HORIZON,
        Light::Dark | Light::MagicalDark => icon::MOON_STARS,
    };
    format!("{sky} Day {}, {}", clock.day_in(&rules.daylight), clock.time_of_day())
}

pub(crate) fn weather<'r>(view: &View, rules: &'r Ruleset) -> Option<&'r Weather> {
    let name = view.journey.as_ref()?.weather.as_ref()?;
    rules.travel.weather.iter().find(|weather| weather.name == *name)
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let (view, rules) = (&cx.display.view, cx.rules());
    ui.label(RichText::new(time(view, rules)).color(theme::GOLD))
        .on_hover_text(format!("Turn {}", view.clock.now().0));
    if let Some(weather) = weather(view, rules) {
        let about = format!("{}. {}", weather.label(), weather.effects);
        ui.label(icons::inline(Some(&weather.icon))).on_hover_text(about.trim_end());
    }
    let is_free = !is_halted(cx.world);
    let mut press = |glyph: &str, is_on: bool, tip: String| {
        let button = ui.add_enabled(is_free, Button::new(glyph).selected(is_on));
        named(button, &tip).on_disabled_hover_text("A question is waiting for its answer").clicked()
    };
    let is_playing = cx.session.is_playing();
    let (glyph, verb) = if is_playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
    let (event, wait) = next_event(view, rules);
    if press(icon::CARET_LINE_RIGHT, false, cx.tip(Action::StepTurn, "Step one turn")) {
        cx.session.step(Turns::ONE);
    }
    if press(glyph, is_playing, cx.tip(Action::Play, verb)) {
        cx.session.play_or_pause(&cx.display.view);
    }
    if press(icon::FAST_FORWARD, false, cx.tip(Action::Skip, &format!("Skip {wait}, to {event}"))) {
        cx.skip();
    }
}
