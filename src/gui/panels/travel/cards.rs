//! A card for each day: its dice, its weather and its story.

use bevy_egui::egui::Panel;

use crate::game::journey::DayCard;
use crate::gui::icons;
use crate::gui::panels::prelude::*;
use crate::rules::montage::{TravelRules, Weather};

const SIZE: egui::Vec2 = vec2(236.0, 96.0);

/// The latest days, in a row under the overland map.
pub(crate) fn show(ui: &mut Ui, cx: &UiContext) {
    let journey = cx.display.view.journey.as_ref().filter(|_| cx.grid().scale.is_overland());
    let Some(days) = journey.map(|journey| &journey.days).filter(|days| !days.is_empty()) else {
        return;
    };
    let frame = egui::Frame::NONE.fill(theme::PANEL).inner_margin(6);
    Panel::bottom("days").frame(frame).exact_size(SIZE.y + 28.0).show_inside(ui, |ui| {
        ScrollArea::horizontal().auto_shrink(false).stick_to_right(true).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for day in days {
                    ui.allocate_ui_with_layout(
                        SIZE,
                        egui::Layout::top_down(egui::Align::Min),
                        |ui| {
                            card(ui, &cx.rules().travel, day, Some(SIZE.y));
                        },
                    );
                }
            });
        });
    });
}

fn die(ui: &mut Ui, text: String, colour: Color32, about: String) {
    egui::Frame::NONE
        .fill(theme::VOID)
        .corner_radius(4)
        .inner_margin(egui::Margin::symmetric(4, 0))
        .show(ui, |ui| {
            ui.label(RichText::new(text).size(12.5).color(colour)).on_hover_text(about);
        });
}

pub(crate) fn card(ui: &mut Ui, rules: &TravelRules, day: &DayCard, height: Option<f32>) {
    egui::Frame::NONE.fill(theme::CARD).corner_radius(6).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
        ui.spacing_mut().interact_size.y = 16.0;
        height.inspect(|height| ui.set_height(*height));
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("Day {} ", day.index)).color(theme::GOLD));
            for check in &day.weather {
                let weather = rules.weather_on(check.weather_roll.roll);
                let colour = if weather.is_some_and(|it| it.stops_montage) {
                    theme::BAD
                } else {
                    theme::TEXT
                };
                ui.label(
                    RichText::new(icons::inline(weather.map(|it| it.icon.as_str())))
                        .size(16.0)
                        .color(colour),
                )
                .on_hover_text(format!(
                    "{}, on a roll of {}. {}",
                    weather.map_or_else(|| check.name.clone(), Weather::label),
                    check.weather_roll.roll,
                    check.effect.effects
                ));
            }
            at_right(ui, |ui| {
                let copy = ui.add(Button::new(icon::COPY).small().frame_when_inactive(false));
                if named(copy, &format!("Copy day {}", day.index)).clicked() {
                    ui.ctx().copy_text(day.narration.clone());
                }
            });
        });
        ui.horizontal(|ui| dice(ui, day));
        let story =
            day.narration.split_once(": ").map_or(day.narration.as_str(), |(_, story)| story);
        let story = Label::new(RichText::new(sentence(story)).size(12.5)).wrap();
        match height {
            Some(_) => drop(
                ScrollArea::vertical()
                    .id_salt((day.index, &day.narration))
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| ui.add(story)),
            ),
            None => drop(ui.add(story)),
        }
    });
}

fn dice(ui: &mut Ui, day: &DayCard) {
    for roll in day.navigation.iter().flat_map(|check| &check.rolls) {
        let name = roll.options.name.as_deref().unwrap_or_default();
        let about = format!("{name}: {:?} on a d{}", roll.rolls, roll.sides);
        match (roll.success, roll.options.versus) {
            (Some(success), Some(dc)) => {
                let (sign, colour) = if success { ("≥", theme::GOOD) } else { ("<", theme::BAD) };
                let about = format!("{about}, {:+}, against DC {dc}", roll.options.modifier);
                die(ui, format!("{} {}{sign}{dc}", icon::COMPASS, roll.total()), colour, about);
            }
            _ => die(ui, roll.roll.to_string(), theme::FAINT, about),
        }
    }
    for check in &day.encounters {
        let (face, dc) =
            (check.encounter_roll.roll, check.encounter_roll.options.versus.unwrap_or(0));
        let about = format!("Encounter check: {face} against DC {dc}");
        match check.encounter {
            Some(entry) => die(
                ui,
                format!("{} {face}!", icon::PAW_PRINT),
                theme::BAD,
                format!("{about}; {entry} on the table"),
            ),
            None => die(ui, format!("{} {face}", icon::PAW_PRINT), theme::FAINT, about),
        }
    }
}
