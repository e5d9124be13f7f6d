//! The players' screen: the map, the clock and the open question, and nothing to press.

use bevy::prelude::{Mut, World};
use bevy_egui::egui::{self, Align2, Area, CursorIcon, RichText, Sense, Stroke, Ui, vec2};

use super::{Desk, clock, locale::opening, widgets::at_right};
use crate::{
    gui::{Table, input::Action, overlay, theme},
    sim::activity::questions::Question,
};

/// Lettering keeps its share of the picture, so that it can be read from across a room.
const HEIGHT_IN_POINTS: f32 = 640.0;
const BAR_HEIGHT: f32 = 38.0;
const SECONDS_OF_HELP: f32 = 3.0;

pub(in crate::gui) fn draw(ui: &mut Ui, world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let keys = &table.preferences.keys;
        let [fit, full] = [Action::Fit, Action::FullScreen].map(|it| keys.label(it));
        let help = format!("Drag and scroll  ·  {fit} fits  ·  {full} full screen");
        let Some(screen) = &mut table.screen else { return };
        let is_ready = theme::install(ui.ctx());
        if is_ready {
            show(ui, &mut Desk { world, table: &mut screen.table }, &help);
        }
        // Only the GM's table asks for frames.
        table.is_stirred |= std::mem::take(&mut screen.table.is_stirred) || !is_ready;
    });
}

fn show(ui: &mut Ui, desk: &mut Desk, help: &str) {
    let (ctx, whole) = (ui.ctx().clone(), ui.max_rect());
    let zoom = (whole.height() * ctx.zoom_factor() / HEIGHT_IN_POINTS).clamp(1.0, 4.0);
    if (zoom - ctx.zoom_factor()).abs() > 0.05 {
        ctx.set_zoom_factor(zoom);
        desk.table.is_stirred = true;
    }
    let (bar, frame) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
    desk.table.is_stirred |= std::mem::replace(&mut desk.table.lens.frame, frame) != frame;
    steer(ui, desk);
    overlay::paint(&ui.painter_at(frame), desk);

    ui.painter().rect_filled(bar, 0.0, theme::PANEL);
    let inside = egui::UiBuilder::new().max_rect(bar.shrink2(vec2(14.0, 0.0)));
    ui.scope_builder(inside.layout(egui::Layout::left_to_right(egui::Align::Center)), |ui| {
        ui.label(RichText::new(clock::time(desk)).size(21.0).color(theme::GOLD));
        if let Some((glyph, weather)) = clock::weather(desk) {
            ui.add_space(14.0);
            ui.label(RichText::new(format!("{glyph} Weather: {}", weather.name)).size(19.0));
        }
        if ui.input(|input| input.pointer.time_since_last_movement()) < SECONDS_OF_HELP {
            at_right(ui, |ui| ui.weak(help));
            desk.table.is_stirred = true;
        } else {
            ctx.set_cursor_icon(CursorIcon::None);
        }
    });
    announce(&ctx, desk);
}

fn steer(ui: &Ui, desk: &mut Desk) {
    let lens = &mut desk.table.lens;
    let map = ui.interact(lens.frame, "map".into(), Sense::drag());
    let wheel = ui.input(|input| input.smooth_scroll_delta.y);
    if map.drag_delta() != egui::Vec2::ZERO {
        lens.pan(map.drag_delta());
    }
    if let Some(pointer) = map.hover_pos().filter(|_| wheel != 0.0) {
        lens.zoom((wheel / 300.0).exp(), pointer);
    }
    desk.table.is_stirred |= map.dragged() || wheel != 0.0;
}

/// The end of the game, or else the open question.
fn announce(ctx: &egui::Context, desk: &Desk) {
    let (ending, question) = (desk.table.ending(), desk.table.view.questions.first());
    if ending.is_none() && question.is_none() {
        return;
    }
    let frame = desk.table.lens.frame;
    let area = Area::new("question".into()).interactable(false).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(frame.center_bottom() - vec2(0.0, 16.0)).show(ctx, |ui| {
        let card = egui::Frame::window(ui.style()).stroke(Stroke::new(1.5, theme::GOLD));
        card.inner_margin(14).show(ui, |ui| {
            ui.set_width((frame.width() - 60.0).clamp(100.0, 560.0));
            ui.vertical_centered(|ui| match (ending, question) {
                (Some(ending), _) => {
                    ui.label(RichText::new(&ending.text).size(22.0).color(theme::GOLD));
                }
                (None, Some(question)) => ask(ui, desk, question),
                (None, None) => {}
            });
        });
    });
}

fn ask(ui: &mut Ui, desk: &Desk, question: &Question) {
    for reason in &question.reasons {
        ui.label(RichText::new(&reason.text).size(19.0));
    }
    if let Some(encounter) = opening::of(desk.table, question) {
        return opening::notices(ui, &encounter);
    }
    let asked = format!("{}: {}", question.token, question.phrase);
    ui.label(RichText::new(asked).size(22.0).color(theme::GOLD));
}
