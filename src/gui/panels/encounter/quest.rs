//! The goals of the scene, and the summary that it ends on.

use crate::game::JourneyView;
use crate::gui::panels::prelude::*;
use crate::gui::title::show_title;
use crate::rules::quest::QuestEnding;
use crate::sim::quest::Epilogue;

pub(crate) fn goals(ui: &mut Ui, cx: &UiContext) {
    let quest = cx.display.view.journey.as_ref().map(|journey| &journey.quest);
    let Some(quest) = quest.filter(|it| !it.goals.is_empty()) else { return };
    section(ui, "Goals", |ui| {
        for (at, goal) in quest.goals.iter().enumerate() {
            let (glyph, colour) = match at.cmp(&quest.goals_met) {
                std::cmp::Ordering::Less => (icon::CHECK_CIRCLE, theme::GOOD),
                std::cmp::Ordering::Equal => (icon::ARROW_CIRCLE_RIGHT, theme::TEXT),
                std::cmp::Ordering::Greater => (icon::CIRCLE, theme::FAINT),
            };
            wrapped(ui, RichText::new(format!("{glyph} {goal}")).size(13.0).color(colour));
        }
    });
}

/// It stands beside the map, on which the true trail now lies over the believed one.
pub(crate) fn summary(
    ui: &mut Ui,
    cx: &mut UiContext,
    journey: &JourneyView,
    ending: &QuestEnding,
) {
    let Some(totals) = journey.totals else { return };
    let (glyph, title, colour) = match ending.is_won {
        true => (icon::TROPHY, "The expedition succeeds", theme::GOLD),
        false => (icon::SKULL, "The expedition fails", theme::BAD),
    };
    ui.add_space(10.0);
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(glyph).size(48.0).color(colour));
        ui.label(RichText::new(title).size(21.0).color(colour));
        wrapped(ui, &ending.text);
    });
    ui.separator();
    let figures = [
        ("Days", totals.days),
        ("Hexes crossed", totals.hexes),
        ("Days lost", totals.days_lost),
        ("Encounters", totals.encounters),
        ("Still standing", journey.party.standing().count() as u64),
        ("Rations left", journey.party.food),
    ];
    egui::Grid::new("summary").striped(true).min_col_width(120.0).show(ui, |ui| {
        for (name, figure) in figures {
            ui.weak(name);
            ui.label(figure.to_string());
            ui.end_row();
        }
    });
    let trails = match journey.trail == journey.true_trail {
        true => "The dotted trail is the way that you went. You always knew where you were.",
        false => {
            "The dotted trail is the way that you believed you went. The red line is the way that you did."
        }
    };
    wrapped(ui, RichText::new(trails).size(13.0).weak());
    goals(ui, cx);
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), 30.0);
    if ui.add(main_button("Another game").min_size(size)).clicked() {
        show_title(cx);
    }
    cx.custom_button(ui, Button::new("Play on").min_size(size), Epilogue {});
}
