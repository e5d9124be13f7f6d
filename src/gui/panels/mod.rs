//! The panels around and over the map. Each reads the world and queues commands; none writes a
//! component.

mod arrangement;
mod bestiary;
mod brush;
mod catalog;
mod clock;
mod console;
mod desk;
mod editor;
mod file_questions;
mod game_menu;
mod guest;
mod help;
mod hints;
mod import;
mod inspector;
mod locale;
mod log;
mod map_menu;
mod matrix;
mod pickers;
mod pictures;
mod problems;
mod reflected;
mod rules;
mod screen;
mod settings;
mod thumbnail;
mod timings;
mod title;
mod token_list;
mod tools;
mod top_bar;
mod travel;
mod why;
mod widgets;
mod work;

use std::time::Instant;

use bevy::prelude::{Mut, QueryState, With, World};
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, Align2, LayerId, Panel, Ui, UiBuilder, vec2},
};
pub(super) use desk::Desk;
pub(super) use file_questions::{file_dialog, journal_dialog, scene_dialog};
pub(super) use guest::draw as draw_as_guest;
pub(super) use pictures::sheet::draw as draw_print;
pub(super) use screen::draw as draw_screen;
pub(super) use settings::Settings;
pub(super) use tools::Tool;
pub(super) use work::question::answer_first;

use super::{Table, overlay, theme, timings::Part};

pub(super) fn draw_frame(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let Ok(ctx) = contexts.single_mut(world).map(|mut context| context.get_mut().clone()) else {
        return;
    };
    draw(&mut whole_window(ctx), world);
}

pub(super) fn whole_window(ctx: egui::Context) -> Ui {
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect());
    Ui::new(ctx, "window".into(), whole)
}

pub(super) fn draw(ui: &mut Ui, world: &mut World) {
    if theme::install(ui.ctx()) {
        world.resource_scope(|world, mut table: Mut<Table>| {
            let start = Instant::now();
            lay_out(ui, &mut Desk { world, table: &mut table });
            table.timings.add(Part::Panels, start);
        });
    }
}

fn lay_out(ui: &mut Ui, desk: &mut Desk) {
    let ctx = ui.ctx().clone();
    desk.table.is_stirred |= arrangement::keep(&ctx, &mut desk.table.preferences);
    if desk.table.title.is_some() {
        title::show(ui, desk);
        show_notice(&ctx, desk);
        settings::show(&ctx, desk);
        editor::new_map::show(&ctx, desk);
        return file_questions::show(&ctx, desk);
    }
    if desk.table.source.problems.has_errors() {
        problems::show_errors(ui, desk);
        return file_questions::show(&ctx, desk);
    }
    // The key or click that closes a field or a list is still theirs, though egui has let go by now.
    let (had_keyboard, had_popup) =
        ctx.data(|data| data.get_temp("claims".into())).unwrap_or((false, false));
    if !desk.table.hides_panels {
        let padded =
            egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 7));
        Panel::top("top bar").frame(padded).show_inside(ui, |ui| top_bar::show(ui, desk));
        Panel::left("lists")
            .frame(padded)
            .default_size(190.0)
            .size_range(150.0..=400.0)
            .show_inside(ui, |ui| {
                if desk.table.editor.is_on {
                    return editor::palette::show(ui, desk);
                }
                Panel::bottom("log")
                    .frame(egui::Frame::NONE)
                    .resizable(true)
                    .default_size(240.0)
                    .show_inside(ui, |ui| log::show(ui, desk));
                token_list::show(ui, desk);
            });
        Panel::right("inspector")
            .frame(padded)
            .default_size(280.0)
            .size_range(260.0..=520.0)
            .show_inside(ui, |ui| right_panel(ui, desk));
        if !desk.table.editor.is_on {
            hints::show(ui, desk);
            travel::cards::show(ui, desk);
        }
    }
    show_map(ui, desk, had_popup);
    tools::show_open(&ctx, desk);
    timings::show(&ctx, desk);
    problems::show_warnings(&ctx, desk);
    if !desk.table.is_covered() {
        work::question::show(&ctx, desk);
    }
    map_menu::show(&ctx, desk);
    show_notice(&ctx, desk);
    editor::offer_reload(&ctx, desk);
    let is_asking = desk.table.is_covered();
    editor::new_map::show(&ctx, desk);
    settings::show(&ctx, desk);
    file_questions::show(&ctx, desk);
    let claims =
        (is_asking || ctx.egui_wants_keyboard_input(), is_asking || egui::Popup::is_any_open(&ctx));
    desk.table.panels_have_keyboard = had_keyboard || had_popup || claims.0;
    ctx.data_mut(|data| data.insert_temp("claims".into(), claims));
}

fn right_panel(ui: &mut Ui, desk: &mut Desk) {
    if desk.table.editor.is_on {
        return editor::details(ui, desk);
    }
    let Some(journey) = desk.table.view.journey.clone() else { return inspector::show(ui, desk) };
    if let Some(ending) = desk.table.ending().cloned() {
        return locale::quest::summary(ui, desk, &journey, &ending);
    }
    let locale = journey.locale.as_ref().filter(|locale| locale.map == desk.table.map);
    if desk.table.view.journey_here().is_some() || locale.is_some() {
        let title = if locale.is_some() { "Party" } else { "Journey" };
        ui.columns_const(|[journey, token]| {
            journey.vertical_centered_justified(|ui| {
                ui.selectable_value(&mut desk.table.shows_token, false, title)
            });
            token.vertical_centered_justified(|ui| {
                ui.selectable_value(&mut desk.table.shows_token, true, "Token")
            });
        });
        if !desk.table.shows_token {
            return match locale {
                Some(locale) => locale::show(ui, desk, &journey.party, locale),
                None => travel::show(ui, desk, &journey),
            };
        }
    }
    inspector::show(ui, desk);
}

fn show_map(ui: &mut Ui, desk: &mut Desk, had_popup: bool) {
    let frame = ui.available_rect_before_wrap();
    desk.table.is_stirred |= std::mem::replace(&mut desk.table.lens.frame, frame) != frame;
    // The edges belong to the handles that resize the panels.
    let is_on_map = ui.rect_contains_pointer(frame.shrink(6.0))
        && !had_popup
        && !desk.table.screen.as_ref().is_some_and(|screen| screen.has_pointer)
        && ui.ctx().dragged_id().is_none();
    desk.table.pointer = ui.ctx().pointer_hover_pos().filter(|_| is_on_map);
    let start = Instant::now();
    overlay::paint(&ui.painter_at(frame), desk);
    desk.table.timings.add(Part::Overlay, start);
}

fn show_notice(ctx: &egui::Context, desk: &Desk) {
    let Some((text, _)) = &desk.table.notice else { return };
    let frame = desk.table.lens.frame;
    let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).interactable(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos(frame.center_top() + vec2(0.0, 44.0)).show(
        ctx,
        |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(frame.width() * 0.7);
                let (colour, icon) = if desk.table.notice_is_good {
                    (theme::GOOD, egui_phosphor::regular::CHECK)
                } else {
                    (theme::GOLD, egui_phosphor::regular::WARNING)
                };
                ui.colored_label(colour, format!("{icon}  {}", widgets::sentence(text)));
            });
        },
    );
}
