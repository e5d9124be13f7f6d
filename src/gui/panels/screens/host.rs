//! The panels that need no map, in one window for a host's app.

use bevy::prelude::{DetectChangesMut, *};

use crate::gui::context::run;
use crate::gui::notice::Notice;
use crate::gui::panels::controls::finish_typing;
use crate::gui::panels::prelude::*;
use crate::gui::panels::{inspector, tools};
use crate::sim::tokens::{Roster, Token, TokenRef};

const TOOLS: [Tool; 5] = [Tool::Matrix, Tool::Why, Tool::Timeline, Tool::Catalog, Tool::Console];

pub(crate) fn draw(ctx: &egui::Context, world: &mut World) {
    let mut shown = *world.resource::<Inspector>();
    if !shown.is_open || !theme::add_icons(ctx) {
        return;
    }
    run(world, |cx: &mut UiContext| {
        let world = cx.world;
        let chosen = shown.selected.and_then(|entity| world.get::<Token>(entity)).map(|it| it.id);
        if chosen != cx.selection.token {
            cx.select(chosen);
        }
        let mut style = egui::Style { visuals: egui::Visuals::dark(), ..Default::default() };
        theme::style(&mut style);
        let window = egui::Window::new("Hexwatch").frame(Frame::window(&style));
        window.open(&mut shown.is_open).default_size([400.0, 560.0]).show(ctx, |ui| {
            ui.set_style(style);
            show(ui, cx);
        });
        finish_typing(cx);
        // The sheet is drawn from the view of one map.
        let selected = cx.selection.token.and_then(|id| TokenRef::of(world, id));
        cx.display.map = selected.map_or(cx.display.map, |token| token.position().map);
        shown.selected = cx.selection.token.and_then(|id| world.resource::<Roster>().entity(id));
    });
    world.resource_mut::<Inspector>().set_if_neq(shown);
}

fn show(ui: &mut Ui, cx: &mut UiContext) {
    remembered(ui, "hexwatch tab", |ui, tab: &mut Option<Tool>| {
        // A click in the matrix or on a sheet asks for another tool.
        *tab = cx.tools.open.pop_first().filter(|tool| TOOLS.contains(tool)).or(*tab);
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(tab, None, "Token");
            for tool in TOOLS {
                ui.selectable_value(tab, Some(tool), tool.about().title);
            }
        });
        ui.separator();
        if let Some(notice) = cx.world.get_resource::<Notice>() {
            ui.colored_label(theme::GOLD, &notice.text);
        }
        match tab {
            Some(tool) => tools::window_of(*tool).0(ui, cx),
            None => selected_token(ui, cx),
        }
    });
}

fn selected_token(ui: &mut Ui, cx: &mut UiContext) {
    let selected = cx.selection.token.and_then(|id| TokenRef::of(cx.world, id));
    let name = selected.map_or("Choose a token", |token| token.name.as_str());
    ComboBox::from_id_salt("token").selected_text(name).show_ui(ui, |ui| {
        visible_rows(ui, &Vec::from_iter(TokenRef::all(cx.world)), |ui, token| {
            let is_selected = cx.selection.token == Some(token.id);
            if ui.selectable_label(is_selected, token.name.as_str()).clicked() {
                cx.select(Some(token.id));
            }
        });
    });
    if selected.is_some() {
        inspector::show(ui, cx);
    }
}

/// What the [`InspectorPlugin`](crate::InspectorPlugin) shows. Its panels change it too.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct Inspector {
    /// Whether its window is shown. It is at first.
    pub is_open: bool,
    /// The token whose sheet is shown.
    pub selected: Option<Entity>,
}
