//! Pictures in the window: backgrounds and their grids, token art, and maps exported for print.

mod gallery;
mod lining;
mod making;
mod press;
mod print;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui_file_dialog::FileDialog;
pub(super) use gallery::{Gallery, Loading, decode};
pub(super) use lining::{Destination, Lining};
pub(super) use press::Printed;
pub(super) use print::{Edition, Print, Sheet};

use super::{Table, screen, terrain};
use crate::{
    format::Picture,
    game::{Campaign, Viewer},
    rules::names::Ident,
    sim::command::Command,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>().add_message::<Printed>();
    let systems = (gallery::update, press::run).chain();
    app.add_systems(Update, systems.after(screen::follow).before(terrain::update));
    app.add_systems(press::PrintPass, press::draw);
}

/// Each of these is there while it is open or under way.
#[derive(Default)]
pub(super) struct Pictures {
    pub(super) browsing: Option<(FileDialog, Purpose)>,
    pub(super) lining: Option<Box<Lining>>,
    pub(super) edition: Option<Edition>,
    pub(super) print: Option<Box<Print>>,
    /// Where the last file was chosen.
    pub(super) last_folder: Option<PathBuf>,
    /// The GM has asked to see the terrain over the background.
    pub(super) tints_terrain: bool,
}

/// What a file is being chosen for.
#[derive(Clone)]
pub(super) enum Purpose {
    Background(Destination),
    Portrait(Ident),
    Print(Edition),
}

impl Table {
    /// Opens the dialog that lines a grid up on a picture, and makes a scene or a map of it.
    pub(super) fn open_picture(&mut self, path: &Path) {
        self.open_picture_for(Destination::NewScene, path);
    }

    pub(super) fn open_picture_for(&mut self, destination: Destination, path: &Path) {
        if let Some(picture) = self.read_picture(path) {
            let lining = Lining::of_file(picture, path, destination, self.view.grid);
            (self.pictures.lining, self.is_stirred) = (Some(Box::new(lining)), true);
        }
    }

    /// Opens that dialog on the background of the open map.
    pub(super) fn adjust_background(&mut self) {
        let Some(background) = self.view.background.clone() else { return };
        match Lining::of_background(background, &self.source.folder, self.view.grid) {
            Ok(lining) => self.pictures.lining = Some(Box::new(lining)),
            Err(why) => self.tell(why),
        }
    }

    pub(super) fn give_portrait(&mut self, world: &World, token: &Ident, path: &Path) {
        if let Some(picture) = self.read_picture(path) {
            let name = self.adopt(world, &picture, path);
            self.issue(Command::new("set").with(token).with("img").with(name));
        }
    }

    /// The game saves pictures from its own folder, and the window draws them from the table's.
    fn adopt(&self, world: &World, picture: &Picture, original: &Path) -> String {
        world.resource::<Campaign>().folder.adopt(picture, original);
        self.source.folder.adopt(picture, original)
    }

    fn read_picture(&mut self, path: &Path) -> Option<Picture> {
        let name = path.file_name().unwrap_or_default().display();
        Picture::open(path)
            .map_err(|why| self.tell(format!("\"{name}\" cannot be used: {why}")))
            .ok()
    }

    /// Opens the dialog that exports the open map, at first as the view on screen has it.
    pub(super) fn open_export(&mut self) {
        let (viewer, has_numbers) = (self.viewer().clone(), self.preferences.hex_numbers);
        self.pictures.edition =
            Some(Edition { viewer, map: self.map, has_numbers, has_tokens: true, width: None });
    }

    /// Whether the terrain shows over a background, which is otherwise left clear.
    pub(super) fn tints_terrain(&self) -> bool {
        (self.pictures.tints_terrain || self.editor.is_on) && *self.viewer() == Viewer::Gm
    }
}
