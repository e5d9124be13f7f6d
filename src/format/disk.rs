//! Replaces a file so that, whenever the machine stops, either the old or the new one is whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, iter, thread};

use atomic_write_file::AtomicWriteFile;

use super::file_name;

/// Whether there is an ordinary file here with something in it to lose.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Whether both paths lead to one file that exists.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The names that a file's backup may have: `FILE.bak`, `FILE.2.bak` and so on without end.
fn backup_names(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    let real = real.unwrap_or_else(|| path.to_owned());
    let numbered = (2_u64..).map(|number| format!("{number}.bak"));
    iter::once("bak".into()).chain(numbered).map(move |ending| real.with_added_extension(ending))
}

/// Where the file that was last replaced is kept, if it is.
pub(crate) fn backup_of(path: &Path) -> Option<PathBuf> {
    let written = |name: PathBuf| Some((name.metadata().ok()?.modified().ok()?, name));
    backup_names(path).map_while(written).max().map(|(_, name)| name)
}

/// Where to keep a file that is to be replaced: under the first name that is free or holds an
/// earlier backup. Any other file there is the user's.
pub(crate) fn next_backup(path: &Path, is_backup: impl Fn(&Path) -> bool) -> PathBuf {
    let will_do = |name: &PathBuf| name.symlink_metadata().is_err() || is_backup(name);
    backup_names(path).find(will_do).expect("the names have no end")
}

/// Writes and syncs a file. What was there becomes `backup`, if one is named.
pub(crate) fn replace(path: &Path, contents: &[u8], backup: Option<&Path>) -> io::Result<()> {
    file_name::check(path)?;
    // Through a link, it is the file at its end that is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if earlier.as_ref().is_some_and(|earlier| earlier.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // `commit` tries once, and leaves its file behind if Windows refuses. So there it is given a
    // name that nobody can be holding.
    let stopover = cfg!(windows).then(|| spare_name(path));
    let mut file = AtomicWriteFile::open(stopover.as_ref().unwrap_or(path))?;
    file.write_all(contents)?;
    let commit = || {
        file.commit()?;
        let Some(stopover) = &stopover else { return Ok(()) };
        patiently(|| fs::rename(stopover, path)).inspect_err(|_| drop(fs::remove_file(stopover)))
    };
    let Some(backup) = backup.filter(|_| is_taken(path)) else { return commit() };

    // The old backup goes last: it may be the only whole save until the new one is in place.
    let spare = spare_name(backup);
    // On Windows, whoever holds a file holds every link to it too.
    let is_linked = !cfg!(windows) && fs::hard_link(path, &spare).is_ok();
    let kept = if is_linked { Ok(()) } else { patiently(|| copy_synced(path, &spare)) };
    if let Err(error) = kept.and_then(|()| commit()) {
        fs::remove_file(&spare).ok();
        return Err(error);
    }
    // The save has succeeded by now. If this fails, the earlier one is still under its spare name.
    patiently(|| fs::rename(&spare, backup)).ok();
    Ok(())
}

fn spare_name(path: &Path) -> PathBuf {
    path.with_added_extension(format!("{:016x}", rand::random::<u64>()))
}

/// Tries for a second, as a virus scanner or a syncing program holds a new file for a moment.
fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for milliseconds in [0, 10, 40, 150, 300, 500] {
        thread::sleep(Duration::from_millis(milliseconds));
        match attempt() {
            Err(error) if is_held(&error) => {}
            outcome => return outcome,
        }
    }
    Err(io::Error::other("another program has it open, or it is protected"))
}

fn is_held(error: &io::Error) -> bool {
    // Access denied, a sharing violation, and a lock violation.
    let on_windows = cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    on_windows || error.kind() == io::ErrorKind::ResourceBusy
}

/// For file systems without hard links, such as a memory stick's.
fn copy_synced(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    fs::File::options().write(true).open(to)?.sync_all()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{ResourceBusy, StorageFull};

    use super::*;

    /// How often it is tried if it fails so many times, and the error that it ends with.
    fn tried(fault: io::ErrorKind, failures: usize) -> (usize, Option<String>) {
        let mut tries = 0;
        let outcome = patiently(|| {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(io::Error::new(fault, "no")) }
        });
        (tries, outcome.err().map(|error| error.to_string()))
    }

    #[test]
    fn only_a_file_that_is_held_is_waited_for_and_not_for_ever() {
        assert_eq!(tried(ResourceBusy, 2), (3, None));
        assert_eq!(tried(StorageFull, 2), (1, Some("no".into())));
        assert!(tried(ResourceBusy, 100).1.unwrap().contains("another program has it open"));
    }
}
