//! Where each panel goes, and which of them has the keyboard and the pointer.

use std::time::Instant;

use bevy::prelude::{Resource, World};
use bevy_egui::egui::{self, Panel, Ui};

use super::dialogs;
use super::editor;
use super::guide;
use super::inspector;
use super::encounter;
use super::log;
use super::map_menu;
use super::notice;
use super::screens::problems;
use super::screens::title;
use super::sizes;
use super::timings;
use super::token_list;
use super::tools;
use super::top_bar;
use super::travel;
use super::widgets::tabs;
use super::work;
use crate::gui::{
    context::{UiContext, run, show},
    editor::Editor,
    map::MapDisplay,
    opening::GameSource,
    players_screen::PlayersScreen,
    redraw::redraw_if,
    selection::Pointer,
    timings::{Part, Timings},
    title::Title,
};

/// The panels around the map.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Panels {
    pub(crate) are_hidden: bool,
    pub(crate) have_keyboard: bool,
    claims: Claims,
}

/// What egui held at the end of the last frame. The key or click that closes a field or a list is
/// still theirs, though egui has let go by the time that the map would get it.
#[derive(Clone, Copy, Default)]
struct Claims {
    keyboard: bool,
    popup: bool,
}

pub(super) fn window(ui: &mut Ui, world: &mut World) {
    let is_rescaled = sizes::keep(ui.ctx(), &mut world.resource_mut());
    redraw_if(world, is_rescaled);
    if world.contains_resource::<Title>() {
        show(&mut *ui, world, title::show);
        show(ui.ctx(), world, notice::show);
        dialogs::show_open(ui.ctx(), world);
    } else if world.resource::<GameSource>().problems.has_errors() {
        show(&mut *ui, world, problems::show_errors);
        dialogs::show_open(ui.ctx(), world);
    } else {
        game(ui, world);
    }
}

fn game(ui: &mut Ui, world: &mut World) {
    let (ctx, Panels { are_hidden, claims: had, .. }) = (&ui.ctx().clone(), *world.resource());
    if !are_hidden {
        docked_panels(ui, world);
    }
    map(ui, world, had);
    show(ctx, world, tools::show_open);
    show(ctx, world, timings::show);
    show(ctx, world, problems::show_warnings);
    let is_covered = dialogs::cover_window(world);
    run(world, |cx: &mut UiContext| {
        if !is_covered {
            work::question::show(ctx, cx);
        }
        map_menu::show(ctx, cx);
    });
    show(ctx, world, notice::show);
    let is_covered = dialogs::cover_window(world);
    dialogs::show_open(ctx, world);
    let has = Claims {
        keyboard: is_covered || ctx.egui_wants_keyboard_input(),
        popup: is_covered || egui::Popup::is_any_open(ctx),
    };
    let panels = &mut *world.resource_mut::<Panels>();
    (panels.have_keyboard, panels.claims) = (had.keyboard || had.popup || has.keyboard, has);
}

fn docked_panels(ui: &mut Ui, world: &mut World) {
    let padded =
        egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 7));
    Panel::top("top bar").frame(padded).show_inside(ui, |ui| show(ui, world, top_bar::show));
    let left = Panel::left("lists").frame(padded).default_size(190.0).size_range(150.0..=400.0);
    let right =
        Panel::right("inspector").frame(padded).default_size(280.0).size_range(260.0..=520.0);
    if world.resource::<Editor>().is_on {
        left.show_inside(ui, |ui| show(ui, world, editor::palette::show));
        right.show_inside(ui, |ui| show(ui, world, editor::details));
    } else {
        left.show_inside(ui, |ui| show(ui, world, lists));
        right.show_inside(ui, |ui| show(ui, world, details));
        show(&mut *ui, world, guide::show);
        run(world, |cx: &mut UiContext| travel::cards::show(ui, cx));
    }
}

fn lists(ui: &mut Ui, cx: &mut UiContext) {
    let foot = Panel::bottom("log").frame(egui::Frame::NONE).resizable(true).default_size(240.0);
    foot.show_inside(ui, |ui| log::show(ui, cx));
    token_list::show(ui, cx);
}

/// The end of the game, the journey, the party on a local map, or the selected token.
fn details(ui: &mut Ui, cx: &mut UiContext) {
    let display = &cx.display;
    let Some(journey) = display.view.journey.clone() else { return inspector::show(ui, cx) };
    if let Some(ending) = display.view.ending().cloned() {
        return encounter::quest::summary(ui, cx, &journey, &ending);
    }
    let visit = journey.visit.as_ref().filter(|visit| visit.map == display.map);
    if display.view.journey_here().is_none() && visit.is_none() {
        return inspector::show(ui, cx);
    }
    let first = if visit.is_some() { "Party" } else { "Journey" };
    tabs(ui, &mut cx.selection.shows_token, [(false, first), (true, "Token")]);
    match visit {
        _ if cx.selection.shows_token => inspector::show(ui, cx),
        Some(visit) => encounter::show(ui, cx, &journey.party, visit),
        None => travel::show(ui, cx, &journey),
    }
}

fn map(ui: &mut Ui, world: &mut World, had: Claims) {
    let frame = ui.available_rect_before_wrap();
    let has_moved = world.resource_mut::<MapDisplay>().camera.set_frame(frame);
    redraw_if(world, has_moved);
    // The edges belong to the handles that resize the panels.
    let is_on_map = ui.rect_contains_pointer(frame.shrink(6.0))
        && !had.popup
        && !world.get_resource::<PlayersScreen>().is_some_and(|screen| screen.has_pointer)
        && ui.ctx().dragged_id().is_none();
    world.resource_mut::<Pointer>().at = ui.ctx().pointer_hover_pos().filter(|_| is_on_map);
    let start = Instant::now();
    run(world, |cx: &mut UiContext| super::map::paint(&ui.painter_at(frame), cx));
    world.resource_mut::<Timings>().add(Part::Overlay, start);
}
