//! The user's data folder: recent games, quick saves and autosaves.

mod autosave;
mod keeper;
#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    env, fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

#[cfg(any(feature = "gui", test))]
pub(crate) use keeper::Keeper;

use crate::format::{
    disk,
    save::{self, ShortDigest},
    text,
    wording::counted,
};

const MOST_RECENT: usize = 10;

/// The folder in which games are kept, and what is in it.
#[derive(Clone, Debug)]
pub(crate) struct DataFolder(PathBuf);

/// A save as a list shows it. Only its first lines have been read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedGame {
    pub(crate) path: PathBuf,
    pub(crate) name: String,
    pub(crate) id: ShortDigest,
    pub(crate) written: SystemTime,
}

impl SavedGame {
    pub(crate) fn at(path: PathBuf) -> Option<Self> {
        let (name, id) = save::name_and_id(&path)?;
        Some(Self { written: path.metadata().ok()?.modified().ok()?, path, name, id })
    }

    /// How long ago it was written, such as `5 minutes ago`.
    pub(crate) fn age(&self) -> String {
        age(self.written)
    }
}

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

fn age(written: SystemTime) -> String {
    let seconds = written.elapsed().unwrap_or_default().as_secs();
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(size, _)| seconds >= *size);
    unit.map_or("just now".into(), |(size, unit)| {
        counted((seconds / size) as usize, unit, &format!("{unit}s")) + " ago"
    })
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

    fn autosaves_folder(&self) -> PathBuf {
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
        let path = path.canonicalize()?;
        let others = self.recent_paths().into_iter().filter(|other| *other != path);
        let latest = [path.clone()].into_iter().chain(others).take(MOST_RECENT);
        let list: String = latest.map(|path| path.display().to_string() + "\n").collect();
        fs::create_dir_all(&self.0)?;
        disk::replace(&self.0.join("recent.txt"), list.as_bytes(), None)
    }

    /// The autosaves of every sitting, latest first.
    pub(crate) fn autosaves(&self) -> Vec<SavedGame> {
        let sittings = autosave::sittings(&self.autosaves_folder());
        let files = sittings.iter().flat_map(|sitting| autosave::files_in(sitting));
        let mut games: Vec<_> = files.filter_map(|(_, path)| SavedGame::at(path)).collect();
        games.sort_by_key(|game| Reverse(game.written));
        games
    }

    /// The game to go on with: the last that was saved or opened, or else the last autosave.
    pub(crate) fn latest(&self) -> Option<SavedGame> {
        self.recent().into_iter().next().or_else(|| self.autosaves().into_iter().next())
    }

    /// Makes a whole autosave of each sitting that ended in a crash, and returns the latest.
    /// Each crash is reported once.
    pub(crate) fn recover(&self) -> Option<SavedGame> {
        let sittings = autosave::sittings(&self.autosaves_folder());
        let recovered = sittings.iter().filter_map(|sitting| autosave::recover(sitting));
        recovered.filter_map(SavedGame::at).max_by_key(|game| game.written)
    }
}
