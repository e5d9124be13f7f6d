//! The user's data folder: recent games, quick saves and autosaves.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use itertools::Itertools;

use super::autosave;
use crate::format::save::ShortDigest;
use crate::format::{disk, save, text};
use crate::game::{SavedGame, age};

const MAX_RECENT: usize = 10;

/// The folder in which games are kept, and what is in it.
#[derive(Clone, Debug)]
pub(crate) struct DataFolder(PathBuf);

/// A save or a scene, as a line of a menu.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ListedFile {
    pub(crate) path: PathBuf,
    /// None for a scene.
    pub(crate) game_name: Option<String>,
    pub(crate) age: String,
}

impl From<SavedGame> for ListedFile {
    fn from(game: SavedGame) -> Self {
        Self { age: game.age(), path: game.path, game_name: Some(game.name) }
    }
}

impl DataFolder {
    pub(crate) fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self(std::path::absolute(&folder).unwrap_or(folder))
    }

    /// The folder that `HEXWATCH_DATA` names, or else the platform's own.
    pub(crate) fn of_user() -> Option<Self> {
        let named = env::var_os("HEXWATCH_DATA").filter(|folder| !folder.is_empty());
        let usual = || Some(directories::ProjectDirs::from("", "", "Hexwatch")?.data_dir().into());
        named.map(PathBuf::from).or_else(usual).map(Self::at)
    }

    /// Where quick saves go, and where the dialog for a first save starts.
    pub(crate) fn saves_folder(&self) -> io::Result<PathBuf> {
        let folder = self.0.join("saves");
        fs::create_dir_all(&folder).map(|()| folder)
    }

    pub(crate) fn autosaves_folder(&self) -> PathBuf {
        self.0.join("autosaves")
    }

    fn recent_paths(&self) -> Vec<PathBuf> {
        let list = text::read_file(&self.0.join("recent.txt")).unwrap_or_default();
        list.lines().map(PathBuf::from).collect()
    }

    /// The saves that were last written or opened, latest first.
    pub(crate) fn recent(&self) -> Vec<SavedGame> {
        self.recent_paths().into_iter().filter_map(SavedGame::at).collect()
    }

    /// Those saves, and among them the scenes that were last written or opened.
    pub(crate) fn recent_files(&self) -> Vec<ListedFile> {
        let listed = |path: PathBuf| {
            let age = age(path.metadata().ok()?.modified().ok()?);
            Some(ListedFile { game_name: save::name_and_id(&path).map(|it| it.0), path, age })
        };
        self.recent_paths().into_iter().filter_map(listed).collect()
    }

    /// Puts a file at the top of the recent ones.
    pub(crate) fn remember(&self, path: &Path) -> io::Result<()> {
        let path = dunce::canonicalize(path)?;
        let others = self.recent_paths().into_iter().filter(|other| *other != path);
        let latest = [path.clone()].into_iter().chain(others).take(MAX_RECENT);
        let list: String = latest.map(|path| path.display().to_string() + "\n").collect();
        fs::create_dir_all(&self.0)?;
        disk::replace(&self.0.join("recent.txt"), list.as_bytes(), None)
    }

    /// The autosaves of every sitting, latest first.
    pub(crate) fn autosaves(&self) -> Vec<SavedGame> {
        let sittings = autosave::sittings(&self.autosaves_folder());
        let files = sittings.iter().flat_map(|sitting| autosave::files_in(sitting));
        let games = files.filter_map(|(_, path)| SavedGame::at(path));
        games.sorted_by_key(|game| Reverse(game.written)).collect()
    }

    /// The game to go on with: the last that was saved or opened, or else the last autosave.
    pub(crate) fn latest(&self) -> Option<SavedGame> {
        self.recent().into_iter().next().or_else(|| self.autosaves().into_iter().next())
    }

    /// The keys to each game that has been served.
    pub(crate) fn invitations_folder(&self) -> PathBuf {
        self.0.join("invitations")
    }

    /// All that was played of one game in its latest sitting, if that began after `since` and is over.
    pub(crate) fn recover_game(&self, id: ShortDigest, since: SystemTime) -> Option<SavedGame> {
        let latest_in =
            |sitting: &Path| SavedGame::at(autosave::files_in(sitting).into_iter().next()?.1);
        let is_its =
            |it: &PathBuf| latest_in(it).is_some_and(|game| game.id == id && game.written >= since);
        let sitting = autosave::sittings(&self.autosaves_folder()).into_iter().rfind(is_its);
        let sitting = sitting.filter(|sitting| !autosave::is_live(sitting))?;
        autosave::recover(&sitting);
        latest_in(&sitting)
    }

    /// Makes a whole autosave of each sitting that ended in a crash, and returns the latest.
    /// Each crash is reported once.
    pub(crate) fn recover(&self) -> Option<SavedGame> {
        let sittings = autosave::sittings(&self.autosaves_folder());
        let recovered = sittings.iter().filter_map(|sitting| autosave::recover(sitting));
        recovered.filter_map(SavedGame::at).max_by_key(|game| game.written)
    }
}
