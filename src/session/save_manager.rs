//! Looks after the game that is being played: its file, its autosaves, and whether it is saved.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use bevy::prelude::World;

use super::autosave::Autosaver;
use super::storage::DataFolder;
use crate::format::file_name::is_reserved;
use crate::format::problem::slug;
use crate::format::save::ShortDigest;
use crate::game::{Campaign, History, campaign};

/// With no data folder, as in a test or a rendered picture, it writes only what it is told to.
#[derive(Default)]
pub(crate) struct SaveManager {
    data_folder: Option<DataFolder>,
    /// Begins with the first change to a game.
    autosaver: Option<(ShortDigest, Autosaver)>,
    /// The file that was last put on the list of recent games.
    listed: Option<PathBuf>,
}

impl SaveManager {
    pub(crate) fn new(data_folder: Option<DataFolder>) -> Self {
        Self { data_folder, autosaver: None, listed: None }
    }

    pub(crate) fn data_folder(&self) -> Option<&DataFolder> {
        self.data_folder.as_ref()
    }

    /// Notes which file the game that has just been started came from.
    pub(crate) fn opened(&mut self, world: &mut World, path: &Path) {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let autosaves = self.data_folder().and_then(|it| it.autosaves_folder().canonicalize().ok());
        let is_temporary = autosaves.is_some_and(|folder| real.starts_with(folder))
            || path.extension().is_some_and(|ending| ending == "bak");
        let mut campaign = world.resource_mut::<Campaign>();
        if is_temporary {
            // An autosave or a backup will not last, so its game still has to be saved.
            let recent = self.data_folder().into_iter().flat_map(DataFolder::recent);
            let own = recent.filter(|game| game.id == campaign.id).map(|game| game.path).next();
            (campaign.file, campaign.saved) = (own, None);
            self.listed = campaign.file.clone();
        } else {
            campaign.file = Some(dunce::simplified(&real).to_owned());
            self.list(world);
        }
    }

    /// Puts the file of the game's scene on the list of recent ones, which is only a convenience.
    pub(crate) fn list_scene(&self, world: &World) {
        let scene = world.resource::<Campaign>().origin.as_ref().and_then(|it| it.file.as_ref());
        if let Some((folder, path)) = self.data_folder().zip(scene) {
            folder.remember(path).ok();
        }
    }

    /// Whether anything has been played since the game was started, opened or saved.
    pub(crate) fn is_unsaved(world: &World) -> bool {
        let campaign = world.resource::<Campaign>();
        let has_begun = campaign.id != ShortDigest::default();
        has_begun && campaign.saved != Some(world.resource::<History>().digest())
    }

    /// A name for the game's file, without the ending.
    pub(crate) fn file_stem(world: &World) -> String {
        match slug(&world.resource::<Campaign>().name) {
            stem if stem.is_empty() => "game".into(),
            // On every system, as files are passed round.
            stem if is_reserved(&stem) => stem + "-game",
            stem => stem,
        }
    }

    pub(crate) fn save(&mut self, world: &mut World, path: &Path) -> Result<(), String> {
        campaign::save(world, path)?;
        self.listed = None;
        self.list(world);
        Ok(())
    }

    /// Saves to the game's one quick save. The game keeps its own file, if it has one.
    pub(crate) fn quick_save(&mut self, world: &mut World) -> Result<PathBuf, String> {
        let data_folder = self.data_folder().ok_or("there is no data folder for a quick save")?;
        let folder =
            data_folder.saves_folder().map_err(|error| format!("no quick save: {error}"))?;
        let Campaign { id, file, .. } = world.resource::<Campaign>().clone();
        let path =
            folder.join(format!("{}-quick-{:.8}.ron", Self::file_stem(world), id.to_string()));
        if let Some(lost) = campaign::lost_by_saving(world, &path) {
            return Err(format!("{} holds {lost}", path.display()));
        }
        self.save(world, &path)?;
        self.listed = file.clone();
        world.resource_mut::<Campaign>().file = file;
        Ok(path)
    }

    fn list(&mut self, world: &World) {
        let file = &world.resource::<Campaign>().file;
        if *file != self.listed {
            self.listed = file.clone();
            if let Some((data_folder, file)) = self.data_folder().zip(file.as_ref()) {
                // The save itself is safe, and the list is only a convenience.
                data_folder.remember(file).ok();
            }
        }
    }

    /// Whether a large game is still on its way to the disk.
    pub(crate) fn is_writing(&self) -> bool {
        self.autosaver.as_ref().is_some_and(|(_, autosaver)| autosaver.is_writing())
    }

    /// To be called after every command, and again until it is no longer writing. From then on a
    /// crash loses nothing.
    pub(crate) fn keep(&mut self, world: &mut World, now: Instant) -> io::Result<()> {
        let file = world.resource::<Campaign>().file.clone();
        let unlisted = file.filter(|it| self.listed.as_ref() != Some(it));
        if let Some(file) = unlisted.filter(|_| self.data_folder.is_some()) {
            self.opened(world, &file);
        }
        let Some(data_folder) = &self.data_folder else { return Ok(()) };
        let id = world.resource::<Campaign>().id;
        if let Some((_, other)) = self.autosaver.take_if(|(game, _)| *game != id) {
            other.end_from_disk()?;
        }
        if self.autosaver.is_none() && Self::is_unsaved(world) {
            self.autosaver = Some((id, Autosaver::begin(&data_folder.autosaves_folder(), now)?));
        }
        self.autosaver.as_mut().map_or(Ok(()), |(_, autosaver)| autosaver.keep(world, now))
    }

    /// To be called before the game is left on purpose.
    pub(crate) fn close(&mut self, world: &mut World) -> io::Result<()> {
        self.autosaver.take().map_or(Ok(()), |(_, autosaver)| autosaver.end(world))
    }
}
