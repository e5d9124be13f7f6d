//! Saving, opening and quitting, with the questions that must come first.

mod picker;

use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use picker::pick_file;
pub(crate) use picker::{FilePicker, Purpose, take_dropped};

use super::context::{UiContext, run};
use super::editor::Editor;
use super::import::finish_import;
use super::notice::Notice;
use super::opening::{
    GameLeft, GameSource, close_with_game, note_opened, reset_with_game, switch_to, whole_backup,
};
use super::pictures::finish_alignment;
use super::pictures::print::Print;
use super::redraw::redraw;
use super::{new_map, opening};
use crate::format::problem::counted;
use crate::format::{Scene, SceneText, text};
use crate::game::campaign::{as_scene, is_played, lost_by_saving, lost_by_writing, write_scene};
use crate::game::{Blueprint, Campaign, SavedGame, Viewer, journal};
use crate::rules::names::listed;
use crate::session::{DataFolder, SaveManager, Session};

/// Those of saves and scenes, and of their backups.
pub(crate) const GAME_ENDINGS: [&str; 2] = ["ron", "bak"];

/// Something to do with the game as a whole. [`UiContext::request`] starts one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileAction {
    /// To the game's own file, or else as `SaveAs`.
    Save,
    SaveAs,
    SaveTo(PathBuf),
    QuickSave,
    /// Says what a scene of the game would hold, and then lets the user pick its file.
    ExportScene,
    WriteScene(PathBuf),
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
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) enum FileQuestion {
    Recover(SavedGame),
    Overwrite { path: PathBuf, stranger: String, is_scene: bool },
    ExportScene { contents: String },
    Unsaved { then: FileAction },
    NotSaved { cause: String },
    NotExported { cause: String },
    NotOpened { cause: String, backup: Option<SavedGame> },
}

#[derive(Resource, Default)]
pub(crate) struct Files {
    /// What to go on with once the save that is under way has succeeded.
    pub(crate) after_saving: Option<FileAction>,
    /// Where a picture or a file to import was last chosen.
    pub(crate) last_folder: Option<PathBuf>,

    requested: Vec<FileAction>,
}

pub(crate) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>().init_resource::<Files>();
    app.add_observer(|_: On<GameLeft>, mut files: ResMut<Files>| {
        (files.after_saving, files.requested) = default();
    });
    app.add_plugins(reset_with_game::<FileWatch>);
    app.add_plugins((close_with_game::<FilePicker>, close_with_game::<FileQuestion>));
}

impl UiContext<'_> {
    /// It is carried out at the start of the next frame.
    pub(crate) fn request(&mut self, action: FileAction) {
        self.edit(|files: &mut Files| files.requested.push(action));
    }
}

/// Starts to keep autosaves, and offers a game that crashed.
pub(crate) fn use_data_folder(world: &mut World, folder: Option<DataFolder>) {
    if let Some(game) = folder.as_ref().and_then(DataFolder::recover) {
        world.insert_resource(FileQuestion::Recover(game));
    }
    world.resource_mut::<Session>().saves = SaveManager::new(folder);
    note_opened(world);
}

/// Goes on with a slow autosave, and does what has been requested.
pub(super) fn attend(world: &mut World) {
    if world.resource::<Session>().saves.is_writing() {
        Session::scope(world, Session::autosave);
    }
    // Leaving the game would abandon a print that is being drawn.
    if !world.contains_resource::<Print>() {
        for action in take(&mut world.resource_mut::<Files>().requested) {
            carry_out(world, action, false);
            redraw(world);
        }
    }
}

/// Whether a scene's file would hold all that there is. Once there has been play, only a save does.
pub(crate) fn is_scene_in_the_making(world: &World) -> bool {
    world.resource::<Campaign>().file.is_none() && !is_played(world)
}

fn carry_out(world: &mut World, action: FileAction, is_confirmed: bool) {
    let saves_scene = world.resource::<Editor>().is_on && is_scene_in_the_making(world);
    match action {
        FileAction::Confirmed(action) => carry_out(world, *action, true),
        FileAction::Save if saves_scene && let Some((own, _)) = scene_file(world) => {
            let own = own.to_owned();
            save_scene(world, own, false);
        }
        FileAction::Save | FileAction::SaveAs if saves_scene => {
            pick_file(world, Purpose::SaveScene)
        }
        FileAction::ExportScene if is_confirmed => pick_file(world, Purpose::SaveScene),
        FileAction::ExportScene => {
            world.insert_resource(FileQuestion::ExportScene { contents: scene_contents(world) })
        }
        FileAction::WriteScene(path) => save_scene(world, path, is_confirmed),
        FileAction::Save => {
            let own = world.resource::<Campaign>().file.clone();
            carry_out(world, own.map_or(FileAction::SaveAs, FileAction::SaveTo), false);
        }
        FileAction::SaveAs => pick_file(world, Purpose::SaveGame),
        FileAction::Browse => pick_file(world, Purpose::Open),
        FileAction::SaveTo(path) => match lost_by_saving(world, &path) {
            Some(stranger) if !is_confirmed => {
                world.insert_resource(FileQuestion::Overwrite { path, stranger, is_scene: false })
            }
            _ => {
                let outcome =
                    Session::scope(world, |session, world| session.saves.save(world, &path));
                report_save(world, outcome.map(|()| path));
            }
        },
        FileAction::QuickSave => {
            let outcome = Session::scope(world, |session, world| session.saves.quick_save(world));
            report_save(world, outcome);
        }
        FileAction::Open(_)
        | FileAction::Start { .. }
        | FileAction::Create(_)
        | FileAction::Picture
        | FileAction::Import
        | FileAction::Quit
            if !is_confirmed && SaveManager::is_unsaved(world) =>
        {
            world.insert_resource(FileQuestion::Unsaved { then: action });
        }
        FileAction::Open(path) => match Scene::open(&path) {
            Ok(scene) => switch_to(world, path, Ok(scene)),
            Err(problems) => {
                let (cause, backup) = (problems.to_string(), whole_backup(&path));
                world.insert_resource(FileQuestion::NotOpened { cause, backup });
            }
        },
        FileAction::Retry => {
            if let Some(file) = world.resource::<GameSource>().file.clone() {
                switch_to(world, file.clone(), Scene::open(file));
            }
        }
        FileAction::Start { scene, seed, seat } => {
            if let Some((scene, _)) = Scene::built_in().nth(scene) {
                opening::start(world, scene, seat, seed);
            }
        }
        FileAction::Create(blueprint) => new_map::create(world, blueprint),
        FileAction::Import => finish_import(world),
        // The file dialog has asked about any file that is there.
        FileAction::ExportTo(viewer, path) => match journal::export(world, &viewer, &path, true) {
            Ok(()) => world
                .insert_resource(Notice::success(format!("the journal is in {}", path.display()))),
            Err(cause) => world.insert_resource(FileQuestion::NotExported { cause }),
        },
        FileAction::Picture => run(world, finish_alignment),
        FileAction::Quit => {
            Session::scope(world, Session::close);
            world.write_message(AppExit::Success);
        }
    }
}

fn scene_contents(world: &World) -> String {
    let scene = as_scene(world).state;
    let sites = scene.maps.0.iter().map(|map| map.sites.len()).sum();
    let counts = [
        (scene.maps.0.len(), "map", "maps"),
        (sites, "site", "sites"),
        (scene.tokens.len(), "token", "tokens"),
    ];
    let counts = counts.map(|(count, one, many)| counted(count, one, many));
    let state = if is_played(world) {
        ", with the positions, wounds and supplies that they have now"
    } else {
        ""
    };
    format!(
        "A scene is where a new game starts. It will hold your rules and notes, and {}{state}.\n\nIt will not hold the days so far, the log, the route, work under way or what the players have explored. Only a save keeps those.",
        listed(&counts)
    )
}

fn save_scene(world: &mut World, path: PathBuf, is_confirmed: bool) {
    if let Some(stranger) = lost_by_writing(world, &path).filter(|_| !is_confirmed) {
        return world.insert_resource(FileQuestion::Overwrite { path, stranger, is_scene: true });
    }
    let outcome = write_scene(world, &path);
    world.resource_mut::<FileWatch>().changed.take_if(|_| outcome.is_ok());
    world.resource::<Session>().saves.list_scene(world);
    report_save(world, outcome.map(|_| path));
}

fn report_save(world: &mut World, outcome: Result<PathBuf, String>) {
    match outcome {
        Ok(path) => {
            let name = path.file_name().unwrap_or_default().display();
            world.insert_resource(Notice::success(format!("saved as {name}")));
            let files = &mut *world.resource_mut::<Files>();
            files.requested.extend(files.after_saving.take());
        }
        Err(cause) => world.insert_resource(FileQuestion::NotSaved { cause }),
    }
}

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// Notices when another program has changed the scene's file.
#[derive(Resource, Default)]
pub(crate) struct FileWatch {
    next_look: Duration,
    /// The file's time and size when it was last read.
    stamp: Option<(SystemTime, u64)>,
    /// The file, while the GM has not answered that it has changed.
    pub(crate) changed: Option<PathBuf>,
}

fn scene_file(world: &World) -> Option<(&Path, &str)> {
    let SceneText { file, text } = world.resource::<Campaign>().origin.as_ref()?;
    Some((file.as_deref()?, text))
}

pub(super) fn watch_scene_file(cx: &mut UiContext, watch: &mut FileWatch) {
    let now = cx.world.resource::<Time<Real>>().elapsed();
    let is_due = cx.is_gm() && now >= watch.next_look;
    let Some((file, known)) = scene_file(cx.world).filter(|_| is_due) else { return };
    watch.next_look = now + BETWEEN_LOOKS;
    let stamp = file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    if std::mem::replace(&mut watch.stamp, stamp) != stamp {
        watch.changed =
            text::read_file(file).is_ok_and(|text| text != known).then(|| file.to_owned());
        redraw(cx.world);
    }
}
