//! The players' screen: the map, the clock and the open question, and nothing to press.

use bevy_egui::egui::{Area, CursorIcon};

use crate::gui::context::run;
use crate::gui::map::{MapCamera, MapDisplay, overlay};
use crate::gui::panels::prelude::*;
use crate::gui::panels::{encounter, top_bar};
use crate::gui::players_screen::PlayersScreen;
use crate::sim::activity::questions::Question;

/// Lettering keeps its share of the picture, so that it can be read from across a room.
const HEIGHT_IN_POINTS: f32 = 640.0;
const BAR_HEIGHT: f32 = 38.0;
const SECONDS_OF_HELP: f32 = 3.0;

pub(crate) fn draw(ui: &mut Ui, world: &mut World) {
    run(world, |cx: &mut UiContext, screen: &mut PlayersScreen| {
        let [fit, full] =
            [Action::Fit, Action::FullScreen].map(|it| cx.preferences().keys.label(it));
        let help = format!("Drag and scroll  ·  {fit} fits  ·  {full} full screen");
        let is_ready = theme::install(ui.ctx());
        redraw_if(cx.world, !is_ready || show(ui, &mut screen.display, cx.rules(), &help));
    });
}

/// Says whether it wants another frame.
fn show(ui: &mut Ui, display: &mut MapDisplay, rules: &Ruleset, help: &str) -> bool {
    let (ctx, whole) = (ui.ctx().clone(), ui.max_rect());
    let zoom = (whole.height() * ctx.zoom_factor() / HEIGHT_IN_POINTS).clamp(1.0, 4.0);
    let is_rescaled = (zoom - ctx.zoom_factor()).abs() > 0.05;
    if is_rescaled {
        ctx.set_zoom_factor(zoom);
    }
    let (bar, frame) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
    let has_moved = display.camera.set_frame(frame) | steer(ui, &mut display.camera);
    overlay::paint(&ui.painter_at(frame), display, rules);

    let shows_help = ui.input(|input| input.pointer.time_since_last_movement()) < SECONDS_OF_HELP;
    ui.painter().rect_filled(bar, 0.0, theme::PANEL);
    let inside = UiBuilder::new().max_rect(bar.shrink2(vec2(14.0, 0.0)));
    ui.scope_builder(inside.layout(egui::Layout::left_to_right(egui::Align::Center)), |ui| {
        ui.label(gold(top_bar::time(&display.view, rules)).size(21.0));
        if let Some(weather) = top_bar::weather(&display.view, rules) {
            ui.add_space(14.0);
            let glyph = icons::inline(Some(&weather.icon));
            ui.label(RichText::new(format!("{glyph} {}", weather.label())).size(19.0));
        }
        if shows_help {
            at_right(ui, |ui| ui.weak(help));
        } else {
            ctx.set_cursor_icon(CursorIcon::None);
        }
    });
    announce(&ctx, display);
    is_rescaled || has_moved || shows_help
}

/// Says whether the camera is being moved.
fn steer(ui: &Ui, camera: &mut MapCamera) -> bool {
    let map = ui.interact(camera.frame, "map".into(), Sense::drag());
    let wheel = ui.input(|input| input.smooth_scroll_delta.y);
    if map.drag_delta() != Vec2::ZERO {
        camera.pan(map.drag_delta());
    }
    if let Some(pointer) = map.hover_pos().filter(|_| wheel != 0.0) {
        camera.zoom((wheel / 300.0).exp(), pointer);
    }
    map.dragged() || wheel != 0.0
}

/// The end of the game, or else the open question.
fn announce(ctx: &egui::Context, display: &MapDisplay) {
    let (ending, question) = (display.view.ending(), display.view.questions.first());
    if ending.is_none() && question.is_none() {
        return;
    }
    let frame = display.camera.frame;
    let area = Area::new("question".into()).interactable(false).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(frame.center_bottom() - vec2(0.0, 16.0)).show(ctx, |ui| {
        let card = Frame::window(ui.style()).stroke(Stroke::new(1.5, theme::GOLD));
        card.inner_margin(14).show(ui, |ui| {
            ui.set_width((frame.width() - 60.0).clamp(100.0, 560.0));
            ui.vertical_centered(|ui| match (ending, question) {
                (Some(ending), _) => _ = ui.label(gold(&ending.text).size(22.0)),
                (None, Some(question)) => ask(ui, &display.view, question),
                (None, None) => {}
            });
        });
    });
}

fn ask(ui: &mut Ui, view: &View, question: &Question) {
    for reason in &question.reasons {
        ui.label(RichText::new(&reason.text).size(19.0));
    }
    if let Some(encounter) = encounter::of(view, question) {
        return encounter::notices(ui, &encounter);
    }
    ui.label(gold(format!("{}: {}", question.token, question.phrase)).size(22.0));
}
