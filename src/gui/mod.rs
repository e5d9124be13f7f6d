//! The window.
//!
//! A frame applies the commands queued in the last one, rebuilds the view if the game changed,
//! draws terrain with Bevy and tokens and panels with egui, and last reads the input, once egui
//! has said which of it was meant for the map.

mod brush;
mod editor;
mod files;
mod guest;
mod hand;
mod icons;
mod import;
mod input;
mod lens;
mod orders;
mod overlay;
mod panels;
mod pictures;
mod playback;
mod preferences;
mod screen;
mod shell;
mod shot;
mod table;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod timings;
mod title;
mod walk;
mod windows;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
pub use guest::{Inspector, InspectorPlugin};
pub(crate) use shell::play;
pub(crate) use shot::render;

use crate::{game::GamePlugin, launch::Opening};
use table::Table;

/// The part of the window that needs no graphics: the game, the table and the input.
fn add_table(app: &mut App, opening: Opening) {
    app.add_plugins((GamePlugin, input::plugin, import::plugin));
    let table = Table::open(app.world_mut(), opening);
    app.insert_resource(table);
    app.add_systems(Update, (table::update, walk::fulfil_purpose, playback::beat).chain());
    app.add_systems(Update, screen::follow.after(table::update))
        .add_systems(Last, preferences::keep);
}

fn add_graphics(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        bevy_inspector_egui::DefaultInspectorConfigPlugin,
        terrain::plugin,
        pictures::plugin,
    ));
    app.insert_resource(ClearColor(theme::to_bevy(theme::VOID)));
    app.add_systems(Update, (lens::aim_camera, terrain::update).chain().after(screen::follow));
    app.add_systems(EguiPrimaryContextPass, panels::draw_frame);
}
