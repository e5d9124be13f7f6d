//! The scene's own file: saving to it, and noticing when another program has.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::prelude::*;

use super::{FileAction, FileQuestion, Purpose};
use crate::{
    format::{Origin, text},
    game::{self, Campaign},
    gui::WindowState,
};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct FileWatch {
    next_look: Duration,
    /// The file's time and size when it was last read.
    stamp: Option<(SystemTime, u64)>,
    /// The file, while the GM has not answered that it has changed.
    pub(crate) changed: Option<PathBuf>,
}

fn scene_file(world: &World) -> Option<(&Path, &str)> {
    let Origin { file, text } = world.resource::<Campaign>().origin.as_ref()?;
    Some((file.as_deref()?, text))
}

fn differs(file: &Path, known: &str) -> bool {
    text::read_file(file).is_ok_and(|text| text != known)
}

impl WindowState {
    pub(super) fn watch_scene_file(&mut self, world: &World) {
        let (now, is_gm) = (world.resource::<Time<Real>>().elapsed(), self.is_gm());
        let watch = &mut self.files.scene_watch;
        let Some((file, known)) = scene_file(world).filter(|_| is_gm && now >= watch.next_look)
        else {
            return;
        };
        watch.next_look = now + BETWEEN_LOOKS;
        let stamp = file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        if std::mem::replace(&mut watch.stamp, stamp) != stamp {
            watch.changed = differs(file, known).then(|| file.to_owned());
            self.wants_frames = true;
        }
    }

    /// The whole path of the file that the scene came from.
    pub(super) fn scene_path(world: &World) -> Option<PathBuf> {
        scene_file(world)?.0.canonicalize().ok()
    }

    /// Puts the scene's file on the list of recent ones, which is only a convenience.
    pub(super) fn list_scene(&self, world: &World) {
        if let Some((folder, path)) = self.files.keeper.data_folder().zip(Self::scene_path(world)) {
            folder.remember(&path).ok();
        }
    }

    /// Whether a file is the one that the scene came from.
    pub(crate) fn is_scene_file(world: &World, path: &Path) -> bool {
        world.resource::<Campaign>().origin.as_ref().is_some_and(|own| own.is_at(path))
    }

    /// Before a game that has been played is left, it takes a save to keep it, even in edit mode.
    pub(super) fn saves_scene(&self, world: &World) -> bool {
        self.editor.is_on && !(self.files.after_saving.is_some() && game::is_played(world))
    }

    /// What saving means in edit mode.
    pub(super) fn save_scene(&mut self, world: &mut World, action: FileAction, is_confirmed: bool) {
        let own = scene_file(world).map(|(file, _)| file.to_owned());
        let path = match (action, &own) {
            (FileAction::SaveTo(path), _) => path,
            (FileAction::Save, Some(own)) => own.clone(),
            _ => return self.pick_file(world, Purpose::SaveScene),
        };
        match game::lost_by_writing(world, &path) {
            Some(stranger) if !is_confirmed => {
                self.dialogs.question = Some(FileQuestion::Overwrite { path, stranger });
            }
            _ => {
                let outcome = game::write_scene(world, &path);
                let warning = outcome.clone().ok().flatten();
                self.files.scene_watch.changed.take_if(|_| outcome.is_ok());
                self.list_scene(world);
                self.report_save(outcome.map(|_| path));
                // Whoever was asked has read as much already.
                if let Some(warning) = warning.filter(|_| !is_confirmed) {
                    self.warn(warning);
                }
            }
        }
    }
}
