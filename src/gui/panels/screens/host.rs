//! The panels that need no map, in one window for a host's app.

use bevy::prelude::{DetectChangesMut, Mut, World};
use bevy_egui::egui::{self, ComboBox, Ui};

use crate::{
    gui::{
        Inspector, WindowState,
        panels::{
            Desk, Tool, inspector,
            widgets::{remembered, visible_rows},
        },
        theme,
    },
    sim::tokens::{Roster, Token, TokenRef},
};

const TOOLS: [Tool; 5] = [Tool::Matrix, Tool::Why, Tool::Timeline, Tool::Catalog, Tool::Console];

pub(crate) fn draw(ctx: &egui::Context, world: &mut World) {
    let mut shown = *world.resource::<Inspector>();
    if !shown.is_open || !theme::add_icons(ctx) {
        return;
    }
    world.resource_scope(|world, mut state: Mut<WindowState>| {
        let chosen = shown.selected.and_then(|entity| world.get::<Token>(entity)).map(|it| it.id);
        if chosen != state.selected {
            state.select(world, chosen);
        }
        let mut style = egui::Style { visuals: egui::Visuals::dark(), ..Default::default() };
        theme::style(&mut style);
        let window = egui::Window::new("Hexwatch").frame(egui::Frame::window(&style));
        window.open(&mut shown.is_open).default_size([400.0, 560.0]).show(ctx, |ui| {
            ui.set_style(style);
            show(ui, &mut Desk { world, state: &mut state });
        });
        Desk { world, state: &mut state }.finish();
        // The sheet is drawn from the view of one map.
        let selected = state.selected.and_then(|id| TokenRef::of(world, id));
        state.display.map = selected.map_or(state.display.map, |token| token.position().map);
        shown.selected = state.selected.and_then(|id| world.resource::<Roster>().entity(id));
    });
    world.resource_mut::<Inspector>().set_if_neq(shown);
}

fn show(ui: &mut Ui, desk: &mut Desk) {
    remembered(ui, "hexwatch tab", |ui, tab: &mut Option<Tool>| {
        // A click in the matrix or on a sheet asks for another tool.
        *tab = desk.state.tools.open.pop_first().filter(|tool| TOOLS.contains(tool)).or(*tab);
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(tab, None, "Token");
            for tool in TOOLS {
                ui.selectable_value(tab, Some(tool), tool.about().title);
            }
        });
        ui.separator();
        if let Some(notice) = &desk.state.notice {
            ui.colored_label(theme::GOLD, &notice.text);
        }
        match tab {
            Some(tool) => (tool.about().show)(ui, desk),
            None => sheet(ui, desk),
        }
    });
}

fn sheet(ui: &mut Ui, desk: &mut Desk) {
    let selected = desk.state.selected.and_then(|id| TokenRef::of(desk.world, id));
    let name = selected.map_or("Choose a token", |token| token.name.as_str());
    ComboBox::from_id_salt("token").selected_text(name).show_ui(ui, |ui| {
        visible_rows(ui, &Vec::from_iter(TokenRef::all(desk.world)), |ui, token| {
            let is_selected = desk.state.selected == Some(token.id);
            if ui.selectable_label(is_selected, token.name.as_str()).clicked() {
                desk.state.select(desk.world, Some(token.id));
            }
        });
    });
    if selected.is_some() {
        inspector::show(ui, desk);
    }
}
