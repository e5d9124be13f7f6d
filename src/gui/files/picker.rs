//! Choosing a file: where the dialog starts, what it lists, and what is done with the choice.

use std::path::{Path, PathBuf};

use bevy::prelude::{World, *};
use bevy::window::FileDragAndDrop;
use bevy_egui::egui::Align2;
use egui_file_dialog::{FileDialog, Filter};
use egui_phosphor::regular as icon;

use super::{FileAction, Files, GAME_ENDINGS, ends_in, scene_file};
use crate::format::Picture;
use crate::format::import::ImportSource;
use crate::game::campaign::WriteKey;
use crate::game::{Campaign, Viewer, journal};
use crate::gui::context::{UiContext, run};
use crate::gui::import::{Importer, open_import};
use crate::gui::pictures::alignment::Destination;
use crate::gui::pictures::print::{Print, PrintOptions};
use crate::gui::pictures::{give_portrait, open_picture};
use crate::rules::names::Ident;
use crate::session::{DataFolder, SaveManager, Session};

#[derive(Resource)]
pub(crate) struct FilePicker {
    pub(crate) dialog: FileDialog,
    pub(crate) purpose: Purpose,
}

/// What a file is being chosen for.
pub(crate) enum Purpose {
    Open,
    SaveGame,
    SaveScene,
    Journal(Viewer, journal::JournalFormat),
    /// Of the map with this name.
    Key(Ident),
    Import,
    Background(Destination),
    /// Of the token with this name.
    Portrait(Ident),
    Print(PrintOptions),
}

impl Purpose {
    fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a save or a scene",
            Self::SaveGame => "Save the game",
            Self::SaveScene => "Save the scene",
            Self::Journal(..) => "Export the journal",
            Self::Key(_) => "Export the key",
            Self::Import => "Import one file or several",
            Self::Background(_) | Self::Portrait(_) => "Choose a picture",
            Self::Print(_) => "Export the map",
        }
    }

    /// The files that are listed: what they are called, and their endings.
    fn filter(&self) -> Option<(&'static str, &'static [&'static str])> {
        match self {
            Self::Open | Self::SaveGame => Some(("Saves and scenes", &GAME_ENDINGS)),
            Self::Background(_) | Self::Portrait(_) | Self::Print(_) => {
                Some(("Pictures", &Picture::ENDINGS))
            }
            Self::SaveScene | Self::Journal(..) | Self::Key(_) | Self::Import => None,
        }
    }

    /// The name that is offered, if a file is to be written.
    fn file_name(&self, world: &World) -> Option<String> {
        let stem = SaveManager::file_stem(world);
        Some(match self {
            Self::SaveGame => {
                let own = world.resource::<Campaign>().file.as_deref().and_then(Path::file_name);
                own.map_or(format!("{stem}-save.ron"), |name| name.display().to_string())
            }
            Self::SaveScene => format!("{stem}.ron"),
            Self::Key(_) => format!("{stem}-key.md"),
            Self::Journal(viewer, format) => {
                let whose = if viewer.is_gm() { "-gm" } else { "" };
                format!("{stem}-journal{whose}.{}", format.ending())
            }
            Self::Print(options) => {
                let whose = if options.viewer.is_gm() { "gm" } else { "players" };
                format!("{stem}-map-{whose}.png")
            }
            Self::Open | Self::Import | Self::Background(_) | Self::Portrait(_) => return None,
        })
    }
}

/// Opens the file dialog.
pub(crate) fn pick_file(world: &mut World, purpose: Purpose) {
    let working = std::env::current_dir().unwrap_or_default();
    let saves =
        world.resource::<Session>().saves.data_folder().and_then(|it| it.saves_folder().ok());
    let start = folder_for(world, &purpose, saves.as_deref());
    let mut dialog = FileDialog::new()
        .title(purpose.title())
        .initial_directory(start.unwrap_or_else(|| working.clone()))
        .add_quick_access("Hexwatch", |places| {
            places.add_path(&format!("{}  Working folder", icon::FOLDER), working);
            if let Some(saves) = saves {
                places.add_path(&format!("{}  Saves", icon::FLOPPY_DISK), saves);
            }
        })
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        // Linux lists many that are no disks. On Windows they are the way to another drive.
        .show_devices(!cfg!(target_os = "linux"))
        // Frames come only with input, so a thread's result could wait unseen.
        .load_via_thread(false)
        .default_size([720.0, 400.0])
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    if let Some((kind, endings)) = purpose.filter() {
        let filter = Filter::new(move |path: &Path| ends_in(path, endings));
        dialog = dialog.add_file_filter(kind, filter).default_file_filter(kind);
    }
    match (purpose.file_name(world), &purpose) {
        (Some(name), _) => {
            dialog = dialog.default_file_name(&name);
            dialog.save_file();
        }
        (None, Purpose::Import) => dialog.pick_multiple(),
        (None, _) => dialog.pick_file(),
    }
    world.insert_resource(FilePicker { dialog, purpose });
}

/// Where the dialog starts, if not in the working folder.
fn folder_for(world: &World, purpose: &Purpose, saves: Option<&Path>) -> Option<PathBuf> {
    let beside = |file: Option<PathBuf>| Some(file?.parent()?.to_owned());
    let (game, scene) = (world.resource::<Campaign>().file.clone(), scene_file(world));
    let scene = scene.and_then(|(file, _)| dunce::canonicalize(file).ok());
    let last_scene = || {
        let folder = world.resource::<Session>().saves.data_folder();
        let mut recent = folder.into_iter().flat_map(DataFolder::recent_files);
        recent.find(|file| file.game_name.is_none()).map(|file| file.path)
    };
    match purpose {
        Purpose::Open => beside(game.or(scene).or_else(last_scene)),
        Purpose::SaveGame | Purpose::Journal(..) => beside(game).or(saves.map(Path::to_owned)),
        Purpose::SaveScene => beside(scene),
        Purpose::Import
        | Purpose::Key(_)
        | Purpose::Background(_)
        | Purpose::Portrait(_)
        | Purpose::Print(_) => world.get_resource::<Files>()?.last_folder.clone(),
    }
}

impl UiContext<'_> {
    pub(crate) fn pick_file(&mut self, purpose: Purpose) {
        self.defer(|world| pick_file(world, purpose));
    }

    /// Does what the file was chosen for.
    pub(crate) fn use_file(&mut self, purpose: &Purpose, path: PathBuf) {
        let with_ending = |ending| match path.extension() {
            Some(_) => path.clone(),
            None => path.with_extension(ending),
        };
        if !matches!(purpose, Purpose::Open | Purpose::SaveGame | Purpose::Journal(..)) {
            let folder = path.parent().map(Path::to_owned);
            self.edit(|files: &mut Files| files.last_folder = folder);
        }
        match purpose {
            Purpose::Open => self.request(FileAction::Open(path)),
            Purpose::SaveGame => self.request(FileAction::SaveTo(with_ending("ron"))),
            Purpose::SaveScene => self.request(FileAction::WriteScene(with_ending("ron"))),
            Purpose::Journal(viewer, format) => {
                if let Some(file) = self.unless_taken(&path, with_ending(format.ending())) {
                    self.request(FileAction::ExportTo(viewer.clone(), file));
                }
            }
            Purpose::Key(map) => {
                if let Some(file) = self.unless_taken(&path, with_ending("md")) {
                    let (map, file) = (Some(map.clone()), file.display().to_string());
                    self.inform(format!("the key is in {file}"));
                    self.issue(WriteKey { map, file, force: true });
                }
            }
            Purpose::Import => self.defer(|world| take_file(world, path)),
            Purpose::Background(destination) => open_picture(self, *destination, &path),
            Purpose::Portrait(token) => give_portrait(self, token, &path),
            Purpose::Print(options) => {
                let is_png = ends_in(&path, &["png"]);
                let png = if is_png { path.clone() } else { path.with_added_extension("png") };
                if let Some(file) = self.unless_taken(&path, png) {
                    self.open(Print::new(self, options, &file));
                }
            }
        }
    }

    /// The dialog has asked about replacing only the name as it was typed, not one with an ending
    /// added.
    fn unless_taken(&mut self, typed: &Path, file: PathBuf) -> Option<PathBuf> {
        if file != typed && file.exists() {
            self.warn(format!("{} exists; choose it to replace it", file.display()));
            return None;
        }
        Some(file)
    }
}

pub(crate) fn take_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop.clone() {
            commands.queue(|world: &mut World| take_file(world, path_buf));
        }
    }
}

/// Does what suits a file that was dropped on the window, or chosen in the import dialog.
fn take_file(world: &mut World, path: PathBuf) {
    if ends_in(&path, &GAME_ENDINGS) {
        return run(world, |cx: &mut UiContext| cx.request(FileAction::Open(path)));
    }
    if ends_in(&path, &Picture::ENDINGS) || Picture::is_in(&path) {
        // It has a dialog of its own.
        if world.get_resource::<Importer>().is_some_and(|it| it.request.sources.is_empty()) {
            world.remove_resource::<Importer>();
        }
        return run(world, |cx: &mut UiContext| open_picture(cx, Destination::NewScene, &path));
    }
    let importer = &mut *open_import(world);
    let sources = &mut importer.request.sources;
    importer.shown = sources.iter().position(|it| it.path == path).unwrap_or_else(|| {
        sources.push(ImportSource { path, ..default() });
        sources.len() - 1
    });
    if world.get_resource::<FilePicker>().is_some_and(|it| matches!(it.purpose, Purpose::Import)) {
        world.remove_resource::<FilePicker>();
    }
}
