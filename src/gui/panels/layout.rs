//! Where each panel goes, the sizes that are remembered, and which panel has the keyboard and the
//! pointer.

use std::time::Instant;

use bevy::prelude::Resource;
use bevy_egui::egui::Context;
use bevy_egui::egui::containers::panel::PanelState;

use super::prelude::*;
use super::screens::{problems, title};
use super::{
    decisions, dialogs, editor, encounter, guide, inspector, invite, log, map_menu, timings,
    token_list, tools, top_bar, travel,
};
use crate::gui::context::{run, show};
use crate::gui::editor::Editor;
use crate::gui::map::MapDisplay;
use crate::gui::notice::Notice;
use crate::gui::opening::GameSource;
use crate::gui::players_screen::PlayersScreen;
use crate::gui::preferences::{Arrangement, MIN_WINDOW, Preferences};
use crate::gui::selection::Pointer;
use crate::gui::timings::{Part, Timings};
use crate::gui::title::Title;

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
    let is_rescaled = keep_sizes(ui.ctx(), &mut world.resource_mut());
    redraw_if(world, is_rescaled);
    if world.contains_resource::<Title>() {
        show(&mut *ui, world, title::show);
        show(ui.ctx(), world, show_notice);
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
    show(ctx, world, invite::show);
    show(ctx, world, timings::show);
    show(ctx, world, problems::show_warnings);
    let has_no_dock = are_hidden || world.resource::<Editor>().is_on;
    let is_covered = dialogs::cover_window(world);
    run(world, |cx: &mut UiContext| {
        if !is_covered && has_no_dock {
            decisions::show_floating(ctx, cx);
        }
        map_menu::show(ctx, cx);
    });
    show(ctx, world, show_notice);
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
    let padded = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 7));
    Panel::top("top bar").frame(padded).show_inside(ui, |ui| show(ui, world, top_bar::show));
    let left = Panel::left("lists").frame(padded).default_size(210.0).size_range(150.0..=400.0);
    let right =
        Panel::right("inspector").frame(padded).default_size(300.0).size_range(260.0..=520.0);
    if world.resource::<Editor>().is_on {
        left.show_inside(ui, |ui| show(ui, world, editor::toolbox));
        right.show_inside(ui, |ui| show(ui, world, editor::details));
    } else {
        left.show_inside(ui, |ui| show(ui, world, lists));
        right.show_inside(ui, |ui| show(ui, world, details));
        show(&mut *ui, world, guide::show);
        run(world, |cx: &mut UiContext| travel::cards::show(ui, cx));
    }
}

fn lists(ui: &mut Ui, cx: &mut UiContext) {
    let foot = Panel::bottom("log").frame(Frame::NONE).resizable(true).default_size(340.0);
    foot.show_inside(ui, |ui| log::show(ui, cx));
    token_list::show(ui, cx);
}

/// The end of the game, the journey, the party on a local map, or the selected token.
fn details(ui: &mut Ui, cx: &mut UiContext) {
    decisions::show(ui, cx);
    let display = &cx.display;
    let Some(journey) = display.view.journey.clone() else { return inspector::show(ui, cx) };
    if let Some(ending) = display.view.ending().cloned() {
        return encounter::quest::summary(ui, cx, &journey, &ending);
    }
    travel::parties::chooser(ui, cx, &journey);
    let visit = journey.visit.as_ref().filter(|visit| visit.map == cx.display.map);
    if cx.display.view.journey_here().is_none() && visit.is_none() {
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

/// The id of each panel that can be resized, and the axis along which it can.
const PANELS: [(&str, usize); 3] = [("lists", 0), ("inspector", 0), ("log", 1)];

/// Says whether the scale has changed.
fn keep_sizes(ctx: &Context, preferences: &mut Preferences) -> bool {
    for (name, axis) in PANELS {
        let sizes = &mut preferences.layout.panels;
        if let Some(state) = PanelState::load(ctx, name.into()) {
            sizes.insert(name.into(), state.size()[axis].round() as u16);
        } else if let Some(size) = sizes.get(name) {
            let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(f32::from(*size)));
            ctx.data_mut(|data| data.insert_persisted(name.into(), PanelState { rect }));
        }
    }
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let room = (window.x / MIN_WINDOW.x).min(window.y / MIN_WINDOW.y).max(1.0);
    let scale = (f32::from(preferences.scale_percent) / 100.0).clamp(0.5, room);
    let has_changed = (scale - ctx.zoom_factor()).abs() > 0.005;
    if has_changed {
        ctx.set_zoom_factor(scale);
    }
    has_changed
}

pub(super) fn forget(ctx: &Context, layout: &mut Arrangement) {
    layout.panels.clear();
    for (name, _) in PANELS {
        ctx.data_mut(|data| data.remove::<PanelState>(name.into()));
    }
}

fn show_notice(ctx: &Context, cx: &mut UiContext, notice: &mut Notice) {
    let frame = cx.display.camera.frame;
    let (colour, glyph) =
        if notice.is_warning { (theme::GOLD, icon::WARNING) } else { (theme::GOOD, icon::CHECK) };
    let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).interactable(false);
    let area = area.pivot(Align2::CENTER_TOP).fixed_pos(frame.center_top() + vec2(0.0, 44.0));
    area.show(ctx, |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(frame.width() * 0.7);
            ui.colored_label(colour, format!("{glyph}  {}", sentence(&notice.text)));
        });
    });
}
