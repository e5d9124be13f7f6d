//! The panels around and over the map. Each reads the world and queues commands; none writes a
//! component.

mod controls;
mod decisions;
pub(crate) mod dialogs;
mod editor;
mod encounter;
mod guide;
mod inspector;
mod invite;
mod key;
pub(crate) mod layout;
mod log;
pub(crate) mod map;
mod map_menu;
mod note_box;
mod pictures;
mod prelude;
mod proposals;
mod real_dice;
mod ruling;
pub(crate) mod screens;
mod timings;
mod token_list;
mod tools;
mod top_bar;
mod travel;
pub(crate) mod widgets;
mod work;

use std::time::Instant;

use bevy::prelude::{App, Component, QueryState, With, World};
use bevy_egui::EguiContext;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};
pub(crate) use decisions::answer_first;
use layout::Panels;
pub(crate) use screens::host::draw as draw_in_host;
pub(crate) use screens::players::draw as draw_players_screen;
pub(crate) use screens::print::draw as draw_print;

use super::context::run;
use super::opening::{close_with_game, reset_with_game};
use super::theme;
use super::timings::{Part, Timings};
use super::title::Title;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((reset_with_game::<Panels>, close_with_game::<Title>, dialogs::plugin));
}

/// The egui contexts of the cameras that have a marker.
pub(crate) type Contexts<Marker> = QueryState<&'static mut EguiContext, With<Marker>>;

pub(crate) fn context_of<Marker: Component>(
    world: &mut World,
    contexts: &mut Contexts<Marker>,
) -> Option<egui::Context> {
    Some(contexts.single_mut(world).ok()?.get_mut().clone())
}

/// A system that gives `draw` the whole picture of the camera that has a marker.
pub(crate) fn drawing<Marker: Component>(
    draw: fn(&mut Ui, &mut World),
) -> impl FnMut(&mut World, &mut Contexts<Marker>) {
    move |world, contexts| {
        let Some(ctx) = context_of(world, contexts) else { return };
        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect());
        draw(&mut Ui::new(ctx, "window".into(), whole), world);
    }
}

/// The game's own window.
pub(crate) fn draw(ui: &mut Ui, world: &mut World) {
    if theme::install(ui.ctx()) {
        let start = Instant::now();
        layout::window(ui, world);
        run(world, controls::finish_typing);
        world.resource_mut::<Timings>().add(Part::Panels, start);
    }
}
