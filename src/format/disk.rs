//! Replaces a file so that, whenever the machine stops, either the old or the new one is whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use atomic_write_file::AtomicWriteFile;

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
    // Through a link, it is the file at its end that is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if earlier.as_ref().is_some_and(|earlier| earlier.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    let Some(backup) = backup.filter(|_| is_taken(path)) else { return file.commit() };

    // The old backup goes last: it may be the only whole save until the new one is in place.
    let spare = backup.with_added_extension(format!("{:016x}", rand::random::<u64>()));
    let kept = fs::hard_link(path, &spare).or_else(|_| copy_synced(path, &spare));
    if let Err(error) = kept.and_then(|()| file.commit()) {
        fs::remove_file(&spare).ok();
        return Err(error);
    }
    // The save has succeeded by now. If this fails, the earlier one is still under its spare name.
    fs::rename(&spare, backup).ok();
    Ok(())
}

/// For file systems without hard links, such as a memory stick's.
fn copy_synced(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    fs::File::options().append(true).open(to)?.sync_all()
}
