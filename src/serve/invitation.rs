//! The keys to a game. They are kept in the data folder, and never in a save, which gets passed round.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::Guest;
use super::address::Reach;
use crate::format::disk;
use crate::format::save::ShortDigest;
use crate::game::Campaign;
use crate::session::DataFolder;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Invitation {
    /// The games and the files that these keys have been for. A scene that is started again, or
    /// mended, is another game, and should not cost the players their links.
    games: Vec<ShortDigest>,
    files: Vec<PathBuf>,
    keys: Vec<(Guest, String)>,
    pub(super) port: Option<u16>,
    /// It is there while the game is served, so it is left behind only by a crash.
    pub(crate) sitting: Option<Sitting>,
    /// None with no data folder.
    #[serde(skip)]
    path: Option<PathBuf>,
    #[serde(skip)]
    is_written: bool,
    #[serde(skip)]
    lock: Option<fs::File>,
}

/// What it takes to serve the same game again.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sitting {
    pub(crate) reach: Reach,
    pub(crate) file: Option<PathBuf>,
    pub(crate) seed: u64,
    pub(crate) since: SystemTime,
    pub(crate) game: ShortDigest,
    /// The digests that the game was opened or saved at. A file that opens at another has changed.
    pub(crate) milestones: Vec<ShortDigest>,
    pub(crate) is_paused: bool,
}

impl Sitting {
    pub(crate) fn new(reach: Reach, file: Option<&Path>, seed: u64) -> Self {
        let (since, game, milestones) = (SystemTime::now(), ShortDigest::default(), Vec::new());
        Self { reach, file: file.map(whole_path), seed, since, game, milestones, is_paused: false }
    }
}

/// A built-in scene keeps its name. JSON holds only paths that are text.
fn whole_path(file: &Path) -> PathBuf {
    dunce::canonicalize(file).as_deref().unwrap_or(file).to_string_lossy().into_owned().into()
}

fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

impl Invitation {
    /// That of a game, or else that of its file, or else a new one.
    pub(crate) fn find(
        folder: Option<&DataFolder>,
        game: Option<ShortDigest>,
        file: Option<&Path>,
    ) -> Self {
        let Some(folder) = folder.map(DataFolder::invitations_folder) else {
            return Self::default();
        };
        let read = |entry: fs::DirEntry| {
            let path =
                Some(entry.path()).filter(|it| it.extension().is_some_and(|it| it == "json"))?;
            let kept: Self = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            Some((entry.metadata().ok()?.modified().ok()?, Self { path: Some(path), ..kept }))
        };
        let all = fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(read);
        let own = all.filter(|(_, it)| it.is_for(game, file));
        let best = own.max_by_key(|(written, it)| (it.is_for(game, None), *written));
        let fresh = || folder.join(format!("{:016x}.json", rand::random::<u64>()));
        best.map_or_else(|| Self { path: Some(fresh()), ..Self::default() }, |(_, it)| it)
    }

    pub(crate) fn is_for(&self, game: Option<ShortDigest>, file: Option<&Path>) -> bool {
        game.is_some_and(|game| self.games.contains(&game))
            || file.is_some_and(|file| self.files.contains(&whole_path(file)))
    }

    pub(super) fn key_of(&self, guest: &Guest) -> Option<&str> {
        self.keys.iter().find(|(own, _)| own == guest).map(|(_, key)| key.as_str())
    }

    pub(super) fn guest_with(&self, key: &str) -> Option<&Guest> {
        let fits = |own: &str| own.as_bytes().ct_eq(key.as_bytes()).into();
        self.keys.iter().find(|(_, own)| fits(own)).map(|(guest, _)| guest)
    }

    /// False if another program is serving with these keys. Each would undo what the other wrote.
    pub(super) fn claim(&mut self) -> bool {
        let open = |path: &PathBuf| {
            fs::create_dir_all(path.parent()?).ok()?;
            // Windows may refuse to empty a file that is locked.
            let lock = path.with_extension("lock");
            fs::File::options().write(true).create(true).truncate(false).open(lock).ok()
        };
        self.lock = self.path.as_ref().and_then(open);
        !matches!(
            self.lock.as_ref().map(fs::File::try_lock),
            Some(Err(fs::TryLockError::WouldBlock))
        )
    }

    pub(super) fn begin(&mut self, mut sitting: Sitting, port: u16) {
        self.files.extend(sitting.file.clone().filter(|file| !self.files.contains(file)));
        sitting.reach.port = Some(port);
        (self.sitting, self.port, self.is_written) = (Some(sitting), Some(port), false);
    }

    pub(super) fn end(&mut self) -> io::Result<()> {
        self.sitting = None;
        self.write()
    }

    pub(super) fn revoke(&mut self, guest: &Guest) -> io::Result<()> {
        self.keys.retain(|(own, _)| own != guest);
        self.keys.push((guest.clone(), new_key()));
        self.write()
    }

    /// Takes in new players and what has become of the game, and writes down any change.
    pub(super) fn follow(
        &mut self,
        campaign: &Campaign,
        guests: &[Guest],
        is_paused: bool,
    ) -> io::Result<()> {
        let new = Vec::from_iter(guests.iter().filter(|guest| self.key_of(guest).is_none()));
        self.is_written &= new.is_empty();
        self.keys.extend(new.into_iter().map(|guest| (guest.clone(), new_key())));
        if let Some(sitting) = &mut self.sitting {
            let milestone = campaign.saved.filter(|it| !sitting.milestones.contains(it));
            self.is_written &= milestone.is_none() && sitting.game == campaign.id;
            self.is_written &= sitting.is_paused == is_paused;
            sitting.milestones.extend(milestone);
            (sitting.game, sitting.is_paused) = (campaign.id, is_paused);
        }
        self.games.extend(Some(campaign.id).filter(|id| !self.games.contains(id)));
        if self.is_written { Ok(()) } else { self.write() }
    }

    fn write(&mut self) -> io::Result<()> {
        self.is_written = true;
        let Some((path, folder)) = self.path.as_ref().and_then(|it| Some((it, it.parent()?)))
        else {
            return Ok(());
        };
        fs::create_dir_all(folder)?;
        keep_private(folder, 0o700)?;
        disk::replace(path, &serde_json::to_vec_pretty(self)?, None)?;
        keep_private(path, 0o600)
    }
}

#[cfg(unix)]
fn keep_private(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// The data folder is the user's own already.
#[cfg(not(unix))]
fn keep_private(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
