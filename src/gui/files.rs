//! Saving, opening and quitting, with the questions that must come first.

use std::{
    mem::take,
    path::{Path, PathBuf},
    time::Instant,
};

use bevy::prelude::*;
use egui_file_dialog::FileDialog;

use super::{Table, import::Importer};
use crate::{
    format::{Scene, save::backup_of},
    game::{Blueprint, Campaign, Keeper, Library, SavedGame, Viewer, journal},
};

/// Something to do with the game as a whole. [`Table::send`] starts one.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Errand {
    /// To the game's own file, or else as `SaveAs`.
    Save,
    SaveAs,
    SaveTo(PathBuf),
    QuickSave,
    /// Lets the user pick a file to open.
    Browse,
    /// A save, a scene, or the name of a built-in scene.
    Open(PathBuf),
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
    /// Lets the user pick a file for this viewer's journal.
    Export(Viewer, journal::Format),
    ExportTo(Viewer, PathBuf),
    /// Carries out what the dialog for a picture has ready.
    Picture,
    Quit,
    /// The user has agreed to whatever this would overwrite or drop.
    Confirmed(Box<Errand>),
}

/// What the window is waiting to be told.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Question {
    Recover(SavedGame),
    Overwrite { path: PathBuf, stranger: String },
    Unsaved { then: Errand },
    NotSaved { cause: String },
    NotExported { cause: String },
    NotOpened { cause: String, backup: Option<SavedGame> },
}

#[derive(Default)]
pub(super) struct Files {
    pub(super) keeper: Keeper,
    pub(super) question: Option<Question>,
    pub(super) dialog: Option<FileDialog>,
    pub(super) importer: Option<Box<Importer>>,
    /// The journal that the dialog is for, if it is not for the game.
    pub(super) exporting: Option<(Viewer, journal::Format)>,
    /// What to go on with once the save that is under way has succeeded.
    pub(super) after_saving: Option<Errand>,
    errands: Vec<Errand>,
    is_autosave_failing: bool,
}

impl Files {
    /// Opens a dialog that picks the file of the game, or of its scene.
    pub(super) fn pick_with(&mut self, dialog: FileDialog) {
        (self.dialog, self.exporting) = (Some(dialog), None);
    }

    /// Whether a question or the file dialog has the keyboard and the pointer.
    pub(super) fn is_asking(&self) -> bool {
        self.question.is_some() || self.dialog.is_some() || self.importer.is_some()
    }
}

/// The backup of a file, if there is one and it opens.
pub(super) fn whole_backup(path: &Path) -> Option<SavedGame> {
    SavedGame::at(backup_of(path)).filter(|backup| Scene::open(&backup.path).is_ok())
}

impl Table {
    /// The errand is run at the start of the next frame.
    pub(super) fn send(&mut self, errand: Errand) {
        self.files.errands.push(errand);
        self.is_stirred = true;
    }

    /// Starts to keep autosaves, and offers a game that crashed.
    pub(super) fn use_library(&mut self, world: &mut World, library: Option<Library>) {
        self.files.question = library.as_ref().and_then(Library::recover).map(Question::Recover);
        self.files.keeper = Keeper::new(library);
        self.note_opened(world);
    }

    /// Puts the file that the game came from on the list of recent ones.
    pub(super) fn note_opened(&mut self, world: &mut World) {
        self.files.keeper.opened(world, self.source.save());
        if self.source.save().is_none() {
            self.list_scene(world);
        }
    }

    pub(super) fn autosave(&mut self, world: &mut World) {
        let failure = self.files.keeper.keep(world, Instant::now()).err();
        let was_failing = std::mem::replace(&mut self.files.is_autosave_failing, failure.is_some());
        if let Some(error) = failure.filter(|_| !was_failing) {
            self.tell(format!("autosaves are failing, so save by hand: {error}"));
        }
    }

    pub(super) fn run_errands(&mut self, world: &mut World) {
        for errand in take(&mut self.files.errands) {
            self.run_errand(world, errand, false);
            self.is_stirred = true;
        }
    }

    fn run_errand(&mut self, world: &mut World, errand: Errand, is_confirmed: bool) {
        match errand {
            Errand::Confirmed(errand) => self.run_errand(world, *errand, true),
            Errand::Save | Errand::SaveAs | Errand::SaveTo(_) if self.saves_scene(world) => {
                self.save_scene(world, errand, is_confirmed);
            }
            Errand::Save => {
                let own = world.resource::<Campaign>().file.clone();
                self.run_errand(world, own.map_or(Errand::SaveAs, Errand::SaveTo), false);
            }
            Errand::SaveAs | Errand::Browse => self.open_dialog(world, errand == Errand::SaveAs),
            Errand::SaveTo(path) => match Keeper::stranger_at(world, &path) {
                Some(stranger) if !is_confirmed => {
                    self.files.question = Some(Question::Overwrite { path, stranger });
                }
                _ => {
                    let outcome = self.files.keeper.save(world, &path);
                    self.report_save(outcome.map(|()| path));
                }
            },
            Errand::QuickSave => {
                let outcome = self.files.keeper.quick_save(world);
                self.report_save(outcome);
            }
            Errand::Open(_)
            | Errand::Start { .. }
            | Errand::Create(_)
            | Errand::Picture
            | Errand::Import
            | Errand::Quit
                if !is_confirmed && Keeper::is_unsaved(world) =>
            {
                self.files.question = Some(Question::Unsaved { then: errand });
            }
            Errand::Open(path) => match Scene::open(&path) {
                Ok(scene) => self.switch_to(world, path, Ok(scene)),
                Err(problems) => {
                    let (cause, backup) = (problems.to_string(), whole_backup(&path));
                    self.files.question = Some(Question::NotOpened { cause, backup });
                }
            },
            Errand::Start { scene, seed, seat } => {
                if let Some((scene, _)) = Scene::built_in().nth(scene) {
                    self.start(world, scene, seat, seed);
                }
            }
            Errand::Create(blueprint) => self.create(world, &blueprint),
            Errand::Import => self.finish_import(world),
            Errand::Export(viewer, format) => {
                let edition = if viewer.is_gm() { "-gm" } else { "" };
                let name =
                    format!("{}-journal{edition}.{}", Keeper::file_stem(world), format.ending());
                self.files.dialog = Some(super::panels::journal_dialog(self.folder(world), &name));
                self.files.exporting = Some((viewer, format));
            }
            Errand::ExportTo(viewer, path) => match journal::export(world, &viewer, &path) {
                Ok(()) => self.reassure(format!("the journal is in {}", path.display())),
                Err(cause) => self.files.question = Some(Question::NotExported { cause }),
            },
            Errand::Picture => self.finish_lining(world),
            Errand::Quit => {
                // If this fails, the next start takes it for a crash and recovers the game.
                self.files.keeper.close(world).ok();
                world.write_message(AppExit::Success);
            }
        }
    }

    pub(super) fn report_save(&mut self, outcome: Result<PathBuf, String>) {
        match outcome {
            Ok(path) => {
                self.reassure(format!(
                    "saved as {}",
                    path.file_name().unwrap_or_default().display()
                ));
                self.files.errands.extend(self.files.after_saving.take());
            }
            Err(cause) => self.files.question = Some(Question::NotSaved { cause }),
        }
    }

    /// Beside the open file, or else beside the last scene, or else in the working folder.
    fn folder_to_open(&self, world: &World) -> PathBuf {
        let own = world.resource::<Campaign>().file.clone().or_else(|| Self::scene_path(world));
        let recent = self.files.keeper.library().into_iter().flat_map(Library::recent_files);
        let scenes = recent.filter(|it| it.game_name.is_none()).map(|it| it.path);
        let folder = own.into_iter().chain(scenes).find_map(|it| Some(it.parent()?.to_owned()));
        folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    /// Where a dialog that saves starts.
    fn folder(&self, world: &World) -> PathBuf {
        let own = world.resource::<Campaign>().file.as_deref();
        let saves = || self.files.keeper.library()?.saves_folder().ok();
        let folder = own.and_then(Path::parent).map(Path::to_owned).or_else(saves);
        folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    fn open_dialog(&mut self, world: &World, is_saving: bool) {
        let own = world.resource::<Campaign>().file.as_deref();
        let name = own.and_then(Path::file_name).map(|name| name.display().to_string());
        let name =
            is_saving.then(|| name.unwrap_or_else(|| Keeper::file_stem(world) + "-save.ron"));
        let folder = if is_saving { self.folder(world) } else { self.folder_to_open(world) };
        self.files.pick_with(super::panels::file_dialog(folder, name));
    }
}
