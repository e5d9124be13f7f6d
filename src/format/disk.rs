//! Replaces a file so that, whenever the machine stops, either the old or the new one is whole.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// Where the file that a save replaced is kept.
pub(crate) fn backup_of(path: &Path) -> PathBuf {
    let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    real.as_deref().unwrap_or(path).with_added_extension("bak")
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
    let Some(backup) = backup.filter(|_| earlier.is_some()) else { return file.commit() };

    // The old backup goes last: it may be the only whole save until the new one is in place.
    let spare = backup.with_added_extension("new");
    fs::remove_file(&spare).ok();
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
