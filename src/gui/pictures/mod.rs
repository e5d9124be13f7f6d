//! Pictures in the window: backgrounds and their grids, token art, and maps exported for print.

mod alignment;
mod backgrounds;
mod decoding;
mod new_map;
mod print;
mod print_camera;

use std::path::Path;

pub(super) use alignment::{Alignment, Destination};
pub(super) use backgrounds::{Backgrounds, Loading};
use bevy::prelude::*;
pub(super) use decoding::decode;
pub(super) use print::{PageLayout, Print, PrintOptions, write_png};
pub(super) use print_camera::Printed;

use super::{WindowState, map::terrain, panels, state::players_screen};
use crate::{
    format::Picture,
    game::{Campaign, Viewer},
    rules::names::Ident,
    sim::command::Command,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Backgrounds>().add_message::<Printed>();
    let systems = (backgrounds::update, print_camera::run).chain();
    app.add_systems(Update, systems.after(players_screen::follow).before(terrain::update));
    app.add_systems(
        print_camera::PrintPass,
        panels::drawing::<print_camera::PrintCamera>(panels::draw_print),
    );
}

#[derive(Default)]
pub(super) struct Pictures {
    /// While one is being drawn.
    pub(super) print: Option<Box<Print>>,
    /// The GM has asked to see the terrain over the background.
    pub(super) tints_terrain: bool,
}

impl WindowState {
    /// Opens the dialog that lines a grid up on a picture, and makes a scene or a map of it.
    pub(super) fn open_picture(&mut self, destination: Destination, path: &Path) {
        if let Some(picture) = self.read_picture(path) {
            let alignment = Alignment::of_file(picture, path, destination, self.grid());
            (self.dialogs.alignment, self.wants_frames) = (Some(Box::new(alignment)), true);
        }
    }

    /// Opens that dialog on the background of the open map.
    pub(super) fn adjust_background(&mut self) {
        let Some(background) = self.display.view.background.clone() else { return };
        match Alignment::of_background(background, &self.display.folder, self.grid()) {
            Ok(alignment) => self.dialogs.alignment = Some(Box::new(alignment)),
            Err(why) => self.warn(why),
        }
    }

    pub(super) fn give_portrait(&mut self, world: &World, token: &Ident, path: &Path) {
        if let Some(picture) = self.read_picture(path) {
            let name = self.adopt(world, &picture, path);
            self.issue(Command::new("set").with(token).with("img").with(name));
        }
    }

    /// The game saves pictures from its own folder, and the window draws them from its own.
    fn adopt(&self, world: &World, picture: &Picture, original: &Path) -> String {
        world.resource::<Campaign>().folder.adopt(picture, original);
        self.display.folder.adopt(picture, original)
    }

    fn read_picture(&mut self, path: &Path) -> Option<Picture> {
        let name = path.file_name().unwrap_or_default().display();
        Picture::open(path)
            .map_err(|why| self.warn(format!("\"{name}\" cannot be used: {why}")))
            .ok()
    }

    /// Opens the dialog that exports the open map, at first as the view on screen has it.
    pub(super) fn open_export(&mut self) {
        let (viewer, has_numbers) = (self.viewer().clone(), self.preferences.hex_numbers);
        self.dialogs.export = Some(PrintOptions {
            viewer,
            map: self.display.map,
            has_numbers,
            has_tokens: true,
            width: None,
        });
    }

    /// Whether the terrain shows over a background, which is otherwise left clear.
    pub(super) fn tints_terrain(&self) -> bool {
        (self.pictures.tints_terrain || self.editor.is_on) && *self.viewer() == Viewer::Gm
    }
}
