//! Autosaves. Each sitting at one game has a folder of its own, which holds
//!
//! - `autosave-N.ron`, the last few autosaves, and the `pictures` that they share;
//! - `commands.txt`, the commands since the latest of them, each written as it is given;
//! - `unplayed.txt`, a copy of those, if a recovery found that they no longer play as recorded;
//! - `playing`, which is locked while the sitting lasts, and is left behind only by a crash.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use bevy::prelude::World;
use itertools::Itertools;

use crate::format::save::{self, PictureStore, Record, RecordEntry, ShortDigest};
use crate::format::{Scene, disk};
use crate::game::{Game, History, campaign, replay};
use crate::rules::hex::Grid;

pub(super) const INTERVAL: Duration = Duration::from_secs(5 * 60);
pub(super) const MAX_AUTOSAVES: usize = 5;
pub(super) const MAX_SITTINGS: usize = 20;
/// Keeps a recovery quick.
const MAX_LOOSE_COMMANDS: usize = 1_000;
/// A game with more tokens or hexes takes longer than a frame to write, so a thread does that.
const FEW_TOKENS: usize = 200;
const FEW_HEXES: usize = 30_000;
const MARKER: &str = "playing";
const COMMANDS: &str = "commands.txt";
const UNPLAYED: &str = "unplayed.txt";

pub(super) struct Autosaver {
    folder: PathBuf,
    _lock: File,
    /// The number of the latest autosave, and when that number was first used.
    latest: (u64, Instant),
    /// None until an autosave is written, and after any failure.
    tail: Option<Tail>,
    /// The autosave of a large game that is being written. Commands wait for it.
    writing: Option<Writing>,
}

struct Writing {
    thread: JoinHandle<io::Result<Tail>>,
    /// Where the record in that autosave ends.
    end: End,
    /// The lines for the commands that wait.
    waiting: String,
}

/// The length of a record, and the digest at its end.
type End = (usize, Option<ShortDigest>);

/// The open `commands.txt`.
struct Tail {
    file: File,
    loose: usize,
    /// Of the record that is on disk.
    end: End,
}

fn lines_of(entries: &[RecordEntry]) -> String {
    entries.iter().map(|entry| entry.to_string() + "\n").collect()
}

fn end_of(record: &Record) -> End {
    (record.commands.len(), record.digest_after(record.commands.len()))
}

/// The first line of `commands.txt`, which ties it to one autosave.
fn heading(record: &Record) -> String {
    let (length, digest) = end_of(record);
    format!("# From the digest {}, after command {length}:", digest.unwrap_or_default())
}

impl Autosaver {
    pub(super) fn begin(autosaves: &Path, now: Instant) -> io::Result<Self> {
        fs::create_dir_all(autosaves)?;
        let ended = sittings(autosaves).into_iter().filter(|old| !old.join(MARKER).exists());
        for old in ended.rev().skip(MAX_SITTINGS - 1) {
            fs::remove_dir_all(old).ok();
        }
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let folder = autosaves.join(format!("sitting-{time:014}-{:08x}", rand::random::<u32>()));
        fs::create_dir(&folder)?;
        let lock = File::create(folder.join(MARKER))?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock, latest: (1, now), tail: None, writing: None })
    }

    /// Brings what is on disk up to date with the game.
    pub(super) fn keep(&mut self, world: &mut World, now: Instant) -> io::Result<()> {
        let record = world.resource::<History>().record();
        if let Some(writing) = self.writing.as_mut().filter(|it| !it.thread.is_finished()) {
            let (length, digest) = writing.end;
            let new = record.commands.get(length..);
            let new = new.filter(|_| record.digest_after(length) == digest);
            writing.waiting = new.map(lines_of).unwrap_or_default();
            return Ok(());
        }
        self.finish_writing()?;
        let goes_on = |tail: &Tail| record.digest_after(tail.end.0) == tail.end.1;
        let is_due = now.duration_since(self.latest.1) >= INTERVAL;
        let is_enough = |tail: &Tail| {
            let mut new = record.commands.iter().skip(tail.end.0);
            !new.any(|entry| save::mentions_a_picture(&entry.command))
        };
        match self.tail.take().filter(goes_on).filter(is_enough) {
            Some(tail) if tail.end == end_of(record) => self.tail = Some(tail),
            Some(mut tail) if !is_due && tail.loose < MAX_LOOSE_COMMANDS => {
                let new = &record.commands[tail.end.0..];
                tail.file.write_all(lines_of(new).as_bytes())?;
                tail.file.sync_data()?;
                self.tail =
                    Some(Tail { loose: tail.loose + new.len(), end: end_of(record), ..tail });
            }
            // Between intervals, an undo or a load rewrites the latest and pushes out no other.
            _ => {
                if is_due {
                    self.latest = (self.latest.0 + 1, now);
                }
                self.write_whole(world)?;
            }
        }
        Ok(())
    }

    fn write_whole(&mut self, world: &mut World) -> io::Result<()> {
        let (game, folder, number) = (campaign::as_save(world), self.folder.clone(), self.latest.0);
        let area = |grid: Grid| usize::from(grid.width) * usize::from(grid.height);
        let hexes: usize = game.state.maps.0.iter().map(|map| area(map.grid)).sum();
        let is_small = game.state.tokens.len() <= FEW_TOKENS && hexes <= FEW_HEXES;
        let record = world.resource::<History>().record();
        let (heading, end) = (heading(record), end_of(record));
        let work = move || {
            write(game, &folder, number)?;
            let mut file = File::create(folder.join(COMMANDS))?;
            writeln!(file, "{heading}")?;
            Ok::<_, io::Error>(Tail { file, loose: 0, end })
        };
        if is_small {
            self.tail = Some(work()?);
        } else {
            self.writing =
                Some(Writing { thread: thread::spawn(work), end, waiting: String::new() });
        }
        Ok(())
    }

    /// Whether [`Self::keep`] has to be called again, even if no command is given.
    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    fn finish_writing(&mut self) -> io::Result<()> {
        if let Some(Writing { thread, .. }) = self.writing.take() {
            self.tail = Some(thread.join().map_err(|_| io::Error::other("it was cut short"))??);
        }
        Ok(())
    }

    /// Leaves the game in one whole autosave, and no sign of a crash.
    pub(super) fn end(mut self, world: &mut World) -> io::Result<()> {
        self.finish_writing().ok();
        write(campaign::as_save(world), &self.folder, self.latest.0)?;
        self.leave()
    }

    /// Like [`Self::end`], once the world holds another game.
    pub(super) fn end_from_disk(mut self) -> io::Result<()> {
        self.finish_writing()?;
        catch_up(&self.folder)?;
        self.leave()
    }

    fn leave(self) -> io::Result<()> {
        let folder = self.folder.clone();
        drop(self);
        tidy(&folder)
    }
}

/// When macOS ends the program, as from the Dock, the world is dropped with no last frame.
impl Drop for Autosaver {
    fn drop(&mut self) {
        if let Some(Writing { thread, waiting, .. }) = self.writing.take()
            && let Ok(Ok(Tail { mut file, .. })) = thread.join()
        {
            file.write_all(waiting.as_bytes()).and_then(|()| file.sync_data()).ok();
        }
    }
}

fn tidy(folder: &Path) -> io::Result<()> {
    fs::remove_file(folder.join(COMMANDS)).ok();
    fs::remove_file(folder.join(MARKER))
}

fn write(game: Scene, folder: &Path, number: u64) -> io::Result<PathBuf> {
    let path = folder.join(format!("autosave-{number}.ron"));
    let text = save::write(game, PictureStore::Under(folder))?;
    disk::replace(&path, text.as_bytes(), None)?;
    for (_, old) in files_in(folder).into_iter().skip(MAX_AUTOSAVES) {
        fs::remove_file(old).ok();
    }
    Ok(path)
}

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
}

/// The folder of every sitting, oldest first.
pub(super) fn sittings(autosaves: &Path) -> Vec<PathBuf> {
    let found = entries(autosaves).filter(|(name, _)| name.starts_with("sitting-"));
    found.map(|(_, path)| path).sorted().collect()
}

/// A sitting's autosaves with their numbers, latest first.
pub(super) fn files_in(folder: &Path) -> Vec<(u64, PathBuf)> {
    let number = |name: &str| name.strip_prefix("autosave-")?.strip_suffix(".ron")?.parse().ok();
    let files = entries(folder).filter_map(|(name, path)| Some((number(&name)?, path)));
    files.sorted().rev().collect()
}

/// Whether a running program still has the sitting.
pub(super) fn is_live(folder: &Path) -> bool {
    File::options().write(true).open(folder.join(MARKER)).is_ok_and(|it| it.try_lock().is_err())
}

/// If the sitting crashed, the autosave that holds the most of it.
pub(super) fn recover(folder: &Path) -> Option<PathBuf> {
    let marker = File::options().write(true).open(folder.join(MARKER)).ok()?;
    marker.try_lock().ok()?;
    let (_, latest) = files_in(folder).into_iter().next()?;
    // If nothing can be written now, the marker stays and the next start tries again.
    let Ok(whole) = catch_up(folder) else { return Some(latest) };
    drop(marker);
    tidy(folder).ok();
    Some(whole)
}

/// Plays the loose commands on from the latest autosave that opens, and writes the result.
fn catch_up(folder: &Path) -> io::Result<PathBuf> {
    let files = files_in(folder);
    let opened = files.iter().find_map(|(_, path)| Scene::open(path).ok());
    let save = opened.ok_or_else(|| io::Error::other("no autosave opens"))?;
    let mut game = Game::new(&save, 0);
    let world = game.app_mut().world_mut();
    let loose = fs::read(folder.join(COMMANDS)).unwrap_or_default();
    // A crash can cut a character in two, which must not cost the lines before it.
    let loose = String::from_utf8_lossy(&loose);
    let mut lines = loose.lines();
    if lines.next() == Some(&heading(world.resource::<History>().record())) {
        // A line without its digest was cut short, and may read as another command.
        let entries = lines.map(|line| RecordEntry::from(line.to_owned()));
        let whole: Vec<_> = entries.take_while(|entry| entry.digest.is_some()).collect();
        if replay(world, &whole).is_err() {
            fs::write(folder.join(UNPLAYED), &*loose)?;
        }
    }
    write(campaign::as_save(world), folder, files[0].0.saturating_add(1))
}
