//! Where each panel goes, and which of them has the keyboard and the pointer.

use std::time::Instant;

use bevy_egui::egui::{self, Panel, Ui};

use super::{
    Desk, dialogs, editor, guide, inspector, locale, log, map_menu, notice,
    screens::{problems, title},
    sizes, timings, token_list, tools, top_bar, travel,
    widgets::tabs,
    work,
};
use crate::gui::{map::overlay, timings::Part};

/// What egui held at the end of the last frame. The key or click that closes a field or a list is
/// still theirs, though egui has let go by the time that the map would get it.
#[derive(Clone, Copy, Default)]
struct Claims {
    keyboard: bool,
    popup: bool,
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let ctx = ui.ctx().clone();
    desk.state.wants_frames |= sizes::keep(&ctx, &mut desk.state.preferences);
    if desk.state.title.is_some() {
        title::show(ui, desk);
        notice::show(&ctx, desk);
        dialogs::show(&ctx, desk);
    } else if desk.state.source.problems.has_errors() {
        problems::show_errors(ui, desk);
        dialogs::show(&ctx, desk);
    } else {
        game(ui, desk);
    }
}

fn game(ui: &mut Ui, desk: &mut Desk) {
    let ctx = ui.ctx().clone();
    let had: Claims = ctx.data(|data| data.get_temp("claims".into())).unwrap_or_default();
    if !desk.state.panels.are_hidden {
        docked_panels(ui, desk);
    }
    map(ui, desk, had);
    tools::show_open(&ctx, desk);
    timings::show(&ctx, desk);
    problems::show_warnings(&ctx, desk);
    if !desk.state.dialogs.cover_window() {
        work::question::show(&ctx, desk);
    }
    map_menu::show(&ctx, desk);
    notice::show(&ctx, desk);
    let is_covered = desk.state.dialogs.cover_window();
    dialogs::show(&ctx, desk);
    let has = Claims {
        keyboard: is_covered || ctx.egui_wants_keyboard_input(),
        popup: is_covered || egui::Popup::is_any_open(&ctx),
    };
    desk.state.panels.have_keyboard = had.keyboard || had.popup || has.keyboard;
    ctx.data_mut(|data| data.insert_temp("claims".into(), has));
}

fn docked_panels(ui: &mut Ui, desk: &mut Desk) {
    let padded =
        egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 7));
    Panel::top("top bar").frame(padded).show_inside(ui, |ui| top_bar::show(ui, desk));
    let left = Panel::left("lists").frame(padded).default_size(190.0).size_range(150.0..=400.0);
    let right =
        Panel::right("inspector").frame(padded).default_size(280.0).size_range(260.0..=520.0);
    if desk.state.editor.is_on {
        left.show_inside(ui, |ui| editor::palette::show(ui, desk));
        right.show_inside(ui, |ui| editor::details(ui, desk));
    } else {
        left.show_inside(ui, |ui| lists(ui, desk));
        right.show_inside(ui, |ui| details(ui, desk));
        guide::show(ui, desk);
        travel::cards::show(ui, desk);
    }
}

fn lists(ui: &mut Ui, desk: &mut Desk) {
    let foot = Panel::bottom("log").frame(egui::Frame::NONE).resizable(true).default_size(240.0);
    foot.show_inside(ui, |ui| log::show(ui, desk));
    token_list::show(ui, desk);
}

/// The end of the game, the journey, the party on a local map, or the selected token.
fn details(ui: &mut Ui, desk: &mut Desk) {
    let display = &desk.state.display;
    let Some(journey) = display.view.journey.clone() else { return inspector::show(ui, desk) };
    if let Some(ending) = display.ending().cloned() {
        return locale::quest::summary(ui, desk, &journey, &ending);
    }
    let locale = journey.locale.as_ref().filter(|locale| locale.map == display.map);
    if display.view.journey_here().is_none() && locale.is_none() {
        return inspector::show(ui, desk);
    }
    let first = if locale.is_some() { "Party" } else { "Journey" };
    tabs(ui, &mut desk.state.panels.shows_token, [(false, first), (true, "Token")]);
    match locale {
        _ if desk.state.panels.shows_token => inspector::show(ui, desk),
        Some(locale) => locale::show(ui, desk, &journey.party, locale),
        None => travel::show(ui, desk, &journey),
    }
}

fn map(ui: &mut Ui, desk: &mut Desk, had: Claims) {
    let frame = ui.available_rect_before_wrap();
    desk.state.wants_frames |= desk.state.display.camera.set_frame(frame);
    // The edges belong to the handles that resize the panels.
    let is_on_map = ui.rect_contains_pointer(frame.shrink(6.0))
        && !had.popup
        && !desk.state.players_screen.as_ref().is_some_and(|screen| screen.has_pointer)
        && ui.ctx().dragged_id().is_none();
    desk.state.pointer.at = ui.ctx().pointer_hover_pos().filter(|_| is_on_map);
    let start = Instant::now();
    overlay::paint_interactive(&ui.painter_at(frame), desk);
    desk.state.timings.add(Part::Overlay, start);
}
