//! The journey's panel: how the party stands, who leads, how fast, and what that is likely to cost.

pub(super) mod cards;
pub(super) mod choices;
mod duties;
mod forecast;
mod status;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::widgets::{cached, closed_section, main_button, section};
use crate::game::JourneyView;
use crate::game::journey::routes::Route;
use crate::gui::context::UiContext;
use crate::gui::keys::Action;
use crate::gui::theme;
use crate::rules::activity::ActivityDef;
use crate::rules::activity::Step;
use crate::rules::journey::Mode;
use crate::sim::activity::commands::Start;
use crate::sim::encounter::commands::Enter;
use crate::sim::travel::commands::Camp;
use crate::sim::travel::commands::HaltParty;
use crate::sim::travel::commands::SetOut;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let party = &journey.party;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        status::show(ui, cx, journey);
        ui.separator();
        choices::show(ui, cx, party);
        ui.add_space(2.0);
        go(ui, cx, journey);
        offer_quicker_speed(ui, cx);
        things_to_do_here(ui, cx, journey);
        super::encounter::quest::goals(ui, cx);
        section(ui, "Forecast", |ui| forecast::show(ui, cx, party));
        closed_section(ui, "Camp", |ui| duties::show(ui, cx, party));
        if cx.is_gm() {
            closed_section(ui, "Rules of the road", |ui| choices::switches(ui, cx, party));
        }
    });
}

fn offer_quicker_speed(ui: &mut Ui, cx: &mut UiContext) {
    let quicker = cached(ui.ctx(), "quicker speed", cx.display.view_count, || {
        Route::quicker_speed(cx.world, cx.session.seat()).cloned()
    });
    if let Some(speed) = &*quicker {
        let label = RichText::new(format!("It would be quicker {}", speed.phrase));
        cx.button(ui, label.color(theme::GOLD), Route::speed_command(&speed.id));
    }
}

fn things_to_do_here(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let wide = |ui: &Ui, label| Button::new(label).min_size(vec2(ui.available_width(), 26.0));
    for site in &journey.doorways {
        let button =
            wide(ui, RichText::new(format!("{} Enter {site}", icon::DOOR_OPEN)).color(theme::GOLD));
        cx.custom_button(ui, button, Enter { site: Some(site.as_str().into()) });
    }
    let searches = |def: &&ActivityDef| def.steps().contains(&&Step::Explore);
    let search = cx.rules().activities.iter().find(searches);
    if let Some((guide, def)) = journey.party.navigator().zip(search) {
        let button = wide(ui, RichText::new(format!("{} {}", icon::MAGNIFYING_GLASS, def.label())));
        let start =
            Start { token: guide.name.clone(), activity: def.id.clone(), parameters: Vec::new() };
        if cx.check(start.clone()).is_ok()
            && journey.mode == Mode::Halted
            && ui.add(button).clicked()
        {
            cx.session.start_and_play(start);
        }
    }
}

fn go(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    ui.horizontal(|ui| {
        let (glyph, label) =
            if cx.session.is_playing() { (icon::PAUSE, "Pause") } else { (icon::PATH, "Go") };
        let button = main_button(RichText::new(format!("{glyph} {label}")).size(16.0));
        let (button, _) =
            cx.checked_button(ui, button.min_size(vec2(104.0, 30.0)), SetOut::onward(None));
        let tip = cx.tip(Action::Play, "Travel until there is something to decide");
        if button.on_hover_text(tip).clicked() {
            cx.session.play_or_pause(&cx.display.view);
        }
        let tall = |label| Button::new(label).min_size(vec2(0.0, 30.0));
        cx.custom_button(ui, tall(format!("{} Camp", icon::TENT)), Camp {})
            .on_hover_text("Stay here until dawn");
        cx.custom_button(ui, tall("Halt".into()), HaltParty {})
            .on_hover_text("Stop here to do other work. The route is kept");
    });
    if journey.route.is_empty() {
        ui.weak("Click a hex to plot a route.");
    }
}
