//! The players' screen: the map, the clock, the supplies and what has to be decided, and nothing to
//! press.

use bevy_egui::egui::CursorIcon;

use crate::game::view::TvView;
use crate::gui::context::run;
use crate::gui::map::scroll::Scroll;
use crate::gui::map::{MapCamera, MapDisplay, overlay};
use crate::gui::panels::decisions::framed;
use crate::gui::panels::prelude::*;
use crate::gui::panels::{encounter, top_bar, travel};
use crate::gui::players_screen::PlayersScreen;
use crate::session::table::Table;
use crate::sim::activity::questions::Question;

/// Lettering keeps its share of the picture, so that it can be read from across a room.
const HEIGHT_IN_POINTS: f32 = 640.0;
const BAR_HEIGHT: f32 = 38.0;
const SIDE_WIDTH: f32 = 270.0;
const LINES: usize = 12;
const SECONDS_OF_HELP: f32 = 3.0;

pub(crate) fn draw(ui: &mut Ui, world: &mut World) {
    run(world, |cx: &mut UiContext, screen: &mut PlayersScreen| {
        let [fit, full] =
            [Action::Fit, Action::FullScreen].map(|it| cx.preferences().keys.label(it));
        let help = format!("Drag and scroll  ·  {fit} fits  ·  {full} full screen");
        let is_ready = theme::install(ui.ctx());
        redraw_if(cx.world, !is_ready || show(ui, &mut screen.display, cx.world, &help));
    });
}

/// Says whether it wants another frame.
fn show(ui: &mut Ui, display: &mut MapDisplay, world: &World, help: &str) -> bool {
    let rules = world.resource::<Rules>();
    let (ctx, whole) = (ui.ctx().clone(), ui.max_rect());
    let zoom = (whole.height() * ctx.zoom_factor() / HEIGHT_IN_POINTS).clamp(1.0, 4.0);
    let is_rescaled = (zoom - ctx.zoom_factor()).abs() > 0.05;
    if is_rescaled {
        ctx.set_zoom_factor(zoom);
    }
    let (bar, frame) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
    let (frame, side) =
        frame.split_left_right_at_x(frame.right() - SIDE_WIDTH.min(frame.width() * 0.3));
    let has_moved =
        display.camera.set_frame(frame) | steer(ui, &mut display.camera, *world.resource());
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
        supplies(ui, &display.view);
        at_right(ui, |ui| {
            truncated(
                ui,
                RichText::new(format!(
                    "{}  {}",
                    icon::EYE,
                    world.resource::<TvView>().label(world)
                ))
                .size(16.0)
                .weak(),
            )
        });
    });
    if shows_help {
        overlay::tag(
            ui.painter(),
            frame.left_bottom() + vec2(8.0, -8.0),
            Align2::LEFT_BOTTOM,
            help,
            13.0,
            theme::FAINT,
        );
    } else {
        ctx.set_cursor_icon(CursorIcon::None);
    }
    ui.painter().rect_filled(side, 0.0, theme::PANEL);
    ui.scope_builder(UiBuilder::new().max_rect(side.shrink(10.0)), |ui| {
        ui.set_clip_rect(side);
        let day = display.view.clock.day_in(&rules.daylight);
        for (text, size) in
            [(rules.calendar.name_of(day), 18.0), (rules.calendar.almanac(day), 14.0)]
        {
            (!text.is_empty()).then(|| wrapped(ui, gold(text).size(size)));
        }
        announce(ui, &display.view, world);
        latest_lines(ui, &display.view, rules);
    });
    is_rescaled || has_moved || shows_help
}

/// Says whether the camera is being moved.
fn steer(ui: &Ui, camera: &mut MapCamera, scroll: Scroll) -> bool {
    let map = ui.interact(camera.frame, "map".into(), Sense::drag());
    if map.drag_delta() != Vec2::ZERO {
        camera.pan(map.drag_delta());
    }
    if let Some(pointer) = map.hover_pos() {
        scroll.steer(camera, pointer);
    }
    map.dragged() || scroll.is_moving()
}

fn supplies(ui: &mut Ui, view: &View) {
    let Some(party) = view.journey.as_ref().map(|it| &it.party).filter(|it| it.switches.supplies)
    else {
        return;
    };
    for (text, _) in travel::stores(party) {
        ui.add_space(14.0);
        ui.label(text.size(19.0));
    }
}

/// The end of the game, or else the open question and what the players propose.
fn announce(ui: &mut Ui, view: &View, world: &World) {
    match (view.ending(), view.questions.first()) {
        (Some(ending), _) => {
            framed(ui, theme::GOLD, |ui| _ = wrapped(ui, gold(&ending.text).size(20.0)))
        }
        (None, Some(question)) => framed(ui, theme::GOLD, |ui| ask(ui, view, question)),
        (None, None) => {}
    }
    for proposal in world.get_resource::<Table>().into_iter().flat_map(Table::proposals) {
        let text = format!("{} proposes to {}.", proposal.by, proposal.shown_to(world, None).text);
        framed(ui, theme::SKY, |ui| _ = wrapped(ui, RichText::new(text).size(17.0)));
    }
}

fn ask(ui: &mut Ui, view: &View, question: &Question) {
    for reason in &question.reasons {
        wrapped(ui, RichText::new(&reason.text).size(19.0));
    }
    if let Some(encounter) = encounter::of(view, question) {
        return encounter::notices(ui, &encounter);
    }
    wrapped(ui, gold(format!("{}: {}", question.token, question.phrase)).size(20.0));
}

/// The newest first, as many as there is room for.
fn latest_lines(ui: &mut Ui, view: &View, rules: &Ruleset) {
    let mut day = view.clock.day_in(&rules.daylight);
    let is_asked = |text: &String| {
        view.questions.iter().take(1).flat_map(|it| &it.reasons).any(|it| it.text.starts_with(text))
    };
    for line in view.log.iter().rev().filter(|line| !is_asked(&line.text)).take(LINES) {
        let colour = if view.log.last().is_some_and(|last| last.turn == line.turn) {
            theme::TEXT
        } else {
            theme::FAINT
        };
        let text = ui.painter().layout(
            line.text.clone(),
            FontId::proportional(16.0),
            colour,
            ui.available_width(),
        );
        let own_day = view.clock.at(line.turn).day_in(&rules.daylight);
        let is_earlier = std::mem::replace(&mut day, own_day) != own_day;
        if text.size().y + if is_earlier { 30.0 } else { 4.0 } > ui.available_height() {
            break;
        } else if is_earlier {
            ui.label(caption(&format!("Day {day}")));
        }
        ui.add_space(4.0);
        ui.label(text);
    }
}
