//! Saving, opening and quitting, with the questions that must come first.

mod picker;
mod scene;

use std::{
    mem::take,
    path::{Path, PathBuf},
    time::Instant,
};

use bevy::prelude::*;
pub(crate) use picker::{FilePicker, Purpose};
use scene::FileWatch;

use super::WindowState;
use crate::{
    format::{Scene, disk::backup_of},
    game::{self, Blueprint, Campaign, DataFolder, Keeper, SavedGame, Viewer, journal},
};

/// Those of saves and scenes, and of their backups.
pub(crate) const GAME_ENDINGS: [&str; 2] = ["ron", "bak"];

/// Something to do with the game as a whole. [`WindowState::request`] starts one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileAction {
    /// To the game's own file, or else as `SaveAs`.
    Save,
    SaveAs,
    SaveTo(PathBuf),
    QuickSave,
    /// Lets the user pick a file to open.
    Browse,
    /// A save, a scene, or the name of a built-in scene.
    Open(PathBuf),
    /// Reads the file of a faulty scene again.
    Retry,
    /// A new game of the built-in scene with this number, in a player's seat or else the GM's.
    Start {
        scene: usize,
        seed: u64,
        seat: Option<String>,
    },
    /// A new scene of one map.
    Create(Blueprint),
    /// Carries out what the import dialog has ready.
    Import,
    /// Writes this viewer's journal.
    ExportTo(Viewer, PathBuf),
    /// Carries out what the dialog for a picture has ready.
    Picture,
    Quit,
    /// The user has agreed to whatever this would overwrite or drop.
    Confirmed(Box<FileAction>),
}

/// What the window is waiting to be told.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileQuestion {
    Recover(SavedGame),
    Overwrite { path: PathBuf, stranger: String },
    Unsaved { then: FileAction },
    NotSaved { cause: String },
    NotExported { cause: String },
    NotOpened { cause: String, backup: Option<SavedGame> },
}

#[derive(Default)]
pub(crate) struct Files {
    pub(crate) keeper: Keeper,
    /// What to go on with once the save that is under way has succeeded.
    pub(crate) after_saving: Option<FileAction>,
    /// Where a picture or a file to import was last chosen.
    pub(crate) last_folder: Option<PathBuf>,
    pub(crate) scene_watch: FileWatch,
    requested: Vec<FileAction>,
    is_autosave_failing: bool,
}

pub(crate) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The backup of a file, if there is one and it opens.
pub(crate) fn whole_backup(path: &Path) -> Option<SavedGame> {
    SavedGame::at(backup_of(path)?).filter(|backup| Scene::open(&backup.path).is_ok())
}

impl WindowState {
    /// It is carried out at the start of the next frame.
    pub(crate) fn request(&mut self, action: FileAction) {
        self.files.requested.push(action);
        self.wants_frames = true;
    }

    /// Starts to keep autosaves, and offers a game that crashed.
    pub(crate) fn use_data_folder(&mut self, world: &mut World, folder: Option<DataFolder>) {
        self.dialogs.question =
            folder.as_ref().and_then(DataFolder::recover).map(FileQuestion::Recover);
        self.files.keeper = Keeper::new(folder);
        self.note_opened(world);
    }

    /// Puts the file that the game came from on the list of recent ones.
    pub(crate) fn note_opened(&mut self, world: &mut World) {
        self.files.keeper.opened(world, self.source.save());
        if self.source.save().is_none() {
            self.list_scene(world);
        }
    }

    pub(crate) fn autosave(&mut self, world: &mut World) {
        let failure = self.files.keeper.keep(world, Instant::now()).err();
        let was_failing = std::mem::replace(&mut self.files.is_autosave_failing, failure.is_some());
        if let Some(error) = failure.filter(|_| !was_failing) {
            self.warn(format!("autosaves are failing, so save by hand: {error}"));
        }
    }

    /// Goes on with a slow autosave, does what has been requested, and looks at the scene's file.
    pub(crate) fn attend_to_files(&mut self, world: &mut World) {
        if self.files.keeper.is_writing() {
            self.autosave(world);
            self.wants_frames = true;
        }
        // Leaving the game would abandon a print that is being drawn.
        let is_free = self.pictures.print.is_none();
        for action in if is_free { take(&mut self.files.requested) } else { Vec::new() } {
            self.run_file_action(world, action, false);
            self.wants_frames = true;
        }
        self.watch_scene_file(world);
    }

    fn run_file_action(&mut self, world: &mut World, action: FileAction, is_confirmed: bool) {
        match action {
            FileAction::Confirmed(action) => self.run_file_action(world, *action, true),
            FileAction::Save | FileAction::SaveAs | FileAction::SaveTo(_)
                if self.saves_scene(world) =>
            {
                self.save_scene(world, action, is_confirmed);
            }
            FileAction::Save => {
                let own = world.resource::<Campaign>().file.clone();
                self.run_file_action(
                    world,
                    own.map_or(FileAction::SaveAs, FileAction::SaveTo),
                    false,
                );
            }
            FileAction::SaveAs => self.pick_file(world, Purpose::SaveGame),
            FileAction::Browse => self.pick_file(world, Purpose::Open),
            FileAction::SaveTo(path) => match game::lost_by_saving(world, &path) {
                Some(stranger) if !is_confirmed => {
                    self.dialogs.question = Some(FileQuestion::Overwrite { path, stranger });
                }
                _ => {
                    let outcome = self.files.keeper.save(world, &path);
                    self.report_save(outcome.map(|()| path));
                }
            },
            FileAction::QuickSave => {
                let outcome = self.files.keeper.quick_save(world);
                self.report_save(outcome);
            }
            FileAction::Open(_)
            | FileAction::Start { .. }
            | FileAction::Create(_)
            | FileAction::Picture
            | FileAction::Import
            | FileAction::Quit
                if !is_confirmed && Keeper::is_unsaved(world) =>
            {
                self.dialogs.question = Some(FileQuestion::Unsaved { then: action });
            }
            FileAction::Open(path) => match Scene::open(&path) {
                Ok(scene) => self.switch_to(world, path, Ok(scene)),
                Err(problems) => {
                    let (cause, backup) = (problems.to_string(), whole_backup(&path));
                    self.dialogs.question = Some(FileQuestion::NotOpened { cause, backup });
                }
            },
            FileAction::Retry => {
                if let Some(file) = self.source.file.clone() {
                    self.switch_to(world, file.clone(), Scene::open(file));
                }
            }
            FileAction::Start { scene, seed, seat } => {
                if let Some((scene, _)) = Scene::built_in().nth(scene) {
                    self.start(world, scene, seat, seed);
                }
            }
            FileAction::Create(blueprint) => self.create(world, blueprint),
            FileAction::Import => self.finish_import(world),
            // The file dialog has asked about any file that is there.
            FileAction::ExportTo(viewer, path) => {
                match journal::export(world, &viewer, &path, true) {
                    Ok(()) => self.inform(format!("the journal is in {}", path.display())),
                    Err(cause) => self.dialogs.question = Some(FileQuestion::NotExported { cause }),
                }
            }
            FileAction::Picture => self.finish_alignment(world),
            FileAction::Quit => {
                // If this fails, the next start takes it for a crash and recovers the game.
                self.files.keeper.close(world).ok();
                world.write_message(AppExit::Success);
            }
        }
    }

    pub(crate) fn report_save(&mut self, outcome: Result<PathBuf, String>) {
        match outcome {
            Ok(path) => {
                self.inform(format!("saved as {}", path.file_name().unwrap_or_default().display()));
                self.files.requested.extend(self.files.after_saving.take());
            }
            Err(cause) => self.dialogs.question = Some(FileQuestion::NotSaved { cause }),
        }
    }
}
