//! A card for each day: its dice, its weather and its story.

use crate::game::journey::DayCard;
use crate::gui::panels::prelude::*;
use crate::gui::panels::widgets;
use crate::rules::dice::Die;
use crate::rules::montage::{TravelRules, Weather};

const SIZE: Vec2 = vec2(236.0, 96.0);

/// The latest days, in a row under the overland map.
pub(crate) fn show(ui: &mut Ui, cx: &UiContext) {
    let journey = cx.display.view.journey.as_ref().filter(|_| cx.grid().scale.is_overland());
    let Some(days) = journey.map(|journey| &journey.days).filter(|days| !days.is_empty()) else {
        return;
    };
    let frame = Frame::NONE.fill(theme::PANEL).inner_margin(6);
    Panel::bottom("days").frame(frame).exact_size(SIZE.y + 28.0).show_inside(ui, |ui| {
        ScrollArea::horizontal().auto_shrink(false).stick_to_right(true).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let (rules, layout) =
                    (&cx.rules().travel, egui::Layout::top_down(egui::Align::Min));
                for day in days {
                    ui.allocate_ui_with_layout(SIZE, layout, |ui| {
                        card(ui, rules, day, Some(SIZE.y))
                    });
                }
            });
        });
    });
}

fn die(ui: &mut Ui, text: String, colour: Color32, about: String) {
    let frame =
        Frame::NONE.fill(theme::VOID).corner_radius(4).inner_margin(Margin::symmetric(4, 0));
    frame
        .show(ui, |ui| ui.label(RichText::new(text).size(12.5).color(colour)).on_hover_text(about));
}

pub(crate) fn card(ui: &mut Ui, rules: &TravelRules, day: &DayCard, height: Option<f32>) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
        ui.spacing_mut().interact_size.y = 16.0;
        height.inspect(|height| ui.set_height(*height));
        ui.horizontal(|ui| {
            ui.label(gold(format!("Day {} ", day.index)));
            for check in &day.weather {
                let (roll, effects) = (check.weather_roll.roll, &check.effect.effects);
                let weather = rules.weather_on(roll);
                let is_foul = weather.is_some_and(|it| it.stops_montage);
                let colour = if is_foul { theme::BAD } else { theme::TEXT };
                let glyph = icons::inline(weather.map(|it| it.icon.as_str()));
                let name = weather.map_or_else(|| check.name.clone(), Weather::label);
                ui.label(RichText::new(glyph).size(16.0).color(colour))
                    .on_hover_text(format!("{name}. {effects}"));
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
        let whole = sentence(story);
        let story = Label::new(RichText::new(&whole).size(12.5)).wrap();
        if height.is_some() {
            let area = ScrollArea::vertical().id_salt((day.index, &day.narration));
            let shown =
                area.min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| ui.add(story));
            if shown.content_size.y > shown.inner_rect.height() {
                shown.inner.on_hover_text(whole);
            }
        } else {
            ui.add(story);
        }
    });
}

fn dice(ui: &mut Ui, day: &DayCard) {
    for roll in day.navigation.iter().flat_map(|check| &check.rolls) {
        let name = roll.options.name.as_deref().unwrap_or_default();
        let about = format!("{name}: {:?} on a d{}", roll.rolls, roll.sides);
        match (roll.success, roll.options.versus) {
            (Some(success), _) if roll.sides != Die::D20.sides() => {
                let colour = if success { theme::GOOD } else { theme::BAD };
                die(ui, format!("{} {}", icon::COMPASS, roll.total()), colour, about);
            }
            (Some(true), Some(..=0)) => {
                let about = format!("{about}; the way cannot be missed here");
                die(ui, format!("{} {}", icon::COMPASS, roll.total()), theme::GOOD, about);
            }
            (Some(success), Some(dc)) => {
                let (sign, colour) = if success { ("≥", theme::GOOD) } else { ("<", theme::BAD) };
                let about = format!("{about}, {:+}, against DC {dc}", roll.options.modifier);
                die(ui, format!("{} {}{sign}{dc}", icon::COMPASS, roll.total()), colour, about);
            }
            _ => die(ui, format!("{} {}", icon::DICE_FIVE, roll.roll), theme::FAINT, about),
        }
    }
    for check in &day.encounters {
        let face = check.encounter_roll.roll;
        let about = format!("Encounter check: {}", check.encounter_roll.figures());
        let text = format!("{} {face}", icon::PAW_PRINT);
        match check.encounter {
            Some(at) => die(ui, text + "!", theme::BAD, format!("{about}; {at} on the table")),
            None => die(ui, text, theme::FAINT, about),
        }
    }
    for made in &day.checks {
        let about = format!("{}: {}", sentence(&made.check), made.brought);
        die(ui, format!("{} {}", icon::DICE_SIX, made.total), theme::FAINT, about);
    }
}
